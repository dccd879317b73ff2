//! What the two benchmarks share.

pub mod markdown;
