//! Runs operations, each between two calls of a function that an emulator's trace shows.
//!
//! Without arguments it lists the subjects, and with a subject its variants. With a variant and a number of rounds too,
//! it prints a line for each operation: its name, whether it may vary in time, and its result.

#[cfg(feature = "papers")]
mod curve41417;
mod curves;
mod section;
#[cfg(all(feature = "papers", target_arch = "arm", target_os = "linux"))]
mod ted127;

use std::error::Error;

type Result = std::result::Result<(), Box<dyn Error>>;

/// A curve with its backends, or a set of kernels with their variants.
struct Subject {
    name: &'static str,
    variants: fn() -> Vec<&'static str>,
    /// Takes a variant and a number of rounds. Every round measures the same operations on other inputs, and every
    /// variant must give the same results.
    run: fn(&str, u32) -> Result,
}

const SUBJECTS: &[Subject] = &[
    curves::FOURQ,
    #[cfg(feature = "papers")]
    curves::CURVE41417,
    #[cfg(feature = "papers")]
    curve41417::ZRTP,
    #[cfg(feature = "papers")]
    curve41417::MONTGOMERY,
    #[cfg(feature = "papers")]
    curve41417::FIELD,
    #[cfg(feature = "papers")]
    curve41417::KARATSUBA,
    #[cfg(all(feature = "papers", target_arch = "arm", target_endian = "little", target_os = "linux"))]
    curve41417::KARATSUBA_NEON,
    #[cfg(feature = "papers")]
    curves::TED127_GLV4,
    #[cfg(all(feature = "papers", target_arch = "arm", target_os = "linux"))]
    ted127::UNITS,
];

fn main() -> Result {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let subject = |name: &str| SUBJECTS.iter().find(|subject| subject.name == name).ok_or("unknown subject");
    match &arguments[..] {
        [] => SUBJECTS.iter().for_each(|subject| println!("{}", subject.name)),
        [name] => (subject(name)?.variants)().iter().for_each(|variant| println!("{variant}")),
        [name, variant, rounds] => (subject(name)?.run)(variant, rounds.parse()?)?,
        _ => return Err("usage: fourfold-probe [SUBJECT [VARIANT ROUNDS]]".into()),
    }
    Ok(())
}
