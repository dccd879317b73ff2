//! Keys and signatures in batches.
use super::signing::{nonce_input, scalar_of};
use super::{Hash512, SigningKeyWith};
use crate::Error;
use crate::batch::{Batch, Chunk, common_length, fill};
use crate::fourq::Scalar;
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::sync::atomic::{AtomicBool, Ordering};
use fourfold_kernels::fourq::IDENTITY;
use fourfold_kernels::wiped::Wiped;

/// Messages are copied before they are signed, up to this many bytes at a time.
const COPIED_AT_ONCE: usize = 1 << 19;
/// Too few longer messages would fit to fill the lanes. Such a one is signed alone, and needs no whole copy.
const LONGEST_COPIED: usize = COPIED_AT_ONCE / 8;

impl<H: Hash512> SigningKeyWith<H> {
    /// [`Self::from_bytes`] of each secret.
    pub fn from_bytes_many(batch: &Batch, secrets: &[[u8; 32]]) -> Vec<Self> {
        let blank = Self::assemble(&[0; 32], &[0; 64], Scalar::ZERO, &[IDENTITY.x, IDENTITY.y]);
        batch.run(secrets.len(), blank, |chunk: Chunk, range, out| {
            let secrets = &secrets[range];
            let expanded = chunk.hash::<H>(secrets.iter().map(|secret| [secret, &[][..], &[]]));
            let scalars: Vec<_> = expanded.iter().map(scalar_of).collect();
            let publics = chunk.to_affine(&chunk.mul_base(scalars.iter()));
            fill(
                out,
                (0..secrets.len()).map(|i| Self::assemble(&secrets[i], &expanded[i], scalars[i].clone(), &publics[i])),
            )
        })
    }

    /// The signature of each message under its key. To sign all with one key, pass that many references to it.
    ///
    /// # Errors
    /// [`Error::UnequalLengths`], and [`Error::MessageChanged`] if a long message changes during the call.
    pub fn sign_many(
        batch: &Batch,
        keys: &[impl Borrow<Self> + Sync],
        messages: &[impl AsRef<[u8]> + Sync],
    ) -> Result<Vec<[u8; 64]>, Error> {
        sign_all(batch, keys, messages, |_| [])
    }
}

/// One signature to make.
struct Request<'a, H, const HEAD: usize> {
    /// What precedes the secret prefix in the hash of the nonce.
    head: [u8; HEAD],
    key: &'a SigningKeyWith<H>,
    message: &'a [u8],
}

/// Signs each message with its key. `head` gives the start of each item's nonce.
pub(super) fn sign_all<H: Hash512, const HEAD: usize>(
    batch: &Batch,
    keys: &[impl Borrow<SigningKeyWith<H>> + Sync],
    messages: &[impl AsRef<[u8]> + Sync],
    head: impl Fn(usize) -> [u8; HEAD] + Sync,
) -> Result<Vec<[u8; 64]>, Error> {
    let changed = AtomicBool::new(false);
    let signatures = batch.run(common_length([keys.len(), messages.len()])?, [0; 64], |chunk: Chunk, range, out| {
        let requests = range.map(|i| Request { head: head(i), key: keys[i].borrow(), message: messages[i].as_ref() });
        if sign_chunk(chunk, &requests.collect::<Vec<_>>(), out).is_err() {
            changed.store(true, Ordering::Relaxed);
        }
    });
    if changed.into_inner() { Err(Error::MessageChanged) } else { Ok(signatures) }
}

/// Cuts a chunk into runs whose messages can be copied together, and long messages.
fn sign_chunk<H: Hash512, const HEAD: usize>(
    chunk: Chunk,
    requests: &[Request<H, HEAD>],
    out: &mut [[u8; 64]],
) -> Result<(), Error> {
    let mut start = 0;
    while let Some(first) = requests.get(start) {
        let mut total = 0;
        let fits = |request: &&Request<H, HEAD>| {
            total += request.message.len();
            request.message.len() <= LONGEST_COPIED && total <= COPIED_AT_ONCE
        };
        let count = requests[start..].iter().take_while(fits).count();
        if count == 0 {
            out[start] = first.key.sign_with_head(&first.head, first.message)?;
        } else {
            sign_copies(chunk, &requests[start..][..count], &mut out[start..][..count]);
        }
        start += count.max(1);
    }
    Ok(())
}

fn sign_copies<H: Hash512, const HEAD: usize>(chunk: Chunk, requests: &[Request<H, HEAD>], out: &mut [[u8; 64]]) {
    let copies = Wiped::snapshot(requests.iter().map(|request| request.message));
    // Each request with the copy of its message.
    let items = || {
        let mut rest = &copies[..];
        requests.iter().map(move |request| {
            (request, rest.split_off(..request.message.len()).expect("the copies lie one after the other"))
        })
    };
    let nonces = chunk.hash::<H>(items().map(|(request, copy)| nonce_input(&request.head, &request.key.prefix, copy)));
    let nonces: Vec<_> = nonces.iter().map(scalar_of).collect();
    let commitments = chunk.compress(&chunk.mul_base(nonces.iter()));
    let challenges = chunk.hash::<H>(
        items()
            .zip(commitments.iter())
            .map(|((request, copy), r)| request.key.verifying_key().challenge_input(r, copy)),
    );
    fill(out, (0..requests.len()).map(|i| requests[i].key.respond(&nonces[i], &commitments[i], &challenges[i])))
}
