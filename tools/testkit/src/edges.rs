//! Values that reach the carries and special cases which uniform inputs almost never do.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use crate::{BigUint, Rng, bytes, power_of_two};

/// 2^127 − 1.
pub const P: u128 = u128::MAX >> 1;

/// The bit positions at which a limb starts, in one layout or another.
const LIMB_BOUNDARIES: [u32; 9] = [26, 32, 43, 52, 64, 85, 86, 96, 104];

/// Extreme elements of the field of 2^127 − 1, in `0..=P`. `P` is the second form of zero.
pub fn field_elements() -> &'static [u128] {
    static ELEMENTS: LazyLock<Vec<u128>> = LazyLock::new(|| {
        let mut values = vec![0, 1, 2, 1 << 126, (1 << 126) + 1, u128::MAX / 3];
        for low in LIMB_BOUNDARIES {
            values.extend([1 << (low - 1), (1 << low) - 1, 1 << low, (1 << low) + 1]);
        }
        values.extend([(1 << 85) - (1 << 43), (1 << 86) - (1 << 43)]);
        values.iter().flat_map(|&value| [value, P - value]).collect::<BTreeSet<_>>().into_iter().collect()
    });
    &ELEMENTS
}

/// An element in `0..=P`: extreme, sparse, dense, made of long runs, or uniform.
pub fn field_element(rng: &mut Rng) -> u128 {
    let sparse = (0..3).fold(0, |value, _| value | 1 << rng.below(127));
    match rng.below(6) {
        0 | 1 => *rng.pick(field_elements()),
        2 => sparse,
        3 => P - sparse,
        4 => (0..4).fold(0, |value, _| value ^ (P >> rng.below(127))),
        _ => rng.u128() & P,
    }
}

/// A representative below 2^415 of an element modulo p = 2^414 − 17: next to a multiple of p or a limb boundary,
/// sparse, dense, or made of long runs.
pub fn element_414(rng: &mut Rng) -> [u64; 7] {
    let (p, limit, k) = (power_of_two(414) - 17u8, power_of_two(415), rng.below(17));
    let boundary = power_of_two(*rng.pick(&[26 * k - k / 8, 46 * (k % 10), 52 * (k % 8), 64 * (k % 7)]));
    let bits: [BigUint; 4] = std::array::from_fn(|_| power_of_two(rng.below(415)));
    let centre = match rng.below(5) {
        0 | 1 => rng.pick(&[BigUint::ZERO, p.clone(), &p * 2u8, &p >> 1, power_of_two(414)]).clone(),
        2 => boundary,
        3 => bits.iter().sum(),
        _ => bits.iter().fold(BigUint::ZERO, |value, bit| value ^ (bit - 1u8)),
    };
    let value = (centre + &limit + rng.below(3) - 1u8) % limit;
    let value = if value <= p && rng.below(2) == 0 { p - value } else { value };
    std::array::from_fn(|i| value.iter_u64_digits().nth(i).unwrap_or(0))
}

/// Extreme 256-bit scalars for a group of this order. Many are not below the order.
pub fn scalars(order: &BigUint) -> Vec<[u8; 32]> {
    sized_scalars(order)
}

/// As `scalars`, of `N` bytes.
pub fn sized_scalars<const N: usize>(order: &BigUint) -> Vec<[u8; N]> {
    let (limit, bits) = (power_of_two(8 * N), order.bits() as usize);
    let mut centres = vec![order >> 1, order.clone(), order * 2u8, &limit - &limit % order, &limit / 3u8];
    centres.extend([1, 4, 5, bits - 1, bits, 8 * N - 1].into_iter().chain((64..8 * N).step_by(64)).map(power_of_two));
    let mut values = BTreeSet::from([BigUint::ZERO, order - 2u8, &limit - 2u8, &limit - 1u8]);
    values.extend(centres.into_iter().flat_map(|centre| [&centre - 1u8, &centre + 1u8, centre]));
    values.range(..limit).map(bytes).collect()
}

/// A 256-bit scalar whose 64-bit words are each extreme or uniform.
pub fn scalar(rng: &mut Rng) -> [u8; 32] {
    sized_scalar(rng)
}

/// As `scalar`, of `N` bytes.
pub fn sized_scalar<const N: usize>(rng: &mut Rng) -> [u8; N] {
    let mut out = [0; N];
    for word in out.chunks_mut(8) {
        let choices = [0, 1, 1 << (8 * word.len() - 1), u64::MAX - 1, u64::MAX, rng.u64(), rng.u64(), rng.u64()];
        word.copy_from_slice(&rng.pick(&choices).to_le_bytes()[..word.len()]);
    }
    out
}
