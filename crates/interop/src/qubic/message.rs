//! Signed messages, in the forms of the two wallets.
use super::k12::digest_parts;
use super::verify::verify_bytes;
use super::{Error, digest, verify};
use alloc::string::String;

/// What is signed for a message.
///
/// The forms overlap: the prefixed signature of a message is also the raw signature of its digest, which has 32 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MessageForm {
    /// The message itself, as qubic/wallet signs it. That wallet shows the signature as [`signature_to_letters`] does.
    Raw,
    /// The digest of `Qubic Signed Message:`, a line feed and the message, as qubic/wallet-app signs it.
    Prefixed,
}

pub(super) fn prefixed_digest(message: &[u8]) -> [u8; 32] {
    digest_parts(&[b"Qubic Signed Message:\n", message])
}

/// Checks the signature of a message, under the rules of [`verify`].
pub fn verify_message(
    public_key: &[u8; 32],
    form: MessageForm,
    message: &[u8],
    signature: &[u8; 64],
) -> Result<(), Error> {
    match form {
        MessageForm::Raw => verify_bytes(public_key, message, signature),
        MessageForm::Prefixed => verify(public_key, &prefixed_digest(message), signature),
    }
}

/// The signature and one byte of its digest, as 130 letters from A to P.
pub fn signature_to_letters(signature: &[u8; 64]) -> String {
    let bytes = signature.iter().copied().chain([digest(signature)[0]]);
    bytes.flat_map(|byte| [byte >> 4, byte & 15]).map(|nibble| char::from(b'A' + nibble)).collect()
}

/// Reads what [`signature_to_letters`] writes, in either case.
pub fn signature_from_letters(text: &str) -> Result<[u8; 64], Error> {
    if text.len() != 130 || !text.bytes().all(|letter| matches!(letter, b'A'..=b'P' | b'a'..=b'p')) {
        return Err(Error::SignatureLetters);
    }
    let text = text.to_ascii_uppercase();
    let nibble = |place: usize| text.as_bytes()[place] - b'A';
    let signature = core::array::from_fn(|i| (nibble(2 * i) << 4) | nibble(2 * i + 1));
    if signature_to_letters(&signature) == text { Ok(signature) } else { Err(Error::SignatureChecksum) }
}
