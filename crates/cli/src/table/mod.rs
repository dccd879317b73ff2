//! Reading CSV as people save it, or one value a line. It gives the chosen cells and each row's own text, and knows
//! nothing of what they are used for.

mod decoding;
mod layout;
mod names;
mod options;
mod rows;
mod survey;
mod tape;

use std::fmt::{self, Display};

use csv::StringRecord;
use fourfold_files::failure::{Failure, Result, counted};
use fourfold_files::input::Input;
use fourfold_files::key;

pub use options::Reading;
use rows::Rows;
use tape::{BOM, Tape};

pub struct Table {
    rows: Rows,
    /// The header's fields and its text. Both are empty if there is none.
    names: StringRecord,
    header: Vec<u8>,
    /// The header's names that are not blank, without the blanks and quotes around them.
    bare_names: Vec<String>,
    /// The chosen columns, and their cells in the current row.
    columns: Vec<usize>,
    cells: StringRecord,
    /// How many fields the first row after the header has.
    width: Option<usize>,
    is_ragged: bool,
    is_multiline: bool,
    counts: Counts,
    remarks: Vec<String>,
}

#[derive(Default)]
struct Counts {
    missing: u64,
    headers: u64,
    multiline: u64,
}

impl Table {
    pub fn open(reading: &Reading) -> Result<Self> {
        let choices = reading.choices()?;
        let mut tape = Tape::open(Input::open(&reading.input)?, reading.encoding)?;
        if key::is_key_file(tape.rest()) {
            return Err(Failure::refused(tape.input(), "it is a secret key file; INPUT is your own rows"));
        }
        let layout = layout::find(tape.rest(), tape.has_ended(), reading);
        let layout = layout.map_err(|reason| Failure::refused(tape.input(), reason))?;
        tape.begin_at(layout.start);
        let mut rows = Rows::new(tape, layout.dialect);

        let (mut names, mut header, mut remarks) = (StringRecord::new(), Vec::new(), Vec::new());
        let mut columns: Vec<_> = choices.iter().map(|(_, number)| number.map_or(0, |number| number - 1)).collect();
        if reading.header_line.map_or(!reading.column.is_empty(), |line| line > 0) && rows.advance()? {
            (names, header) = (rows.fields.clone(), rows.text().concat());
            let chosen = choices.iter().map(|&(name, number)| names::choose(&names, name, number));
            columns = chosen.collect::<Result<_, _>>().map_err(|reason| rows.refused(reason))?;
            let shown = |&at: &usize| format!("column {}, {}", at + 1, names::shown(names.get(at).unwrap_or_default()));
            let (shown, line) = (Vec::from_iter(columns.iter().map(shown)).join(", and "), rows.tape().line);
            let above = if layout.titles > 0 { ", and nothing above it" } else { "" };
            remarks.push(format!("read {shown}, below the header on line {line}{above}"));
        } else if reading.is_list() && !reading.lines && reading.is_named_csv() {
            remarks.push("every line is a value, the first too; if that is a header, give --column".into());
        }
        Ok(Self {
            rows,
            bare_names: names.iter().map(names::bare).filter(|name| !name.is_empty()).map(Into::into).collect(),
            names,
            header,
            columns,
            cells: StringRecord::new(),
            width: None,
            is_ragged: reading.ragged,
            is_multiline: reading.multiline,
            counts: Counts::default(),
            remarks,
        })
    }

