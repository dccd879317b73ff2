//! The fuzz targets. Each has a function `check`, which panics on a finding. docs/security.md says how to run them.

pub mod backends;
pub mod calc_lines;
pub mod decoders;
pub mod key_files;
pub mod psi_files;
pub mod qubic;
mod streams;

/// The command has no library, so its modules are compiled here, under the paths that they know each other by.
#[path = "../../crates/cli/src"]
#[allow(dead_code, unused_imports, reason = "only its readers are called")]
mod command {
    pub mod args;
    pub mod buffer;
    pub mod calc;
    pub mod curve;
    pub mod failure;
    pub mod hex;
    pub mod hex_argument;
    pub mod input;
    pub mod key;
    pub mod operation;
    pub mod output;
    pub mod processor;
    pub mod psi;
    pub mod speed;
    pub mod terminal;
    pub mod text;
    pub mod unnamed;
}
use command::*;
