//! The items that one thread works on at a time, out of Python's reach.
use std::ops::Range;

use fourfold::Error;
use fourfold::schnorrq::Verdicts;
use pyo3::prelude::*;

use super::{Column, SAME_COUNT};
use crate::argument::Data;
use crate::buffer::Wiped;
use crate::errors::Flaw;

/// The items of one column.
pub(super) enum Cells {
    Packed { bytes: Wiped, width: usize, count: usize },
    Apart(Vec<Data>),
}

impl Cells {
    fn count(&self) -> usize {
        match self {
            Self::Packed { count, .. } => *count,
            Self::Apart(items) => items.len(),
        }
    }

    fn size(&self) -> usize {
        match self {
            Self::Packed { bytes, .. } => bytes.len(),
            Self::Apart(items) => items.iter().map(|item| item.len()).sum(),
        }
    }
}

/// The same items of every column. Columns are numbered in the order in which the batch was given them.
pub struct Chunk {
    /// Which items of the batch these are.
    pub range: Range<usize>,
    columns: Vec<(&'static str, Cells)>,
}

impl Chunk {
    /// At least the first item of `range`.
    pub(super) fn read(columns: &[Column<'_>], mut range: Range<usize>) -> PyResult<Self> {
        let mut read = Vec::with_capacity(columns.len());
        for column in columns {
            let cells = column.read(range.clone())?;
            range.end = range.start + cells.count();
            read.push((column.name, cells));
        }
        Ok(Self { range, columns: read })
    }

    /// How many bytes it holds.
    pub(super) fn size(&self) -> usize {
        self.columns.iter().map(|(_, cells)| cells.size()).sum()
    }

    /// The items of a column whose only length is `N`.
    pub fn fixed<const N: usize>(&self, column: usize) -> &[[u8; N]] {
        match &self.columns[column].1 {
            Cells::Packed { bytes, width, .. } if *width == N => &bytes.as_chunks().0[..self.range.len()],
            _ => unreachable!("the column was declared with other lengths"),
        }
    }

    /// The items of any column.
    pub fn items(&self, column: usize) -> Vec<&[u8]> {
        let indices = 0..self.range.len();
        match &self.columns[column].1 {
            Cells::Packed { bytes, width, .. } => indices.map(|i| &bytes[i * width..][..*width]).collect(),
            Cells::Apart(items) => indices.map(|i| &*items[i]).collect(),
        }
    }

    /// As [`Self::accepted`] for results of secrets and peers. The refusal says which of the two is at fault.
    pub fn agreed<'a, T>(&self, results: &'a [Result<T, Error>]) -> PyResult<impl Iterator<Item = &'a T> + use<'a, T>> {
        let first = results.iter().find_map(|result| result.as_ref().err());
        let is_secret = matches!(first, Some(Error::ZeroScalar | Error::NotMultipleOfCofactor));
        self.accepted(if is_secret { 0 } else { self.columns.len() - 1 }, results)
    }

    /// The error that names an item.
    fn refuse(&self, column: usize, offset: usize, flaw: impl Into<Flaw>) -> PyErr {
        flaw.into().of_item(self.columns[column].0, self.range.start + offset)
    }

    /// The values of `results`, or the error that names the first refused item of `column`.
    pub fn accepted<'a, T, E: Clone + Into<Flaw>>(
        &self,
        column: usize,
        results: &'a [Result<T, E>],
    ) -> PyResult<impl Iterator<Item = &'a T> + use<'a, T, E>> {
        match results.iter().enumerate().find_map(|(i, result)| Some((i, result.as_ref().err()?))) {
            Some((offset, error)) => Err(self.refuse(column, offset, error.clone())),
            None => Ok(results.iter().flatten()),
        }
    }
}

/// The results of a chunk.
pub struct Rows(pub(super) Wiped);

impl Rows {
    /// Writes one row for each item.
    pub fn fill(&mut self, rows: impl IntoIterator<Item: AsRef<[u8]>>) -> PyResult<()> {
        let mut rest = &mut self.0[..];
        for row in rows {
            let row = row.as_ref();
            rest.split_off_mut(..row.len()).expect("the rows fit their array").copy_from_slice(row);
        }
        assert!(rest.is_empty(), "the rows fill their array");
        Ok(())
    }

    /// Writes whether each signature is valid.
    pub fn fill_verdicts(&mut self, verdicts: Verdicts) -> PyResult<()> {
        self.fill_flags(verdicts.each().expect(SAME_COUNT).iter().map(Result::is_ok))
    }

    /// Writes whether each item was accepted.
    pub fn fill_flags(&mut self, flags: impl IntoIterator<Item = bool>) -> PyResult<()> {
        self.fill(flags.into_iter().map(|flag| [u8::from(flag)]))
    }
}
