//! Why an input was refused.
use super::wallet::LOWEST_THRESHOLD;
use super::{COMPUTORS, MAX_AMOUNT, MAX_PAYLOAD};
use core::fmt;

/// The reason for a refusal. None holds any part of a seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The curve library refused a key or a signature, or the random source failed.
    Curve(fourfold::Error),
    /// The seed has a character other than a to z.
    SeedLetter,
    /// The seed has this many letters, not 55.
    SeedLength(usize),
    /// The character of the identity at this place, counted from 1, is not A to Z.
    IdentityLetter(usize),
    /// The identity has this many letters, not 60.
    IdentityLength(usize),
    /// Fourteen letters of the identity stand for 2^64 or more.
    IdentityOverflow,
    /// The last four letters of the identity do not go with the others.
    IdentityChecksum,
    /// This amount is negative or above [`MAX_AMOUNT`].
    Amount(i64),
    /// The payload has this many bytes, which is above [`MAX_PAYLOAD`].
    PayloadLength(usize),
    /// The transaction is shorter or longer than its header says.
    TransactionLength {
        /// The length that the header calls for, or the least length if the header is cut short.
        expected: usize,
        /// The length of the input.
        found: usize,
    },
    /// A raw message has 32 bytes, so that its signature could pass for that of a transaction.
    AmbiguousMessage,
    /// The text of a signature is not 130 letters from A to P, in either case.
    SignatureLetters,
    /// The last two letters of the signature do not go with the others.
    SignatureChecksum,
    /// This threshold is so low that the search for a vote would take too long.
    Threshold(u32),
    /// The text of a transaction's id is not 60 letters from a to z.
    IdLetters,
    /// The letters of the id overflow, or its last four do not go with the others.
    IdChecksum,
    /// A vote, tick data or a list of computors is shorter or longer than its layout.
    Length {
        /// That of the layout.
        expected: usize,
        /// That of the input.
        found: usize,
    },
    /// The key with this index in a list of computors is zero.
    ZeroComputor(usize),
    /// No computor has this index.
    ComputorIndex(u16),
    /// The date or the time of day does not exist.
    Date,
    /// The computor of tick data is not the one whose turn it is.
    NotTheLeader,
    /// Tick data lists a transaction twice.
    RepeatedTransaction,
    /// A vote or tick data belongs to another epoch than the list of computors.
    Epoch {
        /// That of the list.
        expected: u16,
        /// Its own.
        found: u16,
    },
    /// The first four bytes of a vote's signature, big-endian, are above the threshold.
    Score {
        /// The most that they may be.
        threshold: u32,
        /// What they are.
        found: u32,
    },
}

impl From<fourfold::Error> for Error {
    fn from(error: fourfold::Error) -> Self {
        Self::Curve(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Curve(error) => error.fmt(f),
            Self::SeedLetter => f.write_str("the seed has a character that is not a lower-case letter from a to z"),
            Self::SeedLength(found) => write!(f, "the seed has the wrong length: {found} letters, not 55"),
            Self::IdentityLetter(place) => {
                write!(f, "character {place} of the identity is not an upper-case letter from A to Z")
            }
            Self::IdentityLength(found) => write!(f, "the identity has the wrong length: {found} letters, not 60"),
            Self::IdentityOverflow => f.write_str("the letters of the identity overflow a 64-bit word of the key"),
            Self::IdentityChecksum => f.write_str("the checksum of the identity is wrong"),
            Self::Amount(found) => write!(f, "the amount {found} is not between 0 and {MAX_AMOUNT}"),
            Self::PayloadLength(found) => write!(f, "the payload is too long: {found} bytes, at most {MAX_PAYLOAD}"),
            Self::TransactionLength { expected, found } => {
                write!(f, "the transaction has the wrong length: {found} bytes, not {expected}")
            }
            Self::AmbiguousMessage => f.write_str(
                "a raw message of 32 bytes could be a transaction's digest: if you trust it, sign it as one",
            ),
            Self::SignatureLetters => f.write_str("the signature is not 130 letters from A to P"),
            Self::SignatureChecksum => f.write_str("the checksum of the signature is wrong"),
            Self::Threshold(found) => {
                write!(f, "the threshold {found} is below {LOWEST_THRESHOLD}: the search would take too long")
            }
            Self::IdLetters => f.write_str("the id of a transaction is 60 lower-case letters from a to z"),
            Self::IdChecksum => f.write_str("the checksum of the id is wrong, or its letters overflow"),
            Self::Length { expected, found } => write!(f, "the length is wrong: {found} bytes, not {expected}"),
            Self::ZeroComputor(index) => write!(f, "the key of computor {index} is zero"),
            Self::ComputorIndex(found) => write!(f, "the computor's index {found} is not below {COMPUTORS}"),
            Self::Date => f.write_str("the date or the time does not exist"),
            Self::NotTheLeader => f.write_str("the computor does not lead this tick"),
            Self::RepeatedTransaction => f.write_str("the tick lists a transaction twice"),
            Self::Epoch { expected, found } => {
                write!(f, "the epoch is {found}, but that of the computors is {expected}")
            }
            Self::Score { threshold, found } => {
                write!(f, "the signature starts with {found}, which is above the threshold {threshold}")
            }
        }
    }
}

impl core::error::Error for Error {}
