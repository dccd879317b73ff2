//! The steps on files. They run without the GIL, except while they read the caller's values.
use std::path::PathBuf;

use fourfold_psi::{INTERSECT_CHUNK, Intersection, Masking, Order, Party, Repeats};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyIterator};

use super::keys::Chunks;
use super::{Options, Result, file, rules, with_key};
use crate::argument::choice;
use crate::batch::thread_count;

const ORDERS: [(&str, Order); 2] = [("first", Order::Aligned(Repeats::First)), ("all", Order::Aligned(Repeats::All))];

fn detached<T: Send>(py: Python<'_>, step: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    py.detach(|| with_key(step))
}

fn answer_signals(_done: u64, _total: u64) -> Result<()> {
    Ok(Python::attach(|py| py.check_signals())?)
}

#[pyfunction]
pub fn keygen(path: PathBuf) -> Result<()> {
    Ok(with_key(|| Party::generate(&file(path)))?)
}

/// Returns how many values were distinct, repeated and missing.
#[pyfunction]
pub fn mask(
    py: Python<'_>,
    key: PathBuf,
    rows: Py<PyIterator>,
    out: PathBuf,
    options: Options,
    threads: isize,
) -> Result<(u64, u64, usize)> {
    let (rules, threads) = (rules(options)?, thread_count(threads)?);
    detached(py, || {
        let masking = Masking::begin(&file(key), None, &file(out), threads)?;
        let mut chunks = Chunks::new(rows, rules, masking.chunk_size());
        let masked = masking.run(rules, &mut chunks)?;
        Ok((masked.distinct, masked.repeated, chunks.missing))
    })
}

/// Returns how many values the other party has.
#[pyfunction]
pub fn remask(py: Python<'_>, key: PathBuf, masked: PathBuf, out: PathBuf, threads: isize) -> Result<u64> {
    let threads = thread_count(threads)?;
    detached(py, || Ok(fourfold_psi::remask(&file(key), &file(masked), &file(out), threads, answer_signals)?.count))
}

/// Returns the indices of the common rows, in eight bytes each, and the number of all rows. `files` are the key, mine
/// and theirs.
#[pyfunction]
pub fn intersect<'py>(
    py: Python<'py>,
    files: [PathBuf; 3],
    rows: Py<PyIterator>,
    options: Options,
    align: bool,
    repeats: Option<&str>,
    threads: isize,
) -> Result<(Bound<'py, PyBytes>, usize)> {
    let ([key, mine, theirs], rules, threads) = (files.map(file), rules(options)?, thread_count(threads)?);
    let order = match repeats {
        Some(repeats) => choice("repeats", repeats, &ORDERS)?,
        None if align => Order::Aligned(Repeats::Refuse),
        None => Order::Input,
    };
    let (common, count) = detached(py, || {
        let intersection = Intersection::open(Party::load(&key)?, &mine, &theirs, rules)?;
        let rules = intersection.rules();
        let comparison = intersection.compare(threads, answer_signals)?;
        let mut chunks = Chunks::new(rows, rules, INTERSECT_CHUNK);
        Ok((comparison.pick("values", &mut chunks, order)?, chunks.count))
    })?;
    let indices = PyBytes::new_with(py, 8 * common.rows.len(), |bytes| {
        bytes.as_chunks_mut().0.iter_mut().zip(&common.rows).for_each(|(slot, row)| *slot = row.to_ne_bytes());
        Ok(())
    })?;
    Ok((indices, count))
}
