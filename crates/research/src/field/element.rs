//! Elements of the research curves' fields, from words into the lanes and back.
use super::{Field, Merged, p256};
use fourfold_kernels::arch::Pair;
use fourfold_kernels::field::Arith;
use fourfold_kernels::field::p127::{Fp2, Repr};

/// An element of 32 bytes in each lane. Its words are fully reduced, and in the order of [`Field`].
pub trait Element: Merged<Stored = Pair> + 'static {
    /// One element for each lane.
    fn from_lanes<'a>(words: impl Fn(usize) -> &'a Pair) -> Self;
    /// The element of each lane, by its number.
    fn to_lanes(&self) -> impl Fn(usize) -> Pair + 'static;
    /// The same element in every lane.
    fn constant(words: &Pair) -> Self;
    /// The power p.
    fn frobenius(&self) -> Self;
}

impl<R: Repr> Element for Fp2<R> {
    #[inline(always)]
    fn from_lanes<'a>(words: impl Fn(usize) -> &'a Pair) -> Self {
        enter!(R::Lanes, Self::carry(Self::load(words).into()))
    }

    #[inline(always)]
    fn to_lanes(&self) -> impl Fn(usize) -> Pair + 'static {
        let lanes = self.scatter();
        move |lane| *lanes(lane).limbs()
    }

    #[inline(always)]
    fn constant(words: &Pair) -> Self {
        Self::splat(Fp2::from_limbs(*words))
    }

    #[inline(always)]
    fn frobenius(&self) -> Self {
        self.conjugate()
    }
}

impl<R: p256::Routines> Element for p256::Fp<R> {
    #[inline(always)]
    fn from_lanes<'a>(words: impl Fn(usize) -> &'a Pair) -> Self {
        Self::load(words)
    }

    #[inline(always)]
    fn to_lanes(&self) -> impl Fn(usize) -> Pair + 'static {
        let words = self.canonical();
        move |_| words
    }

    #[inline(always)]
    fn constant(words: &Pair) -> Self {
        Self::from_limbs(*words)
    }

    #[inline(always)]
    fn frobenius(&self) -> Self {
        self.conjugate()
    }
}
