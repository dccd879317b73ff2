//! Two comparisons that the papers make on ARMv7 hardware, by our measures.

use super::Options;
use super::model::Model;
use super::probe::{Measured, Probe};
use super::table::{grouped, heading, row};
use crate::Result;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Comparison {
    /// Ted127-glv4 with ARM and NEON interleaved, against either alone (GLV-SAC paper, section 6)
    Interleaving,
    /// FourQ against other curves (FourQNEON, Table 2)
    Curves,
}

const VARIABLE_BASE: &str = "Variable-base";

/// llvm-mca has no Cortex-A15 of its own. The A57 is its successor.
const CORES: [&str; 2] = ["cortex-a9", "cortex-a57"];
const COLUMNS: [&str; 5] = ["Instructions", "cortex-a9 model", "cortex-a57 model", "Paper, A9", "Paper, A15"];

/// The paper's gain from interleaving in percent, over each baseline, on the Cortex-A9 and A15.
const GAINS: [(&str, [usize; 2]); 2] = [("arm", [17, 34]), ("neon", [24, 35])];

/// Table 2 in thousands of cycles on the same cores, with the subject of each curve that we have.
const CURVES: [(&str, Option<&str>, [usize; 2]); 6] = [
    ("FourQ", Some("fourq"), [256, 132]),
    ("Kummer", None, [356, 224]),
    ("GLV+GLS", Some("ted127-glv4"), [417, 244]),
    ("Curve25519", None, [568, 315]),
    ("B-251", None, [789, 511]),
    ("K-283", None, [1148, 736]),
];

pub fn print(comparison: Comparison, options: &Options) -> Result {
    let probe = Probe::build("armv7", &["papers".to_owned()])?;
    let meter = Meter { probe, options };
    println!("Our figures come from qemu and llvm-mca, and are not hardware timings. The paper's are.\n");
    match comparison {
        Comparison::Interleaving => meter.interleaving(),
        Comparison::Curves => meter.curves(),
    }
}

struct Meter<'a> {
    probe: Probe,
    options: &'a Options,
}

impl Meter<'_> {
    /// Two rounds, to see that no count depends on a secret.
    fn measure(&self, subject: &str, variants: &[&str]) -> Result<Measured> {
        let measured = self.probe.measure(subject, variants, 2)?;
        measured.check_constant()?;
        Ok(measured)
    }

    /// The instructions of an operation in the first round, and their cycles on each core.
    fn figures(&self, measured: &Measured, variant: usize, operation: &str) -> Result<[usize; 3]> {
        let section = measured.names().position(|name| name == operation).ok_or("the probe lacks an operation")?;
        let instructions = measured.traces[variant].1.section(section);
        let (mca, triple) = (&self.options.mca, &self.probe.target.triple);
        let [first, second] = CORES.map(|core| Model { mca, triple, core }.whole(&instructions));
        Ok([instructions.len(), first?, second?])
    }

    fn interleaving(&self) -> Result {
        let measured = self.measure("ted127-units", &["interleaved", GAINS[0].0, GAINS[1].0])?;
        println!("In brackets: the share of that cost which interleaving saves.\n");
        heading("Ted127-glv4", COLUMNS);
        for operation in measured.names() {
            let interleaved = self.figures(&measured, 0, operation)?;
            let label = |variant: usize| format!("{operation}, `{}`", measured.traces[variant].0);
            row(&label(0), interleaved.map(grouped).into_iter().chain([String::new(), String::new()]));
            for (variant, (_, gains)) in (1..).zip(GAINS) {
                let saving = |alone, both| (100.0 * (1.0 - ratio(both, alone))).round() as i32;
                let cell = |(alone, both)| format!("{} ({}%)", grouped(alone), saving(alone, both));
                let ours = self.figures(&measured, variant, operation)?.into_iter().zip(interleaved).map(cell);
                let theirs =
                    gains.map(|gain| if operation == VARIABLE_BASE { format!("({gain}%)") } else { "".into() });
                row(&label(variant), ours.chain(theirs));
            }
        }
        println!();
        Ok(())
    }

    fn curves(&self) -> Result {
        let peers = &self.options.peer;
        let unlisted = peers.iter().map(|peer| &*peer.name).filter(|name| CURVES.iter().all(|curve| curve.0 != *name));
        let listed = CURVES.map(|(name, subject, thousands)| (name, subject, thousands.map(|n| Some(1000 * n))));
        let mut rows = Vec::new();
        for (name, subject, theirs) in listed.into_iter().chain(unlisted.map(|name| (name, None, [None; 2]))) {
            let measured = match (peers.iter().find(|peer| peer.name == name), subject) {
                (Some(peer), _) => Some(peer.measure(&self.probe.target)?),
                (None, Some(subject)) => Some(self.measure(subject, &["neon-plain"])?),
                (None, None) => None,
            };
            let ours = measured.map(|measured| self.figures(&measured, 0, VARIABLE_BASE)).transpose()?;
            rows.push((name, ours.map_or([None; 3], |ours| ours.map(Some)).into_iter().chain(theirs).collect()));
        }

        println!("In brackets: multiples of FourQ's cost. `--peer NAME=PATH` fills an empty row.\n");
        heading(VARIABLE_BASE, COLUMNS);
        let fourq: &Vec<_> = &rows[0].1;
        for (name, figures) in &rows {
            let cell = |(cost, unit)| format!("{} ({:.2})", grouped(cost), ratio(cost, unit));
            row(name, figures.iter().zip(fourq).map(|(cost, unit)| cost.zip(*unit).map(cell).unwrap_or_default()));
        }
        println!();
        Ok(())
    }
}

fn ratio(a: usize, b: usize) -> f64 {
    a as f64 / b as f64
}
