//! What the probe computes.
#![no_std]

#[path = "../../../../examples/cortex-m4/src/protocols.rs"]
mod protocols;

use core::hint::black_box;
use fourfold::fourq::{Point, Scalar};
use fourfold::{Backend, ecdh, oprf, schnorrq};

/// Panics on a wrong answer.
pub fn known_answers() {
    protocols::exchange_keys().unwrap();
    protocols::sign();
    protocols::verify().unwrap();
}

/// The results of every kind of operation on `secret`, which is not a multiple of the group order, folded together.
fn operate(secret: &[u8; 32]) -> [u8; 32] {
    let (key, signer) = (ecdh::SecretKey::from_bytes(secret), schnorrq::SigningKey::from_bytes(secret));
    let peer = ecdh::SecretKey::from_bytes(&[7; 32]).public_key();
    let signature = signer.sign(secret);
    let (k, l) = (Scalar::from_bytes_mod_order(secret), Scalar::from_wide_bytes(&signature));
    let scalar = (-(&k * &l + &k) - l.invert().unwrap()).to_bytes();
    let point = Point::map(secret) * &k + Point::mul_base(&l).double();
    let results = [
        key.public_key().to_bytes(),
        *key.agree(&peer).unwrap().as_bytes(),
        scalar,
        point.to_bytes(),
        oprf::ServerKey::from_bytes(&scalar).unwrap().evaluate(secret).as_chunks().0[0],
    ];
    results.iter().fold([0; 32], |sum, result| core::array::from_fn(|i| sum[i] ^ result[i]))
}

/// [`operate`] with each backend, and the result of the last.
pub fn operate_on_every_backend(secret: &[u8; 32]) -> [u8; 32] {
    Backend::available().fold([0; 32], |_, backend| {
        backend.activate();
        black_box(operate(secret))
    })
}

/// A branch on the secret and divisions that are library calls, which the checks must find.
#[inline(never)]
pub fn leak(secret: &[u8; 32]) {
    if secret[0] & 1 == 1 {
        black_box((black_box(u64::MAX) / u64::from(secret[0]), black_box(u128::MAX) / u128::from(secret[0])));
    }
}
