//! Curve41417's group, for 205-bit security: its points, and scalars modulo the order N of its large subgroup, which
//! has 411 bits. Key exchange is in [`ecdh`].
//!
//! The curve has 8 N points. A compressed point is the 52 bytes of y, little-endian, with the parity of x in the top
//! bit. The subgroup check takes as long as a multiplication. The methods are those of [`group`].
//!
//! ```
//! use fourfold::curve41417::{Point, Scalar};
//!
//! let k = Scalar::from(12345);
//! let point = Point::from_bytes(&Point::mul_base(&k).to_bytes())?;
//! assert_eq!(point * k.invert()?, Point::GENERATOR);
//! # Ok::<(), fourfold::Error>(())
//! ```
pub mod ecdh;

use crate::group::{self, Complete, Curve};

pub use fourfold_kernels::curve41417::Curve41417;

/// A point of order N, or the identity.
pub type Point = group::Point<Curve41417>;
/// Any point of the curve.
pub type CurvePoint = group::CurvePoint<Curve41417>;
/// An integer modulo N.
pub type Scalar = group::Scalar<Curve41417>;

impl crate::backend::Sealed for Curve41417 {}

impl Curve for Curve41417 {
    const NAME: &str = "curve41417";
    type Compressed = [u8; 52];
    type Uncompressed = [u8; 104];
    type ScalarBytes = [u8; 52];
    type WideBytes = [u8; 104];
}

impl Complete for Curve41417 {}
