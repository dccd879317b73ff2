//! Signing a message that is too long to copy, or that comes in pieces.
//!
//! The first reading gives the nonce. The second gives the challenge, and derives the nonce again from the very same
//! bytes. Only if the two nonces are equal is there a signature.
use super::signing::{nonce_input, scalar_of};
use super::{Hash512, SigningKeyWith};
use crate::Error;
use crate::fourq::Point;
use core::mem::MaybeUninit;
use fourfold_kernels::arch::snapshot;
use fourfold_kernels::ct;
use fourfold_kernels::dispatch::Depth;
use zeroize::Zeroizing;

/// The most bytes of a message that are copied to the stack at a time.
pub(super) const PIECE: usize = if cfg!(target_os = "none") { 128 } else { 4096 };

/// Shows `read` a copy of up to [`PIECE`] bytes, which nobody else can change.
///
/// The copy has a frame of its own, or it would push the caller's secrets deeper than the stack is cleared.
#[inline(never)]
pub(super) fn with_copy<T>(piece: &[u8], read: impl FnOnce(&[u8]) -> T) -> T {
    let mut room = [MaybeUninit::uninit(); PIECE];
    let copy = snapshot(&mut room, piece);
    let result = read(copy);
    ct::wipe_all(copy, 0);
    result
}

/// The first reading of a message to be signed, which gives the nonce.
pub struct FirstPass<'a, H> {
    key: &'a SigningKeyWith<H>,
    /// What precedes the secret prefix in the hash of the nonce.
    head: &'a [u8],
    nonce: H,
}

/// The second reading, which gives the challenge.
pub struct SecondPass<'a, H> {
    /// One nonce with two messages would reveal the key, so the nonce is derived again from what this pass sees.
    repeat: FirstPass<'a, H>,
    nonce_digest: Zeroizing<[u8; 64]>,
    commitment: [u8; 32],
    challenge: H,
}

impl<'a, H: Hash512> FirstPass<'a, H> {
    pub(super) fn new(key: &'a SigningKeyWith<H>, head: &'a [u8]) -> Self {
        Self { key, head, nonce: nonce_input(head, &key.prefix, &[]).into_iter().fold(H::new(), H::chain_update) }
    }

    /// Takes the next piece.
    pub fn update(&mut self, piece: &[u8]) {
        Depth::Shallow.wipe_after(|| self.nonce.update(piece))
    }

    /// Ends this reading and starts the next.
    pub fn second_pass(self) -> SecondPass<'a, H> {
        Depth::FourQBase.wipe_after(|| {
            let nonce_digest = Zeroizing::new(self.digest());
            let commitment = Point::generator_times(&scalar_of(&nonce_digest)).compressed();
            let challenge = self.key.verifying_key().challenge_hasher(&commitment);
            SecondPass { repeat: Self::new(self.key, self.head), nonce_digest, commitment, challenge }
        })
    }

    /// The hash is cloned, because moving it would leave its state behind where it lay.
    fn digest(&self) -> [u8; 64] {
        self.nonce.clone().finalize().into()
    }
}

impl<H: Hash512> SecondPass<'_, H> {
    /// Takes the next piece. The pieces need not be cut as in the first pass.
    pub fn update(&mut self, piece: &[u8]) {
        for part in piece.chunks(PIECE) {
            with_copy(part, |copy| {
                self.challenge.update(copy);
                self.repeat.update(copy);
            })
        }
    }

    /// The signature, or [`Error::MessageChanged`] if the two passes saw different bytes.
    pub fn finish(self) -> Result<[u8; 64], Error> {
        Depth::Shallow.wipe_after(|| {
            if !ct::declassify(ct::equal(&self.repeat.digest(), &self.nonce_digest), "it depends on the message alone")
            {
                return Err(Error::MessageChanged);
            }
            let challenge = self.challenge.clone().finalize().into();
            Ok(self.repeat.key.respond(&scalar_of(&self.nonce_digest), &self.commitment, &challenge))
        })
    }
}

/// Both passes over a whole message.
pub(super) fn sign_in_two_readings<H: Hash512>(
    key: &SigningKeyWith<H>,
    head: &[u8],
    message: &[u8],
) -> Result<[u8; 64], Error> {
    Depth::Shallow.wipe_after(|| {
        let mut first = FirstPass::new(key, head);
        first.update(message);
        let mut second = first.second_pass();
        second.update(message);
        second.finish()
    })
}

/// A signature of a message that does not hold still. Its nonce cannot depend on the message, so it must be random.
#[cfg(feature = "getrandom")]
#[cold]
pub(super) fn sign_in_one_reading<H: Hash512>(key: &SigningKeyWith<H>, message: &[u8]) -> Result<[u8; 64], Error> {
    /// No other nonce is hashed from bytes that start like this.
    const TAG: &[u8; 16] = b"fourfold nonce 2";

    Depth::Shallow.wipe_after(|| {
        let fresh = crate::random::bytes::<32>(&mut getrandom::SysRng)?;
        let (nonce, commitment) = Depth::FourQBase.wipe_after(|| {
            let nonce = scalar_of(&fourfold_kernels::hash::digest::<H>(nonce_input(TAG, &key.prefix, &*fresh)));
            let commitment = Point::generator_times(&nonce).compressed();
            (nonce, commitment)
        });
        let mut challenge = key.verifying_key().challenge_hasher(&commitment);
        // A hash may read a byte twice, and of changing bytes it would then hash no reading at all.
        for part in message.chunks(PIECE) {
            with_copy(part, |copy| Depth::Shallow.wipe_after(|| challenge.update(copy)));
        }
        Ok(key.respond(&nonce, &commitment, &challenge.finalize().into()))
    })
}

opaque_debug!(for<H> "FirstPass": FirstPass<'_, H>);
opaque_debug!(for<H> "SecondPass": SecondPass<'_, H>);
