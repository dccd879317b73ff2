//! The group operations on chunks, for either curve.
use std::sync::{Mutex, PoisonError};

use fourfold::Batch;
use fourfold::group::{Point, Scalar};
use pyo3::prelude::*;

use super::integers::{self, Group, Lengths};
use crate::argument::Any;
use crate::batch::{self, Chunk, Column, SAME_COUNT};

pub fn scalars<C: Group>(chunk: &Chunk, column: usize) -> Vec<Scalar<C>> {
    chunk.items(column).into_iter().map(|bytes| integers::reduced(bytes).expect("the column checks lengths")).collect()
}

pub fn points<C: Group>(chunk: &Chunk, column: usize) -> PyResult<Vec<Point<C>>> {
    Ok(chunk.accepted(column, &Batch::new().decode_subgroup(&chunk.items(column)))?.copied().collect())
}

/// The array of the encodings of the points that `work` gives.
pub fn encoded<'py, C: Group>(
    columns: &[Column<'py>],
    compressed: bool,
    threads: isize,
    work: impl Fn(&Chunk) -> PyResult<Vec<Point<C>>> + Sync,
) -> PyResult<Any<'py>> {
    batch::rows(columns, threads, C::POINT[usize::from(!compressed)], |chunk, rows| {
        let points = work(chunk)?;
        if compressed {
            rows.fill(Batch::new().to_bytes(&points))
        } else {
            rows.fill(Batch::new().to_uncompressed(&points))
        }
    })
}

/// Sums `terms` terms at a time. Longer sums are a little faster, but cannot be interrupted.
pub fn multi_mul_vartime<C: Group>(columns: &[Column<'_>], threads: isize, terms: usize) -> PyResult<Point<C>> {
    let total = Mutex::new(Point::IDENTITY);
    batch::each(columns, threads, terms, |chunk| {
        let sum = Batch::new().multi_mul_vartime(&scalars::<C>(chunk, 0), &points(chunk, 1)?).expect(SAME_COUNT);
        *total.lock().unwrap_or_else(PoisonError::into_inner) += sum;
        Ok(())
    })?;
    Ok(total.into_inner().unwrap_or_else(PoisonError::into_inner))
}
