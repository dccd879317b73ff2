//! Between two 64-bit words and three integer limbs, whose `widths` start with 43 and add up to 127.
use crate::arch::Lanes;

#[inline(always)]
pub(super) fn low_bits<L: Lanes>(x: L, width: u32) -> L {
    x & L::splat((1 << width) - 1)
}

/// The limbs of a value below 2^127.
#[inline(always)]
pub(super) fn from_words<L: Lanes>([low, high]: [L; 2], widths: [u32; 3]) -> [L; 3] {
    let middle = (low >> widths[0]) | (high << (64 - widths[0]));
    [low_bits(low, widths[0]), low_bits(middle, widths[1]), high >> (63 - widths[2])]
}

/// The residue in [0, p) of unsigned limbs below 2^60.
#[inline(always)]
pub(super) fn to_words<L: Lanes>([a, b, c]: [L; 3], widths: [u32; 3]) -> [L; 2] {
    // After this fold the value is below 2p, and at least p exactly if adding 1 carries into bit 127.
    let (a, c) = (a.wrapping_add(c >> widths[2]), low_bits(c, widths[2]));
    let carry = b.wrapping_add(a.wrapping_add(L::splat(1)) >> widths[0]) >> widths[1];
    let a = a.wrapping_add(c.wrapping_add(carry) >> widths[2]);
    let b = b.wrapping_add(a >> widths[0]);
    let c = low_bits(c.wrapping_add(b >> widths[1]), widths[2]);
    let b = low_bits(b, widths[1]);
    [low_bits(a, widths[0]) | (b << widths[0]), (b >> (64 - widths[0])) | (c << (63 - widths[2]))]
}
