//! Curve41417's operations on one run of items: into the lanes, through the generic code, and out again.
pub mod coordinates;
pub mod ladder;
pub mod multiples;
