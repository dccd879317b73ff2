//! The traits of the crate `signature`. A signature is its 64 bytes.
use super::{Hash512, SigningKeyWith, VerifyingKeyWith};
use signature::{Error, Keypair, Signer, Verifier};

impl<H: Hash512> Signer<[u8; 64]> for SigningKeyWith<H> {
    fn sign(&self, message: &[u8]) -> [u8; 64] {
        self.sign(message)
    }

    fn try_sign(&self, message: &[u8]) -> Result<[u8; 64], Error> {
        self.try_sign(message).map_err(|_| Error::new())
    }
}

impl<H: Hash512> Keypair for SigningKeyWith<H> {
    type VerifyingKey = VerifyingKeyWith<H>;

    fn verifying_key(&self) -> VerifyingKeyWith<H> {
        *self.verifying_key()
    }
}

impl<H: Hash512> Verifier<[u8; 64]> for VerifyingKeyWith<H> {
    fn verify(&self, message: &[u8], signature: &[u8; 64]) -> Result<(), Error> {
        self.verify(message, signature).map_err(|_| Error::new())
    }
}

#[cfg(feature = "alloc")]
impl<H: Hash512> Verifier<[u8; 64]> for super::PreparedKeyWith<H> {
    fn verify(&self, message: &[u8], signature: &[u8; 64]) -> Result<(), Error> {
        self.verify(message, signature).map_err(|_| Error::new())
    }
}
