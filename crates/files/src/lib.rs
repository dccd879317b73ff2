//! What the `fourfold` command and the Python package share to read and write files: inputs, text and hex that may be
//! secret, key files, outputs that appear whole, and temporary files.
//!
//! It serves those two programs, and makes no promise of a stable interface to others.

#[cfg(windows)]
mod arch;
pub mod buffer;
pub mod destination;
pub mod failure;
pub mod hex;
pub mod input;
pub mod key;
pub mod scratch;
pub mod text;
mod unnamed;
