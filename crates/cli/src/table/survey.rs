//! The shape of the first rows, as one delimiter splits them.

use csv::StringRecord;

use super::names;
use super::rows::Dialect;
use super::tape::{is_line_end, line_ends};

const MOST_ROWS: usize = 100;

/// The start of the input.
#[derive(Clone, Copy)]
pub struct Head<'a> {
    pub text: &'a [u8],
    pub is_whole: bool,
    /// Where the rows may begin.
    pub start: usize,
}

impl Head<'_> {
    pub fn line_at(self, offset: usize) -> u64 {
        1 + line_ends(&self.text[..offset])
    }

    /// The line at `start`, and the head that follows it.
    pub fn split_line(&self) -> (&[u8], Self) {
        let rest = &self.text[self.start..];
        let (line, after) = rest.split_at(rest.iter().position(is_line_end).unwrap_or(rest.len()));
        let line_end = if after.starts_with(b"\r\n") { 2 } else { after.len().min(1) };
        (line, Self { start: self.start + line.len() + line_end, ..*self })
    }

    /// The fields of the row at `start`.
    pub fn fields(self, start: usize, dialect: Dialect) -> StringRecord {
        dialect.reader(&self.text[start..]).records().next().and_then(Result::ok).unwrap_or_default()
    }
}

/// A row that is not empty.
#[derive(Clone, Copy)]
pub struct Shape {
    pub start: usize,
    pub width: usize,
    /// How many fields are not blank.
    pub filled: usize,
    /// The width without the blank fields at the end, with which a spreadsheet pads a title.
    pub reach: usize,
    pub has_name: bool,
    pub is_in_quotes: bool,
    pub follows_empty_row: bool,
}

pub struct Survey {
    pub dialect: Dialect,
    pub rows: Vec<Shape>,
}

impl Survey {
    /// `name` is that of the column to look for.
    pub fn new(head: Head, dialect: Dialect, name: Option<&str>) -> Self {
        let (mut reader, mut fields) = (dialect.reader(&head.text[head.start..]), StringRecord::new());
        let (mut rows, mut last_end, mut was_empty) = (Vec::new(), head.start, false);
        while rows.len() < MOST_ROWS && reader.read_record(&mut fields).is_ok_and(|found| found) {
            let end = head.start + reader.position().byte() as usize;
            if end == head.text.len() && !head.is_whole {
                break;
            }
            let start = last_end + head.text[last_end..end].iter().take_while(|byte| is_line_end(byte)).count();
            let follows_empty_row = was_empty || line_ends(&head.text[last_end..start]) > 1;
            last_end = end - head.text[start..end].iter().rev().take_while(|byte| is_line_end(byte)).count();
            let filled = fields.iter().filter(|field| !names::is_blank(field)).count();
            was_empty = filled == 0;
            if !was_empty {
                let has_name = name.is_some_and(|name| fields.iter().any(|field| names::are_alike(field, name)));
                let is_in_quotes = matches!(head.text[start..last_end], [b'"', .., b'"']);
                let width = fields.len();
                let reach = width - fields.iter().rev().take_while(|field| names::is_blank(field)).count();
                rows.push(Shape { start, width, filled, reach, has_name, is_in_quotes, follows_empty_row });
            }
        }
        Self { dialect, rows }
    }
}

/// Whether rows look like a table of several columns: the delimiter splits half of them, and two if there are two.
pub fn is_table(rows: &[Shape]) -> bool {
    let split = rows.iter().filter(|row| row.width > 1).count();
    split >= rows.len().clamp(1, 2) && 2 * split >= rows.len()
}
