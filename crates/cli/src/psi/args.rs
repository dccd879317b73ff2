//! The command line of `psi`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{ArgGroup, Args, Subcommand, value_parser};
use encoding_rs::Encoding;

use super::rules::Rules;

pub const STEPS: &str = "\
Each party makes a key with `fourfold keygen --for psi`, runs `mask` on its own rows and sends the result.
Each then runs `remask` on what it received and sends that back. With both remasked files, either runs `intersect`.

The other party sees how many values you have, their order, and which of them repeat. If that matters, drop repeats
and shuffle the rows first. Take a new key for each exchange.";

#[derive(Subcommand)]
pub enum Step {
    /// Mask your values, for the other party to remask
    Mask(Mask),
    /// Mask the other party's masked file a second time
    Remask(Remask),
    /// Print the rows of your input whose value both parties hold
    Intersect(Intersect),
}

#[derive(Args)]
pub struct Mask {
    #[command(flatten)]
    pub common: Common,
    /// The file to send to the other party
    #[arg(long, value_name = "MASKED")]
    pub out: PathBuf,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
pub struct Remask {
    #[command(flatten)]
    pub common: Common,
    /// What the other party's `mask` wrote; - is standard input
    pub masked: PathBuf,
    /// The file to send back, and to keep for your own `intersect`
    #[arg(long, value_name = "DOUBLE")]
    pub out: PathBuf,
}

#[derive(Args)]
pub struct Intersect {
    #[command(flatten)]
    pub common: Common,
    /// Your masked file, as the other party's `remask` wrote it
    #[arg(long, value_name = "DOUBLE")]
    pub mine: PathBuf,
    /// The other party's masked file, as your `remask` wrote it
    #[arg(long, value_name = "DOUBLE")]
    pub theirs: PathBuf,
    /// Write the rows to this file, whole or not at all, and print none
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Leave the header out of the result
    #[arg(long)]
    pub omit_header: bool,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
pub struct Common {
    /// A key file made with `keygen --for psi`
    pub key: PathBuf,
    /// Threads; 0 uses every core
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u16).range(..=1024))]
    pub threads: u16,
}

/// Where the values are. `mask` and `intersect` must be told the same.
#[derive(Args)]
#[command(
    group(ArgGroup::new("table").args(["column", "column_number"]).multiple(true)),
    group(ArgGroup::new("header").args(["column", "header_line"]).multiple(true)),
)]
pub struct Reading {
    /// Your rows: CSV with a header, or one value a line; - is standard input
    pub input: PathBuf,
    /// The column of the CSV that holds the values; without it, each line is a value
    #[arg(long, value_name = "NAME")]
    pub column: Option<String>,
    #[command(flatten)]
    pub rules: Rules,
    /// The column's place, from 1: among columns of one name, or with --header-line in place of a name
    #[arg(long, value_name = "N", requires = "header", help_heading = UNCLEAR)]
    pub column_number: Option<NonZeroUsize>,
    /// The line that holds the header; 0 if there is none
    #[arg(long, value_name = "N", requires = "table", help_heading = UNCLEAR)]
    pub header_line: Option<u64>,
    /// One character, `tab`, or `none` for a single column
    #[arg(long, value_name = "D", requires = "table", value_parser = delimiter, help_heading = UNCLEAR)]
    pub delimiter: Option<u8>,
    /// Such as windows-1252, shift_jis or utf-16le [default: UTF-8 or UTF-16]
    #[arg(long, value_name = "NAME", value_parser = encoding, help_heading = UNCLEAR)]
    pub encoding: Option<&'static Encoding>,
    /// Take quotation marks as ordinary characters
    #[arg(long, requires = "table", help_heading = UNCLEAR)]
    pub no_quotes: bool,
    /// Accept rows of any length; a missing value is empty
    #[arg(long, requires = "table", help_heading = UNCLEAR)]
    pub ragged: bool,
    /// Take each line as a value, even if the file looks like CSV
    #[arg(long, conflicts_with = "table", help_heading = UNCLEAR)]
    pub lines: bool,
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
