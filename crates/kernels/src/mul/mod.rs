//! Scalar multiplications, each written once over an [`Engine`](crate::engine::Engine).
//!
//! All are inlined into their callers, which enter the engine's CPU features.
#[cfg(feature = "alloc")]
pub mod buckets;
pub mod comb;
pub mod interleaved;
#[cfg(feature = "alloc")]
pub mod multi;
pub mod sign_aligned;
#[cfg(feature = "alloc")]
pub mod sorted_buckets;
pub mod variable;
pub mod windows;
