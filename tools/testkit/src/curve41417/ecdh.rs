//! Key exchange in the three formats.

use super::montgomery::{ladder, to_u};
use super::{CURVE, FIELD, ORDER, decode, mul_base};
use crate::edwards::Point;
use crate::encoding::element;
use crate::field::Element;
use crate::{BigUint, Refusal, bytes, integer, power_of_two};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Little-endian u.
    Montgomery,
    /// Big-endian x and y.
    Zrtp,
    /// The same after the byte 4, or x alone after 2 + the parity of y.
    Miracl,
}

/// A decoded public key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Peer {
    Montgomery(Element),
    Edwards(Point),
}

impl Format {
    /// The multiplier that a secret key stands for.
    pub fn scalar(self, secret: &[u8; 52]) -> Result<BigUint, Refusal> {
        let k = match self {
            Self::Montgomery => integer(secret) & (power_of_two(413) - 8u8) | power_of_two(413),
            Self::Zrtp | Self::Miracl => BigUint::from_bytes_be(secret),
        };
        if &k % 8u8 != BigUint::ZERO {
            Err(Refusal::NotMultipleOfCofactor)
        } else if &k % &*ORDER == BigUint::ZERO {
            Err(Refusal::ZeroScalar)
        } else {
            Ok(k)
        }
    }

    /// An integer of 52 bytes in this format's byte order.
    pub fn bytes(self, value: &BigUint) -> [u8; 52] {
        let mut bytes = bytes(value);
        if self != Self::Montgomery {
            bytes.reverse();
        }
        bytes
    }

    /// A point as a public key, uncompressed.
    pub fn encode(self, p: &Point) -> Vec<u8> {
        let [x, y] = [&p.x, &p.y].map(|z| self.bytes(&z.re));
        match self {
            Self::Montgomery => to_u(p).to_bytes(),
            Self::Zrtp => [x, y].concat(),
            Self::Miracl => [&[4][..], &x, &y].concat(),
        }
    }

    pub fn public_key(self, secret: &[u8; 52]) -> Result<Vec<u8>, Refusal> {
        Ok(self.encode(&mul_base(&self.scalar(secret)?)))
    }

    /// u or x of `[k]P`.
    pub fn agree(self, secret: &[u8; 52], peer: &[u8]) -> Result<[u8; 52], Refusal> {
        let k = self.scalar(secret)?;
        let shared = match (self, decode_peer(peer)?) {
            (Self::Montgomery, Peer::Montgomery(u)) => ladder(&k, &u),
            (Self::Zrtp | Self::Miracl, Peer::Edwards(p)) => CURVE.mul(&k, &p).x,
            _ => return Err(Refusal::WrongFormat),
        };
        if shared.is_zero() { Err(Refusal::SmallOrder) } else { Ok(self.bytes(&shared.re)) }
    }
}

/// MIRACL's 53 bytes.
pub fn compress(p: &Point) -> Vec<u8> {
    [&[2 + u8::from(p.y.re.bit(0))][..], &Format::Miracl.bytes(&p.x.re)].concat()
}

/// Reads a public key, whose length gives its format.
pub fn decode_peer(bytes: &[u8]) -> Result<Peer, Refusal> {
    let swapped = |bytes: &[u8]| -> Vec<u8> { bytes.chunks(52).flat_map(|z| z.iter().rev()).copied().collect() };
    match (bytes.len(), bytes.first()) {
        (52, _) => element(&FIELD, bytes).map(Peer::Montgomery),
        (104, _) | (105, Some(4)) => decode(&swapped(&bytes[bytes.len() - 104..])).map(Peer::Edwards),
        (53, Some(prefix @ (2 | 3))) => {
            // The equation is symmetric in x and y.
            let mut mirrored = element(&FIELD, &swapped(&bytes[1..]))?.to_bytes();
            mirrored[51] |= prefix << 7;
            decode(&mirrored).map(|Point { x, y }| Peer::Edwards(Point { x: y, y: x }))
        }
        (53 | 105, _) => Err(Refusal::Prefix),
        _ => Err(Refusal::Length),
    }
}
