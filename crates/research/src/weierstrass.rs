//! The curve y² = x³ - 3μ²x + b in Jacobian coordinates, with a law that is right for every pair of points.
//!
//! Doubling has no exception: it takes the identity (t² : t³ : 0) to that with t⁴/2, and a point of order 2 to that with
//! t = -α, which is not zero on a smooth curve. Addition chooses between chord and tangent under a mask. So the law is
//! complete even where the order is even, unlike that of Renes, Costello and Batina, and it never multiplies by b.
use crate::field::Select;

/// A curve over the field `F`, with b ≠ 0.
pub trait Weierstrass<F>: 'static {
    /// The product with μ, where a = -3μ².
    #[inline(always)]
    fn times_mu(x: F) -> F {
        x
    }
}

/// x = X/Z² and y = Y/Z³. The identity has Z = 0 and Y² = X³ ≠ 0.
#[derive(Clone, Copy)]
pub struct Jacobian<F> {
    pub x: F,
    pub y: F,
    pub z: F,
}

/// Two points over one Z.
#[derive(Clone, Copy)]
pub struct CoZ<F> {
    pub first: [F; 2],
    pub second: [F; 2],
    pub z: F,
}

/// α = (3X² + aZ⁴)/2 from X and μZ², so that the tangent has the slope α/YZ.
#[inline(always)]
fn tangent<F: Select>(x: F, mu_zz: F) -> F {
    ((x + mu_zz) * (x - mu_zz)).three_halves()
}

impl<F: Select> Jacobian<F> {
    #[inline(always)]
    pub fn identity() -> Self {
        Self { x: F::small(1), y: F::small(1), z: F::small(0) }
    }

    /// (0, 0), which is on no curve with b ≠ 0, stands for the identity.
    #[inline(always)]
    pub fn from_affine(x: F, y: F) -> Self {
        Self::select(x.is_zero() & y.is_zero(), &Self::identity(), &Self { x, y, z: F::small(1) })
    }

    /// From (X : Y : Z) with x = X/Z and y = Y/Z.
    #[inline(always)]
    pub fn from_projective([x, y, z]: [F; 3]) -> Self {
        Self::select(z.is_zero(), &Self::identity(), &Self { x: x * z, y: y * z.square(), z })
    }

    /// The identity gives (0 : Y : 0), with Y ≠ 0.
    #[inline(always)]
    pub fn to_projective(self) -> [F; 3] {
        [self.x * self.z, self.y, self.z_powers()[1]]
    }

    /// x and y, given 1/Z. With zero for that, the identity gives (0, 0).
    #[inline(always)]
    pub fn to_affine(self, z_inverse: F) -> [F; 2] {
        let square = z_inverse.square();
        [self.x * square, self.y * (square * z_inverse)]
    }

    #[inline(always)]
    pub fn select(mask: F::Lanes, yes: &Self, no: &Self) -> Self {
        Self { x: F::select(mask, yes.x, no.x), y: F::select(mask, yes.y, no.y), z: F::select(mask, yes.z, no.z) }
    }

    #[inline(always)]
    pub fn negative(&self) -> Self {
        Self { y: -self.y, ..*self }
    }

    #[inline(always)]
    pub fn identity_mask(&self) -> F::Lanes {
        self.z.is_zero()
    }

    #[inline(always)]
    pub fn equal_mask(&self, other: &Self) -> F::Lanes {
        let CoZ { first, second, .. } = self.beside(other, other.z_powers());
        (first[0] - second[0]).is_zero() & (first[1] - second[1]).is_zero()
    }

    /// Z² and Z³.
    #[inline(always)]
    pub fn z_powers(&self) -> [F; 2] {
        let zz = self.z.square();
        [zz, zz * self.z]
    }

    /// 6 products and 1 squaring, given the [`Self::z_powers`] of `other`.
    #[inline(always)]
    pub fn beside(&self, other: &Self, powers: [F; 2]) -> CoZ<F> {
        let own = self.z_powers();
        let first = [self.x * powers[0], self.y * powers[1]];
        CoZ { first, second: [other.x * own[0], other.y * own[1]], z: self.z * other.z }
    }

