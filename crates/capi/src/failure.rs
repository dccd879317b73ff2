//! The error codes of the library's refusals, and the message of every code.
use alloc::ffi::CString;
use alloc::string::ToString;
use core::ffi::c_int;

use fourfold::Error;
use fourfold_interop::qubic;

use crate::codes::*;

/// An error code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Failure(pub c_int);

pub type Result<T = ()> = core::result::Result<T, Failure>;

const OWN: &[(c_int, &str)] = &[
    (FOURFOLD_OK, "success"),
    (FOURFOLD_ERROR_NULL, "a pointer is null"),
    (FOURFOLD_ERROR_LENGTH, "a length is wrong, or a count is too large for memory"),
    (FOURFOLD_ERROR_OVERLAP, "an output overlaps another buffer"),
    (FOURFOLD_ERROR_OPTION, "an option has none of its defined values"),
    (FOURFOLD_ERROR_INTERNAL, "fourfold failed by a fault of its own; please report this"),
    (FOURFOLD_ERROR_ITEMS, "at least one item of the batch was refused: its flag is 0"),
    (FOURFOLD_ERROR_QUBIC_SEED, "a seed is 55 lower-case letters from a to z"),
    (
        FOURFOLD_ERROR_QUBIC_LETTER,
        "an identity has only letters from A to Z, an id from a to z, and a signature from A to P",
    ),
    (FOURFOLD_ERROR_QUBIC_OVERFLOW, "the letters of the identity overflow a 64-bit word of the key"),
    (FOURFOLD_ERROR_QUBIC_CHECKSUM, "the checksum of the identity, the id or the signature is wrong"),
    (FOURFOLD_ERROR_QUBIC_AMOUNT, "the amount is not between 0 and 10^15"),
    (FOURFOLD_ERROR_QUBIC_PAYLOAD, "the payload is longer than 1024 bytes"),
    (
        FOURFOLD_ERROR_QUBIC_AMBIGUOUS,
        "a raw message of 32 bytes could be a transaction's digest: use the prefixed form",
    ),
    (FOURFOLD_ERROR_QUBIC_THRESHOLD, "the threshold is below 255: the search would take too long"),
    (FOURFOLD_ERROR_QUBIC_COMPUTOR, "the computor does not exist, has a key of zero, or does not lead this tick"),
    (FOURFOLD_ERROR_QUBIC_DATE, "the date or the time does not exist"),
    (FOURFOLD_ERROR_QUBIC_REPEAT, "the tick lists a transaction twice"),
    (FOURFOLD_ERROR_QUBIC_EPOCH, "the list of computors is that of another epoch"),
    (FOURFOLD_ERROR_QUBIC_SCORE, "the signature of the vote is above the threshold"),
    (FOURFOLD_ERROR_QUBIC_NO_VOTE, "the search was cancelled, or ran out of attempts"),
];

const REFUSALS: &[(c_int, Error)] = &[
    (FOURFOLD_ERROR_RANDOM, Error::Random),
    (FOURFOLD_ERROR_MESSAGE_CHANGED, Error::MessageChanged),
    (FOURFOLD_ERROR_RESERVED_BIT, Error::ReservedBit),
    (FOURFOLD_ERROR_NON_CANONICAL, Error::NonCanonical),
    (FOURFOLD_ERROR_PREFIX, Error::Prefix),
    (FOURFOLD_ERROR_NOT_ON_CURVE, Error::NotOnCurve),
    (FOURFOLD_ERROR_NOT_IN_SUBGROUP, Error::NotInSubgroup),
    (FOURFOLD_ERROR_SMALL_ORDER, Error::SmallOrder),
    (FOURFOLD_ERROR_ZERO_SCALAR, Error::ZeroScalar),
    (FOURFOLD_ERROR_SCALAR_RANGE, Error::ScalarRange),
    (FOURFOLD_ERROR_NOT_MULTIPLE_OF_COFACTOR, Error::NotMultipleOfCofactor),
    (FOURFOLD_ERROR_BAD_SIGNATURE, Error::BadSignature),
    (FOURFOLD_ERROR_WRONG_FORMAT, Error::WrongFormat),
];

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        if let Error::Length { .. } = error {
            return Self(FOURFOLD_ERROR_LENGTH);
        }
        Self(REFUSALS.iter().find(|refusal| refusal.1 == error).map_or(FOURFOLD_ERROR_INTERNAL, |refusal| refusal.0))
    }
}

impl From<qubic::Error> for Failure {
    fn from(error: qubic::Error) -> Self {
        use qubic::Error::*;
        Self(match error {
            Curve(error) => return error.into(),
            IdentityLength(_) | TransactionLength { .. } | Length { .. } => FOURFOLD_ERROR_LENGTH,
            SeedLetter | SeedLength(_) => FOURFOLD_ERROR_QUBIC_SEED,
            IdentityLetter(_) | IdLetters | SignatureLetters => FOURFOLD_ERROR_QUBIC_LETTER,
            IdentityOverflow => FOURFOLD_ERROR_QUBIC_OVERFLOW,
            IdentityChecksum | IdChecksum | SignatureChecksum => FOURFOLD_ERROR_QUBIC_CHECKSUM,
            Amount(_) => FOURFOLD_ERROR_QUBIC_AMOUNT,
            PayloadLength(_) => FOURFOLD_ERROR_QUBIC_PAYLOAD,
            AmbiguousMessage => FOURFOLD_ERROR_QUBIC_AMBIGUOUS,
            Threshold(_) => FOURFOLD_ERROR_QUBIC_THRESHOLD,
            ZeroComputor(_) | ComputorIndex(_) | NotTheLeader => FOURFOLD_ERROR_QUBIC_COMPUTOR,
            Date => FOURFOLD_ERROR_QUBIC_DATE,
            RepeatedTransaction => FOURFOLD_ERROR_QUBIC_REPEAT,
            Epoch { .. } => FOURFOLD_ERROR_QUBIC_EPOCH,
            Score { .. } => FOURFOLD_ERROR_QUBIC_SCORE,
            _ => FOURFOLD_ERROR_INTERNAL,
        })
    }
}

/// Each code but that of the backend, whose message depends on the environment.
pub fn messages() -> impl Iterator<Item = (c_int, CString)> {
    let own = OWN.iter().map(|&(code, text)| (code, c_string(text)));
    own.chain(REFUSALS.iter().map(|&(code, error)| (code, c_string(error))))
}

/// For text without a zero byte.
pub fn c_string(text: impl ToString) -> CString {
    CString::new(text.to_string()).unwrap_or_default()
}

/// Fails with `code` unless the condition holds.
pub fn require(condition: bool, code: c_int) -> Result {
    if condition { Ok(()) } else { Err(Failure(code)) }
}
