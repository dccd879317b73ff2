//! Ted127-glv4 on ARMv7, with products that interleave ARM and NEON.
use super::Engines;
use crate::arch::Routines;
use crate::arch::arm::p5997::{Units, Visitor, select};
use crate::backend::Kernels;
use crate::curves::research::ted127_glv4::Ted127Glv4;
use crate::engine::Assembly;
use crate::field::p5997::{Arm, Words};
use core::marker::PhantomData;

type Engine<M> = Assembly<M, Ted127Glv4, Words<Arm<M>>>;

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
#[cfg(feature = "internals")]
pub fn ted127_mul_generator<M: Routines>(scalar: &crate::curves::research::Words) -> crate::curves::research::Affine {
    use crate::curves::Definition;
    let (mut point, mut out) = ([Ted127Glv4::GENERATOR], [Ted127Glv4::BLANK]);
    super::groups::mul::<Ted127Glv4, Engine<M>, POINTS, ENTRIES>(&[*scalar], core::hint::black_box(&mut point));
    super::groups::to_affine::<crate::field::p5997::Fp2<Arm<M>>, 1>(&point, &mut out);
    out[0]
}
