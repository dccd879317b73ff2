//! Signatures that differ each time, and are safe whatever the random source gives.
use super::batch_signing::sign_all;
use super::passes::{PIECE, with_copy};
use super::signing::{nonce_input, scalar_of};
use super::{Hash512, SigningKeyWith};
use crate::batch::{Batch, Chunk};
use crate::{Error, random};
use alloc::vec::Vec;
use core::borrow::Borrow;
use fourfold_kernels::ct;
use fourfold_kernels::wiped::Wiped;
use rand_core::TryCryptoRng;

/// Comes first, where a deterministic nonce has the secret prefix. Otherwise someone who knew the randomness could ask
/// for the deterministic signature of a message that gives the same nonce.
const TAG: &[u8; 16] = b"fourfold nonce 1";

/// The attempts of each thread between two looks at the results of a search.
const ROUND: usize = 512;

/// What precedes the secret prefix in the hash of the nonce with this number.
fn head(fresh: &[u8; 32], number: u64) -> [u8; 56] {
    let mut head = [0; 56];
    head[..16].copy_from_slice(TAG);
    head[16..48].copy_from_slice(fresh);
    head[48..].copy_from_slice(&number.to_le_bytes());
    head
}

impl<H: Hash512> SigningKeyWith<H> {
    /// As [`Self::sign_many`], but every signature is a new one, even of a message that comes twice.
    ///
    /// Each nonce is hashed from a tag, 32 bytes of `rng`, the number of the item, the key's secret prefix and the
    /// message. A source that is weak, or that a fork has copied, can at worst make a call repeat a whole signature.
    pub fn sign_many_randomized(
        batch: &Batch,
        keys: &[impl Borrow<Self> + Sync],
        messages: &[impl AsRef<[u8]> + Sync],
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<Vec<[u8; 64]>, Error> {
        let fresh = random::bytes(rng)?;
        sign_all(batch, keys, messages, |i| head(&fresh, i as u64))
    }

    /// Among the signatures that [`Self::sign_many_randomized`] would give for `attempts` copies of `message`, the
    /// first whose first half, R, `accept` takes. Only that one is completed. Each R counts as public.
    pub fn find_signature(
        &self,
        batch: &Batch,
        message: &[u8],
        attempts: u64,
        rng: &mut (impl TryCryptoRng + ?Sized),
        accept: impl Fn(&[u8; 32]) -> bool + Sync,
    ) -> Result<Option<[u8; 64]>, Error> {
        let fresh = random::bytes(rng)?;
        let search = |message: &[u8]| self.search(batch, message, attempts, &fresh, &accept);
        if message.len() <= PIECE { with_copy(message, search) } else { search(message) }
    }

    fn search(
        &self,
        batch: &Batch,
        message: &[u8],
        attempts: u64,
        fresh: &[u8; 32],
        accept: &(impl Fn(&[u8; 32]) -> bool + Sync),
    ) -> Result<Option<[u8; 64]>, Error> {
        let mut first = 0;
        while first < attempts {
            let count = (attempts - first).min((ROUND * batch.threads()) as u64);
            let hits = batch.run(count as usize, None, |chunk: Chunk, range, out| {
                let heads = Wiped::new(range.map(|i| head(fresh, first + i as u64)));
                let nonces = chunk.hash::<H>(heads.iter().map(|head| nonce_input(head, &self.prefix, message)));
                let commitments = chunk.compress(&chunk.mul_base(nonces.iter().map(scalar_of)));
                let is_hit = |r: &[u8; 32]| ct::declassify(accept(r).into(), "R is public in any signature");
                if let Some(place) = commitments.iter().position(is_hit) {
                    out[place] = Some(commitments[place]);
                }
            });
            if let Some((number, r)) = (first..).zip(hits).find_map(|(number, hit)| Some((number, hit?))) {
                // The nonce is hashed again, from the bytes that are signed.
                let signature = self.sign_with_head(&head(fresh, number), message)?;
                let is_same = ct::equal(super::halves(&signature)[0], &r);
                return match ct::declassify(is_same, "it depends on the message alone") {
                    true => Ok(Some(signature)),
                    false => Err(Error::MessageChanged),
                };
            }
            first += count;
        }
        Ok(None)
    }
}
