//! F_p for Curve41417's prime p = 2^414 - 17, over interchangeable representations.

/// The seven words of an integer, given by an expression in their position.
macro_rules! each_word {
    ($i:ident => $word:expr) => { unroll!($i in [0, 1, 2, 3, 4, 5, 6] => $word) };
}

#[macro_use]
mod limbwise;

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod assembled;
pub mod doubles;
mod fp;
mod full;
pub mod karatsuba;
pub mod madd;

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub use assembled::Assembled;
pub use doubles::Doubles;
pub use fp::Fp;
pub use full::Full;
pub use karatsuba::Karatsuba;
pub use limbwise::Limbwise;
pub use madd::Madd;

use crate::arch::Lanes;

/// An element as words, least significant first: any representative below 2^415.
pub type Stored = [u64; 7];

/// The bits of p in the last word.
const TOP_BITS: u32 = 30;
/// 2^414 modulo p.
const FOLD: u32 = 17;

/// A way to hold one element in each lane. The sizes of values are named as in [`super::Arith`].
///
/// Here a product of carried values is carried itself. So a loose value is the sum or difference of two carried ones,
/// and a factor is a loose value too.
pub trait Repr: Copy + 'static {
    type Lanes: Lanes;
    type Limbs: Copy;

    /// From the words of a value below 2^415 to a carried one.
    fn from_words(words: [Self::Lanes; 7]) -> Self::Limbs;
    /// From a carried value to the words of one below 2^415.
    fn to_words(a: &Self::Limbs) -> [Self::Lanes; 7];

    /// The result is wide.
    fn add(a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs;
    /// The result is wide.
    fn sub(a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs;
    /// From the sum or difference of two carried values to a loose one.
    #[inline(always)]
    fn loosen(a: Self::Limbs) -> Self::Limbs {
        a
    }
    fn carry(a: Self::Limbs) -> Self::Limbs;

    /// From carried values to a carried one.
    fn mul(a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs;
    /// From a carried value to a carried one.
    fn square(a: &Self::Limbs) -> Self::Limbs;
    /// The same `n` times in a row, for `n` from 1.
    #[inline(always)]
    fn squares(a: &Self::Limbs, n: u32) -> Self::Limbs {
        let mut power = Self::square(a);
        for _ in 1..n {
            power = Self::square(&power);
        }
        power
    }
    /// From loose values to a wide one.
    #[inline(always)]
    fn mul_wide(a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        Self::mul(a, b)
    }
    /// From a loose value to a wide one.
    #[inline(always)]
    fn square_wide(a: &Self::Limbs) -> Self::Limbs {
        Self::square(a)
    }
    /// From a loose value and a public factor below 2^13 to a carried value.
    fn mul_small(a: &Self::Limbs, factor: u32) -> Self::Limbs;

    /// `yes` in the lanes of `mask`, and `no` in the others.
    fn choose(mask: Self::Lanes, yes: &Self::Limbs, no: &Self::Limbs) -> Self::Limbs;
    /// Each lane takes the candidate that its index names.
    fn pick(candidates: [&Self::Limbs; 8], index: &<Self::Lanes as Lanes>::Index) -> Self::Limbs;
}
