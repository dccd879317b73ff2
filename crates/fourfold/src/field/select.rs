//! What the Jacobian formulas need of a field beside its arithmetic.
use super::p127::Repr;
use super::{Field, Fp2, Merged, p256};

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

#[cfg(any(test, feature = "internals"))]
mod counting {
    use crate::field::counting::{Counting, Counts};
    use crate::field::{Invert, Merged, Select};

    fn one_sum<F>(value: F) -> Counting<F> {
        Counts::record(|counts| &mut counts.sums);
        Counting(value)
    }

    /// Each small operation counts as one sum, merged or not.
    impl<F: Merged<Lanes = u64>> Merged for Counting<F> {
        fn half(self) -> Self {
            one_sum(self.0.half())
        }

        fn mul_small(self, factor: u32) -> Self {
            self.times_small(F::small(factor))
        }

        fn triple(self) -> Self {
            one_sum(self.0.triple())
        }

        fn three_halves(self) -> Self {
            one_sum(self.0.three_halves())
        }

        fn sub_twice(self, other: Self) -> Self {
            one_sum(self.0.sub_twice(other.0))
        }
    }

    impl<F: Select<Lanes = u64>> Select for Counting<F> {
        fn is_zero(&self) -> u64 {
            self.0.is_zero()
        }

        fn select(mask: u64, yes: Self, no: Self) -> Self {
            Self(F::select(mask, yes.0, no.0))
        }
    }

    /// Inversions are not counted.
    impl<F: Invert> Invert for Counting<F> {
        fn inverse(&self) -> Self {
            Self(self.0.inverse())
        }
    }
}
