//! The u-line of the Montgomery form B·v² = u³ + A·u² + u, which the curve shares with its twist.

use super::{CURVE, FIELD};
use crate::BigUint;
use crate::edwards::Point;
use crate::field::Element;

/// (1 + y)/(1 − y). The identity gives 0, as the point of order 2 does.
pub fn to_u(p: &Point) -> Element {
    if *p == CURVE.identity() { FIELD.int(0) } else { (&p.y + 1) / (-&p.y + 1) }
}

/// Whether u belongs to the twist and not to the curve.
pub fn on_twist(u: &Element) -> bool {
    (u + 1).is_zero() || CURVE.lift(&((u - 1) / (u + 1))).is_none()
}

/// u(`[k]P`) from u(P), for P on the curve or its twist. The identity gives 0.
pub fn ladder(k: &BigUint, u: &Element) -> Element {
    let double = |[x, z]: &[Element; 2]| {
        let (plus, minus) = ((x + z).square(), (x - z).square());
        [(&CURVE.d - 1) * &plus * &minus, (&plus - &minus) * (&CURVE.d * minus - plus)]
    };
    let (mut low, mut high) = ([FIELD.int(1), FIELD.int(0)], [u.clone(), FIELD.int(1)]);
    for bit in (0..k.bits()).rev() {
        let ([x1, z1], [x2, z2]) = (&low, &high);
        let sum = [(x1 * x2 - z1 * z2).square(), u * (x1 * z2 - z1 * x2).square()];
        (low, high) = if k.bit(bit) { (sum, double(&high)) } else { (double(&low), sum) };
    }
    let [x, z] = low;
    if z.is_zero() { z } else { x / z }
}
