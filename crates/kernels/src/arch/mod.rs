//! What the processor offers: vectors, assembly and optimisation barriers. The only unsafe code of the crate.
//!
//! The types that run special instructions are private to this module. Other code meets them only as type parameters,
//! handed out by [`x86_64::select`] after it has found the CPU features, so to have such a type is to have the proof.
#![allow(unsafe_code)]

#[cfg(x86_backends)]
#[macro_use]
pub mod x86_64;

#[cfg(target_arch = "aarch64")]
pub mod aarch64;
#[cfg(target_arch = "arm")]
pub mod arm;
mod doublet;
mod lanes;
pub mod layouts;
mod leftovers;
mod research;
mod routines;
mod snapshot;
mod tandem;
mod timing;
#[cfg(wasm_vectors)]
pub mod wasm32;
mod word;

pub use doublet::{Doublet, Ring, TwoFloats, reload, spill};
pub use lanes::{
    Complex, Constants, Eight, Four, Ifma, Lanes, MAX_LANES, Madd52, OfLimbs, Register, Row, Vector, pick_by_masks,
};
pub use leftovers::clear_stack_and_registers;
pub use research::{ResearchRoutines, Routines256};
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub use routines::Products414;
pub use routines::{ChunkRoutines, Pair, Products, Routines};
pub use snapshot::snapshot;
pub use tandem::Tandem;
pub use timing::SteadyTiming;
pub use word::{
    WIDE_MULTIPLIER, add_to, bit_mask, mul_add32, mul_add64, mul_add64_in_halves, opaque_usize, pin_words,
    subtract_from,
};

/// Whether this build has the x86-64 backends `avx2`, `avx512` and `ifma`.
///
/// Without optimisation every intrinsic is a call and every value has its own stack slot. They are then slower than the
/// scalar backend and need over 1 MiB of stack, so such a build leaves them out.
pub const HAS_X86_VECTORS: bool = cfg!(all(x86_backends, not(unoptimised)));
