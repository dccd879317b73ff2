//! Tests that run the `fourfold` binary as a user does.

mod calc;
mod curve41417;
mod faults;
mod key_files;
mod protocols;
mod psi;
mod qubic;
mod reports;
mod support;
mod vectors;
