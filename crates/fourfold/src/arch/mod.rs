//! What the processor offers: vectors, assembly and optimisation barriers. The only unsafe code of the crate.
//!
//! The types that run special instructions are private to this module. Other code meets them only as type parameters,
//! handed out by [`x86_64::select`] after it has found the CPU features, so to have such a type is to have the proof.
#![allow(unsafe_code)]

#[cfg(target_arch = "aarch64")]
pub mod aarch64;
#[cfg(target_arch = "arm")]
pub mod arm;
#[cfg(all(test, feature = "alloc", any(target_arch = "arm", target_arch = "aarch64", target_arch = "x86")))]
pub mod depth;
mod lanes;
#[cfg(feature = "research-curves")]
mod research;
mod routines;
#[cfg(test)]
pub mod soft;
mod stack;
mod word;
#[cfg(x86_backends)]
pub mod x86_64;

pub use lanes::{Eight, Four, Ifma, Lanes, MAX_LANES, Madd52, Register, Row, Vector};
#[cfg(feature = "research-curves")]
pub use research::{Research, Routines256};
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub use routines::Products414;
pub use routines::{Pair, Products, Routines};
pub use stack::Stack;
pub use word::{WIDE_MULTIPLIER, mul_add32, mul_add64, opaque_usize};
