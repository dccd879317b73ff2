//! The Montgomery ladder on u = (1 + y)/(1 - y), for the curve and its twist alike.
//!
//! With S = (X + Z)² and D = (X - Z)², the double of (X : Z) is (cSD : (S - D)(cD - (S - D))), where c = d - 1.
use super::{D, RawPoint};
use crate::arch::Lanes;
use crate::field::p414::Repr;
use crate::recode::bits_at;

pub const CONSTANT: u32 = D - 1;
/// A clamped secret has this many bits.
pub const BITS: usize = 414;

/// A point of the line is held as X and Z of a raw point, with u = X/Z.
pub fn from_edwards(point: &RawPoint) -> RawPoint {
    RawPoint { x: point.z + point.y, z: point.z - point.y, ..*point }
}

/// X₂, Z₂, X₃ and Z₃: two points that differ by the input.
pub type Pair<R> = [<R as Repr>::Limbs; 4];

/// Takes `step(swap)` for each bit of the scalar in each lane, which is even, from the top. `swap` is the mask of the lanes
/// whose two points must change places first.
#[inline(always)]
pub fn climb<L: Lanes>(scalar: &[L; 7], mut step: impl FnMut(L)) {
    for bit in (0..BITS).rev() {
        let bits = bits_at(scalar, bit);
        step((bits ^ (bits >> 1)).bit_mask(0));
    }
}

/// Doubles the first point and adds the two: 5 products, 4 squarings and one small product.
#[inline(always)]
pub fn step<R: Repr>(points: &mut Pair<R>, u: &R::Limbs, swap: R::Lanes) {
    let [x2, z2, x3, z3] = unroll!(i in [0, 1, 2, 3] => R::choose(swap, &points[i ^ 2], &points[i]));
    let (a, b) = (R::loosen(R::add(&x2, &z2)), R::loosen(R::sub(&x2, &z2)));
    let cb = R::mul_wide(&R::loosen(R::add(&x3, &z3)), &b);
    let da = R::mul_wide(&R::loosen(R::sub(&x3, &z3)), &a);
    let (s, d) = (R::square_wide(&a), R::square_wide(&b));
    points[2] = R::square(&R::carry(R::add(&da, &cb)));
    let z = R::square(&R::carry(R::sub(&da, &cb)));
    let (difference, scaled) = (R::carry(R::sub(&s, &d)), R::mul_small(&R::carry(d), CONSTANT));
    points[0] = R::mul(&R::carry(s), &scaled);
    points[1] = R::mul(&difference, &R::carry(R::sub(&scaled, &difference)));
    points[3] = R::mul(&z, u);
}
