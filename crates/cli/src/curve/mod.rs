//! The curves by name, and the operations that each has.

mod cases;
mod curve41417;
mod fourq;
mod group;
mod workloads;

use clap::ValueEnum;

use crate::args::name;
use crate::failure::{Failure, Result};
use crate::operation::{Op, Operation};
pub use curve41417::{Format, Timed};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Curve {
    /// Key exchange and signatures, at about 123 bits of security
    Fourq,
    /// Key exchange, at about 205 bits of security
    Curve41417,
}

impl Curve {
    fn find(self, op: Op) -> Option<Operation> {
        match self {
            Self::Fourq => fourq::operation(op),
            Self::Curve41417 => curve41417::operation(op),
        }
    }

    pub fn operations(self) -> impl Iterator<Item = (Op, Operation)> {
        Op::value_variants().iter().filter_map(move |&op| Some((op, self.find(op)?)))
    }

    pub fn operation(self, op: Op) -> Result<Operation> {
        self.find(op).ok_or_else(|| {
            let others: Vec<_> = self.operations().map(|(op, _)| name(&op)).collect();
            Failure::Usage(format!("{} has no operation `{}`; it has {}", name(&self), name(&op), others.join(", ")))
        })
    }
}
