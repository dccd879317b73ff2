//! `libfourfold`. `exports` holds what C sees, and `crates/capi/header` turns it into `include/fourfold.h`.
#![allow(unsafe_code, reason = "C passes raw pointers")]

mod boundary;
mod exports;
mod failure;
mod group;
mod random;
mod setup;
