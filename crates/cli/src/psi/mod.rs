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

use crate::failure::Result;
use crate::terminal::note;
pub use args::{STEPS, Step};

pub fn run(step: Step) -> Result<()> {
    match step {
        Step::Mask(args) => masking::mask(&args),
        Step::Remask(args) => masking::remask(&args),
        Step::Intersect(args) => intersect::run(&args),
    }
}

/// Such as "1 row" and "2 rows".
fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
