//! Points of any order.
use super::{Complete, Curve, Point, compressed, debug_hex, uncompressed};
use crate::Error;
use crate::backend::kernels;
use core::fmt;
use core::ops::{Add, Neg, Sub};
use fourfold_kernels::ct;
use fourfold_kernels::curve::{Encoded, Kernels};
use fourfold_kernels::dispatch::Depth;

/// Any point of the curve: of order N, of small order, or a sum of the two kinds.
#[derive(Clone, Copy)]
#[must_use]
pub struct CurvePoint<C: Curve>(pub(crate) C::Raw);

impl<C: Curve> CurvePoint<C> {
    /// The neutral element.
    pub const IDENTITY: Self = Self(C::IDENTITY);

    /// Decodes either encoding, which the length tells apart. Only what the encoders write is accepted.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        match C::parse(bytes)? {
            Encoded::Whole(point) => Ok(Self(point)),
            Encoded::Compressed(compressed) => {
                let mut point = [Err(Error::NotOnCurve)];
                kernels::<C>().decompress(&[compressed], &mut point);
                point[0].map(Self)
            }
        }
    }

    /// The compressed encoding.
    pub fn to_bytes(&self) -> C::Compressed {
        Depth::Shallow.wipe_after(|| compressed::<C>(&self.affine()))
    }

    /// The uncompressed encoding: x, then y.
    pub fn to_uncompressed(&self) -> C::Uncompressed {
        Depth::Shallow.wipe_after(|| uncompressed::<C>(&self.affine()))
    }

    /// The same point, if it lies in the subgroup.
    pub fn to_subgroup(&self) -> Result<Point<C>, Error> {
        let mut mask = [0];
        kernels::<C>().in_subgroup(&[self.0], &mut mask);
        self.checked(mask[0])
    }

    /// The point times the cofactor, which is always in the subgroup.
    pub fn clear_cofactor(&self) -> Point<C> {
        let mut point = [self.0];
        kernels::<C>().clear_cofactor(&mut point);
        Point::from_raw(point[0])
    }

    /// Whether the order of the point divides the cofactor, as that of the identity does.
    pub fn is_small_order(&self) -> bool {
        self.clear_cofactor().is_identity()
    }

    pub(crate) const fn from_raw(point: C::Raw) -> Self {
        Self(point)
    }

    /// The outcome of the subgroup check that gave `mask`.
    pub(crate) fn checked(&self, mask: u64) -> Result<Point<C>, Error> {
        if ct::declassify(mask, "the caller asks for it") { Ok(Point(*self)) } else { Err(Error::NotInSubgroup) }
    }

    pub(crate) fn affine(&self) -> C::Affine {
        kernels::<C>().affine(&self.0)
    }
}

impl<C: Complete> CurvePoint<C> {
    /// Twice the point.
    pub fn double(&self) -> Self {
        Self(C::double(&self.0))
    }
}

impl<C: Complete> Add for &CurvePoint<C> {
    type Output = CurvePoint<C>;
    fn add(self, other: Self) -> CurvePoint<C> {
        CurvePoint(C::add(&self.0, &other.0))
    }
}

impl<C: Complete> Sub for &CurvePoint<C> {
    type Output = CurvePoint<C>;
    fn sub(self, other: Self) -> CurvePoint<C> {
        self.add(-other)
    }
}

impl<C: Curve> Neg for &CurvePoint<C> {
    type Output = CurvePoint<C>;
    fn neg(self) -> CurvePoint<C> {
        CurvePoint(C::negative(&self.0))
    }
}

impl<C: Curve> Neg for CurvePoint<C> {
    type Output = Self;
    fn neg(self) -> Self {
        -&self
    }
}

by_value!(Complete: CurvePoint<C>, CurvePoint<C>, Add::add, AddAssign::add_assign);
by_value!(Complete: CurvePoint<C>, CurvePoint<C>, Sub::sub, SubAssign::sub_assign);
folded!(Complete: CurvePoint<C>, Sum::sum, Self::IDENTITY, +=);

/// The identity.
impl<C: Curve> Default for CurvePoint<C> {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// Only the answer shows in the timing.
impl<C: Curve> PartialEq for CurvePoint<C> {
    fn eq(&self, other: &Self) -> bool {
        ct::declassify(C::equal_mask(&self.0, &other.0), "the caller asks for it")
    }
}

impl<C: Curve> Eq for CurvePoint<C> {}

impl<C: Curve> AsRef<Self> for CurvePoint<C> {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl<C: Curve> fmt::Debug for CurvePoint<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_hex(f, "CurvePoint", self.to_bytes().as_ref())
    }
}
