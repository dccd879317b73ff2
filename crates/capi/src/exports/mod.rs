//! What C sees. Each module is a section of the header, and its comments are the header's.
//!
//! A line `cbindgen:ptrs-as-arrays` gives the lengths of a function's buffers. `tests/arguments.c` checks them.
#![allow(unsafe_op_in_unsafe_fn, reason = "each function only hands its pointers on, under the header's contract")]

#[cfg(not(feature = "hosted"))]
mod freestanding;
#[cfg(feature = "hosted")]
mod hosted;
mod qubic_keys;
mod qubic_signatures;
mod qubic_ticks;
mod qubic_transactions;
