//! Signed odd digits in radix 2^width. None is zero, so every window adds one table entry.
//!
//! An odd k below 2^l is the sum of (2 b_i - 1) 2^i over the l bits b_i of (k + 2^l - 1)/2, which are those of k/2 with
//! the top one set. A window of such bits with value b is the digit 2b - (2^width - 1).
use super::{Digit, bits_at};
use crate::arch::Lanes;

/// The bits of window `window` and those above it, for odd numbers that are written with `windows` windows.
#[inline(always)]
pub fn bits<L: Lanes>(width: usize, odd: &[L], window: usize, windows: usize) -> L {
    let top = 1u64.checked_shl((width * (windows - window) - 1) as u32).unwrap_or(0);
    bits_at(odd, width * window + 1) | L::splat(top)
}

/// The digit in the low `width` of `bits`, negated in the lanes of `negate`. Index j stands for 2j + 1.
#[inline(always)]
pub fn digit<L: Lanes>(width: usize, bits: L, negate: L) -> Digit<L> {
    let negative = bits.inverted().bit_mask(width as u32 - 1);
    Digit { index: (bits ^ negative) & L::splat((1 << (width - 1)) - 1), negate: negative ^ negate }
}
