//! `fourfold psi`: two parties find their common rows by exchanging files.

mod args;
mod destination;
mod exchange;
mod header;
mod intersect;
mod masking;
mod party;
mod pipeline;
mod progress;
mod rules;
mod set;
mod table;

use std::fmt::Display;
use std::io::{self, Write};

use crate::failure::Result;
pub use args::{STEPS, Step};

pub fn run(step: Step) -> Result<()> {
    match step {
        Step::Mask(args) => masking::mask(&args),
        Step::Remask(args) => masking::remask(&args),
        Step::Intersect(args) => intersect::run(&args),
    }
}

/// Tells the user what was done. The work is not lost if nobody listens.
fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// Such as "1 row" and "2 rows".
fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
