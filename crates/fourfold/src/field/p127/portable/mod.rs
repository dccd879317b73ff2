//! Two 64-bit words in plain Rust. Every value is in [0, p], so zero has two forms and nothing is left to carry.
mod narrow;
#[cfg(test)]
mod tests;
mod wide;

use super::{P, Repr};
use crate::arch::{Lanes, WIDE_MULTIPLIER};

/// Calls a function on the limbs that suit the processor.
macro_rules! native {
    ($function:ident $arguments:tt) => {
        if WIDE_MULTIPLIER { wide::$function $arguments } else { narrow::$function $arguments }
    };
}

#[derive(Clone, Copy)]
pub struct Portable;

type Words = [u64; 2];

#[inline(always)]
pub(super) const fn split(x: u128) -> Words {
    [x as u64, (x >> 64) as u64]
}

#[inline(always)]
pub(super) const fn join([low, high]: Words) -> u128 {
    (high as u128) << 64 | low as u128
}

/// From [0, 2p] to [0, p].
#[inline(always)]
fn fold(x: u128) -> u128 {
    (x & P) + (x >> 127)
}

#[inline(always)]
fn add(a: u128, b: u128) -> u128 {
    fold(a + b)
}

impl Repr for Portable {
    type Lanes = u64;
    type Limbs = Words;

    #[inline(always)]
    fn limbs(limb: impl Fn(usize) -> u64) -> Words {
        [limb(0), limb(1)]
    }

    #[inline(always)]
    fn from_words(words: Words) -> Words {
        words
    }

    #[inline(always)]
    fn to_words(a: Words) -> Words {
        let x = join(a);
        split((x + ((x + 1) >> 127)) & P)
    }

    #[inline(always)]
    fn add(a: Words, b: Words) -> Words {
        split(add(join(a), join(b)))
    }

    #[inline(always)]
    fn sub(a: Words, b: Words) -> Words {
        split(native!(sub(join(a), join(b))))
    }

    #[inline(always)]
    fn negate_if([low, high]: Words, mask: u64) -> Words {
        [low ^ mask, high ^ (mask >> 1)]
    }

    #[inline(always)]
    fn carry(a: Words) -> Words {
        a
    }

    #[inline(always)]
    fn mul(a: Words, b: Words) -> Words {
        split(native!(mul(join(a), join(b))))
    }

    #[inline(always)]
    fn square(a: Words) -> Words {
        split(native!(square(join(a))))
    }

    #[cfg(feature = "research-curves")]
    #[inline(always)]
    fn half([low, high]: Words) -> Words {
        [low >> 1 | high << 63, high >> 1 | low << 63 >> 1]
    }

    fn mul2(a: &[Words; 2], b: &[Words; 2]) -> [Words; 2] {
        let product = native!(mul2(parts!(c => join(a[c])), parts!(c => join(b[c]))));
        parts!(c => split(product[c]))
    }

    fn square2(&[a, b]: &[Words; 2]) -> [Words; 2] {
        [Self::mul(Self::add(a, b), Self::sub(a, b)), Self::mul(Self::add(a, a), b)]
    }
}

/// Any 128 bits, brought into [0, p].
#[inline]
pub(super) fn reduce_any(x: u128) -> Words {
    split(fold(fold(x)))
}

/// The inverse of a nonzero residue, by Kaliski's binary algorithm. Its power of two is a rotation modulo p.
pub(super) fn invert_vartime(x: Words) -> Words {
    let x = join(x);
    let mut shifts = x.trailing_zeros();
    // With the sign s that `negative` tracks: a = s x u / 2^shifts, b = -s x v / 2^shifts, and a v + b u = p.
    let (mut a, mut b, mut u, mut v, mut negative) = (x >> shifts, P, 1u128, 0u128, 0);
    while a != b {
        let difference = a.wrapping_sub(b);
        let zeros = difference.trailing_zeros();
        let swap = ((difference >> 64) as u64).bit_mask(63);
        let mask = join([swap; 2]);
        b = b.wrapping_add(difference & mask);
        a = (difference ^ mask).wrapping_sub(mask) >> zeros;
        (u, v) = (u + v, (v ^ (mask & (u ^ v))) << zeros);
        negative ^= swap;
        shifts += zeros;
    }
    let rotation = shifts % 127;
    Portable::negate_if(split((u >> rotation | u << (127 - rotation)) & P), negative)
}
