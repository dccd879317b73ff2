//! Points of the subgroup of prime order.
use super::{Curve, CurvePoint, Scalar, compressed, debug_hex, uncompressed};
use crate::Error;
use crate::backend::kernels;
use core::fmt;
use core::ops::{Add, Mul, Neg, Sub};
use fourfold_kernels::ct;
use fourfold_kernels::curve::Kernels;

/// A point of order N, or the identity.
///
/// It is `Copy`, and `Debug` prints it. Keep one that is secret in a `zeroize::Zeroizing`.
#[derive(Clone, Copy)]
#[must_use]
pub struct Point<C: Curve>(pub(crate) CurvePoint<C>);

impl<C: Curve> Point<C> {
    /// The neutral element.
    pub const IDENTITY: Self = Self(CurvePoint::IDENTITY);
    /// The standard generator G.
    pub const GENERATOR: Self = Self::from_raw(C::GENERATOR);

    /// Decodes as [`CurvePoint::from_bytes`] does, and refuses a point outside the subgroup.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        CurvePoint::from_bytes(bytes)?.to_subgroup()
    }

    /// The compressed encoding.
    pub fn to_bytes(&self) -> C::Compressed {
        self.0.to_bytes()
    }

    /// The uncompressed encoding: x, then y.
    pub fn to_uncompressed(&self) -> C::Uncompressed {
        self.0.to_uncompressed()
    }

    /// [`Self::to_bytes`] for a point that no secret went into. On FourQ its inversion is faster.
    pub fn to_bytes_vartime(&self) -> C::Compressed {
        compressed::<C>(&kernels::<C>().affine_vartime(&self.0.0))
    }

    /// [`Self::to_uncompressed`] for a point that no secret went into. On FourQ its inversion is faster.
    pub fn to_uncompressed_vartime(&self) -> C::Uncompressed {
        uncompressed::<C>(&kernels::<C>().affine_vartime(&self.0.0))
    }

    /// \[k\]G, in about half the time of `Point::GENERATOR * k` or less.
    pub fn mul_base(k: &Scalar<C>) -> Self {
        C::BASE_DEPTH.wipe_after(|| Self::generator_times(k))
    }

    /// \[k\]G + \[l\]Q, for public scalars.
    pub fn double_mul_vartime(k: &Scalar<C>, l: &Scalar<C>, q: &Self) -> Self {
        let mut point = [q.0.0];
        kernels::<C>().double_mul_vartime(&[k.0], &[l.0], &mut point);
        Self::from_raw(point[0])
    }

    /// Whether this is the neutral element.
    pub fn is_identity(&self) -> bool {
        ct::declassify(C::identity_mask(&self.0.0), "the caller asks for it")
    }

    /// Twice the point.
    pub fn double(&self) -> Self {
        Self::from_raw(C::double(&self.0.0))
    }

    /// The caller vouches for the order.
    pub(crate) const fn from_raw(point: C::Raw) -> Self {
        Self(CurvePoint(point))
    }

    /// [`Self::mul_base`] for a caller that clears the stack itself.
    pub(crate) fn generator_times(k: &Scalar<C>) -> Self {
        let mut point = [C::IDENTITY];
        kernels::<C>().mul_base(core::slice::from_ref(&k.0), &mut point);
        Self::from_raw(point[0])
    }

    /// `self * k` for a caller that clears the stack itself.
    pub(crate) fn times(&self, k: &Scalar<C>) -> Self {
        let mut point = [self.0.0];
        kernels::<C>().mul(core::slice::from_ref(&k.0), &mut point);
        Self::from_raw(point[0])
    }

    /// [`Self::to_bytes`] for a caller that clears the stack itself.
    pub(crate) fn compressed(&self) -> C::Compressed {
        compressed::<C>(&self.0.affine())
    }
}

impl<C: Curve> Mul<&Scalar<C>> for &Point<C> {
    type Output = Point<C>;
    fn mul(self, k: &Scalar<C>) -> Point<C> {
        C::MUL_DEPTH.wipe_after(|| self.times(k))
    }
}

impl<C: Curve> Add for &Point<C> {
    type Output = Point<C>;
    fn add(self, other: Self) -> Point<C> {
        Point::from_raw(C::add(&self.0.0, &other.0.0))
    }
}

impl<C: Curve> Sub for &Point<C> {
    type Output = Point<C>;
    fn sub(self, other: Self) -> Point<C> {
        self.add(-other)
    }
}

impl<C: Curve> Neg for &Point<C> {
    type Output = Point<C>;
    fn neg(self) -> Point<C> {
        Point(-self.0)
    }
}

impl<C: Curve> Neg for Point<C> {
    type Output = Self;
    fn neg(self) -> Self {
        -&self
    }
}

by_value!(Curve: Point<C>, Scalar<C>, Mul::mul, MulAssign::mul_assign);
by_value!(Curve: Point<C>, Point<C>, Add::add, AddAssign::add_assign);
by_value!(Curve: Point<C>, Point<C>, Sub::sub, SubAssign::sub_assign);
folded!(Curve: Point<C>, Sum::sum, Self::IDENTITY, +=);

/// The identity.
impl<C: Curve> Default for Point<C> {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// Only the answer shows in the timing.
impl<C: Curve> PartialEq for Point<C> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<C: Curve> Eq for Point<C> {}

/// Overwrites the point with the identity.
impl<C: Curve> zeroize::Zeroize for Point<C> {
    fn zeroize(&mut self) {
        ct::wipe(self, Self::IDENTITY);
    }
}

impl<C: Curve> From<Point<C>> for CurvePoint<C> {
    fn from(point: Point<C>) -> Self {
        point.0
    }
}

impl<C: Curve> AsRef<CurvePoint<C>> for Point<C> {
    fn as_ref(&self) -> &CurvePoint<C> {
        &self.0
    }
}

impl<C: Curve> fmt::Debug for Point<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_hex(f, "Point", self.to_bytes().as_ref())
    }
}
