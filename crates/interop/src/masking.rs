//! What APSI and SecretFlow have in common: the steps on one chunk of a batch, and keys that are scalars.
use alloc::vec::Vec;
use fourfold::fourq::{Point, Scalar};
use fourfold::{Batch, Error};
use zeroize::Zeroizing;

/// Compressed points, which may be secret.
pub type Encoded = Zeroizing<Vec<[u8; 32]>>;

/// Gives a key type its constructors, from its function `new` of a scalar that is not zero and its field `scalar`.
macro_rules! scalar_key {
    ($type:ident) => {
        impl $type {
            /// Takes a little-endian integer modulo the group order. Zero would hide nothing, and is refused.
            pub fn from_bytes(bytes: &[u8; 32]) -> Result<Self, Error> {
                fourfold::wipe_after(|| crate::masking::nonzero(Scalar::from_bytes_mod_order(bytes)).map(Self::new))
            }

            /// A new key from the operating system's random source.
            #[cfg(feature = "getrandom")]
            pub fn generate() -> Result<Self, Error> {
                Self::from_rng(&mut crate::SysRng)
            }

            /// A new key from `rng`.
            pub fn from_rng(rng: &mut (impl fourfold::rand_core::TryCryptoRng + ?Sized)) -> Result<Self, Error> {
                fourfold::wipe_after(|| crate::masking::nonzero(Scalar::random(rng)?).map(Self::new))
            }

            /// The secret itself, reduced modulo the group order.
            pub fn to_bytes(&self) -> Zeroizing<[u8; 32]> {
                fourfold::wipe_after(|| Zeroizing::new(self.scalar.to_bytes()))
            }
        }

        impl zeroize::ZeroizeOnDrop for $type {}
    };
}
pub(crate) use scalar_key;

pub fn nonzero(scalar: Scalar) -> Result<Scalar, Error> {
    if scalar == Scalar::ZERO { Err(Error::ZeroScalar) } else { Ok(scalar) }
}

/// The point of each digest times `scalar`, compressed.
pub fn mask(scalar: &Scalar, digests: impl ExactSizeIterator<Item = [u8; 32]>) -> Encoded {
    let digests: Encoded = Zeroizing::new(digests.collect());
    Zeroizing::new(Batch::new().map_and_mask(scalar, &digests))
}

pub fn encode(points: Vec<Point>) -> Encoded {
    Zeroizing::new(Batch::new().to_bytes(&Zeroizing::new(points)))
}

/// Decodes received points, has `multiply` work on them all, and writes what `finish` makes of each product and its
/// place. A point outside the subgroup is refused, and so is the identity, which no item gives.
pub fn receive<T>(
    received: &[[u8; 32]],
    out: &mut [Result<T, Error>],
    multiply: impl FnOnce(&[Point]) -> Encoded,
    mut finish: impl FnMut(usize, &[u8; 32]) -> T,
) {
    let decoded: Vec<Result<Point, Error>> = Batch::new().decode_subgroup(received);
    let points: Vec<Point> = decoded.iter().map(|point| point.unwrap_or(Point::GENERATOR)).collect();
    for (i, product) in multiply(&points).iter().enumerate() {
        out[i] = match decoded[i] {
            Err(refusal) => Err(refusal),
            Ok(_) if received[i] == IDENTITY => Err(Error::SmallOrder),
            Ok(_) => Ok(finish(i, product)),
        };
    }
}

/// The only encoding of the identity that is decoded.
pub const IDENTITY: [u8; 32] = {
    let mut bytes = [0; 32];
    bytes[0] = 1;
    bytes
};

pub fn same_length(first: usize, second: usize) -> Result<usize, Error> {
    if first == second { Ok(first) } else { Err(Error::UnequalLengths) }
}
