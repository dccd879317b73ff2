//! The `speed` command.

use std::hint::black_box;
use std::time::{Duration, Instant};

use clap::{ValueEnum, value_parser};
use fourfold::{Backend, Batch};
use fourfold_files::failure::{Failure, Result};
use serde_json::json;

use crate::curve::{Curve, Timed};
use crate::operation::{Answer, Op, Operation, Workload};
use crate::output;
use crate::processor::Core;
use crate::spelling::name;

const BLOCK: Duration = Duration::from_millis(50);
const BLOCKS: usize = 3;
/// Single calls between two looks at the clock.
const STRIDE: usize = 128;

/// Nanoseconds per item.
pub struct Timing {
    pub single: f64,
    pub batch: f64,
}

#[derive(clap::Args)]
pub struct Options {
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// The curve
    #[arg(long, default_value = "fourq")]
    curve: Curve,
    /// Time every curve that has the operation
    #[arg(long, conflicts_with = "curve")]
    all_curves: bool,
    /// Time only this operation
    #[arg(long)]
    op: Option<Op>,
    /// The keys on which to time curve41417's `agree` [default: zrtp]
    #[arg(long)]
    format: Option<Timed>,
    /// The items in a batch
    #[arg(long, value_name = "N", default_value_t = 4096, value_parser = value_parser!(u16).range(2..=32768))]
    batch: u16,
    /// The clock rate by which to work out cycles [default: what Linux reports for the core]
    #[arg(long, value_parser = clock_rate)]
    mhz: Option<f64>,
}

fn clock_rate(text: &str) -> std::result::Result<f64, &'static str> {
    text.parse().ok().filter(|mhz| (1.0..=100_000.0).contains(mhz)).ok_or("expected megahertz, from 1 to 100000")
}

pub fn run(options: &Options) -> Result<()> {
    let (backend, count) = (Backend::active().name(), usize::from(options.batch));
    let (chosen, timed) = (chosen(options)?, options.format.unwrap_or_default());
    let any_format = chosen.iter().any(|&(curve, op, _)| has_format(curve, op));
    if options.format.is_some() && !any_format {
        return Err(Failure::Usage("--format is for `agree` on curve41417".into()));
    }
    if !options.json {
        let format = if any_format { format!("; curve41417 agrees on {} keys", name(&timed)) } else { String::new() };
        output::line(format_args!("Backend {backend}, one thread{format}\n"))?;
        output::line(row(["curve", "op", "batch", "ns/item", "items/s", "cycles", "MHz", "core"]))?;
    }
    let (mut rows, mut unclocked) = (Vec::new(), false);
    for (curve, op, operation) in chosen {
        let format = has_format(curve, op).then_some(timed);
        let operation = format.map_or(operation, Timed::agree);
        let timing = time(&*operation.workload(count)?, count, BLOCKS)?;
        let core = Core::current();
        let (curve, op, mhz) = (name(&curve), name(&op), options.mhz.or(core.mhz));
        unclocked |= mhz.is_none();
        for (batch, ns) in [(1, timing.single), (count, timing.batch)] {
            let cycles = mhz.map(|mhz| ns * mhz / 1000.0);
            if options.json {
                let ns = (ns * 10.0).round() / 10.0;
                let mut row = json!({ "curve": curve, "op": op, "backend": backend, "batch": batch, "ns": ns });
                if let Some(format) = format {
                    row["format"] = json!(name(&format));
                }
                if let Some(cycles) = cycles {
                    [row["cycles"], row["mhz"], row["core"]] =
                        [json!(cycles.round() as u64), json!(mhz), json!(core.name)];
                }
                rows.push(row);
            } else {
                let [ns, rate, cycles, mhz] =
                    [Some(ns), Some(1e9 / ns), cycles, mhz].map(|number| number.map_or("-".to_owned(), grouped));
                let core = core.name.as_deref().unwrap_or("-");
                output::line(row([&curve, &op, &batch.to_string(), &ns, &rate, &cycles, &mhz, core]))?;
            }
        }
    }
    if options.json {
        return output::line(json!(rows));
    }
    if unclocked {
        output::line("\nThe system reports no clock rate. For cycles, give it with --mhz.")?;
    }
    Ok(())
}

fn has_format(curve: Curve, op: Op) -> bool {
    (curve, op) == (Curve::Curve41417, Op::Agree)
}

fn chosen(options: &Options) -> Result<Vec<(Curve, Op, Operation)>> {
    let all_of = |&curve: &Curve| curve.operations().map(move |(op, operation)| (curve, op, operation));
    let wanted = |&(_, op, _): &(_, Op, _)| options.op.is_none_or(|only| op == only);
    Ok(match options.op {
        _ if options.all_curves => Curve::value_variants().iter().flat_map(all_of).filter(wanted).collect(),
        Some(op) => vec![(options.curve, op, options.curve.operation(op)?)],
        None => all_of(&options.curve).collect(),
    })
}

fn row([curve, op, batch, ns, rate, cycles, mhz, core]: [&str; 8]) -> String {
    format!("{curve:<13}{op:<18}{batch:>6}{ns:>12}{rate:>12}{cycles:>12}{mhz:>7}  {core}")
}

/// A rounded number with its thousands apart.
pub fn grouped(number: f64) -> String {
    let mut text = format!("{number:.0}");
    for end in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(end, ',');
    }
    text
}

/// The medians of `blocks` blocks on a workload of `count` inputs. The two kinds take turns, so that a busy spell of
/// the machine falls on both.
pub fn time(workload: &dyn Workload, count: usize, blocks: usize) -> Result<Timing> {
    let sink = &mut |answer: Answer| {
        black_box(answer);
    };
    let (batch, mut indices) = (Batch::new(), (0..count).cycle());
    let (mut singles, mut batches) = (Vec::new(), Vec::new());
    for _ in 0..blocks {
        singles.push(block(STRIDE, || {
            indices.by_ref().take(STRIDE).for_each(|index| workload.single(index, sink));
            Ok(())
        })?);
        batches.push(block(count, || Ok(workload.many(&batch, sink)?))?);
    }
    Ok(Timing { single: median(singles), batch: median(batches) })
}

/// Nanoseconds per item, when a step that does `items` of them is repeated for at least `BLOCK`.
fn block(items: usize, mut step: impl FnMut() -> Result<()>) -> Result<f64> {
    let (start, mut done) = (Instant::now(), 0);
    loop {
        step()?;
        done += items;
        let elapsed = start.elapsed();
        if elapsed >= BLOCK {
            return Ok(elapsed.as_nanos() as f64 / done as f64);
        }
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_grouped() {
        assert_eq!(
            [7.4, 999.0, 999.5, 123_456.0, 1_234_567.0].map(grouped),
            ["7", "999", "1,000", "123,456", "1,234,567"]
        );
    }
}
