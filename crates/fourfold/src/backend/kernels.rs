//! What a backend offers for every curve, and how it shares out items between its lanes and its single-item code.
use super::{Choice, Depth};
use crate::Error;
use crate::arch::{Lanes, MAX_LANES};
use crate::curves::{Definition, WordsOf};
use core::marker::PhantomData;
use core::ops::Range;

/// A curve that has kernels.
pub(crate) trait Dispatch: Definition {
    /// A trait object, which may offer more for the curve's protocols.
    type Kernels: Kernels<Self> + ?Sized;
    /// How much stack a multiple of the generator takes.
    const BASE_DEPTH: Depth = Depth::OtherMul;
    /// The same for a multiple of any point.
    const MUL_DEPTH: Depth = Depth::OtherMul;
    /// The same for a batch.
    #[cfg(feature = "alloc")]
    const BATCH_DEPTH: Depth = Depth::OtherBatch;

    /// With several backends this must not be inlined, or each crate that calls it would compile all kernels again.
    fn select(choice: Choice) -> &'static Self::Kernels;
}

/// Operations on slices of equal length. A single call passes one item. Only the `_vartime` ones and `decompress`
/// depend in their timing on the values. Scalars are reduced, and multiplied points lie in the subgroup.
pub(crate) trait Kernels<C: Definition>: Sync {
    fn mul(&self, scalars: &[WordsOf<C>], points: &mut [C::Raw]);
    fn mul_base(&self, scalars: &[WordsOf<C>], out: &mut [C::Raw]);
    /// Replaces Q by \[k\]G + \[l\]Q.
    fn double_mul_vartime(&self, k: &[WordsOf<C>], l: &[WordsOf<C>], points: &mut [C::Raw]);
    /// Multiplies points of any order by the cofactor.
    fn clear_cofactor(&self, points: &mut [C::Raw]);
    fn affine(&self, point: &C::Raw) -> C::Affine;
    fn affine_vartime(&self, point: &C::Raw) -> C::Affine {
        self.affine(point)
    }
    fn decompress(&self, items: &[C::Partial], out: &mut [Result<C::Raw, Error>]);
    /// Writes masks, for points of any order.
    fn in_subgroup(&self, points: &[C::Raw], out: &mut [u64]);

    /// Shares the inversions.
    #[cfg(feature = "alloc")]
    fn to_affine(&self, points: &[C::Raw], out: &mut [C::Affine]);
    #[cfg(feature = "alloc")]
    fn multi_mul_vartime(&self, count: usize, term: &dyn Fn(usize) -> (WordsOf<C>, C::Raw)) -> C::Raw;
}

/// Names types without holding them.
pub type Types<T> = PhantomData<fn() -> T>;

/// Splits `count` items into groups that fit the lanes of `L`. What is fewer than `smallest` comes one by one.
pub fn split<L: Lanes>(count: usize, smallest: usize) -> impl Iterator<Item = Range<usize>> {
    let mut next = 0;
    core::iter::from_fn(move || {
        let (start, left) = (next, count - next);
        next += if left >= smallest { left.min(L::COUNT) } else { left.min(1) };
        (left > 0).then_some(start..next)
    })
}

/// The item of a lane. Spare lanes repeat the last.
#[inline(always)]
pub fn padded<T>(items: &[T], lane: usize) -> &T {
    &items[lane.min(items.len() - 1)]
}

/// A value that is worked out in scalar code for each lane of `L`.
#[inline(always)]
pub fn for_lanes<L: Lanes, T, U: Copy>(items: &[T], blank: U, value: impl Fn(&T) -> U) -> [U; MAX_LANES] {
    let mut values = [blank; MAX_LANES];
    for (lane, slot) in values[..L::COUNT].iter_mut().enumerate() {
        *slot = value(padded(items, lane));
    }
    values
}
