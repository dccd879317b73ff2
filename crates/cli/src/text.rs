//! The one place that reads text as editors and shells save it: UTF-8 or UTF-16, with or without a byte-order mark.
//!
//! The text may be secret hex. Every test on a character has the same outcome for all hex digits, so branches show
//! only the layout.

use crate::buffer::Buffer;
use crate::failure::{Failure, Result};
use crate::input::Input;

/// The largest file of a key or a signature, in bytes as stored.
pub const MAX_SMALL_FILE: usize = 64 << 10;
const READ_SIZE: usize = 64 << 10;
/// How many of the first bytes decide the encoding.
const SAMPLE: usize = 256;

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

impl Encoding {
    fn detect(start: &[u8]) -> Self {
        let mut units = [u16::from_le_bytes, u16::from_be_bytes].into_iter();
        units.find(|&unit| is_utf16(start, unit)).map_or(Self::Utf8, Self::Utf16)
    }

    /// Appends `raw` as UTF-8, and returns how many bytes it used. Bytes that are not text stay junk.
    fn decode(self, raw: &[u8], is_last: bool, text: &mut Buffer) -> usize {
        let Self::Utf16(unit) = self else {
            text.push(raw);
            return raw.len();
        };
        let (pairs, half) = raw.as_chunks();
        let half_at_end = is_last && !half.is_empty();
        for unit in pairs.iter().map(|&pair| unit(pair)).chain(half_at_end.then_some(0xfffd)) {
            // No character that takes two units means anything here, so surrogates are not joined.
            let character = char::from_u32(unit.into()).unwrap_or(char::REPLACEMENT_CHARACTER);
            character.encode_utf8(text.grow(character.len_utf8()));
        }
        if is_last { raw.len() } else { raw.len() - half.len() }
    }
}

/// What we read is nearly all ASCII, so it is UTF-16 if most pairs of bytes are ASCII in UTF-16. A byte-order mark is
/// only one more vote: junk that begins like one must not spoil the lines after it.
pub fn is_utf16(start: &[u8], unit: fn([u8; 2]) -> u16) -> bool {
    let sample = &start[..start.len().min(SAMPLE)];
    let votes = sample.as_chunks().0.iter().filter(|&&pair| matches!(unit(pair), 1..0x80 | 0xfeff)).count();
    2 * votes > sample.len().div_ceil(2)
}

/// Text that arrives piece by piece.
pub struct Stream {
    input: Input,
    raw: Buffer,
    encoding: Option<Encoding>,
}

impl Stream {
    pub fn new(input: Input) -> Self {
        Self { input, raw: Buffer::default(), encoding: None }
    }

    /// Whether `read` is known to return at once.
    pub fn is_ready(&self) -> bool {
        self.input.is_ready()
    }

    /// Reads once, appends what it can to `text`, and returns whether more may follow.
    pub fn read(&mut self, text: &mut Buffer) -> Result<bool> {
        let more = read_more(&mut self.input, &mut self.raw)?;
        // A typed line cannot wait for a full sample.
        if self.encoding.is_none() && (!more || self.raw.len() >= SAMPLE || has_line_end(&self.raw)) {
            self.encoding = Some(Encoding::detect(&self.raw));
        }
        if let Some(encoding) = self.encoding {
            let used = encoding.decode(&self.raw, !more, text);
            let left = self.raw.len() - used;
            self.raw.copy_within(used.., 0);
            self.raw.truncate(left);
        }
        Ok(more)
    }
}

fn read_more(input: &mut Input, raw: &mut Buffer) -> Result<bool> {
    let start = raw.len();
    let count = input.read(raw.grow(READ_SIZE))?;
    raw.truncate(start + count);
    Ok(count > 0)
}

/// The whole of a file that holds a key or a signature, tidied.
pub fn read_small(input: &mut Input) -> Result<Buffer> {
    let mut raw = Buffer::default();
    while read_more(input, &mut raw)? {
        if raw.len() > MAX_SMALL_FILE {
            let limit = MAX_SMALL_FILE >> 10;
            return Err(Failure::refused(
                input,
                format!("too large for a key or a signature; the limit is {limit} KiB"),
            ));
        }
    }
    Ok(from_bytes(&raw))
}

/// Text that is already in memory, tidied.
pub fn from_bytes(raw: &[u8]) -> Buffer {
    let mut text = Buffer::default();
    Encoding::detect(raw).decode(raw, true, &mut text);
    tidy(&mut text);
    text
}

/// What saving and pasting leave in a text unseen, and what each stands for.
const INVISIBLE: [(&str, &str); 4] = [("\u{feff}", ""), ("\u{200b}", ""), ("\u{a0}", " "), ("\u{202f}", " ")];

/// Drops byte-order marks, also those inside joined files, and zero-width spaces. No-break spaces become blanks.
pub fn tidy(text: &mut Buffer) {
    if text.is_ascii() {
        return;
    }
    let (mut from, mut to) = (0, 0);
    while from < text.len() {
        match INVISIBLE.iter().find(|(mark, _)| text[from] >= 0x80 && text[from..].starts_with(mark.as_bytes())) {
            Some((mark, plain)) => {
                text[to..to + plain.len()].copy_from_slice(plain.as_bytes());
                (from, to) = (from + mark.len(), to + plain.len());
            }
            None => {
                text[to] = text[from];
                (from, to) = (from + 1, to + 1);
            }
        }
    }
    text.truncate(to);
}

fn has_line_end(text: &[u8]) -> bool {
    memchr::memchr2(b'\n', b'\r', text).is_some()
}

/// The runs of characters between blanks and line ends.
pub fn words(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let rest = text.trim_ascii_start();
        // Testing whole blocks compiles to vector code. Byte by byte, this was a third of calc's own time.
        let blocks = rest.as_chunks::<16>().0.iter();
        let solid = 16 * blocks.take_while(|block| block.iter().fold(true, |all, &byte| all & (byte > b' '))).count();
        let end = rest[solid..].iter().position(u8::is_ascii_whitespace).map_or(rest.len(), |blank| solid + blank);
        text = &rest[end..];
        (end > 0).then_some(&rest[..end])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn junk_that_begins_like_utf16_is_not_utf16() {
        for junk in [&b"\xff\xfe\nabcd\n"[..], b"\xfe\xff\n", b"\0\0\0\0\0\0\nab\n", b"a\0\nabcdef\n"] {
            assert_eq!(*from_bytes(junk), *junk);
        }
    }

    #[test]
    fn broken_utf16_stays_junk() {
        assert_eq!(*from_bytes(b"a\0b\0c\0\x00\xd8d\0e"), *"abc\u{fffd}d\u{fffd}".as_bytes());
    }
}
