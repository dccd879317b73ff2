//! The arithmetic of the five curves that fourfold offers for study, on the formulas and algorithms of
//! `fourfold-kernels`. **Depend on `fourfold` with its feature `research-curves`, and not on this crate**, which may
//! change in any release and checks none of its inputs.
//!
//! Each module imports only from those listed before it.
#![no_std]
#![forbid(unsafe_code)]

#[macro_use]
extern crate fourfold_kernels;

pub mod field;
pub mod fractional;

pub mod weierstrass;

pub mod jacobian;
pub mod longa_gebotys;

pub mod curves;

pub mod kernels;
