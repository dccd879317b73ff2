//! Why an input was refused.
use core::fmt;

/// The reason for a refusal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A byte string has the wrong length.
    Length {
        /// The lengths that would do.
        expected: &'static [usize],
        /// The length of the input.
        found: usize,
    },
    /// The text is not the hexadecimal digits of a key.
    Hexadecimal,
    /// A bit that is zero in every encoding is set.
    ReservedBit,
    /// A coordinate is not below p, or zero is given a negative sign.
    NonCanonical,
    /// No point of the curve has these coordinates.
    NotOnCurve,
    /// The point is on the curve, but outside the subgroup of prime order.
    NotInSubgroup,
    /// The point is the identity or has small order, so that it would hide no secret.
    SmallOrder,
    /// The scalar is a multiple of the group order.
    ZeroScalar,
    /// The scalar is not below the group order.
    ScalarRange,
    /// The secret key is not a multiple of the cofactor, as its format requires.
    NotMultipleOfCofactor,
    /// The key is of a format that does not go with the other key, or with the operation.
    WrongFormat,
    /// The first byte of the point does not go with its length.
    Prefix,
    /// The signature does not belong to this key and message.
    BadSignature,
    /// Two readings of a message to be signed saw different bytes.
    MessageChanged,
    /// The tag of a hash to the curve is empty.
    EmptyTag,
    /// The random source failed.
    Random,
    /// The slices of a batch differ in length.
    UnequalLengths,
    /// No backend of this build has that name.
    UnknownBackend,
    /// The CPU lacks the instructions of that backend.
    UnsupportedBackend,
    /// The threads could not be started.
    Threads,
    /// A generic algorithm cannot use a width, a length or an order that it was given.
    Parameter {
        /// The rule that was broken.
        rule: &'static str,
    },
    /// The sub-scalars need more columns than were asked for.
    TooFewColumns,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Length { expected, found } => {
                write!(f, "wrong length: {found} bytes")?;
                return expected
                    .iter()
                    .enumerate()
                    .try_for_each(|(i, n)| write!(f, "{} {n}", if i == 0 { ", not" } else { " or" }));
            }
            Self::Hexadecimal => "the text is not a key in hexadecimal, with two digits for each byte",
            Self::ReservedBit => "a reserved bit of the point is set",
            Self::NonCanonical => "the encoding of the point is not canonical",
            Self::NotOnCurve => "the point is not on the curve",
            Self::NotInSubgroup => "the point is outside the prime-order subgroup",
            Self::SmallOrder => "the point has small order",
            Self::ZeroScalar => "the scalar is zero modulo the group order",
            Self::ScalarRange => "the scalar is not below the group order",
            Self::NotMultipleOfCofactor => "the secret key is not a multiple of the cofactor 8",
            Self::WrongFormat => "a Montgomery key does not go with the formats of ZRTP and MIRACL",
            Self::Prefix => "the first byte of the point does not go with its length: it is 2 or 3 when compressed",
            Self::BadSignature => "the signature does not match the key and the message",
            Self::MessageChanged => "the message changed while it was being signed",
            Self::EmptyTag => "the domain tag is empty",
            Self::Random => "the random source failed",
            Self::UnequalLengths => "the inputs of the batch differ in number",
            Self::UnknownBackend => "there is no such backend",
            Self::UnsupportedBackend => "this CPU cannot run that backend",
            Self::Threads => "the threads could not be started",
            Self::Parameter { rule } => rule,
            Self::TooFewColumns => "the sub-scalars do not fit the columns",
        })
    }
}

impl core::error::Error for Error {}
