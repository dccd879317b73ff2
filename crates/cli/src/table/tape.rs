//! The input as UTF-8. It feeds the CSV reader, and keeps the text of the row that is being read.

use std::fmt::Display;
use std::io::{self, Read};

use encoding_rs::Encoding;
use fourfold_files::failure::{Failure, Result};
use fourfold_files::input::Input;

use super::decoding::{Decoding, PIECE};

/// The longest row, as UTF-8 and without its line end.
pub const MAX_ROW: usize = 1 << 20;
pub const TOO_LONG: &str = "the row is too long, or a quotation mark is never closed; the limit is 1 MiB";
pub const BOM: &str = "\u{feff}";

pub struct Tape {
    pub decoding: Decoding,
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
    pub fn open(input: Input, given: Option<&'static Encoding>) -> Result<Self> {
        let mut tape = Self {
            decoding: Decoding::new(input, given),
            text: Vec::new(),
            start: 0,
            served: 0,
            offset: 0,
            line: 1,
            gaps: 0,
            failure: None,
        };
        while !tape.has_ended() && tape.text.len() < MAX_ROW + PIECE {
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

    pub fn input(&self) -> &Input {
        &self.decoding.input
    }

    /// Whether all of the input has been read.
    pub fn has_ended(&self) -> bool {
        self.decoding.has_ended
    }

    pub fn refused(&self, line: u64, reason: impl Display) -> Failure {
        Failure::refused(self.input(), format_args!("line {line}: {reason}"))
    }

    pub fn read_more(&mut self) -> Result<()> {
        self.text.drain(..self.start);
        (self.start, self.served) = (0, self.served - self.start);
        match self.decoding.read(&mut self.text)? {
            None => Ok(()),
            Some(reason) => Err(self.refused(self.line + line_ends(&self.text), reason)),
        }
    }

    fn serve(&mut self, buffer: &mut [u8]) -> Result<usize> {
        // The reader asks only when it has used all that it was given, so this much is one unfinished row.
        self.skip_gap();
        if self.served - self.start > MAX_ROW {
            return Err(self.refused(self.line, TOO_LONG));
        }
        while self.served == self.text.len() && !self.has_ended() {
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
