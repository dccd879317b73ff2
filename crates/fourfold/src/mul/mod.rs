//! Scalar multiplications, each written once over a [`Group`](crate::engine::Group).
//!
//! All are inlined into their callers, which enter the group's CPU features.
#[cfg(feature = "alloc")]
pub mod buckets;
pub mod comb;
pub mod interleaved;
#[cfg(feature = "research-curves")]
pub mod longa_gebotys;
#[cfg(feature = "alloc")]
pub mod multi;
pub mod sign_aligned;
#[cfg(feature = "alloc")]
pub mod sorted_buckets;
pub mod variable;
pub mod windows;
