//! Rows, each with its fields, its own text and its line.

use std::borrow::Cow;
use std::fmt::Display;

use csv::{ReaderBuilder, StringRecord};
use fourfold_files::failure::{Failure, Result};

use super::names::is_unseen;
use super::tape::{MAX_ROW, TOO_LONG, Tape, is_line_end, line_ends};

#[derive(Clone, Copy)]
pub struct Dialect {
    pub delimiter: u8,
    pub has_quotes: bool,
}

impl Dialect {
    pub fn reader<R: std::io::Read>(self, text: R) -> csv::Reader<R> {
        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(self.delimiter).quoting(self.has_quotes).from_reader(text)
    }
}

pub struct Rows {
    reader: csv::Reader<Tape>,
    pub dialect: Dialect,
    pub fields: StringRecord,
    /// The length of the current row, which begins the tape's rest, and the line ends inside it.
    length: usize,
    pub inner_lines: u64,
    /// The latest line end, which also serves a last row that has none.
    line_end: &'static [u8],
    /// The rows that had a line end.
    ended: u64,
}

impl Rows {
    pub fn new(tape: Tape, dialect: Dialect) -> Self {
        let (reader, fields) = (dialect.reader(tape), StringRecord::new());
        Self { reader, dialect, fields, length: 0, inner_lines: 0, line_end: b"\n", ended: 0 }
    }

    pub fn tape(&self) -> &Tape {
        self.reader.get_ref()
    }

    /// The text of the current row, and its line end.
    pub fn text(&self) -> [&[u8]; 2] {
        [&self.tape().rest()[..self.length], self.line_end]
    }

    /// How many lines had nothing on them, once all is read.
    pub fn empty_lines(&self) -> u64 {
        (self.tape().gaps + line_ends(self.tape().rest())).saturating_sub(self.ended)
    }

    pub fn refused(&self, reason: impl Display) -> Failure {
        self.tape().refused(self.tape().line, reason)
    }

    /// Whether each line of the current row has as many fields as the whole. A stray quotation mark in one row and
    /// another further down join rows in that way.
    pub fn looks_like_several(&self) -> bool {
        let mut lines = self.text()[0].split(is_line_end).filter(|line| !line.is_empty());
        lines.all(|line| memchr::memchr_iter(self.dialect.delimiter, line).count() + 1 == self.fields.len())
    }

    /// A field of the current row, without the quotes that a blank before them hid from the CSV reader, as in
    /// `1, "Ann"`.
    pub fn unquoted<'a>(&self, field: &'a str) -> Result<Cow<'a, str>> {
        if !self.dialect.has_quotes || !field.starts_with(is_unseen) {
            return Ok(field.into());
        }
        // A field that was itself in quotes has its own doubled, so the row does not hold it as it is.
        let is_as_written = || memchr::memmem::find(self.text()[0], field.as_bytes()).is_some();
        let Some(rest) = field.trim_matches(is_unseen).strip_prefix('"').filter(|_| is_as_written()) else {
            return Ok(field.into());
        };
        match rest.strip_suffix('"').filter(|inner| inner.split("\"\"").all(|part| !part.contains('"'))) {
            Some(inner) => Ok(inner.replace("\"\"", "\"").into()),
            None => Err(self.refused(
                "a blank stands before a quotation mark that is not closed before the next delimiter; \
                 remove the blank, or give --no-quotes if the marks are ordinary text",
            )),
        }
    }

    /// Moves to the next row, if there is one.
    pub fn advance(&mut self) -> Result<bool> {
        self.reader.get_mut().skip(std::mem::take(&mut self.length), std::mem::take(&mut self.inner_lines));
        let found = self.reader.read_record(&mut self.fields);
        let end = self.reader.position().byte();
        let tape = self.reader.get_mut();
        if !found.map_err(|error| tape.failure.take().unwrap_or_else(|| Failure::refused(tape.input(), error)))? {
            return Ok(false);
        }
        tape.skip_gap();
        let text = &tape.rest()[..(end - tape.offset) as usize];
        self.length = text.iter().rposition(|byte| !is_line_end(byte)).map_or(0, |last| last + 1);
        while tape.rest().len() < self.length + 2 && !tape.has_ended() {
            tape.read_more()?;
        }
        let (text, after) = tape.rest().split_at(self.length);
        if let Some(line_end) = [&b"\n"[..], b"\r\n", b"\r"].into_iter().find(|end| after.starts_with(end)) {
            self.line_end = line_end;
            self.ended += 1;
        }
        if text.len() > MAX_ROW {
            return Err(self.refused(TOO_LONG));
        }
        if self.dialect.has_quotes && memchr::memchr(b'"', text).is_some() {
            if !is_well_quoted(text, &self.fields) {
                return Err(self.refused(
                    "a quotation mark is never closed, or text follows the closing one; \
                     double those inside a value, or give --no-quotes if they are all ordinary text",
                ));
            }
            self.inner_lines = if memchr::memchr2(b'\n', b'\r', text).is_some() { line_ends(text) } else { 0 };
        }
        Ok(true)
    }
}

/// The CSV reader makes something of any text. This checks that writing the fields again, with quotes where the text
/// has them, gives the text: otherwise a stray quote may have swallowed delimiters and rows.
fn is_well_quoted(mut text: &[u8], fields: &StringRecord) -> bool {
    fields.iter().enumerate().all(|(index, field)| {
        text = text.get(usize::from(index > 0)..).unwrap_or_default();
        let is_quoted = text.starts_with(b"\"");
        let mut take = |part: &str| text.strip_prefix(part.as_bytes()).map(|rest| text = rest).is_some();
        if is_quoted { field.split('"').all(|part| take("\"") && take(part) && take("\"")) } else { take(field) }
    }) && text.is_empty()
}
