//! Private set intersection by exchanging files, for the `fourfold` command and the Python package. docs/psi.md
//! describes the protocol and the files.
//!
//! A front end reads its own rows into [`Values`], and takes them through [`Masking`], [`remask`] and
//! [`Intersection`]. Where a step takes an iterator or a callback, it runs that on the calling thread and stops at its
//! first error. The crate serves those two programs, and makes no promise of a stable interface to others.

mod exchange;
mod header;
mod intersect;
mod masking;
mod pairing;
pub mod parts;
mod party;
pub mod pipeline;
mod rules;
mod set;
mod sorter;
mod values;

pub use header::{Origin, Stage};
pub use intersect::{Common, Comparison, INTERSECT_CHUNK, Intersection, Order, Repeats};
pub use masking::{Masked, Masking, remask};
pub use party::{KeyName, Party, Sum};
pub use rules::{Cell, Rounded, Rules};
pub use values::Values;
