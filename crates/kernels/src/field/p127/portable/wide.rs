//! Two 64-bit limbs, for processors that multiply them in one instruction.
use super::{P, add, fold, join, split};

#[inline(always)]
pub fn sub(a: u128, b: u128) -> u128 {
    add(a, b ^ P)
}

#[inline(always)]
fn wide(a: u64, b: u64) -> u128 {
    u128::from(a) * u128::from(b)
}

/// Reduces `low + 2^64 cross + 2^127 high`, the parts of a product of two values in [0, p].
#[inline(always)]
fn reduce(low: u128, cross: u128, high: u128) -> u128 {
    let middle = cross + (low >> 64);
    fold((join([low as u64, middle as u64]) & P) + high + (middle >> 63))
}

#[inline(always)]
pub fn mul(a: u128, b: u128) -> u128 {
    let ([a0, a1], [b0, b1]) = (split(a), split(b));
    reduce(wide(a0, b0), wide(a0, b1) + wide(a1, b0), wide(a1 << 1, b1))
}

#[inline(always)]
pub fn square(a: u128) -> u128 {
    let [a0, a1] = split(a);
    reduce(wide(a0, a0), wide(a0, a1 << 1), wide(a1, a1 << 1))
}

/// Three products, of which both parts share `a(c + d)`.
#[inline(always)]
pub fn mul2([a, b]: [u128; 2], [c, d]: [u128; 2]) -> [u128; 2] {
    let shared = mul(a, add(c, d));
    [sub(shared, mul(add(a, b), d)), add(shared, mul(sub(b, a), c))]
}
