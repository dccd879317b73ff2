//! A party's input: CSV as people save it, or one value a line. `mask` and `intersect` both read it here.

mod layout;
mod names;
mod rows;
mod survey;
mod tape;

use std::fmt::Display;

use csv::StringRecord;

use super::args::Reading;
use super::counted;
use super::header::Tags;
use super::party::{Mac, Party, Subject};
use super::pipeline::Source;
use super::rules::Rules;
use crate::failure::{Failure, Result};
use crate::input::Input;
use crate::key;
use rows::Rows;
use tape::{BOM, Tape};

pub struct Table {
    rows: Rows,
    /// The header's fields and its text. Both are empty if there is none.
    names: StringRecord,
    header: Vec<u8>,
    column: usize,
    /// How many fields the first row after the header has.
    width: Option<usize>,
    is_ragged: bool,
    rules: Rules,
    value: String,
    /// Values wait here until the MAC can take many blocks at once.
    pending: Vec<u8>,
    mac: Mac,
    counts: Counts,
    remarks: Vec<String>,
}

#[derive(Default)]
struct Counts {
    values: u64,
    empty: u64,
    headers: u64,
    padded: u64,
    multiline: u64,
}

impl Table {
    pub fn open(reading: &Reading, party: &Party) -> Result<Self> {
        let mut tape = Tape::open(Input::open(&reading.input)?, reading.encoding, party.mac(Subject::Input))?;
        if key::is_key_file(tape.rest()) {
            return Err(Failure::refused(tape.input, "it is a secret key file; INPUT is your own rows"));
        }
        let layout = layout::find(tape.rest(), tape.has_ended, reading);
        let layout = layout.map_err(|reason| Failure::refused(&tape.input, reason))?;
        tape.begin_at(layout.start);
        let mut rows = Rows::new(tape, layout.dialect);

        let (name, number) = (reading.column.as_deref(), reading.column_number.map(usize::from));
        let (mut names, mut header, mut remarks) = (StringRecord::new(), Vec::new(), Vec::new());
        let mut column = number.map_or(0, |number| number - 1);
        if reading.header_line.map_or(name.is_some(), |line| line > 0) && rows.advance()? {
            (names, header) = (rows.fields.clone(), rows.text().concat());
            column = names::choose(&names, name, number).map_err(|reason| rows.refused(reason))?;
            let (name, line) = (names::shown(&names[column]), rows.tape().line);
            let above = if layout.titles > 0 { ", and nothing above it" } else { "" };
            remarks.push(format!("read column {}, {name}, below the header on line {line}{above}", column + 1));
        } else if number.is_none() && !reading.lines && layout::is_named_csv(reading) {
            remarks.push("every line is a value, the first too; if that is a header, give --column".into());
        }
        Ok(Self {
            rows,
            names,
            header,
            column,
            width: None,
            is_ragged: reading.ragged,
            rules: reading.rules,
            value: String::new(),
            pending: Vec::new(),
            mac: party.mac(Subject::Values),
            counts: Counts::default(),
            remarks,
        })
    }

