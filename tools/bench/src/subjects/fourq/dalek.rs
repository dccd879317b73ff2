//! Compression stands in for an affine result, which these crates do not offer.

use std::hint::black_box;

use curve25519_dalek::traits::VartimeMultiscalarMul;
use curve25519_dalek::{EdwardsPoint, Scalar};
use ed25519_dalek::{Signer, SigningKey, Verifier, VerifyingKey};
use x25519_dalek::{PublicKey, StaticSecret};

use crate::case::{Case, Label, Operation, Subject};
use crate::inputs::{Inputs, chunk};

pub fn cases(operation: Operation, inputs: &Inputs) -> Vec<Case<'_>> {
    let label = |name| Label::new(operation, Subject::Peer(name));
    match operation {
        Operation::Mul | Operation::MulBase | Operation::DoubleMul | Operation::Decompress | Operation::MultiMul => {
            group(label("curve25519-dalek"), inputs)
        }
        Operation::Agree => vec![agree(label("x25519-dalek"), inputs)],
        Operation::Sign | Operation::VerifyCompatible | Operation::Verify | Operation::VerifyPrepared => {
            signatures(label("ed25519-dalek"), inputs)
        }
        _ => Vec::new(),
    }
}

fn group(label: Label, inputs: &Inputs) -> Vec<Case<'static>> {
    let scalars = |all: &[[u8; 32]]| all.iter().copied().map(Scalar::from_bytes_mod_order).collect::<Vec<_>>();
    let (ks, ls) = (scalars(&inputs.secrets), scalars(&inputs.messages));
    let points: Vec<_> = ls.iter().map(EdwardsPoint::mul_base).collect();
    let sum = |terms| {
        let (ks, points) = (ks.clone(), points.clone());
        Case::new(label.batch(terms), move |i| {
            black_box(EdwardsPoint::vartime_multiscalar_mul(chunk(&ks, terms, i), chunk(&points, terms, i)));
        })
    };
    vec![match label.operation {
        Operation::MultiMul => return inputs.term_counts().map(sum).collect(),
        Operation::Mul => Case::new(label, move |i| (points[i] * ks[i]).compress().0),
        Operation::MulBase => Case::new(label, move |i| EdwardsPoint::mul_base(&ks[i]).compress().0),
        Operation::DoubleMul => Case::new(label, move |i| {
            EdwardsPoint::vartime_double_scalar_mul_basepoint(&ls[i], &points[i], &ks[i]).compress().0
        }),
        _ => {
            let encoded: Vec<_> = points.iter().map(EdwardsPoint::compress).collect();
            Case::new(label, move |i| black_box(encoded[i].decompress()).map(drop))
        }
    }]
}

fn agree(label: Label, inputs: &Inputs) -> Case<'_> {
    let peers: Vec<_> = inputs.messages.iter().map(|&secret| PublicKey::from(&StaticSecret::from(secret))).collect();
    Case::new(label, move |i| StaticSecret::from(inputs.secrets[i]).diffie_hellman(&peers[i]).to_bytes())
}

fn signatures(label: Label, inputs: &Inputs) -> Vec<Case<'_>> {
    let messages: Vec<&[u8]> = inputs.messages.iter().map(|message| &message[..]).collect();
    let signer = |i| if label.operation == Operation::VerifyPrepared { 0 } else { i };
    let keys: Vec<_> = (0..inputs.count).map(|i| SigningKey::from_bytes(&inputs.secrets[signer(i)])).collect();
    if label.operation == Operation::Sign {
        return vec![Case::new(label, move |i| keys[i].sign(messages[i]).to_bytes())];
    }
    let signatures: Vec<_> = keys.iter().zip(&messages).map(|(key, message)| key.sign(message)).collect();
    let publics: Vec<_> = keys.iter().map(|key| key.verifying_key().to_bytes()).collect();
    match label.operation {
        Operation::VerifyPrepared => vec![Case::new(label, move |i| keys[0].verify(messages[i], &signatures[i]))],
        Operation::Verify => vec![Case::new(label, move |i| {
            VerifyingKey::from_bytes(&publics[i])?.verify_strict(messages[i], &signatures[i])
        })],
        _ => {
            let single = {
                let (publics, messages, signatures) = (publics.clone(), messages.clone(), signatures.clone());
                Case::new(label, move |i| VerifyingKey::from_bytes(&publics[i])?.verify(messages[i], &signatures[i]))
            };
            let batch = Case::new(label.batch(inputs.count), move |_| {
                let keys = publics.iter().map(VerifyingKey::from_bytes).collect::<Result<Vec<_>, _>>()?;
                ed25519_dalek::verify_batch(&messages, &signatures, &keys)
            });
            vec![single, batch]
        }
    }
}
