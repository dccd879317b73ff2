//! The options that say how to read a table.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{ArgGroup, Args};
use encoding_rs::Encoding;
use fourfold_files::failure::{Failure, Result};

/// Where the values are. `mask` and `intersect` must be told the same.
#[derive(Args)]
#[command(
    group(ArgGroup::new("table").args(["column", "column_number"]).multiple(true)),
    group(ArgGroup::new("header").args(["column", "header_line"]).multiple(true)),
)]
pub struct Reading {
    /// Your rows: CSV with a header, or one value a line; - is standard input
    pub input: PathBuf,
    /// The column of the CSV that holds the values, or several that make one key; without it, each line is a value
    #[arg(long, value_name = "NAME")]
    pub column: Vec<String>,
    /// The column's place, from 1: among columns of one name, or with --header-line in place of a name
    #[arg(long, value_name = "N", requires = "header", help_heading = UNCLEAR)]
    pub column_number: Vec<NonZeroUsize>,
    /// The line that holds the header; 0 if there is none
    #[arg(long, value_name = "N", requires = "table", help_heading = UNCLEAR)]
    pub header_line: Option<u64>,
    /// One character, `tab`, or `none` for a single column
    #[arg(long, value_name = "D", requires = "table", value_parser = delimiter, help_heading = UNCLEAR)]
    pub delimiter: Option<u8>,
    /// Such as windows-1252, shift_jis or utf-16le, for a file without a byte-order mark [default: utf-8]
    #[arg(long, value_name = "NAME", value_parser = encoding, help_heading = UNCLEAR)]
    pub encoding: Option<&'static Encoding>,
    /// Take quotation marks as ordinary characters
    #[arg(long, requires = "table", help_heading = UNCLEAR)]
    pub no_quotes: bool,
    /// Take lines that quotation marks join as one row, even if each looks like a row
    #[arg(long, requires = "table", conflicts_with = "no_quotes", help_heading = UNCLEAR)]
    pub multiline: bool,
    /// Accept rows of any length; a missing value is empty
    #[arg(long, requires = "table", help_heading = UNCLEAR)]
    pub ragged: bool,
    /// Take each line as a value, even if the file looks like CSV
    #[arg(long, conflicts_with = "table", help_heading = UNCLEAR)]
    pub lines: bool,
}

/// A column's name and its number, of which either may be left out.
pub type Choice<'a> = (Option<&'a str>, Option<usize>);

impl Reading {
    /// The chosen columns, in order. A list has one.
    pub fn choices(&self) -> Result<Vec<Choice<'_>>> {
        let (names, numbers) = (&self.column, &self.column_number);
        if !names.is_empty() && !numbers.is_empty() && names.len() != numbers.len() {
            return Err(Failure::Usage("give one --column-number for each --column, or none".into()));
        }
        let choice = |at: usize| (names.get(at).map(String::as_str), numbers.get(at).map(|number| number.get()));
        Ok((0..names.len().max(numbers.len()).max(1)).map(choice).collect())
    }

    pub fn is_list(&self) -> bool {
        self.column.is_empty() && self.column_number.is_empty()
    }

    pub fn is_named_csv(&self) -> bool {
        self.input.extension().is_some_and(|end| end.eq_ignore_ascii_case("csv") || end.eq_ignore_ascii_case("tsv"))
    }
}

const UNCLEAR: &str = "Where the input is unclear";

/// No UTF-8 text has this byte.
pub const NO_DELIMITER: u8 = 0xff;

fn delimiter(name: &str) -> Result<u8, &'static str> {
    match name.as_bytes() {
        b"tab" | b"\\t" => Ok(b'\t'),
        b"comma" => Ok(b','),
        b"semicolon" => Ok(b';'),
        b"none" => Ok(NO_DELIMITER),
        &[character] if !b"\"\r\n".contains(&character) => Ok(character),
        _ => Err("expected `tab`, `none`, or one ASCII character that is not a quotation mark or a line end"),
    }
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("expected a name that web browsers know, such as utf-8, utf-16be, windows-1252, macintosh or gbk")
}
