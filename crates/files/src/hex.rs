//! Hex, with no branch on the value of a digit and no table.

use std::fmt::{self, Display};

use crate::buffer::Buffer;
use crate::text;

/// It never quotes the text, which may be secret.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Error {
    /// Something else stands where this digit should, counting from 1.
    NotHex {
        digit: usize,
    },
    Odd {
        digits: usize,
    },
    Length {
        expected: &'static [usize],
        found: usize,
    },
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::NotHex { digit } => write!(f, "not hex: digit {digit} is not one of 0-9 and a-f"),
            Self::Odd { digits } => write!(f, "wrong length: an odd number of hex digits ({digits})"),
            Self::Length { expected, found } => {
                let expected: Vec<_> = expected.iter().map(usize::to_string).collect();
                let expected = expected.join(" or ").replacen(" or", ",", expected.len().saturating_sub(2));
                write!(f, "wrong length: expected {expected} bytes, found {found}")
            }
        }
    }
}

pub fn encode(bytes: &[u8], text: &mut Buffer) {
    base16ct::lower::encode(bytes, text.grow(2 * bytes.len())).expect("there is room for two digits a byte");
}

/// Drops a leading `0x`.
pub fn digits(word: &[u8]) -> &[u8] {
    // One comparison for both characters: testing the first alone would show whether a secret begins with 0.
    match word.split_first_chunk() {
        Some((&start, rest)) if u16::from_le_bytes(start) | 0x2000 == u16::from_le_bytes(*b"0x") => rest,
        _ => word,
    }
}

/// Appends the value of bare digits in either case. It must have one of `lengths`, unless none is given.
/// After an error, `bytes` may have junk appended.
pub fn decode(digits: &[u8], lengths: &'static [usize], bytes: &mut Buffer) -> Result<(), Error> {
    let found = digits.len() / 2;
    let fits = lengths.is_empty() || lengths.contains(&found);
    if fits && base16ct::mixed::decode(digits, bytes.grow(found)).is_ok() {
        return Ok(());
    }
    Err(match digits.iter().position(|&character| !is_digit(character)) {
        Some(index) => Error::NotHex { digit: index + 1 },
        None if digits.len() % 2 == 1 => Error::Odd { digits: digits.len() },
        None => Error::Length { expected: lengths, found },
    })
}

/// The value of a whole text, whose digits may be spaced or wrapped.
pub fn decode_text(text: &[u8], lengths: &'static [usize]) -> Result<Buffer, Error> {
    let (mut joined, mut bytes) = (Buffer::default(), Buffer::default());
    text::words(text).for_each(|word| joined.push(digits(word)));
    decode(&joined, lengths, &mut bytes).map(|()| bytes)
}

fn is_digit(character: u8) -> bool {
    base16ct::mixed::decode([character, b'0'], &mut [0]).is_ok()
}

/// Whether a text that names no file was meant as hex, perhaps mistyped, and not as a path.
pub fn resembles(text: &[u8]) -> bool {
    let characters = || text::words(text).flat_map(digits);
    let (all, hex) = (characters().count(), characters().filter(|&&character| is_digit(character)).count());
    let like_a_path = memchr::memchr3(b'/', b'\\', b'.', text).is_some();
    hex == all || !like_a_path && (all >= 64 || all >= 16 && 4 * hex >= 3 * all)
}
