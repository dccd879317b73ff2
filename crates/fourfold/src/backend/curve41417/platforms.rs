//! Which fields and engines make up each backend.
use super::{Curve41417Kernels, On, ladder};
use crate::arch::{Four, Lanes, WIDE_MULTIPLIER};
use crate::backend::kernels::Types;
use crate::curves::curve41417::{RawPoint, Twisted, Words};
use crate::engine::quad::Quads;
use crate::engine::quad::p414::Abreast;
use crate::engine::{Engine, Formulas};
use crate::field::p414::{Fp, Full, Karatsuba, Limbwise, Repr};
use core::marker::PhantomData;

/// The parts of a backend. Without vectors, a group is one item.
pub trait Platform: Sync + 'static {
    /// For one item.
    type Word: Repr<Lanes = u64>;
    type Single: Engine<Field = Fp<Self::Word>>;
    /// For a group of items, one in each lane.
    type Vector: Repr;
    /// Fewer items than this are faster one by one.
    const SMALLEST_GROUP: usize;

    /// The Montgomery ladder for one item.
    fn ladder(scalars: &[Words], points: &mut [RawPoint]);
}

type Plain<R> = Formulas<Fp<R>, Twisted>;

/// A backend without vectors.
struct Scalars<R, E>(Types<(R, E)>);

impl<R: Repr<Lanes = u64>, E: Engine<Field = Fp<R>>> Platform for Scalars<R, E> {
    type Word = R;
    type Single = E;
    type Vector = R;
    const SMALLEST_GROUP: usize = 1;

    fn ladder(scalars: &[Words], points: &mut [RawPoint]) {
        ladder::in_lanes::<R>(scalars, points)
    }
}

/// A backend with the scalar field `R`, the field `Q` for one point across four lanes, and `V` for groups.
struct Vectors<R, Q, V>(Types<(R, Q, V)>);

impl<R: Repr<Lanes = u64>, Q: Limbwise<Lanes: Four>, V: Repr> Platform for Vectors<R, Q, V> {
    type Word = R;
    type Single = Quads<Abreast<Q>, Plain<R>, Twisted>;
    type Vector = V;
    /// A single call fills four lanes too, so only a nearly full group gains.
    const SMALLEST_GROUP: usize = V::Lanes::COUNT / 2 + 2;

    fn ladder(scalars: &[Words], points: &mut [RawPoint]) {
        ladder::abreast::<Q>(scalars, points)
    }
}

pub const fn scalars<R: Repr<Lanes = u64>>() -> &'static dyn Curve41417Kernels {
    scalars_on::<R, Plain<R>>()
}

pub const fn scalars_on<R: Repr<Lanes = u64>, E: Engine<Field = Fp<R>>>() -> &'static dyn Curve41417Kernels {
    &On(Scalars::<R, E>(PhantomData))
}

pub const fn vectors<R: Repr<Lanes = u64>, Q: Limbwise<Lanes: Four>, V: Repr>() -> &'static dyn Curve41417Kernels {
    &On(Vectors::<R, Q, V>(PhantomData))
}

/// The paper's sixteen limbs where the multiplier has 32 bits, and seven words where it has 64.
pub const PORTABLE: &dyn Curve41417Kernels = if WIDE_MULTIPLIER { scalars::<Full>() } else { scalars::<Karatsuba>() };

#[cfg(test)]
pub fn software(twin: crate::backend::choice::Twin) -> &'static dyn Curve41417Kernels {
    use crate::field::p414::{Doubles, Madd};
    use crate::{arch::soft::Soft, backend::choice::Twin};
    match twin {
        Twin::Avx2 if const { Twin::Avx2.is_built() } => vectors::<Full, Doubles<Soft<4>>, Doubles<Soft<4>>>(),
        // This one would only repeat that with more lanes, so the field of 32-bit targets takes its place.
        Twin::Avx512 if const { Twin::Avx512.is_built() } => scalars::<Karatsuba>(),
        Twin::Ifma if const { Twin::Ifma.is_built() } => vectors::<Full, Madd<Soft<4>>, Madd<Soft<8>>>(),
        _ => unreachable!("no test chooses it"),
    }
}