    /// Moves to the next row of data, if there is one.
    pub fn advance(&mut self) -> Result<bool> {
        while self.rows.advance()? {
            if self.rows.fields.iter().all(names::is_blank) {
                self.counts.missing += 1;
            } else if self.is_header_again() {
                self.counts.headers += 1;
            } else {
                self.check_row()?;
                self.take_cells()?;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// As where files were joined. In a single column, the name could as well be a value.
    fn is_header_again(&self) -> bool {
        self.names.len() > 1 && self.rows.fields.iter().map(names::bare).eq(self.names.iter().map(names::bare))
    }

    /// Refuses a row whose cells may not be under the names that the header gives them.
    fn check_row(&mut self) -> Result<()> {
        if self.rows.inner_lines > 0 {
            self.counts.multiline += 1;
            if !self.is_multiline && self.rows.looks_like_several() {
                return Err(self.refused(
                    "a quotation mark joins lines that each look like a row; \
                     give --no-quotes if they are rows, or --multiline if they are one",
                ));
            }
        }
        if self.is_ragged {
            return Ok(());
        }
        let has = |name: &String| self.rows.fields.iter().any(|field| names::bare(field).eq_ignore_ascii_case(name));
        if self.names.len() > 1 && self.bare_names.iter().all(has) {
            return Err(self.refused(
                "this looks like a second header that differs from the first; give joined files the same header, \
                 or give --header-line if it is the only one, or --ragged if it is data",
            ));
        }
        self.check_width()
    }

    /// An unquoted delimiter or a lost field shifts the columns, and shows only in the width. All rows may lack the
    /// unnamed fields that the header ends in.
    fn check_width(&mut self) -> Result<()> {
        let (fields, names, is_first) = (&self.rows.fields, &self.names, self.width.is_none());
        let first = *self.width.get_or_insert(fields.len());
        let lacks_no_name = || names.iter().skip(fields.len()).all(names::is_blank);
        let fits_header =
            names.is_empty() || fields.len() == names.len() || fields.len() < names.len() && lacks_no_name();
        let (other, width) = match (fits_header, fields.len() == first) {
            (true, true) => match self.columns.iter().find(|&&column| column >= first) {
                None => return Ok(()),
                Some(column) => return Err(self.refused(format_args!("there is no column {}", column + 1))),
            },
            (true, false) => ("the first row", first),
            (false, _) => ("the header", names.len()),
        };
        fields.iter().try_for_each(|field| self.rows.unquoted(field).map(drop))?;
        let shifted = "; if they are not, choose with --header-line and --column-number too";
        Err(self.refused(format_args!(
            "the row has {}, and {other} has {width}; put quotes around a value that holds the delimiter, \
             or give --ragged if the columns are in place{}",
            counted(fields.len() as u64, "field"),
            if is_first { shifted } else { "" },
        )))
    }

    fn take_cells(&mut self) -> Result<()> {
        self.cells.clear();
        for &column in &self.columns {
            let cell = self.rows.unquoted(self.rows.fields.get(column).unwrap_or_default())?;
            // Joined files have byte-order marks at the starts of lines.
            self.cells.push_field(if column == 0 { cell.trim_start_matches(BOM) } else { &cell });
        }
        Ok(())
    }

    /// The chosen cells of the current row.
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter()
    }

    /// Counts the current row among those without a value.
    pub fn count_as_missing(&mut self) {
        self.counts.missing += 1;
    }

    /// The header's own text, with a line end.
    pub fn header(&self) -> &[u8] {
        &self.header
    }

    /// The current row's own text, and a line end.
    pub fn row(&self) -> [&[u8]; 2] {
        self.rows.text()
    }

    /// What a file of these rows must begin with, for a spreadsheet to show them as it showed the input.
    pub fn mark(&self) -> &'static [u8] {
        if self.rows.tape().decoding.is_bare_utf8 { b"" } else { BOM.as_bytes() }
    }

    /// The input's length in bytes, if it is known.
    pub fn size(&self) -> Option<u64> {
        self.rows.tape().input().size()
    }

    /// How many of those bytes have been read.
    pub fn position(&self) -> u64 {
        self.rows.tape().decoding.position
    }

    /// The refusal of the current row.
    pub fn refused(&self, reason: impl Display) -> Failure {
        self.rows.refused(reason)
    }

    /// How the input was read, once all of it has been.
    pub fn remarks(&self) -> Vec<String> {
        let Counts { missing, headers, multiline } = self.counts;
        // In a single column, an empty line is an empty value.
        let lines = self.rows.empty_lines();
        let (missing, lines) = if self.width.unwrap_or(1) == 1 { (missing + lines, 0) } else { (missing, lines) };
        let counts = [
            ("skipped", missing, "empty or missing value"),
            ("skipped", lines, "empty line"),
            ("skipped", headers, "repeated header"),
            ("found line breaks inside the quotes of", multiline, "row"),
        ];
        let counts = counts.into_iter().filter(|&(_, count, _)| count > 0);
        let counts = counts.map(|(verb, count, noun)| format!("{verb} {}", counted(count, noun)));
        self.remarks.iter().cloned().chain(counts).map(|remark| format!("{self}: {remark}")).collect()
    }
}

/// The input's name.
impl Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.rows.tape().input().fmt(f)
    }
}
