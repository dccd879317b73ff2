//! Prints the figures of the four papers beside ours.

mod curve41417;
#[cfg(target_arch = "x86_64")]
mod field_techniques;
mod glv_sac;
mod point_techniques;
mod research_curves;
mod timer;

use std::io::{self, Write};
use std::time::Duration;

use clap::Parser;

use timer::Timer;

/// A name, and the function that gives its tables.
type Section = (&'static str, fn(&Timer) -> String);

const SECTIONS: &[Section] = &[
    ("curve41417", curve41417::tables),
    ("glv-sac", glv_sac::tables),
    ("research-curves", research_curves::tables),
    #[cfg(target_arch = "x86_64")]
    ("longa-gebotys-fields", field_techniques::tables),
    ("longa-gebotys-points", point_techniques::tables),
];

/// Prints the figures of the four papers beside ours
#[derive(Parser)]
struct Options {
    /// Only these sections
    #[arg(long, value_delimiter = ',', value_parser = SECTIONS.iter().map(|section| section.0).collect::<Vec<_>>())]
    only: Vec<String>,
    /// Milliseconds for each timed case
    #[arg(long, default_value_t = 200)]
    case_ms: u64,
}

fn main() -> io::Result<()> {
    let options = Options::parse();
    if cfg!(debug_assertions) {
        eprintln!("warning: this is a debug build; for timings that mean something, add --release");
    }
    let timer = Timer::new(Duration::from_millis(options.case_ms));
    SECTIONS
        .iter()
        .filter(|(name, _)| options.only.is_empty() || options.only.iter().any(|only| only == name))
        .try_for_each(|(_, tables)| io::stdout().write_all(tables(&timer).as_bytes()))
}
