//! FourQlib's `HashToCurve`: Elligator 2, then multiplication by 392.

use super::endomorphisms::COEFFICIENTS;
use super::{CURVE, FIELD, clear_cofactor, fp2};
use crate::edwards::Point;
use crate::field::Element;
use crate::integer;

/// A, where u³ + A·u² + u is the cubic of FourQ's Montgomery form.
pub fn montgomery_a() -> Element {
    (-&CURVE.d + 1) * 2 / (&CURVE.d + 1)
}

/// Maps an element, given as two 16-byte halves that are reduced modulo p, into the subgroup.
pub fn map(input: &[u8; 32]) -> Point {
    let e = FIELD.element(integer(&input[..16]), integer(&input[16..]));
    let a = montgomery_a();
    let cubic = |u: Element| ((&u + &a) * &u + 1) * &u;
    // The Montgomery abscissa is u/d, and w is a square.
    let d = fp2(2, 1) * e.square() + 1;
    let u = if cubic(-&a / &d).is_square() { -&a } else { -&a * (&d - 1) };
    let w = d.square().square() * cubic(&u / &d) * 16;

    let n = w.norm().quarter_power() * if (&u + &d).is_square() { 1 } else { -1 };
    // FourQlib leaves the curve where this is 0.
    let delta = Some((w.real() + n) / 2).filter(|delta| !delta.is_zero()).unwrap_or(w.real());
    let s = delta.quarter_power();
    let root = &s * (w.imaginary() * FIELD.i() / (&delta * 2) + 1);
    let root = if s.square() == delta { root } else { -root * FIELD.i() };
    clear_cofactor(&Point { x: &COEFFICIENTS.t_hat * &u * &d * 4 / root, y: (&u - &d) / (u + d) })
}
