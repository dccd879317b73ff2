//! Signatures that differ each time, and are safe whatever the random source gives.
use super::batch::sign_chunk;
use super::signing::scalar_of;
use super::{Hash512, SigningKeyWith};
use crate::batch::{Batch, Steps, Wiped, common_length, fill};
use crate::{Error, ct, random};
use alloc::vec::Vec;
use core::borrow::Borrow;
use rand_core::TryCryptoRng;

/// Comes first, where a deterministic nonce has the secret prefix. Otherwise someone who knew the randomness could ask
/// for the deterministic signature of a message that gives the same nonce.
const TAG: &[u8; 16] = b"fourfold nonce 1";

/// The attempts of each thread between two looks at the results of a search.
const ROUND: usize = 512;

/// The digests for the nonces of keys and messages, which are numbered from `first`.
fn nonces<H: Hash512>(
    steps: Steps,
    fresh: &[u8; 32],
    first: u64,
    items: &[(&SigningKeyWith<H>, &[u8])],
) -> Wiped<[u8; 64]> {
    let heads = Wiped::new((0..items.len()).map(|i| {
        let mut head = [0; 56];
        head[..16].copy_from_slice(TAG);
        head[16..48].copy_from_slice(fresh);
        head[48..].copy_from_slice(&(first + i as u64).to_le_bytes());
        head
    }));
    steps.hash::<H>(heads.iter().zip(items).map(|(head, (key, message))| [head, &key.prefix[..], message]))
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
        let (count, fresh) = (common_length([keys.len(), messages.len()])?, random::bytes(rng)?);
        Ok(batch.run(count, [0; 64], |steps: Steps, range, out| {
            let first = range.start as u64;
            let items: Vec<(&Self, &[u8])> = range.map(|i| (keys[i].borrow(), messages[i].as_ref())).collect();
            sign_chunk(steps, &items, &nonces(steps, &fresh, first, &items), out)
        }))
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
        let (fresh, item) = (random::bytes(rng)?, (self, message));
        let mut first = 0;
        while first < attempts {
            let count = (attempts - first).min((ROUND * batch.threads()) as u64);
            let found = batch.run(count as usize, None, |steps: Steps, range, out| {
                let nonces = nonces(steps, &fresh, first + range.start as u64, &alloc::vec![item; range.len()]);
                let commitments = steps.compress(&steps.mul_base(nonces.iter().map(scalar_of)));
                let complete = |(commitment, nonce)| {
                    ct::declassify(accept(commitment).into(), "R is public in any signature").then(|| {
                        let mut signature = [[0; 64]];
                        sign_chunk(steps, &[item], core::slice::from_ref(nonce), &mut signature);
                        signature[0]
                    })
                };
                fill(out, [commitments.iter().zip(nonces.iter()).find_map(complete)])
            });
            if let Some(signature) = found.into_iter().flatten().next() {
                return Ok(Some(signature));
            }
            first += count;
        }
        Ok(None)
    }
}
