//! Membership in the subgroup of order N by three Tate pairings, at a fraction of the cost of multiplying by N.
//!
//! The subgroup is 56 E, and a point is a multiple of n exactly if it pairs trivially with all points of order n. So it
//! is enough to pair with one point of order 8 and two of order 7.
//!
//! On the Weierstrass model, let l₀, l₁ and l₂ be the tangents at T, -2T and 4T. Miller's function of T is l₀⁴ l₂ / l₁²
//! for order 8, where l₂ is the vertical through the origin. For order 7, divide also by the vertical through T.
use super::constants::{ABSCISSAS_7, TANGENTS_7, TANGENTS_8, WEIERSTRASS_SCALE};
use crate::arch::Lanes;
use crate::field::p127::Repr;
use crate::field::{Fp, Fp2};
use crate::formulas::edwards::Extended;

/// The point (s/z, t/z) of the Weierstrass model.
struct Weierstrass<R: Repr> {
    s: Fp2<R>,
    t: Fp2<R>,
    z: Fp2<R>,
}

impl<R: Repr> Weierstrass<R> {
    /// z times the value of a line.
    #[inline(always)]
    fn line(&self, [slope, intercept]: [Fp2; 2]) -> Fp2<R> {
        self.t.plus_products([(&Fp2::splat(-slope), &self.s), (&Fp2::splat(-intercept), &self.z)])
    }

    /// The mask of the lanes that pair trivially with the point of order 8.
    #[inline(always)]
    fn is_multiple_of_8(&self) -> R::Lanes {
        // Elements of F_p are eighth powers, so a conjugate does for an inverse.
        let [l0, l1] = parts!(i => self.line(TANGENTS_8[i]));
        let value = (l0.square() * (l1 * self.z).conjugate()).square() * self.s * self.z.conjugate();
        // The value is an eighth power if u = value/conjugate has u^(2^124) = 1. That shows in the trace u + 1/u, here
        // a fraction, which goes to trace² - 2 when u is squared.
        let (re, im) = (value.re().square(), value.im().square());
        let half_trace = re - im;
        let (trace, norm) = (half_trace + half_trace).lucas_doublings(re + im, 124);
        (trace - norm - norm).zero_mask() & norm.zero_mask().inverted()
    }

    /// The mask of the lanes that pair trivially with both points of order 7.
    #[inline(always)]
    fn is_multiple_of_7(&self) -> R::Lanes {
        // 7 divides p - 1, so norms decide, and exponents count modulo 7: l₀⁴ l₁⁵ l₂ vertical⁶ z⁵.
        let z = self.z.norm();
        let x1 = parts!(point => {
            let [l0, l1, l2] = unroll!(i in [0, 1, 2] => self.line(TANGENTS_7[point][i]).norm());
            let vertical = self.s.plus_products([(&Fp2::splat(-ABSCISSAS_7[point]), &self.z)]).norm();
            let fifth = l1 * z;
            ((l0 * fifth * vertical).square() * vertical).square() * (fifth * l2)
        });
        // (p - 1)/7 is twice the number that is written as 42 ones in octal.
        let step = Fp::shift_and_mul::<2>;
        let x2 = step(x1, 3, x1);
        let x5 = step(step(x2, 6, x2), 3, x1);
        let x10 = step(x5, 15, x5);
        let x21 = step(step(x10, 30, x10), 3, x1);
        let x42 = step(x21, 63, x21);
        let [first, second] = parts!(point => (x42[point].square() - Fp::splat(Fp::new(1))).zero_mask());
        first & second
    }
}

/// The mask of the lanes whose point has order N or is the identity. A line vanishes only at points of small order,
/// and a value of zero fails both tests.
#[inline(always)]
pub fn contains<R: Repr>(&Extended { x, y, z, .. }: &Extended<Fp2<R>>) -> R::Lanes {
    let scaled = (z + y) * Fp2::splat(WEIERSTRASS_SCALE);
    let point = Weierstrass { s: scaled * x, t: (scaled + scaled) * z, z: (z - y) * x };
    (point.is_multiple_of_8() & point.is_multiple_of_7()) | (z - y).zero_mask()
}
