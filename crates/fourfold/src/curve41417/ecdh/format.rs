//! What differs between the formats: the order of bytes, the shape of secrets, and the model of the curve.
use crate::Error;
use fourfold_kernels::ct;
use fourfold_kernels::curve41417::{Curve41417Kernels, Order, RawPoint, encoding, montgomery};
use fourfold_kernels::field::order::{Integer, Order as _};
use fourfold_kernels::field::p414::Fp;
use fourfold_kernels::integers::U448;
use zeroize::Zeroizing;

/// How keys and shared secrets are written. Secrets and coordinates have 52 bytes, and keep their leading zeros.
///
/// ZRTP's keys and MIRACL's go with each other. Montgomery keys go with no others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// As X25519 does it: keys and shared secrets are u = (1 + y)/(1 - y), little-endian, on the curve or its twist.
    /// Bits 0, 1, 2, 414 and 415 of a secret count as clear, and bit 413 as set.
    Montgomery,
    /// ZRTP's E414: a key is x, then y, and a shared secret is x, all big-endian. A secret is a multiple of 8.
    Zrtp,
    /// MIRACL Core's C41417: the same after the byte 4. A compressed key is 2 plus the parity of y, then x.
    Miracl,
}

impl Format {
    /// Turns this format's bytes into little-endian ones, and back.
    pub(super) fn reorder(self, bytes: &mut [u8; 52]) {
        if self != Self::Montgomery {
            bytes.reverse();
        }
    }

    pub(super) fn bytes(self, element: &Fp) -> [u8; 52] {
        let mut bytes = encoding::element_bytes(element);
        self.reorder(&mut bytes);
        bytes
    }

    /// Gives random bytes the shape that the format's own software gives them.
    pub(super) fn shape(self, secret: &mut [u8; 52]) {
        if self != Self::Montgomery {
            secret[0] = secret[0] & 0x3f | u8::from(self == Self::Miracl) << 6;
            secret[51] &= !7;
        }
    }

    /// The integer that a secret stands for.
    pub(super) fn integer(self, secret: &[u8; 52]) -> Zeroizing<U448> {
        let mut bytes = Zeroizing::new(*secret);
        self.reorder(&mut bytes);
        if self == Self::Montgomery {
            bytes[0] &= !7;
            bytes[51] = bytes[51] & 0x3f | 0x20;
        }
        Zeroizing::new(U448::read(&*bytes))
    }

    pub(super) fn residue(self, secret: &[u8; 52]) -> Zeroizing<U448> {
        Zeroizing::new(Order::reduce(&self.integer(secret)))
    }

    pub(super) fn check(self, secret: &[u8; 52]) -> Result<(), Error> {
        use fourfold_kernels::arch::Lanes;
        if !ct::declassify((self.integer(secret)[0] & 7).zero_mask(), "such a secret is refused") {
            return Err(Error::NotMultipleOfCofactor);
        }
        let bits = self.residue(secret).iter().fold(0, |bits, word| bits | word);
        if ct::declassify(bits.zero_mask(), "such a secret is refused") { Err(Error::ZeroScalar) } else { Ok(()) }
    }

    /// What [`Self::multiply`] takes for a secret. A point of the twist has another order, so the ladder gets it whole.
    pub(super) fn multiplier(self, secret: &[u8; 52]) -> Zeroizing<U448> {
        if self == Self::Montgomery { self.integer(secret) } else { self.residue(secret) }
    }

    /// Leaves the shared secrets as X/Z. A multiple of 8 clears the part of small order, as `mul` does.
    ///
    /// Left to itself it becomes one indirect call, for which a small build would have to keep every kernel.
    #[inline(always)]
    pub(super) fn multiply(self, kernels: &dyn Curve41417Kernels, multipliers: &[U448], peers: &mut [RawPoint]) {
        if self == Self::Montgomery { kernels.ladder(multipliers, peers) } else { kernels.mul(multipliers, peers) }
    }

    /// A point of the Edwards curve, in the model of this format.
    pub(super) fn convert(self, point: &mut RawPoint) {
        if self == Self::Montgomery {
            *point = montgomery::from_edwards(point);
        }
    }

    pub(super) fn check_peer(self, peer: Self) -> Result<(), Error> {
        if (self == Self::Montgomery) == (peer == Self::Montgomery) { Ok(()) } else { Err(Error::WrongFormat) }
    }
}
