//! What the Jacobian formulas need of a field beside its arithmetic.
use super::{Field, Merged, p256};
use fourfold_kernels::field::Fp2;
use fourfold_kernels::field::p127::Repr;

/// Tests and choices in each lane, in constant time.
pub trait Select: Merged + 'static {
    /// The mask of the lanes that hold zero.
    fn is_zero(&self) -> Self::Lanes;
    fn select(mask: Self::Lanes, yes: Self, no: Self) -> Self;
}

/// A field with one lane, whose elements can be inverted.
pub trait Invert: Select<Lanes = u64> {
    fn inverse(&self) -> Self;
}

impl<F: Field + Select> Invert for F {
    #[inline(always)]
    fn inverse(&self) -> Self {
        self.invert()
    }
}

impl<R: Repr> Select for Fp2<R> {
    #[inline(always)]
    fn is_zero(&self) -> R::Lanes {
        enter!(R::Lanes, self.zero_mask())
    }

    #[inline(always)]
    fn select(mask: R::Lanes, yes: Self, no: Self) -> Self {
        Self::choose(mask, yes, no)
    }
}

impl<R: p256::Routines> Select for p256::Fp<R> {
    #[inline(always)]
    fn is_zero(&self) -> u64 {
        self.zero_mask()
    }

    #[inline(always)]
    fn select(mask: u64, yes: Self, no: Self) -> Self {
        Self::choose(mask, yes, no)
    }
}
