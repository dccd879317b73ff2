//! Measures speed on ARM without the hardware: executed instructions, and modelled cycles.

mod baseline;
mod comparison;
mod cortex_a9;
mod model;
mod peer;
mod probe;
mod report;
mod table;
mod trace;

use baseline::{BASELINES, Baseline};
use comparison::Comparison;
pub use peer::Peer;
use probe::Probe;
use report::Report;

use crate::{Result, tool};

const FOURQ: &str = "fourq";

#[derive(clap::Parser)]
pub struct Options {
    /// The processor [default: both]
    #[arg(value_parser = BASELINES.map(|baseline| baseline.target))]
    target: Option<String>,
    /// The curves, or sets of kernels, to measure. An unknown name lists them all
    #[arg(long, value_delimiter = ',', default_value = FOURQ)]
    subject: Vec<String>,
    /// Only these backends, or variants of kernels
    #[arg(long, value_delimiter = ',')]
    backend: Vec<String>,
    /// Also print the instructions of each function
    #[arg(long)]
    profile: bool,
    /// Also model the functions whose names contain one of these
    #[arg(long, value_delimiter = ',')]
    kernel: Vec<String>,
    /// Also model the cycles of whole operations, which takes some seconds for each multiplication
    #[arg(long)]
    whole: bool,
    /// Run FourQ in batches of four, and divide by four
    #[arg(long, conflicts_with = "subject")]
    batch: bool,
    /// Model these cores [default: cortex-a57, and cortex-a9 for armv7]
    #[arg(long, value_delimiter = ',')]
    core: Vec<String>,
    /// How many inputs to average over
    #[arg(long, default_value_t = 16, value_parser = clap::value_parser!(u32).range(1..=1000))]
    rounds: u32,
    /// Features of the library to turn on
    #[arg(long, value_delimiter = ',')]
    features: Vec<String>,
    /// Print one of the papers' comparisons on ARMv7 instead
    #[arg(long, conflicts_with_all = ["subject", "backend", "profile", "kernel", "batch", "core", "rounds", "features"])]
    compare: Option<Comparison>,
    /// Another curve for `--compare curves`: a static ARMv7 library with crypto_scalarmult and crypto_scalarmult_base
    #[arg(long, value_name = "NAME=PATH", value_parser = Peer::parse, requires = "compare")]
    pub peer: Vec<Peer>,
    /// The llvm-mca to run
    #[arg(long, default_value = "llvm-mca")]
    mca: String,
}

pub fn run(options: &Options) -> Result {
    tool::require(&options.mca, "llvm")?;
    if let Some(comparison) = options.compare {
        if options.target.as_ref().is_some_and(|target| target != "armv7") {
            return Err("the papers make their comparisons on armv7 alone".into());
        }
        return comparison::print(comparison, options);
    }
    let wanted = |baseline: &&Baseline| options.target.as_ref().is_none_or(|target| target == baseline.target);
    BASELINES.iter().filter(wanted).try_for_each(|baseline| count(baseline, options))
}

fn count(baseline: &Baseline, options: &Options) -> Result {
    let mut features: Vec<_> = options.features.iter().map(|feature| format!("fourfold/{feature}")).collect();
    features.extend(options.batch.then(|| "batch".to_owned()));
    features.extend((options.subject != [FOURQ]).then(|| "papers".to_owned()));
    let probe = Probe::build(baseline.target, &features)?;
    for subject in &options.subject {
        let measured = probe.measure(subject, &options.backend, options.rounds)?;
        Report { baseline, options, triple: &probe.target.triple, measured: &measured }.print()?;
        measured.check_constant()?;
    }
    Ok(())
}
