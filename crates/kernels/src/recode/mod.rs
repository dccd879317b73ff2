//! Scalars as digits. Integers are arrays of 64-bit words, least significant first.
pub mod mlsb;
pub mod sac;
pub mod window;
pub mod wnaf;

use crate::arch::Lanes;

/// A signed table position in each lane.
#[derive(Clone, Copy)]
pub struct Digit<L> {
    pub index: L,
    /// The mask of the lanes that subtract their entry.
    pub negate: L,
}

/// A scalar as plus or minus an odd number, which the regular recodings need.
#[derive(Clone, Copy)]
pub struct Odd<const N: usize> {
    pub words: [u64; N],
    pub negate: u64,
}

impl<const N: usize> Odd<N> {
    pub const BLANK: Self = Self { words: [0; N], negate: 0 };

    /// `k`, or `-(order - k)` if `k` is even. `order` is odd and above `k`.
    #[inline]
    pub fn new(k: &[u64; N], order: &[u64; N]) -> Self {
        let negate = (!k[0]).bit_mask(0);
        // order + !k + 1, in the case that is wanted.
        let words = add(&k.map(|word| word ^ negate), &order.map(|word| word & negate), negate & 1);
        Self { words, negate }
    }
}

/// `a + b + carry`, modulo 2^(64 N).
#[inline(always)]
pub fn add<const N: usize>(a: &[u64; N], b: &[u64; N], carry: u64) -> [u64; N] {
    let mut sum = u128::from(carry) << 64;
    core::array::from_fn(|i| {
        sum = (sum >> 64) + u128::from(a[i]) + u128::from(b[i]);
        sum as u64
    })
}

/// Word `i` of a number that has its low `count` bits set.
#[inline(always)]
pub fn ones(count: usize, i: usize) -> u64 {
    u64::MAX.checked_shl(count.saturating_sub(64 * i) as u32).map_or(u64::MAX, |above| !above)
}

/// The 64 bits from a public `position` up, in each lane. Bits beyond the words are zero.
#[inline(always)]
pub fn bits_at<L: Lanes>(words: &[L], position: usize) -> L {
    let (word, shift) = (position / 64, position as u32 % 64);
    let [low, high] = parts!(i => if let Some(&word) = words.get(word + i) { word } else { L::splat(0) });
    (low >> shift) | (high << 1 << (63 - shift))
}
