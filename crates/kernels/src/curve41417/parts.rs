//! Which fields and engines make up each backend.
use super::Curve41417Kernels;
use super::ops::ladder;
use crate::arch::{Four, Lanes, WIDE_MULTIPLIER};
use crate::curve41417::{RawPoint, Twisted};
use crate::engine::quad::AcrossLanes;
use crate::engine::quad::p414::Abreast;
use crate::engine::{EdwardsEngine, PerLane};
use crate::field::p414::{Fp, Full, Karatsuba, Limbwise, Repr};
use crate::integers::U448;
use crate::runs::Types;
use core::marker::PhantomData;

/// The parts of a backend. Without vectors, a run is one item.
pub trait Parts: Sync + 'static {
    /// The field and the engine for one item.
    type ScalarLimbs: Repr<Lanes = u64>;
    type SingleEngine: EdwardsEngine<Field = Fp<Self::ScalarLimbs>>;
    /// The field for a run of items, one in each lane.
    type LaneLimbs: Repr;
    /// Fewer items than this are faster one by one.
    const SHORTEST_RUN: usize;

    /// The Montgomery ladder for one item.
    fn ladder(scalars: &[U448], points: &mut [RawPoint]);
}

type Plain<R> = PerLane<Fp<R>, Twisted>;

/// A backend without vectors.
struct Scalars<R, E>(Types<(R, E)>);

impl<R: Repr<Lanes = u64>, E: EdwardsEngine<Field = Fp<R>>> Parts for Scalars<R, E> {
    type ScalarLimbs = R;
    type SingleEngine = E;
    type LaneLimbs = R;
    const SHORTEST_RUN: usize = 1;

    fn ladder(scalars: &[U448], points: &mut [RawPoint]) {
        ladder::in_lanes::<R>(scalars, points)
    }
}

/// A backend with the scalar field `R`, the field `Q` for one point across four lanes, and `V` for runs.
struct Vectors<R, Q, V>(Types<(R, Q, V)>);

impl<R: Repr<Lanes = u64>, Q: Limbwise<Lanes: Four>, V: Repr> Parts for Vectors<R, Q, V> {
    type ScalarLimbs = R;
    type SingleEngine = AcrossLanes<Abreast<Q>, Plain<R>, Twisted>;
    type LaneLimbs = V;
    /// A single call fills four lanes too, so only a nearly full run gains.
    const SHORTEST_RUN: usize = V::Lanes::COUNT / 2 + 2;

    fn ladder(scalars: &[U448], points: &mut [RawPoint]) {
        ladder::abreast::<Q>(scalars, points)
    }
}

pub const fn scalars<R: Repr<Lanes = u64>>() -> &'static dyn Curve41417Kernels {
    scalars_on::<R, Plain<R>>()
}

pub const fn scalars_on<R: Repr<Lanes = u64>, E: EdwardsEngine<Field = Fp<R>>>() -> &'static dyn Curve41417Kernels {
    &Scalars::<R, E>(PhantomData)
}

pub const fn vectors<R: Repr<Lanes = u64>, Q: Limbwise<Lanes: Four>, V: Repr>() -> &'static dyn Curve41417Kernels {
    &Vectors::<R, Q, V>(PhantomData)
}

/// The paper's sixteen limbs where the multiplier has 32 bits, and seven words where it has 64.
pub const PORTABLE: &dyn Curve41417Kernels = if WIDE_MULTIPLIER { scalars::<Full>() } else { scalars::<Karatsuba>() };
