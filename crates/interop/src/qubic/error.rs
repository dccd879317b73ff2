//! Why an input was refused.
use super::wallet::LOWEST_THRESHOLD;
use super::{MAX_AMOUNT, MAX_PAYLOAD};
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
    /// The text of a signature is not 130 letters from A to P.
    SignatureLetters,
    /// The last two letters of the signature do not go with the others.
    SignatureChecksum,
    /// This threshold is so low that the search for a vote would take too long.
    Threshold(u32),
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
        }
    }
}

impl core::error::Error for Error {}
