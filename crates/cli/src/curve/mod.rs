//! The curves by name, and the operations that each has.

mod cases;
mod curve41417;
mod fourq;
mod group;
mod workloads;

use clap::ValueEnum;
use fourfold::research::{jac1271gls, jac256189, ted127_glv4, ted1271gls, ted256189};
use fourfold_files::failure::{Failure, Result};

use crate::operation::{Op, Operation};
use crate::spelling::name;
pub use curve41417::{Format, Timed};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Curve {
    /// Key exchange and signatures, at about 123 bits of security
    Fourq,
    /// Key exchange, at about 205 bits of security
    Curve41417,
    /// For study only: an Edwards curve with two endomorphisms, and a very weak twist
    Ted127Glv4,
    /// For study only: a Weierstrass curve modulo 2^256 - 189
    Jac256189,
    /// For study only: an Edwards curve modulo 2^256 - 189
    Ted256189,
    /// For study only: a Weierstrass GLS curve, with a very weak twist
    Jac1271gls,
    /// For study only: an Edwards GLS curve, with a very weak twist
    Ted1271gls,
}

impl Curve {
    pub fn is_for_study(self) -> bool {
        !matches!(self, Self::Fourq | Self::Curve41417)
    }

    fn find(self, op: Op) -> Option<Operation> {
        match self {
            Self::Fourq => fourq::operation(op),
            Self::Curve41417 => curve41417::operation(op),
            Self::Ted127Glv4 => group::operation::<ted127_glv4::Ted127Glv4>(op),
            Self::Jac256189 => group::operation::<jac256189::Jac256189>(op),
            Self::Ted256189 => group::operation::<ted256189::Ted256189>(op),
            Self::Jac1271gls => group::operation::<jac1271gls::Jac1271Gls>(op),
            Self::Ted1271gls => group::operation::<ted1271gls::Ted1271Gls>(op),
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
