//! What the processor offers: vectors, assembly and optimisation barriers. The only unsafe code of the crate.
//!
//! The types that run special instructions are private to this module. Other code meets them only as type parameters,
//! handed out by [`x86_64::select`] after it has found the CPU features, so to have such a type is to have the proof.
#![allow(unsafe_code)]

#[cfg(target_arch = "aarch64")]
pub mod aarch64;
#[cfg(target_arch = "arm")]
pub mod arm;
mod lanes;
mod leftovers;
#[cfg(feature = "research-curves")]
mod research;
mod routines;
mod snapshot;
#[cfg(test)]
pub mod soft;
mod stack;
mod word;
#[cfg(x86_backends)]
pub mod x86_64;

pub use lanes::{Complex, Constants, Eight, Four, Ifma, Lanes, MAX_LANES, Madd52, Register, Row, Vector};
pub use leftovers::clear_stack_and_registers;
#[cfg(feature = "research-curves")]
pub use research::{Research, Routines256};
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub use routines::Products414;
pub use routines::{Pair, Products, Routines};
pub use snapshot::snapshot;
pub use stack::Stack;
pub use word::{WIDE_MULTIPLIER, mul_add32, mul_add64, opaque_usize};

/// How many of the x86-64 tiers `avx2`, `avx512` and `ifma` this build has. Each takes a minute to compile.
///
/// Without optimisation every intrinsic is a call and every value has its own stack slot. They are then slower than the
/// scalar tier and need over 1 MiB of stack, so such a build has none. The unit tests have those that they can run.
pub const VECTOR_TIERS: usize = match () {
    () if cfg!(unoptimised) || !cfg!(x86_backends) => 0,
    () if cfg!(test) => (env!("FOURFOLD_TESTED_TIERS").as_bytes()[0] - b'0') as usize,
    () => 3,
};
