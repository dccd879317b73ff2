//! `libfourfold`. `codes` and `exports` hold what C sees, and `crates/capi/header` turns them into the headers in `include`.
//!
//! Without the feature `hosted` it needs no operating system, and has Qubic's calls alone.
#![cfg_attr(not(feature = "hosted"), no_std)]
#![cfg_attr(
    not(feature = "hosted"),
    allow(dead_code, unused_imports, reason = "the other calls use more of `boundary`")
)]
#![allow(unsafe_code, reason = "C passes raw pointers")]

extern crate alloc;

#[cfg(not(feature = "hosted"))]
mod arena;
mod boundary;
mod codes;
mod exports;
mod failure;
#[cfg(feature = "hosted")]
mod group;
mod qubic;
mod random;
#[cfg(not(feature = "hosted"))]
mod runtime;
#[cfg(feature = "hosted")]
mod setup;
