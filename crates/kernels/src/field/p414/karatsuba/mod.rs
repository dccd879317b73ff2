//! The field of "Curve41417: Karatsuba revisited", for 32-bit processors: sixteen signed limbs in radix 2^25.875.
//!
//! Limbs 7 and 15 have b = 25 bits, and the others b = 26.
//!
//! | Value | Each limb |
//! |---|---|
//! | carried | within 2^12 of \[0, 2^b) |
//! | loose | at most 2^(b + 1) + 2^13 in magnitude |
//! | wide | any; four loose terms stay below 2^30 |
//!
//! The largest column of a product of loose values is the first, with 426 times 2^54. So a tenth more in each limb
//! would overflow.

/// The sixteen limbs of an element, given by an expression in their position.
macro_rules! each_limb {
    ($k:ident => $limb:expr) => { unroll!($k in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] => $limb) };
}

#[cfg(target_arch = "arm")]
pub mod neon;
pub mod product;

use super::{FOLD, Repr, Stored};
use core::num::Wrapping;
use core::ops::{Add, BitAndAssign, Shl, Shr};
use product::{Limb, times_17};

#[derive(Clone, Copy)]
pub struct Karatsuba;

pub type Limbs = [Wrapping<i32>; 16];

/// The weight of limb `k` is 2 to this power.
#[inline(always)]
pub const fn position(k: usize) -> usize {
    26 * k - k / 8
}

#[inline(always)]
pub const fn bits(k: usize) -> usize {
    position(k + 1) - position(k)
}

#[inline(always)]
const fn mask(k: usize) -> Wrapping<i32> {
    Wrapping((1 << bits(k)) - 1)
}

/// What a carry needs of a signed word whose masks are `M`. The tests follow its bounds with a type of their own.
pub trait Carry<M>:
    Copy + Add<Output = Self> + Shl<usize, Output = Self> + Shr<usize, Output = Self> + BitAndAssign<M>
{
}

impl Carry<i32> for Wrapping<i32> {}
impl Carry<i64> for Wrapping<i64> {}

/// All limbs carry at once.
#[inline(always)]
pub fn carry_limbs<L: Carry<i32>>(a: [L; 16]) -> [L; 16] {
    each_limb!(k => {
        let (below, mut rest) = ((k + 15) % 16, a[k]);
        let carry = a[below] >> bits(below);
        rest &= mask(k).0;
        rest + if k == 0 { times_17(carry) } else { carry }
    })
}

/// Section 5.2: four chains of five carries.
#[inline(always)]
pub fn carry_chains<C: Carry<i64>>(mut m: [C; 16]) -> [C; 16] {
    unroll!(step in [0, 1, 2, 3, 4] => {
        unroll!(chain in [0, 4, 8, 12] => {
            let k = (chain + step) % 16;
            let carry = m[k] >> bits(k);
            m[k] &= i64::from(mask(k).0);
            m[(k + 1) % 16] = m[(k + 1) % 16] + if k == 15 { times_17(carry) } else { carry };
        });
    });
    m
}

/// From columns to a carried value.
#[inline(always)]
pub fn carry_columns(columns: [Wrapping<i64>; 16]) -> Limbs {
    let m = carry_chains(columns);
    each_limb!(k => Wrapping(m[k].0 as i32))
}

impl Repr for Karatsuba {
    type Lanes = u64;
    type Limbs = Limbs;

    #[inline(always)]
    fn from_words(words: Stored) -> Limbs {
        let mut a = each_limb!(k => {
            let (i, shift) = (position(k) / 64, position(k) % 64);
            let above = if shift + bits(k) > 64 { words[i + 1] << (64 - shift) } else { 0 };
            Wrapping((words[i] >> shift | above) as i32) & mask(k)
        });
        a[0] += times_17(Wrapping((words[6] >> (position(16) % 64)) as i32));
        a
    }

    fn to_words(a: &Limbs) -> Stored {
        // With p added, no limb is negative.
        let mut a = each_limb!(k => a[k] + mask(k));
        a[0] -= FOLD as i32 - 1;
        let (a, mut words, mut sum) = (Self::carry(a), [0; 7], Wrapping(0));
        each_limb!(k => {
            let (i, shift) = (position(k) / 64, position(k) % 64);
            sum = a[k] + (sum >> bits((k + 15) % 16));
            let limb = u64::from((if k < 15 { sum & mask(k) } else { sum }).0 as u32);
            words[i] |= limb << shift;
            if shift + bits(k) > 64 {
                words[i + 1] = limb >> (64 - shift);
            }
        });
        words
    }

    #[inline]
    fn add(a: &Limbs, b: &Limbs) -> Limbs {
        each_limb!(k => a[k] + b[k])
    }

    #[inline]
    fn sub(a: &Limbs, b: &Limbs) -> Limbs {
        each_limb!(k => a[k] - b[k])
    }

    #[inline]
    fn carry(a: Limbs) -> Limbs {
        carry_limbs(a)
    }

    fn mul(a: &Limbs, b: &Limbs) -> Limbs {
        carry_columns(product::product(a, b))
    }

    fn square(a: &Limbs) -> Limbs {
        carry_columns(product::square(a))
    }

    fn mul_small(a: &Limbs, factor: u32) -> Limbs {
        carry_columns(each_limb!(k => a[k].times(Wrapping(factor as i32))))
    }

    #[inline]
    fn choose(mask: u64, yes: &Limbs, no: &Limbs) -> Limbs {
        each_limb!(k => no[k] ^ (Wrapping(mask as i32) & (yes[k] ^ no[k])))
    }

    fn pick(candidates: [&Limbs; 8], index: &[u64; 8]) -> Limbs {
        let mut picked = [Wrapping(0); 16];
        for (candidate, &mask) in candidates.into_iter().zip(index) {
            each_limb!(k => picked[k] |= candidate[k] & Wrapping(mask as i32));
        }
        picked
    }
}
