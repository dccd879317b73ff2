//! Reading what the network carries. Integers are little-endian, and the signature comes last.
use super::Error;

pub const SIGNATURE_LENGTH: usize = 64;

pub fn field<const N: usize>(bytes: &[u8], start: usize) -> &[u8; N] {
    bytes[start..].first_chunk().expect("the length has been checked")
}

/// What is signed, and the signature.
pub fn split(bytes: &[u8]) -> (&[u8], &[u8; SIGNATURE_LENGTH]) {
    bytes.split_last_chunk().expect("the length has been checked")
}

pub fn check_length(bytes: &[u8], expected: usize) -> Result<(), Error> {
    if bytes.len() == expected { Ok(()) } else { Err(Error::Length { expected, found: bytes.len() }) }
}
