//! FourQ beside FourQlib, aws-lc-rs and the dalek crates.

mod dalek;
mod fourqlib;
mod ours;

use fourfold::Batch;

use super::{Suite, aws_lc};
use crate::Result;
use crate::bindings::FourQlib;
use crate::case::{Case, Label, Operation};
use crate::inputs::Inputs;
use crate::options::Options;

pub struct FourQ {
    inputs: Inputs,
    library: Option<FourQlib>,
}

impl FourQ {
    pub fn new(options: &Options) -> Result<Self> {
        let library = options.fourqlib.as_deref().map(FourQlib::open).transpose()?;
        Ok(Self { inputs: Inputs::new(options.items.get())?, library })
    }
}

impl Suite for FourQ {
    fn baseline(&self, operation: Operation) -> Option<Case<'_>> {
        fourqlib::case(operation, self.library.as_ref()?, &self.inputs)
    }

    fn single(&self, label: Label) -> Option<Case<'_>> {
        ours::single(label, &self.inputs)
    }

    fn batch(&self, label: Label, batch: Batch) -> Option<Case<'_>> {
        ours::batch(label, batch, &self.inputs)
    }

    fn sums(&self, label: Label) -> Vec<Case<'_>> {
        self.inputs.term_counts().map(|terms| ours::multi_mul(label, terms, &self.inputs)).collect()
    }

    fn peers(&self, operation: Operation) -> Result<Vec<Case<'_>>> {
        let mut cases = aws_lc::cases(operation, &self.inputs)?;
        cases.extend(dalek::cases(operation, &self.inputs));
        Ok(cases)
    }
}
