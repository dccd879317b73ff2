//! Diffie-Hellman key exchange on Curve41417, in three [formats](Format).
//!
//! The shared secret is not uniform, so pass it through a key derivation function before use.
//!
//! ```
//! # #[cfg(feature = "getrandom")] {
//! use fourfold::curve41417::ecdh::{Format, PublicKey, SecretKey};
//!
//! let (alice, bob) = (SecretKey::generate(Format::Zrtp)?, SecretKey::generate(Format::Zrtp)?);
//! let received = PublicKey::from_bytes(bob.public_key().as_bytes())?;
//! assert_eq!(alice.agree(&received)?, bob.agree(&alice.public_key())?);
//! # }
//! # Ok::<(), fourfold::Error>(())
//! ```
#[cfg(feature = "alloc")]
mod batch;
mod format;
mod public_key;

#[cfg(feature = "alloc")]
pub use batch::{agree_many, public_keys};
pub use format::Format;
pub use public_key::PublicKey;

use super::Curve41417;
use crate::backend::kernels;
use crate::{Error, random};
use core::slice::from_ref;
use fourfold_kernels::ct;
use fourfold_kernels::curve::Definition;
use fourfold_kernels::curve41417::encoding::Affine;
use fourfold_kernels::dispatch::Depth;
use rand_core::TryCryptoRng;
use zeroize::{ZeroizeOnDrop, Zeroizing};

/// One party's secret. It is wiped when dropped.
#[derive(Clone)]
pub struct SecretKey {
    format: Format,
    bytes: Zeroizing<[u8; 52]>,
}

/// The result of an exchange. It is wiped when dropped.
#[derive(Clone)]
pub struct SharedSecret(Zeroizing<[u8; 52]>);

impl SecretKey {
    /// Takes a secret as the format writes it.
    ///
    /// # Errors
    /// [`Error::NotMultipleOfCofactor`] unless a secret of ZRTP or MIRACL is a multiple of 8, since a peer could learn
    /// its low bits. [`Error::ZeroScalar`] if it is a multiple of the group order.
    pub fn from_bytes(format: Format, bytes: &[u8; 52]) -> Result<Self, Error> {
        Depth::Shallow.wipe_after(|| format.check(bytes).map(|()| Self { format, bytes: Zeroizing::new(*bytes) }))
    }

    /// A new key from the operating system's random source.
    #[cfg(feature = "getrandom")]
    pub fn generate(format: Format) -> Result<Self, Error> {
        Self::from_rng(format, &mut getrandom::SysRng)
    }

    /// A new key from `rng`.
    pub fn from_rng(format: Format, rng: &mut (impl TryCryptoRng + ?Sized)) -> Result<Self, Error> {
        Depth::Shallow.wipe_after(|| {
            let mut bytes = random::bytes(rng)?;
            format.shape(&mut bytes);
            Self::from_bytes(format, &bytes).map_err(|_| Error::Random)
        })
    }

    /// The secret itself.
    pub fn as_bytes(&self) -> &[u8; 52] {
        &self.bytes
    }

    /// The format of the secret, its public key and its shared secrets.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The key to send to the peer. MIRACL's is not compressed.
    pub fn public_key(&self) -> PublicKey {
        Depth::OtherMul.wipe_after(|| {
            let (kernels, mut point) = (kernels::<Curve41417>(), [Curve41417::IDENTITY]);
            kernels.mul_base(from_ref(&self.format.residue(&self.bytes)), &mut point);
            self.format.convert(&mut point[0]);
            PublicKey::new(self.format, &kernels.affine(&point[0]))
        })
    }

    /// The secret shared with `peer`.
    ///
    /// # Errors
    /// [`Error::WrongFormat`] if just one of the two is a Montgomery key, and [`Error::SmallOrder`] if the peer's key
    /// has small order, so that anyone could tell the result.
    pub fn agree(&self, peer: &PublicKey) -> Result<SharedSecret, Error> {
        self.format.check_peer(peer.format())?;
        Depth::OtherMul.wipe_after(|| {
            let (kernels, mut point) = (kernels::<Curve41417>(), [peer.point()]);
            self.format.multiply(kernels, from_ref(&self.format.multiplier(&self.bytes)), &mut point);
            SharedSecret::new(self.format, &kernels.affine(&point[0]))
        })
    }
}

impl SharedSecret {
    fn new(format: Format, [x, _]: &Affine) -> Result<Self, Error> {
        if ct::declassify(x.zero_mask(), "the exchange fails in the open") {
            return Err(Error::SmallOrder);
        }
        Ok(Self(Zeroizing::new(format.bytes(x))))
    }

    /// The secret itself.
    pub fn as_bytes(&self) -> &[u8; 52] {
        &self.0
    }
}

opaque_debug!("SecretKey": SecretKey);
opaque_debug!("SharedSecret": SharedSecret);

impl ZeroizeOnDrop for SecretKey {}
impl ZeroizeOnDrop for SharedSecret {}

/// Only the answer shows in the timing.
impl PartialEq for SharedSecret {
    fn eq(&self, other: &Self) -> bool {
        Depth::Scalars.wipe_after(|| ct::declassify(ct::equal(&self.0, &other.0), "the caller asks for it"))
    }
}

impl Eq for SharedSecret {}
