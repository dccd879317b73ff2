//! Key exchange and SchnorrQ.

use sha2::{Digest, Sha512};

use super::endomorphisms::{decompose, images};
use super::{CURVE, GENERATOR, ORDER, Refusal};
use super::{clear_cofactor, compress, decode, decode_lenient, in_subgroup, is_small_order, mul_base};
use crate::edwards::Point;
use crate::{BigUint, bytes, integer};

/// The y-coordinate of `[k]([392]A)`.
pub fn agree(secret: &[u8; 32], peer: &[u8]) -> Result<[u8; 32], Refusal> {
    let (k, peer) = (integer(secret), decode(peer)?);
    let shared = CURVE.mul(&k, &clear_cofactor(&peer));
    if shared == CURVE.identity() {
        return Err(if k % &*ORDER == BigUint::ZERO { Refusal::ZeroScalar } else { Refusal::SmallOrder });
    }
    Ok(shared.y.to_bytes().try_into().expect("an element of 32 bytes"))
}

/// Which keys a verifier accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    /// Canonical encodings of points of order N.
    Strict,
    /// What FourQlib accepts, except points of small order.
    Compatible,
}

/// SchnorrQ over a hash function.
#[derive(Clone, Copy)]
pub struct SchnorrQ(pub fn(&[u8]) -> [u8; 64]);

/// SchnorrQ over SHA-512.
pub const SCHNORRQ: SchnorrQ = SchnorrQ(|data| Sha512::digest(data).into());

impl SchnorrQ {
    /// The first half of the digest of the parts. It is not reduced modulo N.
    pub fn scalar(self, parts: &[&[u8]]) -> BigUint {
        integer(&self.0(&parts.concat())[..32])
    }

    pub fn public_key(self, secret: &[u8; 32]) -> [u8; 32] {
        compress(&mul_base(&self.scalar(&[secret])))
    }

    pub fn sign(self, secret: &[u8; 32], message: &[u8]) -> [u8; 64] {
        self.sign_as(secret, &self.public_key(secret), message)
    }

    /// Signs with `public` in the challenge, whether or not it is the secret's own key.
    pub fn sign_as(self, secret: &[u8; 32], public: &[u8; 32], message: &[u8]) -> [u8; 64] {
        let nonce = self.scalar(&[&self.0(secret)[32..], message]);
        self.respond(secret, public, message, &nonce, compress(&mul_base(&nonce)))
    }

    /// The signature with this nonce and commitment, whether or not they belong together.
    pub fn respond(
        self,
        secret: &[u8; 32],
        public: &[u8; 32],
        message: &[u8],
        nonce: &BigUint,
        commitment: [u8; 32],
    ) -> [u8; 64] {
        let product = self.scalar(&[&commitment, public, message]) * self.scalar(&[secret]) % &*ORDER;
        let s = (nonce + &*ORDER - product) % &*ORDER;
        [commitment, bytes(&s)].concat().try_into().expect("two halves of 32 bytes")
    }

    pub fn verify(self, public: &[u8; 32], message: &[u8], signature: &[u8; 64], rules: Rules) -> Result<(), Refusal> {
        let key = rules.key(public)?;
        let (commitment, s) = (&signature[..32], integer(&signature[32..]));
        if s >= *ORDER {
            return Err(Refusal::ScalarRange);
        }
        let challenge = self.scalar(&[commitment, public, message]);
        let sum = match rules {
            Rules::Strict => CURVE.combine([(&s, &*GENERATOR), (&challenge, &key)]),
            // Outside the subgroup the four terms do not add up to [c]A, but they are what FourQlib computes.
            Rules::Compatible => {
                let parts = decompose(&challenge).map(BigUint::from);
                CURVE.combine(parts.iter().zip(&images(&key)).chain([(&s, &*GENERATOR)]))
            }
        };
        if compress(&sum) == commitment { Ok(()) } else { Err(Refusal::BadSignature) }
    }
}

impl Rules {
    /// The point behind a verifying key.
    pub fn key(self, public: &[u8; 32]) -> Result<Point, Refusal> {
        let key = if self == Self::Strict { decode(public) } else { decode_lenient(public) }?;
        if is_small_order(&key) {
            Err(Refusal::SmallOrder)
        } else if self == Self::Strict && !in_subgroup(&key) {
            Err(Refusal::NotInSubgroup)
        } else {
            Ok(key)
        }
    }
}
