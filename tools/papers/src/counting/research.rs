//! The counting field as the research curves use it.
use super::{Counting, Counts};
use fourfold_kernels::arch::Pair;
use fourfold_research::field::{Element, Invert, Merged, Select};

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

impl<F: Element<Lanes = u64>> Element for Counting<F> {
    fn from_lanes<'a>(words: impl Fn(usize) -> &'a Pair) -> Self {
        Self(F::from_lanes(words))
    }

    fn to_lanes(&self) -> impl Fn(usize) -> Pair + 'static {
        self.0.to_lanes()
    }

    fn constant(words: &Pair) -> Self {
        Self(F::constant(words))
    }

    fn frobenius(&self) -> Self {
        one_sum(self.0.frobenius())
    }
}
