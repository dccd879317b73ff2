//! The assembly that an architecture supplies for the primes of the research curves.
use super::Routines;

type Words = [u64; 4];

/// Both primes.
#[cfg_attr(not(x86_backends), allow(dead_code, reason = "only x86-64 has such assembly"))]
pub trait Research: Routines256 {
    /// The routines of 2^127 - 1 with p = 2^127 - 5997. Their products also take parts from p to 2^127 - 1.
    type P5997: Routines;
}

/// Operations modulo 2^256 - 189 in constant time, from any words to any words of the right residue.
pub trait Routines256: Copy + 'static {
    fn add(a: &Words, b: &Words) -> Words;
    fn sub(a: &Words, b: &Words) -> Words;
    fn half(a: &Words) -> Words;
    fn mul_small(a: &Words, factor: u32) -> Words;
    fn mul(a: &Words, b: &Words) -> Words;
    fn square(a: &Words) -> Words;

    #[inline(always)]
    #[cfg_attr(not(feature = "internals"), allow(dead_code, reason = "only the paper's tables use it"))]
    fn triple(a: &Words) -> Words {
        Self::mul_small(a, 3)
    }

    #[inline(always)]
    fn sub_twice(a: &Words, b: &Words) -> Words {
        Self::sub(&Self::sub(a, b), b)
    }
}
