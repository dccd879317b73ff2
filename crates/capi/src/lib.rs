//! `libfourfold`. `codes` and `exports` hold what C sees, and `crates/capi/header` turns them into `include/fourfold.h`.
#![allow(unsafe_code, reason = "C passes raw pointers")]

mod boundary;
mod codes;
mod exports;
mod failure;
mod group;
mod random;
mod setup;
