//! What the tests run the library's generic code on, in place of the real vectors and fields. Nothing here runs in
//! constant time.
#[macro_use]
extern crate fourfold_kernels;

pub mod soft;
pub mod toy;
pub mod toy_curve;
pub mod twins;
