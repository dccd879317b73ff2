//! SchnorrQ signatures, with the bytes of FourQlib.
//!
//! With lo and hi for the two halves of a digest, each a little-endian integer:
//!
//! ```text
//! key      a = lo(H(secret))                      public = [a]G
//! sign     n = lo(H(hi(H(secret)) | message))     R = [n]G
//!          c = lo(H(R | public | message))        signature = R | (n - c a) mod N
//! verify   [s]G + [c]public, compressed, equals R
//! ```
//!
//! H is SHA-512 for [`SigningKey`] and [`VerifyingKey`]. The types that end in `With` take any other [`Hash512`].
//!
//! ```
//! use fourfold::schnorrq::{SigningKey, VerifyingKey};
//!
//! let key = SigningKey::from_bytes(&[7; 32]);
//! let signature = key.sign(b"hello");
//! let public = VerifyingKey::from_bytes(key.verifying_key().as_bytes())?;
//! assert!(public.verify(b"hello", &signature).is_ok());
//! assert!(public.verify(b"hellO", &signature).is_err());
//! # Ok::<(), fourfold::Error>(())
//! ```
#[cfg(feature = "alloc")]
mod batch;
#[cfg(feature = "alloc")]
mod batch_signing;
mod passes;
#[cfg(feature = "alloc")]
mod prepared;
#[cfg(feature = "alloc")]
mod randomized;
mod signing;
#[cfg(feature = "alloc")]
mod stepping;
#[cfg(feature = "signature")]
mod traits;
#[cfg(feature = "alloc")]
mod verdicts;
mod verifying;

pub use fourfold_kernels::hash::Hash512;
pub use passes::{FirstPass, SecondPass};
#[cfg(feature = "alloc")]
pub use prepared::PreparedKeyWith;
pub use sha2::Sha512;
pub use signing::SigningKeyWith;
#[cfg(feature = "alloc")]
pub use verdicts::Verdicts;
pub use verifying::{Rules, Verifier, VerifyingKeyWith};

/// A key that signs with SHA-512.
pub type SigningKey = SigningKeyWith<Sha512>;
/// A key that verifies with SHA-512.
pub type VerifyingKey = VerifyingKeyWith<Sha512>;
/// A prepared key that verifies with SHA-512.
#[cfg(feature = "alloc")]
pub type PreparedKey = PreparedKeyWith<Sha512>;

/// The two halves of a digest or of a signature.
fn halves(bytes: &[u8; 64]) -> [&[u8; 32]; 2] {
    [0, 1].map(|i| &bytes.as_chunks().0[i])
}
