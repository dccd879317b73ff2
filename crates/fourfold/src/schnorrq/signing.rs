//! Signing keys.
//!
//! A signature hashes its message twice, for the nonce and for the challenge. If the two saw different bytes, one nonce
//! could sign two messages, and that gives away the key. A slice can change when it is a mapped file or comes from C. So
//! a short message is copied first, and a long one goes through the two checked readings of `passes.rs`.
use super::passes::{FirstPass, PIECE, with_copy};
use super::{Hash512, VerifyingKeyWith, halves};
use crate::fourq::{Point, Scalar};
use crate::{Error, random};
use fourfold_kernels::dispatch::Depth;
use fourfold_kernels::field::order::Integer;
use fourfold_kernels::fourq::encoding::{self, Affine};
use fourfold_kernels::hash::{Message, digest};
use rand_core::TryCryptoRng;
use zeroize::{ZeroizeOnDrop, Zeroizing};

/// A key that signs with the hash `H`. It is wiped when dropped.
///
/// It owns its public key, because one message signed under two different public keys would reveal the secret.
#[derive(Clone)]
pub struct SigningKeyWith<H> {
    secret: Zeroizing<[u8; 32]>,
    scalar: Scalar,
    pub(super) prefix: Zeroizing<[u8; 32]>,
    public: VerifyingKeyWith<H>,
}

/// The scalar in the first half of a digest.
pub(super) fn scalar_of(digest: &[u8; 64]) -> Scalar {
    Scalar::residue(halves(digest)[0])
}

/// What is hashed for a nonce. The head is empty in a deterministic signature.
pub(super) fn nonce_input<'a>(head: &'a [u8], prefix: &'a [u8; 32], message: &'a [u8]) -> Message<'a> {
    [head, prefix, message]
}

impl<H: Hash512> SigningKeyWith<H> {
    /// Takes any 32 bytes.
    pub fn from_bytes(secret: &[u8; 32]) -> Self {
        Depth::FourQBase.wipe_after(|| {
            let expanded = digest::<H>([secret, &[], &[]]);
            let scalar = scalar_of(&expanded);
            let public = Point::generator_times(&scalar).0.affine();
            Self::assemble(secret, &expanded, scalar, &public)
        })
    }

    /// The public key of a secret and the result of [`Self::try_sign`], with one inversion for both if the message is
    /// short.
    #[cfg(feature = "drop-in")]
    pub(crate) fn derive_and_sign(secret: &[u8; 32], message: &[u8]) -> Result<([u8; 32], [u8; 64]), Error> {
        use crate::backend::kernels;
        use crate::fourq::FourQ;
        use fourfold_kernels::fourq::IDENTITY;

        if message.len() > PIECE {
            return Depth::Shallow.wipe_after(|| {
                let key = Self::from_bytes(secret);
                Ok((*key.public.as_bytes(), key.try_sign(message)?))
            });
        }
        let sign = |message: &[u8]| {
            let expanded = digest::<H>([secret, &[], &[]]);
            let nonce = scalar_of(&digest::<H>(nonce_input(&[], halves(&expanded)[1], message)));
            let (scalar, mut affine) = (scalar_of(&expanded), [[IDENTITY.x; 2]; 2]);
            kernels::<FourQ>().to_affine(&[&scalar, &nonce].map(|k| Point::generator_times(k).0.0), &mut affine);
            let key = Self::assemble(secret, &expanded, scalar, &affine[0]);
            (*key.public.as_bytes(), key.finish(&nonce, &encoding::compress(&affine[1]), message))
        };
        Ok(with_copy(message, |copy| Depth::FourQBase.wipe_after(|| sign(copy))))
    }

    /// A new key from the operating system's random source.
    #[cfg(feature = "getrandom")]
    pub fn generate() -> Result<Self, Error> {
        Self::from_rng(&mut getrandom::SysRng)
    }

