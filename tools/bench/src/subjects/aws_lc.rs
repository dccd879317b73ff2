//! Private keys are loaded beforehand, since loading one also derives its public key. Public keys come as bytes.

use std::hint::black_box;

use aws_lc_rs::agreement::{self, ECDH_P256, PrivateKey, X25519};
use aws_lc_rs::error::Unspecified;
use aws_lc_rs::rand::SystemRandom;
use aws_lc_rs::signature::{
    ECDSA_P256_SHA256_FIXED, ECDSA_P256_SHA256_FIXED_SIGNING, ED25519, EcdsaKeyPair, Ed25519KeyPair, KeyPair,
    Signature, UnparsedPublicKey, VerificationAlgorithm,
};

use crate::Result;
use crate::case::{Case, Label, Operation, Subject};
use crate::inputs::Inputs;

type Fallible<T> = std::result::Result<T, Unspecified>;

pub fn cases(operation: Operation, inputs: &Inputs) -> Result<Vec<Case<'_>>> {
    let label = |name| Label::new(operation, Subject::Peer(name));
    Ok(match operation {
        Operation::Agree => vec![
            agree::<32>(label("aws-lc-rs X25519"), &X25519, inputs.count)?,
            agree::<32>(label("aws-lc-rs P-256"), &ECDH_P256, inputs.count)?,
        ],
        Operation::Sign | Operation::VerifyCompatible => vec![
            signatures(
                label("aws-lc-rs Ed25519"),
                &ED25519,
                Ed25519KeyPair::generate,
                Ed25519KeyPair::try_sign,
                inputs,
            )?,
            signatures(
                label("aws-lc-rs P-256"),
                &ECDSA_P256_SHA256_FIXED,
                || EcdsaKeyPair::generate(&ECDSA_P256_SHA256_FIXED_SIGNING),
                |key, message| key.sign(&SystemRandom::new(), message),
                inputs,
            )?,
        ],
        _ => Vec::new(),
    })
}

/// With shared secrets of `N` bytes.
pub fn agree<const N: usize>(
    label: Label,
    algorithm: &'static agreement::Algorithm,
    count: usize,
) -> Fallible<Case<'static>> {
    let keys = (0..count).map(|_| PrivateKey::generate(algorithm)).collect::<Fallible<Vec<_>>>()?;
    let peers = keys.iter().rev().map(PrivateKey::compute_public_key).collect::<Fallible<Vec<_>>>()?;
    Ok(Case::new(label, move |i| {
        let peer = agreement::UnparsedPublicKey::new(algorithm, &peers[i]);
        agreement::agree(&keys[i], peer, Unspecified, |shared| Ok(<[u8; N]>::try_from(shared)))
    }))
}

/// Signing or verification, as the label says.
fn signatures<'a, K: KeyPair + 'a>(
    label: Label,
    algorithm: &'static dyn VerificationAlgorithm,
    generate: fn() -> Fallible<K>,
    sign: fn(&K, &[u8]) -> Fallible<Signature>,
    inputs: &'a Inputs,
) -> Fallible<Case<'a>> {
    let messages = &inputs.messages;
    let keys = messages.iter().map(|_| generate()).collect::<Fallible<Vec<_>>>()?;
    if label.operation == Operation::Sign {
        return Ok(Case::new(label, move |i| black_box(sign(&keys[i], &messages[i])).map(drop)));
    }
    let signatures =
        keys.iter().zip(messages).map(|(key, message)| sign(key, message)).collect::<Fallible<Vec<_>>>()?;
    Ok(Case::new(label, move |i| {
        UnparsedPublicKey::new(algorithm, keys[i].public_key()).verify(&messages[i], signatures[i].as_ref())
    }))
}
