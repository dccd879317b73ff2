//! The keys of one seed.
use super::message::prefixed_digest;
use super::{Error, Identity, K12, MessageForm, Transaction, digest, seed};
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use fourfold::ecdh::{SecretKey, SharedSecret};
use fourfold::rand_core::TryCryptoRng;
use fourfold::schnorrq::SigningKeyWith;
use fourfold::{Batch, wipe_after};
use zeroize::ZeroizeOnDrop;

/// qubic/core's `TARGET_TICK_VOTE_SIGNATURE` in August 2026, which about one signature in 29,000 meets.
///
/// The threshold changes over time. Nodes report theirs as `targetTickVoteSignature`, so use that where you can.
pub const VOTE_THRESHOLD: u32 = 0x0002_42ec;
/// One signature in 2^24 meets it.
pub(super) const LOWEST_THRESHOLD: u32 = 0xff;

/// The secrets of one identity. It is wiped when dropped.
#[derive(Clone)]
pub struct Wallet(SigningKeyWith<K12>);

impl Wallet {
    /// Takes 55 letters from a to z, as text or bytes.
    pub fn from_seed(seed: impl AsRef<[u8]>) -> Result<Self, Error> {
        wipe_after(|| Ok(Self::from_subseed(&*seed::subseed(seed.as_ref())?)))
    }

    /// Takes the digest of a seed, which ts-library calls `privateKey`.
    pub fn from_subseed(subseed: &[u8; 32]) -> Self {
        wipe_after(|| Self(SigningKeyWith::from_bytes(subseed)))
    }

    /// The secret that signs.
    pub fn subseed(&self) -> &[u8; 32] {
        self.0.as_bytes()
    }

    /// What qubic/core calls the private key: the digest of the subseed, and the secret of [`Self::shared_key`].
    pub fn private_key(&self) -> SecretKey {
        wipe_after(|| SecretKey::from_bytes(&digest(self.subseed())))
    }

    /// The public key.
    pub fn public_key(&self) -> &[u8; 32] {
        self.0.verifying_key().as_bytes()
    }

    /// The address.
    pub fn identity(&self) -> Identity {
        Identity::from_bytes(self.public_key())
    }

    /// The secret shared with the owner of a public key. The refusals are those of [`fourfold::ecdh`].
    pub fn shared_key(&self, public_key: &[u8; 32]) -> Result<SharedSecret, Error> {
        wipe_after(|| Ok(self.private_key().agree_with_bytes(public_key)?))
    }

    /// The signature of a digest. It is the same each time. Whoever chose the digest may have chosen a transaction's.
    pub fn sign(&self, digest: &[u8; 32]) -> [u8; 64] {
        self.0.sign(digest)
    }

    /// Builds a transaction from this wallet, and signs it.
    pub fn sign_transaction(
        &self,
        destination: &Identity,
        amount: i64,
        tick: u32,
        input_type: u16,
        payload: &[u8],
    ) -> Result<Transaction, Error> {
        let transaction = Transaction::unsigned(&self.identity(), destination, amount, tick, input_type, payload)?;
        let signature = self.sign(&transaction.digest());
        Ok(transaction.with_signature(&signature))
    }

    /// The signature of a message. A raw one of exactly 32 bytes is refused, since it could be a transaction's digest.
    /// If you trust such a message, [`Self::sign`] gives its signature.
    ///
    /// A long raw message that changes during the call gives [`fourfold::Error::MessageChanged`].
    pub fn sign_message(&self, form: MessageForm, message: &[u8]) -> Result<[u8; 64], Error> {
        match form {
            MessageForm::Raw if message.len() == 32 => Err(Error::AmbiguousMessage),
            MessageForm::Raw => Ok(self.0.try_sign(message)?),
            MessageForm::Prefixed => Ok(self.sign(&prefixed_digest(message))),
        }
    }

    /// [`Self::sign`] of each digest.
    pub fn sign_many(&self, batch: &Batch, digests: &[[u8; 32]]) -> Vec<[u8; 64]> {
        SigningKeyWith::sign_many(batch, &vec![&self.0; digests.len()], digests).expect("one key for each digest")
    }

    /// A new signature of each digest, with the nonces of [`SigningKeyWith::sign_many_randomized`].
    pub fn sign_many_randomized(
        &self,
        batch: &Batch,
        digests: &[[u8; 32]],
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<Vec<[u8; 64]>, Error> {
        Ok(SigningKeyWith::sign_many_randomized(batch, &vec![&self.0; digests.len()], digests, rng)?)
    }

    /// Searches for a signature whose first four bytes, big-endian, are at most `threshold`, as a tick vote needs.
    ///
    /// It takes 2^32 / (`threshold` + 1) attempts on average. A threshold below 255 is refused.
    /// [`SigningKeyWith::find_signature_at_most`] says how the nonces are made, and why that is safe with any `rng`.
    pub fn sign_vote(
        &self,
        batch: &Batch,
        digest: &[u8; 32],
        threshold: u32,
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<[u8; 64], Error> {
        self.try_sign_vote(batch, digest, threshold, u64::MAX, rng)?.ok_or(Error::Threshold(threshold))
    }

    /// [`Self::sign_vote`] for a caller that must be able to stop: it gives `None` after so many attempts.
    pub fn try_sign_vote(
        &self,
        batch: &Batch,
        digest: &[u8; 32],
        threshold: u32,
        attempts: u64,
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<Option<[u8; 64]>, Error> {
        self.try_sign_vote_until(batch, digest, threshold, attempts, rng, || false)
    }

    /// The same, and it also gives `None` once `is_cancelled` says so. Each thread asks after every 1,024 attempts.
    pub fn try_sign_vote_until(
        &self,
        batch: &Batch,
        digest: &[u8; 32],
        threshold: u32,
        attempts: u64,
        rng: &mut (impl TryCryptoRng + ?Sized),
        is_cancelled: impl Fn() -> bool + Sync,
    ) -> Result<Option<[u8; 64]>, Error> {
        if threshold < LOWEST_THRESHOLD {
            return Err(Error::Threshold(threshold));
        }
        Ok(self.0.find_signature_at_most(batch, digest, threshold, attempts, rng, is_cancelled)?)
    }
}

impl ZeroizeOnDrop for Wallet {}

impl fmt::Debug for Wallet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Wallet({})", self.identity())
    }
}
