//! The assembly that an architecture supplies for the primes of the research curves.
use super::Routines;
use crate::integers::U256;

/// Both primes.
pub trait ResearchRoutines: Routines256 {
    /// The routines of 2^127 - 1 with p = 2^127 - 5997. Their products also take parts from p to 2^127 - 1.
    type P5997: Routines;
}

/// Operations modulo 2^256 - 189 in constant time, from any words to any words of the right residue.
pub trait Routines256: Copy + 'static {
    fn add(a: &U256, b: &U256) -> U256;
    fn sub(a: &U256, b: &U256) -> U256;
    fn half(a: &U256) -> U256;
    fn mul_small(a: &U256, factor: u32) -> U256;
    fn mul(a: &U256, b: &U256) -> U256;
    fn square(a: &U256) -> U256;

    #[inline(always)]
    fn triple(a: &U256) -> U256 {
        Self::mul_small(a, 3)
    }

    #[inline(always)]
    fn sub_twice(a: &U256, b: &U256) -> U256 {
        Self::sub(&Self::sub(a, b), b)
    }
}
