//! Time per item and working memory of very large batches, each in a process of its own.

use std::fs;

use fourfold::schnorrq::{Rules, VerifyingKey};
use fourfold::{Batch, Error, ecdh};
use serde_json::{Value, json};

use crate::case::Operation;
use crate::inputs::Inputs;
use crate::options::{Curve, Options};
use crate::timing::nanoseconds;
use crate::{Result, worker};
use fourfold_bench::markdown::{count, microseconds, table};

fn jobs(options: &Options) -> Vec<(Operation, usize)> {
    let operations = options.operations().filter(|op| matches!(op, Operation::Agree | Operation::Verify));
    operations.flat_map(|operation| options.scaling.iter().map(move |size| (operation, size.get()))).collect()
}

/// Runs all the jobs, and gives their figures as JSON and as a table.
pub fn run(options: &Options) -> Result<(Value, String)> {
    let (jobs, backend) = (jobs(options), options.best_backend());
    if jobs.is_empty() || options.curve != Curve::Fourq {
        return Err("--scaling covers only agree and verify, on FourQ".into());
    }
    let (mut entries, mut rows) = (Vec::new(), Vec::new());
    for (number, &(operation, size)) in jobs.iter().enumerate() {
        let (ns, bytes): (f64, usize) = serde_json::from_value(worker::spawn(number, jobs.len())?)?;
        let (op, backend) = (operation.name(), backend.name());
        entries.push(json!({ "op": op, "backend": backend, "batch": size, "ns": ns, "working_bytes": bytes }));
        rows.push(vec![operation.title().into(), count(size), microseconds(ns), count(bytes / 1024)]);
    }
    let header = ["Operation", "Items", "µs per item", "Peak KiB beyond input and output"];
    Ok((entries.into(), table(&format!("One large batch, on `{backend}` and one thread"), 1, &header, &rows)))
}

/// Runs one job in this process.
pub fn work(options: &Options, number: usize) -> Result<Value> {
    let (operation, size) = jobs(options)[number];
    options.best_backend().activate();
    let (inputs, batch) = (Inputs::new(options.items.get())?, Batch::new());
    let publics = repeat(&inputs.publics, size);
    if operation == Operation::Agree {
        let secrets = repeat(&inputs.secrets, size);
        measure(|| ecdh::agree_many(&batch, &secrets, &publics))
    } else {
        let (messages, signatures) = (repeat(&inputs.messages, size), repeat(&inputs.signatures, size));
        measure(|| VerifyingKey::verify_many(&batch, &publics, &messages, &signatures, Rules::Strict).each())
    }
}

fn repeat<T: Copy>(items: &[T], size: usize) -> Vec<T> {
    (0..size).map(|i| items[i % items.len()]).collect()
}

/// Nanoseconds per item, and how far the peak of resident memory lies above what was there before plus the output.
fn measure<T>(batch: impl FnOnce() -> Result<Vec<Result<T, Error>>, Error>) -> Result<Value> {
    let before = resident_bytes("VmRSS:")?;
    let mut output = Ok(Vec::new());
    let ns = nanoseconds(|| output = batch());
    let (peak, output) = (resident_bytes("VmHWM:")?, output?);
    if let Some(error) = output.iter().find_map(|item| item.as_ref().err()) {
        return Err(format!("a valid input was refused: {error}").into());
    }
    Ok(json!([ns / output.len() as f64, peak.saturating_sub(before + size_of_val(&output[..]))]))
}

fn resident_bytes(field: &str) -> Result<usize> {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kibibytes = status.lines().find_map(|line| line.strip_prefix(field)?.split_whitespace().next());
    Ok(kibibytes.ok_or("--scaling needs the memory figures of Linux's /proc")?.parse::<usize>()? * 1024)
}
