//! Test support for fourfold: a big-integer model of the curves, edge values and test vectors.
//!
//! The model shares no code with the library. It is slow, runs in variable time and panics on misuse.

mod arch;
pub mod curve41417;
pub mod edges;
pub mod edwards;
pub mod encoding;
pub mod field;
pub mod fourq;
pub mod lattice;
pub mod leftovers;
pub mod research;
mod rng;
pub mod vectors;
pub mod weierstrass;

#[cfg(target_os = "linux")]
pub use arch::holds_after_fork;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub use arch::with_float_control;
pub use num_bigint::{BigInt, BigUint};
pub use rng::{Replay, Rng};

/// Why the model refuses an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Length,
    ReservedBit,
    Prefix,
    NonCanonical,
    NotOnCurve,
    NotInSubgroup,
    SmallOrder,
    ZeroScalar,
    ScalarRange,
    NotMultipleOfCofactor,
    WrongFormat,
    BadSignature,
}

/// Reads a little-endian integer.
pub fn integer(bytes: &[u8]) -> BigUint {
    BigUint::from_bytes_le(bytes)
}

/// Writes an integer as `N` little-endian bytes. Panics if it does not fit.
pub fn bytes<const N: usize>(value: &BigUint) -> [u8; N] {
    let digits = value.to_bytes_le();
    let mut out = [0; N];
    out[..digits.len()].copy_from_slice(&digits);
    out
}

/// 2 to the power `n`.
pub fn power_of_two(n: usize) -> BigUint {
    BigUint::from(1u8) << n
}