    /// 3 products and 1 squaring.
    #[inline(always)]
    pub fn beside_affine(&self, x: F, y: F) -> CoZ<F> {
        let [zz, zzz] = self.z_powers();
        CoZ { first: [self.x, self.y], second: [x * zz, y * zzz], z: self.z }
    }

    /// The double and the point itself over one Z, given μZ². If `more`, it also gives the double's μZ², which fills
    /// the wait for α².
    #[inline(always)]
    fn double_given<C: Weierstrass<F>>(&self, mu_zz: F, more: bool) -> (CoZ<F>, F) {
        let yy = self.y.square();
        let alpha = tangent(self.x, mu_zz);
        let (z, beta) = (self.y * self.z, self.x * yy);
        let (square, yyyy) = (alpha.square(), yy.square());
        let next = if more { C::times_mu(z.square()) } else { mu_zz };
        let x = square.sub_twice(beta);
        (CoZ { first: [x, alpha * (beta - x) - yyyy], second: [beta, yyyy], z }, next)
    }

    /// The double, and then the point itself over the same Z. 4 products and 4 squarings.
    #[inline(always)]
    pub fn double_co_z<C: Weierstrass<F>>(&self) -> CoZ<F> {
        self.double_given::<C>(C::times_mu(self.z.square()), false).0
    }

    #[inline(always)]
    pub fn double<C: Weierstrass<F>>(&self) -> Self {
        self.double_co_z::<C>().first_point()
    }

    /// `count` doublings, each of which starts before the last has ended.
    #[inline(always)]
    pub fn double_repeatedly<C: Weierstrass<F>>(&mut self, count: usize) {
        let mut mu_zz = if count > 0 { C::times_mu(self.z.square()) } else { return };
        for left in (0..count).rev() {
            let (pair, next) = self.double_given::<C>(mu_zz, left > 0);
            (*self, mu_zz) = (pair.first_point(), next);
        }
    }

    /// 13 products and 5 squarings.
    #[inline(always)]
    pub fn add<C: Weierstrass<F>>(&self, other: &Self) -> Self {
        self.add_paired::<C>(other, &self.beside(other, other.z_powers()))
    }

    /// The sum, given both points over one Z. 6 products and 3 squarings.
    #[inline(always)]
    pub fn add_paired<C: Weierstrass<F>>(&self, other: &Self, pair: &CoZ<F>) -> Self {
        let ([x, y], [run, rise]) = (pair.first, pair.differences());
        let equal = run.is_zero() & rise.is_zero();
        let alpha = tangent(x, C::times_mu(pair.z.square()));
        let sum = pair.along(F::select(equal, y, run), F::select(equal, alpha, rise), Some(equal)).0.first_point();
        Self::select(self.identity_mask(), other, &Self::select(other.identity_mask(), self, &sum))
    }
}

impl<F: Select> CoZ<F> {
    #[inline(always)]
    pub fn first_point(&self) -> Jacobian<F> {
        Jacobian { x: self.first[0], y: self.first[1], z: self.z }
    }

    #[inline(always)]
    pub fn swapped(&self) -> Self {
        Self { first: self.second, second: self.first, z: self.z }
    }

    /// The coordinates of the second point less those of the first.
    #[inline(always)]
    fn differences(&self) -> [F; 2] {
        parts!(i => self.second[i] - self.first[i])
    }

    /// The sum and the first point over one Z, and the square and cube of the factor by which Z grew. 5 products and
    /// 2 squarings. It is right unless the new Z is zero, as it is if the points have the same x or one is the identity.
    #[inline(always)]
    pub fn chord(&self) -> (Self, [F; 2]) {
        let [h, r] = self.differences();
        self.along(h, r, None)
    }

    /// The same along the line of slope r/hZ.
    ///
    /// `h` is the difference of the X, except in the lanes of `tangent`, where that is zero.
    #[inline(always)]
    fn along(&self, h: F, r: F, tangent: Option<F::Lanes>) -> (Self, [F; 2]) {
        let (hh, rr) = (h.square(), r.square());
        let (hhh, v, z) = (hh * h, self.first[0] * hh, self.z * h);
        let w = self.first[1] * hhh;
        let x = rr.sub_twice(v) - if let Some(mask) = tangent { F::select(mask, F::small(0), hhh) } else { hhh };
        (Self { first: [x, r * (v - x) - w], second: [v, w], z }, [hh, hhh])
    }
}
