//! The small operations of Jacobian formulas, among them the merged ones of Longa and Gebotys.
use fourfold_kernels::field::Arith;

/// Operations on carried values, in constant time. A field overrides those that it can do with fewer reductions.
pub trait Merged: Arith {
    fn half(self) -> Self;

    #[inline(always)]
    fn square(&self) -> Self {
        enter!(Self::Lanes, Self::carry(Self::square_wide(&(*self).into())))
    }

    /// The product with a public factor below 2^16.
    #[inline(always)]
    fn mul_small(self, factor: u32) -> Self {
        self * Self::small(factor)
    }

    #[inline(always)]
    fn twice(self) -> Self {
        self + self
    }

    #[inline(always)]
    fn triple(self) -> Self {
        self + self + self
    }

    /// 3 `self` / 2.
    #[inline(always)]
    fn three_halves(self) -> Self {
        self + self.half()
    }

    /// `self` - 2 `other`.
    #[inline(always)]
    fn sub_twice(self, other: Self) -> Self {
        self - other - other
    }
}
