//! What the users of FourQ compute, byte for byte, on top of [`fourfold`].
//!
//! | Module and feature | Offers |
//! |---|---|
//! | `qubic` | Seeds, identities, transactions, messages, ticks and computor lists, with the verdicts of qubic/core |
//! | `apsi` | The oblivious pseudorandom function of Microsoft's APSI |
//! | `secretflow` | SecretFlow's ECDH private set intersection, and the OPRF of its unbalanced one |
//! | `circl` | The shared secret of CIRCL's `curve4q` |
//!
//! All four are on by default, and so is `getrandom`, which adds `generate` and `SysRng`. `rayon` lets a
//! [`Batch`](fourfold::Batch) have threads. The crate is `no_std`, and needs `alloc`.
#![no_std]
#![warn(missing_docs)]

extern crate alloc;

#[cfg(feature = "apsi")]
pub mod apsi;
#[cfg(feature = "circl")]
pub mod circl;
#[cfg(any(feature = "apsi", feature = "secretflow"))]
mod masking;
#[cfg(feature = "qubic")]
pub mod qubic;
#[cfg(feature = "secretflow")]
pub mod secretflow;

pub use fourfold;
/// The operating system's random source, for the functions that take an `rng`.
#[cfg(feature = "getrandom")]
pub use getrandom::SysRng;

/// The examples of the manual are tests.
#[cfg(all(doctest, feature = "getrandom", feature = "qubic"))]
#[doc = include_str!("../../../docs/qubic.md")]
mod qubic_manual {}

#[cfg(all(doctest, feature = "apsi", feature = "circl", feature = "getrandom", feature = "secretflow"))]
#[doc = include_str!("../../../docs/interop.md")]
mod manual {}
