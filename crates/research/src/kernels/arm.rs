//! Ted127-glv4 on ARMv7, with products that interleave ARM and NEON.
use super::Engines;
use crate::curves::ted127_glv4::Ted127Glv4;
use crate::field::p5997::{Arm, TwoWords};
use core::marker::PhantomData;
use fourfold_kernels::arch::Routines;
use fourfold_kernels::arch::arm::p5997::{Units, Visitor, select};
use fourfold_kernels::curve::Kernels;
use fourfold_kernels::engine::Assembly;
use fourfold_kernels::integers::U256;

type Engine<M> = Assembly<M, Ted127Glv4, TwoWords<Arm<M>>>;

const POINTS: usize = Ted127Glv4::POINTS;
const ENTRIES: usize = Ted127Glv4::ENTRIES;

struct Build;

impl Visitor for Build {
    type Output = &'static dyn Kernels<Ted127Glv4>;

    fn routines<M: Routines>() -> Self::Output {
        &Engines::<Engine<M>, Engine<M>, POINTS, ENTRIES>(PhantomData)
    }
}

/// `None` if the core has no NEON.
pub(super) fn ted127() -> Option<&'static dyn Kernels<Ted127Glv4>> {
    select::<Build>(Units::Both)
}

/// The variable-base multiplication of the generator, and its inversion, on any units. The scalar is reduced.
pub fn ted127_mul_generator<M: Routines>(scalar: &U256) -> crate::curves::Affine {
    use fourfold_kernels::curve::Definition;
    let (mut point, mut out) = ([Ted127Glv4::GENERATOR], [Ted127Glv4::BLANK]);
    super::ops::mul::<Ted127Glv4, Engine<M>, POINTS, ENTRIES>(&[*scalar], core::hint::black_box(&mut point));
    super::ops::to_affine::<crate::field::p5997::Fp2<Arm<M>>, 1>(&point, &mut out);
    out[0]
}
