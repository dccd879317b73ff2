//! FourQ's kernels on AArch64.
use super::platforms::{Platform, scalars};
use super::{FourQKernels, groups};
use crate::arch::Stack;
use crate::arch::aarch64::{A64, Two};
use crate::curves::fourq::{FourQ, RawPoint, Words};
use crate::engine::{Assembly, Formulas};
use crate::field::Fp2;
use crate::field::p127::{Assembled, Doubles};

pub fn kernels(lanes: bool) -> &'static dyn FourQKernels {
    if lanes { &Paired } else { scalars::<Assembled<A64>, Assembly<A64, FourQ>>() }
}

/// Scalar code for one item, and NEON's doubles for two.
struct Paired;

impl Platform for Paired {
    type Word = Assembled<A64>;
    type Single = Assembly<A64, FourQ>;
    type Vector = Doubles<Two>;
    type Group = Formulas<Fp2<Self::Vector>, FourQ>;
    type Chains = Doubles<Stack<Two>>;

    fn mul_base_single(scalar: &Words) -> RawPoint {
        groups::mul_base_comb::<Self::Word, Self::Single>(scalar)
    }

    fn mul_base_group(scalars: &[Words], out: &mut [RawPoint]) {
        groups::mul_base_in_lanes::<Self::Vector>(scalars, out)
    }
}
