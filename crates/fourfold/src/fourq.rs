//! FourQ's group: its points, and scalars modulo the order N of its large subgroup, which has 246 bits.
//!
//! The curve has 392 N points, and the small orders are the divisors of 56. A compressed point is the 32 bytes of y,
//! with the sign of x in the top bit. The subgroup check takes about a sixth of a multiplication. The methods are those
//! of [`group`].
//!
//! ```
//! use fourfold::fourq::{Point, Scalar};
//!
//! let k = Scalar::from(12345);
//! let point = Point::from_bytes(&Point::mul_base(&k).to_bytes())?;
//! assert_eq!(point * k.invert()?, Point::GENERATOR);
//! # Ok::<(), fourfold::Error>(())
//! ```
use crate::backend::kernels;
use crate::group::{self, Complete, Curve};
use fourfold_kernels::field::Fp2;
use fourfold_kernels::fourq::{IDENTITY, encoding};

pub use fourfold_kernels::fourq::FourQ;

/// A point of order N, or the identity.
pub type Point = group::Point<FourQ>;
/// Any point of the curve.
pub type CurvePoint = group::CurvePoint<FourQ>;
/// An integer modulo N.
pub type Scalar = group::Scalar<FourQ>;

impl crate::backend::Sealed for FourQ {}

impl Curve for FourQ {
    const NAME: &str = "fourq";
    type Compressed = [u8; 32];
    type Uncompressed = [u8; 64];
    type ScalarBytes = [u8; 32];
    type WideBytes = [u8; 64];
}

impl Complete for FourQ {}

impl Point {
    /// FourQlib's `HashToCurve`: Elligator 2 on an element of F_p², then 392 times the result.
    ///
    /// Each half of `bytes` is a little-endian integer, taken modulo p. This does no hashing, and its result is not
    /// uniform: for that, see [`hash_to_curve`](crate::hash_to_curve).
    pub fn map(bytes: &[u8; 32]) -> Self {
        elligator(encoding::reduce(bytes)).clear_cofactor()
    }
}

/// The map to the curve, without the cofactor.
pub(crate) fn elligator(element: Fp2) -> CurvePoint {
    let mut point = [IDENTITY];
    kernels::<FourQ>().elligator(&[element], &mut point);
    CurvePoint::from_raw(point[0])
}

#[cfg(feature = "alloc")]
impl crate::Batch {
    /// FourQ's [`Point::map`] of each item.
    pub fn map(&self, items: &[[u8; 32]]) -> alloc::vec::Vec<Point> {
        use crate::batch::{Chunk, fill};
        use fourfold_kernels::wiped::Wiped;

        self.run(items.len(), Point::IDENTITY, |chunk: Chunk, range, out| {
            let mut points = chunk.elligator(&Wiped::new(items[range].iter().map(encoding::reduce)));
            chunk.0.clear_cofactor(&mut points);
            fill(out, points.iter().copied().map(Point::from_raw))
        })
    }

    /// `(Point::map(item) * scalar).to_bytes()` of each item, a little faster than those steps one after the other.
    pub fn map_and_mask(&self, scalar: &Scalar, items: &[[u8; 32]]) -> alloc::vec::Vec<[u8; 32]> {
        use crate::batch::Chunk;
        use fourfold_kernels::fourq::{COFACTOR, SMALL_EXPONENT};
        use fourfold_kernels::wiped::Wiped;

        // 56 is enough to bring the points into the subgroup, and the scalar takes the rest of the cofactor.
        let multiplier = scalar * Scalar::from(u64::from(COFACTOR / SMALL_EXPONENT));
        self.run(items.len(), [0; 32], |chunk: Chunk, range, out| {
            let mut points = chunk.elligator(&Wiped::new(items[range.clone()].iter().map(encoding::reduce)));
            chunk.0.mul_small(SMALL_EXPONENT, &mut points);
            chunk.mul(range.map(|_| &multiplier), &mut points);
            out.copy_from_slice(&chunk.compress(&points))
        })
    }
}
