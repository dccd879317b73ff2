//! Four 32-bit limbs, for processors without a 64 x 64 bit multiplier.
//!
//! A row of a product has room for two more addends at no cost, so sums ride on the products wherever they can.
use super::{P, add, fold};
use crate::arch::{mul_add32, opaque_usize};

type Limbs = [u32; 4];

#[inline(always)]
fn limbs(x: u128) -> Limbs {
    unroll!(i in [0, 1, 2, 3] => (x >> (32 * i)) as u32)
}

#[inline(always)]
pub fn sub(a: u128, b: u128) -> u128 {
    let difference = a.wrapping_sub(b);
    difference.wrapping_sub(difference >> 127) & P
}

/// Adds `a b` to the limbs from `start` on. The next limb takes the carry, and must not be in use yet.
#[inline(always)]
fn row<const N: usize>(sum: &mut [u32; 8], start: usize, a: u32, b: [u32; N]) {
    let mut carry = 0;
    unroll!(j in [0, 1, 2, 3] => if j < N {
        (sum[start + j], carry) = mul_add32(a, b[j], sum[start + j], carry);
    });
    sum[start + N] = carry;
}

/// From below 2^254 to [0, 2p]: the low 127 bits plus the rest.
#[inline(always)]
fn halve(mut x: [u32; 8]) -> u128 {
    let mut carry = x[3] >> 31;
    x[3] &= u32::MAX >> 1;
    unroll!(i in [0, 1, 2] => (x[i], carry) = double_add32(x[4 + i], x[i], carry));
    x[3] += 2 * x[7] + carry;
    u128::from(x[3]) << 96 | u128::from(x[2]) << 64 | u128::from(x[1]) << 32 | u128::from(x[0])
}

/// `2a + b + c`. ARM does it in one instruction, if the compiler does not see that the product is a shift.
#[inline(always)]
fn double_add32(a: u32, b: u32, c: u32) -> (u32, u32) {
    mul_add32(a, if cfg!(target_arch = "arm") { opaque_usize(2) as u32 } else { 2 }, b, c)
}

/// `a b + c`, for `a` and `b` in [0, p]. Both `c` and the result are in [0, 2p].
#[inline(always)]
fn mul_add(a: u128, b: u128, c: u128) -> u128 {
    let (a, b, [c0, c1, c2, c3]) = (limbs(a), limbs(b), limbs(c));
    let mut sum = [c0, c1, c2, c3, 0, 0, 0, 0];
    unroll!(i in [0, 1, 2, 3] => row(&mut sum, i, a[i], b));
    halve(sum)
}

#[inline(always)]
pub fn mul(a: u128, b: u128) -> u128 {
    fold(mul_add(a, b, 0))
}

/// Ten products: each limb by itself, and by twice the limbs above it.
#[inline(always)]
pub fn square(a: u128) -> u128 {
    let ([a0, a1, a2, a3], [_, _, twice2, twice3]) = (limbs(a), limbs(a << 1));
    let mut sum = [0; 8];
    row(&mut sum, 0, a0, [a0, a1 << 1, twice2, twice3]);
    row(&mut sum, 2, a1, [a1, a2 << 1, twice3]);
    row(&mut sum, 4, a2, [a2, a3 << 1]);
    row(&mut sum, 6, a3, [a3]);
    fold(halve(sum))
}

/// Three products, of which both parts share `a(c + d)`.
#[inline(always)]
pub fn mul2([a, b]: [u128; 2], [c, d]: [u128; 2]) -> [u128; 2] {
    let shared = mul_add(a, add(c, d), 0);
    [fold(mul_add(add(a, b) ^ P, d, shared)), fold(mul_add(sub(b, a), c, shared))]
}
