//! The one place that reads keys and hex as editors and shells save them: in UTF-8, or as a byte-order mark says.
//!
//! The text may be secret hex. Every test on a character has the same outcome for all hex digits, so branches show
//! only the layout.

use encoding_rs::{Decoder, UTF_8};

use crate::buffer::Buffer;
use crate::failure::{Failure, Result};
use crate::input::Input;

/// The largest file of a key or a signature, in bytes as stored.
pub const MAX_SMALL_FILE: usize = 64 << 10;
const READ_SIZE: usize = 64 << 10;

/// Appends `raw` as UTF-8. What is not text becomes U+FFFD, which is no hex digit.
fn decode(decoder: &mut Decoder, raw: &[u8], is_last: bool, text: &mut Buffer) {
    let (start, room) = (text.len(), decoder.max_utf8_buffer_length(raw.len()).expect("the bytes fit in memory"));
    let (_, _, written, _) = decoder.decode_to_utf8(raw, text.grow(room), is_last);
    text.truncate(start + written);
}

/// Text that arrives piece by piece.
pub struct Stream {
    input: Input,
    raw: Buffer,
    decoder: Decoder,
}

impl Stream {
    pub fn new(input: Input) -> Self {
        Self { input, raw: Buffer::default(), decoder: UTF_8.new_decoder() }
    }

    /// Whether `read` is known to return at once.
    pub fn is_ready(&self) -> bool {
        self.input.is_ready()
    }

    /// Reads once, appends what it can to `text`, and returns whether more may follow.
    pub fn read(&mut self, text: &mut Buffer) -> Result<bool> {
        self.raw.clear();
        let more = read_more(&mut self.input, &mut self.raw)?;
        decode(&mut self.decoder, &self.raw, !more, text);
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
    decode(&mut UTF_8.new_decoder(), raw, true, &mut text);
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
    fn only_a_byte_order_mark_means_utf16() {
        assert_eq!(*from_bytes(b"\xff\xfea\0b\0"), *b"ab");
        assert_eq!(*from_bytes(b"\xfe\xff\0a\0b"), *b"ab");
        assert_eq!(*from_bytes(b"a\0b\0"), *b"a\0b\0");
    }

    #[test]
    fn broken_utf16_stays_junk() {
        assert_eq!(*from_bytes(b"\xff\xfea\0b\0c\0\x00\xd8d\0e"), *"abc\u{fffd}d\u{fffd}".as_bytes());
    }
}
