//! What the papers' tables need and the library does not: fields that count their operations, and variants of kernels.
#[macro_use]
extern crate fourfold_kernels;

pub mod costs;
pub mod counting;
pub mod karatsuba;
