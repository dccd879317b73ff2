//! Inputs to time an operation on.

use std::iter::successors;

use fourfold::Batch;
use fourfold::group::{Curve, Point, Scalar};

use super::cases::{Result, copied};
use crate::operation::{Case, Operation, Sink, Workload};

/// Iterating x² + c gives scalars that look random and are the same in every run.
pub fn scalars<C: Curve>(c: u64, count: usize) -> Vec<Scalar<C>> {
    let start = Scalar::from_bytes_mod_order(&copied(&vec![0xa5; size_of::<C::ScalarBytes>()]));
    let c = Scalar::from(c);
    successors(Some(start), |x| Some(&(x * x) + &c)).skip(2).take(count).collect()
}

pub fn points<C: Curve>(count: usize) -> Vec<Point<C>> {
    Batch::new().mul_base(&scalars(3, count))
}

/// Inputs that are decoded in advance, with the two ways to work on them.
pub fn decoded<T: 'static>(
    inputs: T,
    single: fn(&T, usize, Sink),
    many: fn(&T, &Batch, Sink) -> Result,
) -> Result<Box<dyn Workload>> {
    Ok(Box::new(Decoded { inputs, single, many }))
}

struct Decoded<T> {
    inputs: T,
    single: fn(&T, usize, Sink),
    many: fn(&T, &Batch, Sink) -> Result,
}

impl<T> Workload for Decoded<T> {
    fn single(&self, index: usize, sink: Sink) {
        (self.single)(&self.inputs, index, sink);
    }

    fn many(&self, batch: &Batch, sink: Sink) -> Result {
        (self.many)(&self.inputs, batch, sink)
    }
}

/// One field of every case.
pub struct Column {
    values: Vec<u8>,
    width: usize,
}

impl Column {
    pub fn of(values: &[impl AsRef<[u8]>]) -> Self {
        Self { values: values.iter().flat_map(AsRef::as_ref).copied().collect(), width: values[0].as_ref().len() }
    }
}

/// The operation of `calc` unchanged, on these columns.
pub fn encoded(operation: Operation, columns: Vec<Column>) -> Result<Box<dyn Workload>> {
    fn case(columns: &[Column], index: usize) -> Case<'_> {
        std::array::from_fn(|field| match columns.get(field) {
            Some(Column { values, width }) => &values[index * width..][..*width],
            None => &[],
        })
    }
    decoded(
        (operation, columns),
        |(operation, columns), index, sink| (operation.single)(case(columns, index), sink),
        |(operation, columns), batch, sink| {
            let count = columns[0].values.len() / columns[0].width;
            (operation.many)(batch, &(0..count).map(|index| case(columns, index)).collect::<Vec<_>>(), sink)
        },
    )
}
