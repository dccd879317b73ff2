//! Public keys and the ids of transactions, as letters.
use super::{Error, digest};
use alloc::string::String;
use core::fmt;
use core::str::FromStr;

const WORD_LETTERS: usize = 14;
const KEY_LETTERS: usize = 4 * WORD_LETTERS;
const LETTERS: usize = KEY_LETTERS + 4;

/// An address: 32 bytes, written as 56 letters and a checksum of 4. Make one from text with [`str::parse`].
///
/// It need not be a usable public key, and that of a contract is not.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Identity([u8; 32]);

impl Identity {
    /// The identity of a public key or a contract.
    pub const fn from_bytes(bytes: &[u8; 32]) -> Self {
        Self(*bytes)
    }

    /// The public key.
    pub const fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }
}

/// Each 64-bit word in base 26, least significant letter first, and then 18 bits of the digest. `zero` gives the case.
fn letters(bytes: &[u8; 32], zero: u8) -> String {
    let words = bytes.as_chunks().0.iter().map(|word| u64::from_le_bytes(*word));
    let checksum = u64::from_le_bytes(digest(bytes).as_chunks().0[0]) & 0x3ffff;
    let digits = |word| core::iter::successors(Some(word), |rest| Some(rest / 26)).take(WORD_LETTERS);
    words.chain([checksum]).flat_map(digits).take(LETTERS).map(|rest| char::from(zero + (rest % 26) as u8)).collect()
}

/// Takes only what [`Display`](fmt::Display) writes. qubic/core's parser lets letters overflow and ignores the
/// checksum, which would send funds to a mistyped address.
impl FromStr for Identity {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if let Some(place) = text.bytes().position(|letter| !letter.is_ascii_uppercase()) {
            return Err(Error::IdentityLetter(place + 1));
        }
        if text.len() != LETTERS {
            return Err(Error::IdentityLength(text.len()));
        }
        let mut bytes = [0; 32];
        for (word, letters) in bytes.as_chunks_mut().0.iter_mut().zip(text.as_bytes().as_chunks::<WORD_LETTERS>().0) {
            // Thirteen letters fit. The last is added in, since on 32-bit targets a checked product is a library call.
            let low = letters[..13].iter().rfold(0, |value, letter| 26 * value + u64::from(letter - b'A'));
            let value = (b'A'..letters[13]).try_fold(low, |value, _| value.checked_add(26u64.pow(13)));
            *word = value.ok_or(Error::IdentityOverflow)?.to_le_bytes();
        }
        if letters(&bytes, b'A') == text { Ok(Self(bytes)) } else { Err(Error::IdentityChecksum) }
    }
}

/// The name by which explorers know a transaction, from the digest of all its bytes: 60 lower-case letters.
pub fn transaction_id_to_letters(id: &[u8; 32]) -> String {
    letters(id, b'a')
}

/// Reads what [`transaction_id_to_letters`] writes. Upper-case letters are an identity, and are refused.
pub fn transaction_id_from_letters(text: &str) -> Result<[u8; 32], Error> {
    if text.len() != LETTERS || !text.bytes().all(|letter| letter.is_ascii_lowercase()) {
        return Err(Error::IdLetters);
    }
    text.to_ascii_uppercase().parse().map(|Identity(bytes)| bytes).map_err(|_| Error::IdChecksum)
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&letters(&self.0, b'A'))
    }
}

impl fmt::Debug for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Identity({self})")
    }
}
