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
