//! The verdicts of qubic/core.
//!
//! They are those of [`Rules::Compatible`], but for one more test of the key. Core's test of bit 127 of R needs no
//! twin, because that bit is clear in the encoding that R must equal.
use super::{Error, K12};
use alloc::borrow::Cow;
use alloc::vec::Vec;
use fourfold::Batch;
use fourfold::schnorrq::{Rules, Verdicts, VerifyingKeyWith};

type VerifyingKey = VerifyingKeyWith<K12>;

/// Core's quick test for the identity, which looks at all but the first eight bytes and the sign.
fn taken_for_identity(key: &[u8; 32]) -> bool {
    key[8..31] == [0; 23] && key[31] & 0x7f == 0
}

/// The key to decode. One that core takes for the identity becomes y = 0, which is refused for its order of 4.
fn screened(key: &[u8; 32]) -> &[u8; 32] {
    if taken_for_identity(key) { &[0; 32] } else { key }
}

/// Checks a signature on a digest. It succeeds exactly if qubic/core's `verify` does.
pub fn verify(public_key: &[u8; 32], digest: &[u8; 32], signature: &[u8; 64]) -> Result<(), Error> {
    verify_bytes(public_key, digest, signature)
}

pub(super) fn verify_bytes(public_key: &[u8; 32], message: &[u8], signature: &[u8; 64]) -> Result<(), Error> {
    Ok(VerifyingKey::verify_one(screened(public_key), message, signature, Rules::Compatible)?)
}

/// The verdict of [`verify`] on each item. Every signature is checked by itself.
pub fn verify_many(batch: &Batch, public_keys: &[[u8; 32]], digests: &[[u8; 32]], signatures: &[[u8; 64]]) -> Verdicts {
    let keys: Cow<[_]> = match public_keys.iter().any(taken_for_identity) {
        true => public_keys.iter().map(screened).copied().collect(),
        false => public_keys.into(),
    };
    VerifyingKey::verify_many(batch, &keys, digests, signatures, Rules::Compatible)
}

/// What is left to check of something signed, once its form has passed.
pub(super) struct Claim {
    pub key: [u8; 32],
    pub digest: [u8; 32],
    pub signature: [u8; 64],
}

impl Claim {
    pub fn verify(&self) -> Result<(), Error> {
        verify(&self.key, &self.digest, &self.signature)
    }
}

/// For each of `count` items, the refusal of `read`, or else the verdict on its claim.
pub(super) fn verify_each(
    batch: &Batch,
    count: usize,
    read: &(dyn Fn(usize) -> Result<Claim, Error> + Sync),
) -> Vec<Result<(), Error>> {
    batch.in_chunks(count, Err(fourfold::Error::BadSignature.into()), |range, out| {
        let count = range.len();
        let (mut keys, mut digests) = (Vec::with_capacity(count), Vec::with_capacity(count));
        let mut signatures = Vec::with_capacity(count);
        for (out, i) in out.iter_mut().zip(range) {
            *out = read(i).map(|claim| {
                keys.push(claim.key);
                digests.push(claim.digest);
                signatures.push(claim.signature);
            });
        }
        let verdicts = verify_many(&Batch::new(), &keys, &digests, &signatures).each().expect("the lengths are equal");
        for (out, verdict) in out.iter_mut().filter(|out| out.is_ok()).zip(verdicts) {
            *out = verdict.map_err(Error::Curve);
        }
    })
}
