//! The fuzz targets. Each has a function `check`, which panics on a finding. docs/security.md says how to run them.

pub mod backends;
pub mod calc_lines;
pub mod decoders;
pub mod key_files;
pub mod psi_files;
pub mod qubic;
mod streams;
