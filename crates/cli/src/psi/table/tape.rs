//! The input as UTF-8. It feeds the CSV reader, and keeps the text of the row that is being read.

use std::fmt::Display;
use std::io::{self, Read};

use blake3::Hash;
use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::failure::{Failure, Result};
use crate::input::Input;
use crate::psi::header;
use crate::psi::party::Mac;
use crate::text;

/// The longest row, as UTF-8 and without its line end.
pub const MAX_ROW: usize = 1 << 20;
pub const TOO_LONG: &str = "the row is too long, or a quotation mark is never closed; the limit is 1 MiB";
pub const BOM: &str = "\u{feff}";
const PIECE: usize = 64 << 10;

/// What a file that is not text begins with. These only explain a refusal.
const NOT_TEXT: [(&[u8], &str); 8] = [
    (header::TITLE, "a file from `mask` or `remask`; INPUT is your own rows"),
    (b"PK\x03\x04", "a zip archive or a workbook; save the rows as CSV"),
    (b"\xd0\xcf\x11\xe0", "a workbook; save the rows as CSV"),
    (b"\x1f\x8b", "compressed with gzip; unpack it, or pipe it to - from `gzip -dc`"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd; unpack it, or pipe it to - from `zstd -dc`"),
    (b"PAR1", "a Parquet file; save the rows as CSV"),
    (b"\xff\xfe\0\0", "UTF-32; save it as UTF-8"),
    (b"\0\0\xfe\xff", "UTF-32; save it as UTF-8"),
];

pub struct Tape {
    pub input: Input,
    /// How many bytes of it were read, and their MAC.
    pub position: u64,
    mac: Mac,
    raw: Vec<u8>,
    decoder: Decoder,
    is_encoding_given: bool,
    not_text: Option<&'static str>,
    pub has_ended: bool,
    /// `text[..start]` is done with, and the CSV reader has been given `text[..served]`.
    text: Vec<u8>,
    start: usize,
    served: usize,
    /// How many bytes were skipped, and the line at `start`.
    pub offset: u64,
    pub line: u64,
    /// The line ends that were skipped between rows.
    pub gaps: u64,
    /// Why `read` failed.
    pub failure: Option<Failure>,
}

impl Tape {
    /// Reads far enough that `rest` holds the first row, unless that is too long.
    pub fn open(mut input: Input, given: Option<&'static Encoding>, mac: Mac) -> Result<Self> {
        let mut raw = vec![0; PIECE];
        let length = input.fill(&mut raw)?;
        let start = &raw[..length];
        let encoding = match (Encoding::for_bom(start), given) {
            // The label `utf-16` means little-endian, and people give it for either order.
            (Some((marked, _)), Some(given)) if marked != given && (marked, given) != (UTF_16BE, UTF_16LE) => {
                let reason = format!("its byte-order mark says {}, and --encoding {}", marked.name(), given.name());
                return Err(Failure::refused(input, reason));
            }
            (Some((encoding, _)), _) | (None, Some(encoding)) => encoding,
            _ if text::is_utf16(start, u16::from_le_bytes) => UTF_16LE,
            _ if text::is_utf16(start, u16::from_be_bytes) => UTF_16BE,
            _ => UTF_8,
        };
        let not_text = NOT_TEXT.iter().find(|(magic, _)| start.starts_with(magic)).map(|&(_, what)| what);
        let mut tape = Self {
            input,
            position: 0,
            mac,
            raw,
            decoder: encoding.new_decoder_without_bom_handling(),
            is_encoding_given: given.is_some(),
            not_text,
            has_ended: false,
            text: Vec::new(),
            start: 0,
            served: 0,
            offset: 0,
            line: 1,
            gaps: 0,
            failure: None,
        };
        tape.decode(length)?;
        while !tape.has_ended && tape.text.len() < MAX_ROW + PIECE {
            tape.read_more()?;
        }
        Ok(tape)
    }

    /// The text that has been read and not skipped.
    pub fn rest(&self) -> &[u8] {
        &self.text[self.start..]
    }

    pub fn skip(&mut self, length: usize, line_ends: u64) {
        self.start += length;
        self.offset += length as u64;
        self.line += line_ends;
    }

    /// Skips what the CSV reader is not to see, before its first read.
    pub fn begin_at(&mut self, start: usize) {
        self.skip(start, line_ends(&self.rest()[..start]));
        while self.rest().starts_with(BOM.as_bytes()) {
            self.skip(BOM.len(), 0);
        }
        (self.served, self.offset) = (self.start, 0);
    }

    /// Skips the line ends before a row, as the CSV reader does. It leaves a last CR, whose LF may be yet to come.
    pub fn skip_gap(&mut self) {
        let served = &self.text[self.start..self.served];
        let served = served.strip_suffix(b"\r").unwrap_or(served);
        let gap = &served[..served.iter().take_while(|byte| is_line_end(byte)).count()];
        let count = line_ends(gap);
        self.gaps += count;
        self.skip(gap.len(), count);
    }

    pub fn tag(&self) -> Hash {
        self.mac.finalize()
    }

    pub fn refused(&self, line: u64, reason: impl Display) -> Failure {
        Failure::refused(&self.input, format_args!("line {line}: {reason}"))
    }

    pub fn read_more(&mut self) -> Result<()> {
        self.text.drain(..self.start);
        (self.start, self.served) = (0, self.served - self.start);
        let length = self.input.fill(&mut self.raw)?;
        self.decode(length)
    }

    /// Appends the text of `raw[..length]`, which is the last piece if it is short.
    fn decode(&mut self, length: usize) -> Result<()> {
        let (raw, end) = (&self.raw[..length], self.text.len());
        self.mac.update(raw);
        self.position += length as u64;
        self.has_ended = length < PIECE;
        let room = self.decoder.max_utf8_buffer_length_without_replacement(length).expect("a piece is short");
        self.text.resize(end + room, 0);
        let (result, _, written) =
            self.decoder.decode_to_utf8_without_replacement(raw, &mut self.text[end..], self.has_ended);
        self.text.truncate(end + written);

        let nul = memchr::memchr(0, &self.text[end..]).filter(|_| !self.is_encoding_given);
        if result == DecoderResult::InputEmpty && nul.is_none() {
            return Ok(());
        }
        let line = self.line + line_ends(&self.text[self.start..end + nul.unwrap_or(written)]);
        let encoding = self.decoder.encoding().name();
        Err(match (self.not_text, nul) {
            (Some(what), _) => Failure::refused(&self.input, format_args!("it is {what}")),
            (_, Some(_)) => self.refused(
                line,
                "a NUL character; if the file is text, name its encoding, as in --encoding utf-16le or utf-8",
            ),
            _ => self.refused(
                line,
                format_args!("not valid {encoding}; name the file's encoding, as in --encoding windows-1252"),
            ),
        })
    }

    fn serve(&mut self, buffer: &mut [u8]) -> Result<usize> {
        // The reader asks only when it has used all that it was given, so this much is one unfinished row.
        self.skip_gap();
        if self.served - self.start > MAX_ROW {
            return Err(self.refused(self.line, TOO_LONG));
        }
        while self.served == self.text.len() && !self.has_ended {
            self.read_more()?;
        }
        let count = buffer.len().min(self.text.len() - self.served);
        buffer[..count].copy_from_slice(&self.text[self.served..][..count]);
        self.served += count;
        Ok(count)
    }
}

impl Read for Tape {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.serve(buffer).map_err(|failure| {
            self.failure = Some(failure);
            io::ErrorKind::Other.into()
        })
    }
}

pub fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

/// Counts LF, CRLF and CR.
pub fn line_ends(text: &[u8]) -> u64 {
    (0..text.len()).filter(|&at| text[at] == b'\n' || text[at] == b'\r' && text.get(at + 1) != Some(&b'\n')).count()
        as u64
}
