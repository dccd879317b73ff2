//! The Rust side of `bench.py`: the same work on the same bytes, as a Rust program would call it.
use std::hint::black_box;
use std::time::Instant;

use fourfold::curve41417::ecdh::{self as ecdh414, Format};
use fourfold::fourq::{Point, Scalar};
use fourfold::schnorrq::{Rules, SigningKey, VerifyingKey};
use fourfold::{Batch, Error, ecdh};
use fourfold_interop::{qubic, secretflow};
use pyo3::prelude::*;

use crate::Module;
use crate::argument::array;
use crate::errors::{Blame, refused};

pub const MODULE: Module =
    Module { name: "_bench", doc: "The Rust side of bench.py.", fill: |module| export!(module: ; batch, single) };

fn rows<const N: usize>(bytes: &[u8]) -> &[[u8; N]] {
    bytes.as_chunks().0
}

fn seconds<T>(calls: usize, work: impl Fn() -> T) -> f64 {
    let start = Instant::now();
    (0..calls).for_each(|_| drop(black_box(black_box(&work)())));
    start.elapsed().as_secs_f64()
}

/// The seconds that one batch takes on one thread, from its packed columns.
#[pyfunction]
#[pyo3(signature = (name, a, b = &[][..], c = &[][..]))]
fn batch(name: &str, a: &[u8], b: &[u8], c: &[u8]) -> PyResult<f64> {
    let batch = &Batch::new();
    let key = array(&a[..32]).blame("a")?;
    let (signer, masker) = (SigningKey::from_bytes(key), secretflow::Key::from_bytes(key).blame("a")?);
    let signers = vec![&signer; b.len() / 32];
    Ok(match name {
        "fourq.public_keys" => seconds(1, || ecdh::public_keys(batch, rows(a))),
        "fourq.map_many" => seconds(1, || batch.to_bytes(&batch.map(rows(a)))),
        "fourq.exchange_many" => seconds(1, || ecdh::agree_many(batch, rows(a), rows::<32>(b))),
        "SigningKey.sign_many" => seconds(1, || SigningKey::sign_many(batch, &signers, rows::<32>(b))),
        "schnorrq.verify_many" => {
            seconds(1, || VerifyingKey::verify_many(batch, rows(a), rows::<32>(b), rows(c), Rules::Strict))
        }
        "qubic.verify_many" => seconds(1, || qubic::verify_many(batch, rows(a), rows(b), rows(c))),
        "secretflow.mask_items" => seconds(1, || masker.mask_items(batch, rows::<32>(b))),
        "curve41417.public_keys" => seconds(1, || ecdh414::public_keys(batch, Format::Montgomery, rows(a))),
        _ => return Err(refused("name", name)),
    })
}

/// The seconds that so many single calls take, with the keys decoded beforehand.
#[pyfunction]
fn single(name: &str, calls: usize, secret: &[u8], message: &[u8]) -> PyResult<f64> {
    let timed = || {
        let secret = array(secret)?;
        let (signer, private) = (SigningKey::from_bytes(secret), ecdh::SecretKey::from_bytes(secret));
        let (signature, peer) = (signer.sign(message), private.public_key().to_bytes());
        let (scalar, point) = (Scalar::from_bytes_mod_order(secret), Point::from_bytes(&peer)?);
        Ok::<_, Error>(Some(match name {
            "SigningKey.sign" => seconds(calls, || signer.sign(message)),
            "VerifyingKey.verify" => seconds(calls, || signer.verifying_key().verify(message, &signature)),
            "PrivateKey.exchange" => seconds(calls, || private.agree(&ecdh::PublicKey::from_bytes(&peer)?)),
            "Point * Scalar" => seconds(calls, || point * &scalar),
            _ => return Ok(None),
        }))
    };
    timed().blame("secret")?.ok_or_else(|| refused("name", name))
}
