//! Signing keys.
use super::{Hash512, VerifyingKeyWith, halves};
use crate::curves::fourq::encoding::{self, Affine};
use crate::fourq::{Point, Scalar};
use crate::hash::{Message, digest};
use crate::{Error, ct, random};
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
    Scalar::from_bytes_mod_order(halves(digest)[0])
}

pub(super) fn nonce_input<'a>(prefix: &'a [u8; 32], message: &'a [u8]) -> Message<'a> {
    [prefix, message, &[]]
}

impl<H: Hash512> SigningKeyWith<H> {
    /// Takes any 32 bytes.
    pub fn from_bytes(secret: &[u8; 32]) -> Self {
        let expanded = Zeroizing::new(digest::<H>([secret, &[], &[]]));
        let scalar = scalar_of(&expanded);
        let public = Point::mul_base(&scalar).0.affine();
        Self::assemble(secret, &expanded, scalar, &public)
    }

    /// [`Self::from_bytes`] and [`Self::sign`], with one inversion for both.
    #[cfg(feature = "alloc")]
    pub(crate) fn from_bytes_and_sign(secret: &[u8; 32], message: &[u8]) -> (Self, [u8; 64]) {
        use crate::{backend::kernels, curves::fourq::IDENTITY, fourq::FourQ};

        let expanded = Zeroizing::new(digest::<H>([secret, &[], &[]]));
        let nonce = scalar_of(&Zeroizing::new(digest::<H>(nonce_input(halves(&expanded)[1], message))));
        let (scalar, mut affine) = (scalar_of(&expanded), [[IDENTITY.x; 2]; 2]);
        let mut points = [&scalar, &nonce].map(|k| Point::mul_base(k).0.0);
        kernels::<FourQ>().to_affine(&points, &mut affine);
        ct::wipe_all(&mut points, IDENTITY);
        let key = Self::assemble(secret, &expanded, scalar, &affine[0]);
        let signature = key.finish(&nonce, &encoding::compress(&affine[1]), message);
        (key, signature)
    }

    /// A new key from the operating system's random source.
    #[cfg(feature = "getrandom")]
    pub fn generate() -> Result<Self, Error> {
        Self::from_rng(&mut getrandom::SysRng)
    }

    /// A new key from `rng`.
    pub fn from_rng(rng: &mut (impl TryCryptoRng + ?Sized)) -> Result<Self, Error> {
        Ok(Self::from_bytes(&*random::bytes(rng)?))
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
    pub fn sign(&self, message: &[u8]) -> [u8; 64] {
        let nonce = scalar_of(&Zeroizing::new(digest::<H>(nonce_input(&self.prefix, message))));
        self.finish(&nonce, &Point::mul_base(&nonce).to_bytes(), message)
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
        FirstPass { key: self, nonce: H::new_with_prefix(&self.prefix[..]) }
    }

    pub(super) fn assemble(secret: &[u8; 32], expanded: &[u8; 64], scalar: Scalar, public: &Affine) -> Self {
        let public = VerifyingKeyWith::assemble(encoding::compress(public), encoding::from_affine(*public));
        Self { secret: Zeroizing::new(*secret), scalar, prefix: Zeroizing::new(*halves(expanded)[1]), public }
    }

    fn finish(&self, nonce: &Scalar, commitment: &[u8; 32], message: &[u8]) -> [u8; 64] {
        self.respond(nonce, commitment, &digest::<H>(self.public.challenge_input(commitment, message)))
    }

    pub(super) fn respond(&self, nonce: &Scalar, commitment: &[u8; 32], challenge: &[u8; 64]) -> [u8; 64] {
        let mut signature = [0; 64];
        signature[..32].copy_from_slice(commitment);
        signature[32..].copy_from_slice(&(nonce - self.scalar.mul_bytes(halves(challenge)[0])).to_bytes());
        signature
    }
}

/// The first reading of a message to be signed, which gives the nonce.
pub struct FirstPass<'a, H> {
    key: &'a SigningKeyWith<H>,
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
    /// Takes the next piece.
    pub fn update(&mut self, piece: &[u8]) {
        self.nonce.update(piece);
    }

    /// Ends this reading and starts the next.
    pub fn second_pass(self) -> SecondPass<'a, H> {
        let nonce_digest = Zeroizing::new(self.nonce.finalize().into());
        let commitment = Point::mul_base(&scalar_of(&nonce_digest)).to_bytes();
        let challenge = self.key.public.challenge_hasher(&commitment);
        SecondPass { repeat: self.key.signer(), nonce_digest, commitment, challenge }
    }
}

impl<H: Hash512> SecondPass<'_, H> {
    /// Takes the next piece. The pieces need not be cut as in the first pass.
    pub fn update(&mut self, piece: &[u8]) {
        self.repeat.update(piece);
        self.challenge.update(piece);
    }

    /// The signature, or [`Error::MessageChanged`] if the two passes saw different bytes.
    pub fn finish(self) -> Result<[u8; 64], Error> {
        let repeated: Zeroizing<[u8; 64]> = Zeroizing::new(self.repeat.nonce.finalize().into());
        if !ct::declassify(ct::equal(&repeated, &self.nonce_digest), "it depends on the message alone") {
            return Err(Error::MessageChanged);
        }
        Ok(self.repeat.key.respond(&scalar_of(&repeated), &self.commitment, &self.challenge.finalize().into()))
    }
}

impl<H> ZeroizeOnDrop for SigningKeyWith<H> {}

opaque_debug!(for<H> "SigningKey": SigningKeyWith<H>);
opaque_debug!(for<H> "FirstPass": FirstPass<'_, H>);
opaque_debug!(for<H> "SecondPass": SecondPass<'_, H>);
