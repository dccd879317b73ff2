//! Turning the input's bytes into UTF-8. A byte-order mark decides the encoding, else `--encoding`, else it is UTF-8.

use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8};
use fourfold_files::failure::Result;
use fourfold_files::input::Input;

pub const PIECE: usize = 64 << 10;
/// After a byte that is not UTF-8, up to this many more pieces show whether the rest is.
const PIECES_TO_JUDGE: usize = 256;

/// What a file that is not text begins with. These only explain a refusal.
const NOT_TEXT: [(&[u8], &str); 8] = [
    (b"fourfold psi", "a file from `mask` or `remask`; INPUT is your own rows"),
    (b"PK\x03\x04", "a zip archive or a workbook; save the rows as CSV"),
    (b"\xd0\xcf\x11\xe0", "a workbook; save the rows as CSV"),
    (b"\x1f\x8b", "compressed with gzip; unpack it, or pipe it to - from `gzip -dc`"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd; unpack it, or pipe it to - from `zstd -dc`"),
    (b"PAR1", "a Parquet file; save the rows as CSV"),
    (b"\xff\xfe\0\0", "UTF-32; save it as UTF-8"),
    (b"\0\0\xfe\xff", "UTF-32; save it as UTF-8"),
];

pub struct Decoding {
    pub input: Input,
    /// How many bytes of it were read.
    pub position: u64,
    pub has_ended: bool,
    /// Whether the input is UTF-8 without a byte-order mark.
    pub is_bare_utf8: bool,
    raw: Vec<u8>,
    decoder: Decoder,
    is_encoding_given: bool,
    not_text: Option<&'static str>,
    /// How many of the characters so far were not ASCII.
    beyond_ascii: usize,
}

impl Decoding {
    pub fn new(input: Input, given: Option<&'static Encoding>) -> Self {
        let encoding = given.unwrap_or(UTF_8);
        Self {
            input,
            position: 0,
            has_ended: false,
            is_bare_utf8: encoding == UTF_8,
            raw: vec![0; PIECE],
            decoder: encoding.new_decoder(),
            is_encoding_given: given.is_some(),
            not_text: None,
            beyond_ascii: 0,
        }
    }

    /// Appends the next piece to `text`. At something that is not text it stops, and returns the reason to refuse it.
    pub fn read(&mut self, text: &mut Vec<u8>) -> Result<Option<String>> {
        let length = self.input.fill(&mut self.raw)?;
        let (raw, end) = (&self.raw[..length], text.len());
        if self.position == 0 {
            self.is_bare_utf8 &= Encoding::for_bom(raw).is_none();
            self.not_text = NOT_TEXT.iter().find(|(magic, _)| raw.starts_with(magic)).map(|&(_, what)| what);
        }
        self.position += length as u64;
        self.has_ended = length < PIECE;
        text.resize(end + self.decoder.max_utf8_buffer_length_without_replacement(length).expect("it is short"), 0);
        let (result, read, written) =
            self.decoder.decode_to_utf8_without_replacement(raw, &mut text[end..], self.has_ended);
        text.truncate(end + written);
        self.beyond_ascii += count_beyond_ascii(&text[end..]);

        let nul = memchr::memchr(0, &text[end..]).filter(|_| !self.is_encoding_given);
        if result == DecoderResult::InputEmpty && nul.is_none() {
            return Ok(None);
        }
        text.truncate(end + nul.unwrap_or(written));
        Ok(Some(if let Some(what) = self.not_text {
            format!("it is {what}")
        } else if nul.is_some() {
            "a NUL character; if the file is text, name its encoding, as in --encoding utf-16le or utf-8".into()
        } else if self.is_bare_utf8 && !self.is_mostly_utf8(read, length)? {
            "not valid UTF-8; name the file's encoding, as in --encoding windows-1252".into()
        } else {
            let encoding = self.decoder.encoding().name();
            format!("not valid {encoding}; correct this line, or save the file again")
        }))
    }

    /// Whether the characters that are valid, and not ASCII, are at least as many as the flaws. Another encoding would
    /// then garble them. One flaw has been found, and `raw[start..end]` follows it.
    fn is_mostly_utf8(&mut self, mut start: usize, mut end: usize) -> Result<bool> {
        let (mut valid, mut flaws) = (self.beyond_ascii, 1);
        for _ in 0..PIECES_TO_JUDGE {
            for chunk in self.raw[start..end].utf8_chunks() {
                valid += count_beyond_ascii(chunk.valid().as_bytes());
                flaws += usize::from(!chunk.invalid().is_empty());
            }
            if end < PIECE {
                break;
            }
            (start, end) = (0, self.input.fill(&mut self.raw)?);
        }
        Ok(valid >= flaws)
    }
}

fn count_beyond_ascii(utf8: &[u8]) -> usize {
    if utf8.is_ascii() { 0 } else { utf8.iter().filter(|&&byte| byte >= 0xc0).count() }
}