    /// A new key from `rng`.
    pub fn from_rng(rng: &mut (impl TryCryptoRng + ?Sized)) -> Result<Self, Error> {
        Depth::Shallow.wipe_after(|| Ok(Self::from_bytes(&*random::bytes(rng)?)))
    }

    /// The secret itself.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.secret
    }

    /// The public key.
    pub fn verifying_key(&self) -> &VerifyingKeyWith<H> {
        &self.public
    }

    /// The signature of `message`. It is the same each time.
    ///
    /// Memory that changes during the call, such as a mapped file, gets a valid signature of one reading. If a long
    /// message does so, that signature has a random nonce. Without the feature `getrandom`, the message is read until
    /// two readings agree.
    pub fn sign(&self, message: &[u8]) -> [u8; 64] {
        loop {
            let signed = self.try_sign(message);
            #[cfg(feature = "getrandom")]
            let signed = signed.or_else(|_| super::passes::sign_in_one_reading(self, message));
            if let Ok(signature) = signed {
                return signature;
            }
        }
    }

    /// [`Self::sign`] for a caller that wants to know if the message changes during the call.
    ///
    /// # Errors
    /// [`Error::MessageChanged`] if two readings of a long message differ. A short one is read only once.
    pub fn try_sign(&self, message: &[u8]) -> Result<[u8; 64], Error> {
        self.sign_with_head(&[], message)
    }

    /// The signature whose nonce is hashed from `head`, the secret prefix and the message.
    pub(super) fn sign_with_head(&self, head: &[u8], message: &[u8]) -> Result<[u8; 64], Error> {
        if message.len() > PIECE {
            return super::passes::sign_in_two_readings(self, head, message);
        }
        Ok(with_copy(message, |copy| {
            Depth::FourQBase.wipe_after(|| {
                let nonce = scalar_of(&digest::<H>(nonce_input(head, &self.prefix, copy)));
                self.finish(&nonce, &Point::generator_times(&nonce).compressed(), copy)
            })
        }))
    }

    /// Starts to sign a message that comes in pieces. It must be given twice.
    ///
    /// ```
    /// let key = fourfold::schnorrq::SigningKey::from_bytes(&[7; 32]);
    /// let pieces = [&b"hel"[..], b"lo"];
    /// let mut first = key.signer();
    /// pieces.iter().for_each(|piece| first.update(piece));
    /// let mut second = first.second_pass();
    /// pieces.iter().for_each(|piece| second.update(piece));
    /// assert_eq!(second.finish(), Ok(key.sign(b"hello")));
    /// ```
    pub fn signer(&self) -> FirstPass<'_, H> {
        Depth::Shallow.wipe_after(|| FirstPass::new(self, &[]))
    }

    pub(super) fn assemble(secret: &[u8; 32], expanded: &[u8; 64], scalar: Scalar, public: &Affine) -> Self {
        let public = VerifyingKeyWith::assemble(encoding::compress(public), encoding::from_affine(*public));
        Self { secret: Zeroizing::new(*secret), scalar, prefix: Zeroizing::new(*halves(expanded)[1]), public }
    }

    pub(super) fn finish(&self, nonce: &Scalar, commitment: &[u8; 32], message: &[u8]) -> [u8; 64] {
        self.respond(nonce, commitment, &digest::<H>(self.public.challenge_input(commitment, message)))
    }

    pub(super) fn respond(&self, nonce: &Scalar, commitment: &[u8; 32], challenge: &[u8; 64]) -> [u8; 64] {
        let mut signature = [0; 64];
        signature[..32].copy_from_slice(commitment);
        nonce.minus(&self.scalar.mul_bytes(halves(challenge)[0])).0.write(&mut signature[32..]);
        signature
    }
}

impl<H> ZeroizeOnDrop for SigningKeyWith<H> {}

opaque_debug!(for<H> "SigningKey": SigningKeyWith<H>);