    /// Moves to the next row that has a value, if there is one.
    pub fn advance(&mut self) -> Result<bool> {
        while self.rows.advance()? {
            if self.rows.fields.iter().all(names::is_blank) {
                self.counts.empty += 1;
            } else if self.is_header_again() {
                self.counts.headers += 1;
            } else if self.take_value()? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// As where files were joined. In a single column, the name could as well be a value.
    fn is_header_again(&self) -> bool {
        self.names.len() > 1 && self.rows.fields.iter().map(names::bare).eq(self.names.iter().map(names::bare))
    }

    /// Returns false if the value is empty.
    fn take_value(&mut self) -> Result<bool> {
        if !self.is_ragged {
            self.check_width()?;
        }
        let field = self.rows.fields.get(self.column).unwrap_or_default();
        let is_padded = field.starts_with(names::is_unseen) || field.ends_with(names::is_unseen);
        if is_padded && self.rows.dialect.has_quotes && self.has_hidden_quote(field) {
            return Err(self.rows.refused(
                "a blank stands before the quotation mark that opens the value; \
                 remove it, or give --no-quotes if the marks are part of the value",
            ));
        }
        // Joined files have byte-order marks at the starts of lines.
        let field = if self.column == 0 { field.trim_start_matches(BOM) } else { field };
        self.rules.apply(field, &mut self.value);
        self.counts.multiline += u64::from(self.rows.inner_lines > 0);
        if self.value.is_empty() {
            self.counts.empty += 1;
            return Ok(false);
        }
        self.counts.values += 1;
        self.counts.padded += u64::from(is_padded && self.value.trim() != self.value);
        self.pending.extend((self.value.len() as u32).to_le_bytes());
        self.pending.extend(self.value.as_bytes());
        if self.pending.len() >= 64 << 10 {
            self.absorb();
        }
        Ok(true)
    }

    /// As in `1, "Ann"`. A field that was itself in quotes has its own doubled, so the row does not hold it as it is.
    fn has_hidden_quote(&self, field: &str) -> bool {
        let is_as_written = || memchr::memmem::find(self.rows.text()[0], field.as_bytes()).is_some();
        let inner = field.trim_matches(names::is_unseen);
        !field.starts_with('"') && inner.len() > 1 && inner.starts_with('"') && is_as_written()
    }

    /// An unquoted delimiter or a lost field shifts the columns, and shows only in the width. All rows may end in
    /// empty fields that the header lacks, or lack the unnamed ones that it ends in.
    fn check_width(&mut self) -> Result<()> {
        let (fields, names) = (&self.rows.fields, &self.names);
        let first = *self.width.get_or_insert(fields.len());
        let are_blank = |row: &StringRecord, from| (from..row.len()).all(|index| names::is_blank(&row[index]));
        let fits_header = names.is_empty() || are_blank(fields, names.len()) && are_blank(names, fields.len());
        let (other, width) = match (fits_header, fields.len() == first) {
            (true, true) if self.column < first => return Ok(()),
            (true, true) => return Err(self.rows.refused(format_args!("there is no column {}", self.column + 1))),
            (true, false) => ("the first row", first),
            (false, _) => ("the header", names.len()),
        };
        Err(self.rows.refused(format_args!(
            "the row has {}, and {other} has {width}; put quotes around a value that holds the delimiter, \
             or give --ragged if the columns are in place",
            counted(fields.len() as u64, "field"),
        )))
    }

    fn absorb(&mut self) {
        self.mac.update(&self.pending);
        self.pending.clear();
    }

    /// The tags of all that has been read.
    pub fn tags(&mut self) -> Tags {
        self.absorb();
        Tags { input: self.rows.tape().tag(), values: self.mac.finalize() }
    }

    /// The header's own text, with a line end.
    pub fn header(&self) -> &[u8] {
        &self.header
    }

    /// The current row's own text, and a line end.
    pub fn row(&self) -> [&[u8]; 2] {
        self.rows.text()
    }

    pub fn count(&self) -> u64 {
        self.counts.values
    }

    /// The input's length in bytes, if it is known.
    pub fn size(&self) -> Option<u64> {
        self.rows.tape().input.size()
    }

    /// How many of those bytes have been read.
    pub fn position(&self) -> u64 {
        self.rows.tape().position
    }

    pub fn refused(&self, reason: impl Display) -> Failure {
        Failure::refused(&self.rows.tape().input, reason)
    }

    /// How the input was read, once all of it has been.
    pub fn remarks(&self) -> Vec<String> {
        let Counts { empty, headers, padded, multiline, .. } = self.counts;
        // In a single column, an empty line is an empty value.
        let lines = self.rows.empty_lines();
        let (empty, lines) = if self.width.unwrap_or(1) == 1 { (empty + lines, 0) } else { (empty, lines) };
        let counts = [
            ("skipped", empty, "empty value", ""),
            ("skipped", lines, "empty line", ""),
            ("skipped", headers, "repeated header", ""),
            ("kept the blanks around", padded, "value", "; --trim drops them"),
            ("found line breaks inside the quotes of", multiline, "row", ""),
        ];
        let counts = counts.into_iter().filter(|&(_, count, ..)| count > 0);
        let counts = counts.map(|(verb, count, noun, hint)| format!("{verb} {}{hint}", counted(count, noun)));
        let input = &self.rows.tape().input;
        self.remarks.iter().cloned().chain(counts).map(|remark| format!("{input}: {remark}")).collect()
    }
}

/// Many values in one buffer.
#[derive(Default)]
pub struct Values {
    bytes: Vec<u8>,
    ends: Vec<usize>,
    /// How far the input had been read after the last.
    pub position: u64,
}

impl Values {
    pub fn each(&self) -> Vec<&[u8]> {
        let mut start = 0;
        self.ends.iter().map(|&end| &self.bytes[std::mem::replace(&mut start, end)..end]).collect()
    }
}

impl Source for Table {
    type Chunk = Values;

    fn chunk(&mut self, most: usize) -> Result<Option<Values>> {
        let mut values = Values::default();
        while values.ends.len() < most && values.bytes.len() < 2 << 20 && self.advance()? {
            values.bytes.extend(self.value.as_bytes());
            values.ends.push(values.bytes.len());
        }
        values.position = self.position();
        Ok((!values.ends.is_empty()).then_some(values))
    }
}
