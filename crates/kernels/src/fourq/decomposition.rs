//! The four-way decomposition of a scalar (Costello and Longa, Proposition 5).
use super::constants::{BASIS, ELL, OFFSET, PARITY};
use crate::arch::{Lanes, mul_add64};
use crate::integers::U256;

/// The sign-aligned columns that hold any decomposition.
pub const COLUMNS: usize = 64;

/// Bits 256 to 319 of a product.
#[inline(always)]
fn word_above_256(a: &U256, b: &U256) -> u64 {
    let mut product = [0; 5];
    for (i, &a) in a.iter().enumerate() {
        let mut carry = 0;
        for (word, &b) in product[i..].iter_mut().zip(b) {
            (*word, carry) = mul_add64(a, b, *word, carry);
        }
        if i == 0 {
            product[4] = carry;
        }
    }
    product[4]
}

/// Positive a with \[k\]P = \[a₀\]P + \[a₁\]φ(P) + \[a₂\]ψ(P) + \[a₃\]ψ(φ(P)) on the subgroup, for any k below 2^256.
///
/// a₀ is odd, and 64 sign-aligned columns hold them. They are FourQlib's sub-scalars: outside the subgroup, that sum
/// depends on the choice, and Compatible verification must arrive at the same point.
#[inline]
pub fn decompose(k: &U256) -> [u64; 4] {
    let mut a = OFFSET;
    a[0] = a[0].wrapping_add(k[0]);
    for (ell, row) in ELL.iter().zip(BASIS) {
        let rounded = word_above_256(ell, k);
        a = core::array::from_fn(|j| a[j].wrapping_sub(rounded.wrapping_mul(row[j])));
    }
    let even = (!a[0]).bit_mask(0);
    core::array::from_fn(|j| a[j].wrapping_add(PARITY[j] & even))
}
