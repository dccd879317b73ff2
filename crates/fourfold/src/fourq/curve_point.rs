//! Points of any order.
use super::{Point, debug_hex};
use crate::backend::kernels;
use crate::curves::fourq::encoding::{self, Affine, Encoded};
use crate::curves::fourq::{COFACTOR, FourQ, IDENTITY, RawPoint, SMALL_EXPONENT, identity_mask};
use crate::{Error, ct};
use core::fmt;
use core::ops::{Add, Neg, Sub};

/// Any point of the curve: of order N, of small order (a divisor of 56), or a sum of the two kinds.
#[derive(Clone, Copy)]
#[must_use]
pub struct CurvePoint(pub(crate) RawPoint);

impl CurvePoint {
    /// The neutral element (0, 1).
    pub const IDENTITY: Self = Self(IDENTITY);

    /// Decodes 32 compressed or 64 uncompressed bytes. Only what the encoders write is accepted.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        match encoding::parse(bytes)? {
            Encoded::Whole(point) => Ok(Self(point)),
            Encoded::Compressed(compressed) => {
                let mut point = [Err(Error::NotOnCurve)];
                kernels().decompress(&[compressed], &mut point);
                point[0].map(Self)
            }
        }
    }

    /// The compressed encoding: y, with the sign of x in the top bit.
    pub fn to_bytes(&self) -> [u8; 32] {
        encoding::compress(&self.affine())
    }

    /// The uncompressed encoding: x, then y.
    pub fn to_uncompressed(&self) -> [u8; 64] {
        encoding::uncompressed(&self.affine())
    }

    /// The same point, if it lies in the subgroup. The check takes about a sixth of a multiplication.
    pub fn to_subgroup(&self) -> Result<Point, Error> {
        let mut mask = [0];
        kernels().in_subgroup(&[self.0], &mut mask);
        self.checked(mask[0])
    }

    /// 392 times the point, which is always in the subgroup.
    pub fn clear_cofactor(&self) -> Point {
        Point(self.times(COFACTOR))
    }

    /// Whether the point is one of the 392 whose order divides the cofactor. The identity is one.
    pub fn is_small_order(&self) -> bool {
        Point(self.times(SMALL_EXPONENT)).is_identity()
    }

    /// Twice the point.
    pub fn double(&self) -> Self {
        Self(self.0.double::<FourQ>().extended())
    }

    pub(crate) fn times(&self, multiplier: u32) -> Self {
        let mut point = [self.0];
        kernels().mul_small(multiplier, &mut point);
        Self(point[0])
    }

    /// The outcome of the subgroup check that gave `mask`.
    pub(crate) fn checked(&self, mask: u64) -> Result<Point, Error> {
        if ct::declassify(mask, "the caller asks for it") { Ok(Point(*self)) } else { Err(Error::NotInSubgroup) }
    }

    pub(crate) fn affine(&self) -> Affine {
        kernels().affine(&self.0)
    }

    pub(crate) fn is_identity(&self) -> bool {
        ct::declassify(identity_mask(&self.0), "the caller asks for it")
    }
}

impl Add for &CurvePoint {
    type Output = CurvePoint;
    fn add(self, other: Self) -> CurvePoint {
        let mut sum = self.0.completed();
        sum.set_sum::<FourQ, 4>(&self.0.addend(), &other.0.addend().entry::<FourQ>());
        CurvePoint(sum.extended())
    }
}

impl Sub for &CurvePoint {
    type Output = CurvePoint;
    fn sub(self, other: Self) -> CurvePoint {
        self.add(-other)
    }
}

impl Neg for &CurvePoint {
    type Output = CurvePoint;
    fn neg(self) -> CurvePoint {
        CurvePoint(self.0.negative())
    }
}

impl Neg for CurvePoint {
    type Output = Self;
    fn neg(self) -> Self {
        -&self
    }
}

by_value!(CurvePoint, CurvePoint, Add::add, AddAssign::add_assign);
by_value!(CurvePoint, CurvePoint, Sub::sub, SubAssign::sub_assign);

/// Only the answer shows in the timing.
impl PartialEq for CurvePoint {
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (&self.0, &other.0);
        let same = (a.x * b.z - b.x * a.z).zero_mask() & (a.y * b.z - b.y * a.z).zero_mask();
        ct::declassify(same, "the caller asks for it")
    }
}

impl Eq for CurvePoint {}

impl AsRef<Self> for CurvePoint {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl fmt::Debug for CurvePoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_hex(f, "CurvePoint", &self.to_bytes())
    }
}
