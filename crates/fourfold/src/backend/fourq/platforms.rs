//! Which fields, engines and methods make up each backend.
use super::{FourQKernels, groups};
use crate::arch::{Eight, Four, Ifma, Register, Stack};
use crate::backend::kernels::Types;
use crate::curves::fourq::{FourQ, RawPoint, Words};
use crate::engine::quad::Quads;
use crate::engine::quad::p127::{Halves, Layout, Paired, Split};
use crate::engine::{Engine, Formulas};
use crate::field::Fp2;
use crate::field::p127::{Doubles, Madd, OneLane, Portable, Repr};
use core::marker::PhantomData;

/// The parts of a backend. Without vectors, a group is one item.
pub trait Platform: Sync + 'static {
    /// For one item.
    type Word: OneLane;
    type Single: Engine<Field = Fp2<Self::Word>>;
    /// For a group of items, one in each lane.
    type Vector: Repr;
    type Group: Engine<Field = Fp2<Self::Vector>>;
    /// For long chains of squarings, which take more lanes than a register has to keep the CPU busy.
    type Chains: Repr;
    /// Whether a single double-base multiplication interleaves non-adjacent forms, as in the papers.
    const INTERLEAVES: bool = false;

    /// One multiple of the generator.
    fn mul_base_single(scalar: &Words) -> RawPoint;
    /// A group of them.
    fn mul_base_group(scalars: &[Words], out: &mut [RawPoint]);

    /// The sum of `count` multiples.
    #[cfg(feature = "alloc")]
    fn sum_vartime(_: &dyn FourQKernels, count: usize, term: groups::Terms) -> RawPoint {
        groups::sum_vartime::<Self::Word, Self::Single>(count, term)
    }
}

/// A backend without vectors.
struct Scalars<R, E, const INTERLEAVES: bool>(Types<(R, E)>);

impl<R: OneLane, E: Engine<Field = Fp2<R>>, const INTERLEAVES: bool> Platform for Scalars<R, E, INTERLEAVES> {
    type Word = R;
    type Single = E;
    type Vector = R;
    type Group = E;
    type Chains = R;
    const INTERLEAVES: bool = INTERLEAVES;

    fn mul_base_single(scalar: &Words) -> RawPoint {
        groups::mul_base_comb::<R, E>(scalar)
    }

    fn mul_base_group(scalars: &[Words], out: &mut [RawPoint]) {
        out[0] = Self::mul_base_single(&scalars[0]);
    }
}

/// A backend with the scalar field `R` and engine `S`, the layout `L` for single points, and the vector fields `V`
/// and `C`.
struct Vectors<R, S, L, V, C>(Types<(R, S, L, V, C)>);

impl<R, S, L, V, C> Platform for Vectors<R, S, L, V, C>
where
    R: OneLane,
    S: Engine<Field = Fp2<R>>,
    L: Layout,
    V: Repr<Lanes: Register>,
    C: Repr,
{
    type Word = R;
    type Single = Quads<L, S, FourQ>;
    type Vector = V;
    type Group = Formulas<Fp2<V>, FourQ>;
    type Chains = C;

    fn mul_base_single(scalar: &Words) -> RawPoint {
        groups::mul_base_across_lanes::<V, R>(scalar)
    }

    fn mul_base_group(scalars: &[Words], out: &mut [RawPoint]) {
        groups::mul_base_in_lanes::<V>(scalars, out)
    }

    #[cfg(feature = "alloc")]
    fn sum_vartime(kernels: &dyn FourQKernels, count: usize, term: groups::Terms) -> RawPoint {
        if count < groups::FEWEST_TERMS_IN_LANES {
            groups::sum_vartime::<R, Self::Single>(count, term)
        } else {
            groups::sum_in_lanes_vartime::<V, R, Self::Single>(kernels, count, term)
        }
    }
}

/// The backend of a scalar field and its engine.
#[allow(dead_code, reason = "some architectures have only `portable`")]
pub const fn scalars<R: OneLane, E: Engine<Field = Fp2<R>>>() -> &'static dyn FourQKernels {
    &Scalars::<R, E, false>(PhantomData)
}

pub const fn four_doubles<R: OneLane, S: Engine<Field = Fp2<R>>, V: Four>() -> &'static dyn FourQKernels {
    &Vectors::<R, S, Split<V>, Doubles<V>, Doubles<Stack<V>>>(PhantomData)
}

pub const fn eight_doubles<R: OneLane, S: Engine<Field = Fp2<R>>, V: Eight>() -> &'static dyn FourQKernels {
    &Vectors::<R, S, Paired<V>, Doubles<V>, Doubles<Stack<V>>>(PhantomData)
}

pub const fn eight_integers<R: OneLane, S: Engine<Field = Fp2<R>>, V: Ifma>() -> &'static dyn FourQKernels {
    &Vectors::<R, S, Halves<V>, Madd<V>, Madd<Stack<V>>>(PhantomData)
}

type Plain = Formulas<Fp2, FourQ>;

pub const PORTABLE: &dyn FourQKernels = &Scalars::<Portable, Plain, true>(PhantomData);

#[cfg(test)]
pub fn software(twin: crate::backend::choice::Twin) -> &'static dyn FourQKernels {
    use crate::{arch::soft::Soft, backend::choice::Twin};
    match twin {
        Twin::Avx2 if const { Twin::Avx2.is_built() } => four_doubles::<Portable, Plain, Soft<4>>(),
        Twin::Avx512 if const { Twin::Avx512.is_built() } => eight_doubles::<Portable, Plain, Soft<8>>(),
        Twin::Ifma if const { Twin::Ifma.is_built() } => eight_integers::<Portable, Plain, Soft<8>>(),
        _ => unreachable!("no test chooses it"),
    }
}
