//! fourfold's own hash to the curve, and the oblivious pseudorandom function on top of it.

use sha2::{Digest, Sha512};

use super::{CURVE, FIELD, compress, map};
use crate::edwards::Point;
use crate::{BigUint, bytes};

pub const OPRF_TAG: &[u8] = b"fourfold-OPRF-v1-FourQ-SHA512";

fn sha512(parts: &[&[u8]]) -> [u8; 64] {
    Sha512::digest(parts.concat()).into()
}

/// RFC 9380's `expand_message_xmd` with SHA-512, for 128 bytes of output.
pub fn expand(tag: &[u8], message: &[u8]) -> [[u8; 64]; 2] {
    let Ok(length) = u8::try_from(tag.len()) else {
        return expand(&sha512(&[b"H2C-OVERSIZE-DST-", tag]), message);
    };
    let seed = sha512(&[&[0; 128], message, &128u16.to_be_bytes(), &[0], tag, &[length]]);
    let mut block = [0; 64];
    [1, 2].map(|number| {
        let mixed: Vec<u8> = seed.iter().zip(block).map(|(a, b)| a ^ b).collect();
        block = sha512(&[&mixed, &[number], tag, &[length]]);
        block
    })
}

pub fn hash_to_curve(tag: &[u8], message: &[u8]) -> Point {
    let part = |wide: &[u8]| bytes::<16>(&(BigUint::from_bytes_be(wide) % &FIELD.p));
    let [first, second] = expand(tag, message).map(|block| {
        map(&[part(&block[..32]), part(&block[32..])].concat().try_into().expect("two halves of 16 bytes"))
    });
    CURVE.add(&first, &second)
}

pub fn oprf(key: &BigUint, input: &[u8]) -> [u8; 64] {
    let point = compress(&CURVE.mul(key, &hash_to_curve(OPRF_TAG, input)));
    sha512(&[&(input.len() as u64).to_be_bytes(), input, &point, b"Finalize"])
}
