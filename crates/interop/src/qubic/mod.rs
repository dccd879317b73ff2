//! Qubic's keys, identities, transactions, ticks and signatures, with the verdicts of qubic/core.
//!
//! Signatures are [SchnorrQ](fourfold::schnorrq) with [`K12`] as the hash, on the 32-byte [`digest`] of what is signed.
//!
//! ```
//! use fourfold_interop::qubic::{Transaction, Wallet};
//!
//! let wallet = Wallet::from_seed("a".repeat(55))?;
//! let destination = "ZPZYJBBLKJEPXAVZHVAIKZNYBOCCVVFCAFPKEOPASFYRTESTWOMJVCOEGWGB".parse()?;
//! let sent = wallet.sign_transaction(&destination, 1000, 20_000_000, 0, &[])?;
//!
//! let received = Transaction::from_bytes(sent.as_bytes())?;
//! received.verify()?;
//! assert_eq!(received.source(), wallet.identity());
//! # Ok::<(), fourfold_interop::qubic::Error>(())
//! ```
mod computors;
mod error;
mod identity;
mod k12;
mod layout;
mod message;
mod seed;
mod ticks;
mod transaction;
mod verify;
mod wallet;

pub use computors::{ARBITRATOR, COMPUTORS, ComputorList, verify_computor_lists};
pub use error::Error;
pub use identity::{Identity, transaction_id_from_letters, transaction_id_to_letters};
pub use k12::{K12, digest, k12};
pub use message::{MessageForm, signature_from_letters, signature_to_letters, verify_message};
pub use seed::Seed;
pub use ticks::{TickData, TickVote, verify_tick_data, verify_tick_votes};
pub use transaction::{MAX_AMOUNT, MAX_PAYLOAD, Transaction, verify_transactions};
pub use verify::{verify, verify_many};
pub use wallet::{VOTE_THRESHOLD, Wallet};
