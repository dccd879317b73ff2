//! φ = τ̂∘φ̂∘τ and ψ = τ̂∘ψ̂∘τ, where τ is a 4-isogeny, and the decomposition of scalars that goes with them.

use std::sync::LazyLock;

use super::{FIELD, biquadratic};
use crate::BigUint;
use crate::edwards::Point;
use crate::field::Element;
use crate::lattice::Decomposition;

/// The coefficients of the four maps.
pub struct Coefficients {
    pub t: Element,
    pub t_hat: Element,
    pub e: Element,
    pub g: Element,
    /// `[q2, q0]` of y⁴ + q2·y² + q0, for the numerator and denominator of x and then of y in φ̂.
    pub quartics: [[Element; 2]; 4],
    pub m: Element,
    pub m0: Element,
    pub n0: Element,
}

pub static COEFFICIENTS: LazyLock<Coefficients> = LazyLock::new(|| Coefficients {
    t: biquadratic([18, 12, 8, 6]) * FIELD.i(),
    t_hat: biquadratic([18, -12, 8, -6]) * FIELD.i(),
    e: biquadratic([9, -6, 4, -3]),
    g: biquadratic([15, 10, 6, 4]),
    quartics: [
        [biquadratic([-142, -100, -62, -44]), biquadratic([1881, 1330, 840, 594])],
        [biquadratic([-26, -16, -10, -8]), biquadratic([57, 38, 24, 18])],
        [biquadratic([24, 18, 12, 8]), biquadratic([175, 120, 74, 54]) / 5],
        [biquadratic([240, 170, 108, 76]), biquadratic([3055, 2160, 1366, 966])],
    ],
    m: biquadratic([314, 222, -140, -99]) * FIELD.i(),
    m0: biquadratic([323, 228, -144, -102]),
    n0: biquadratic([9, 6, -4, -3]),
});

/// FourQlib's decomposition: four sub-scalars in `0..2^64`, the first of them odd.
pub static DECOMPOSITION: LazyLock<Decomposition> = LazyLock::new(|| {
    let basis = [
        [650487742939046294, -1397215820276968864, 523086274270593807, -598824378691085905],
        [2110318963211420372, -1, 1, 2727991412926801872],
        [1705647224544756482, 199320682881407569, -3336360048424633503, 765171327772315031],
        [1400113754146392127, 3540637644719456050, -471270406870313397, -1789345740969872106],
    ];
    Decomposition::new(basis, [0, 5, -3, 2], [0, 0, 0, 1])
});

fn tau(Point { x, y }: &Point) -> Point {
    let (xx, yy) = (x.square(), y.square());
    Point { x: &COEFFICIENTS.t * x * y / (&yy + &xx), y: (&xx - &yy + 2) / (yy - xx) }
}

fn tau_dual(Point { x, y }: &Point) -> Point {
    let (xx, yy) = (x.square(), y.square());
    Point { x: &COEFFICIENTS.t_hat * x * y / (&xx - &yy + 2), y: (&yy - &xx) / (yy + xx) }
}

/// Panics on some points of small order, as does `psi`.
pub fn phi(p: &Point) -> Point {
    let (Point { x, y }, k) = (tau(p), &*COEFFICIENTS);
    let [e, f, g, h] = k.quartics.each_ref().map(|[q2, q0]| (y.square() + q2) * y.square() + q0);
    tau_dual(&Point { x: (&k.e * x * e / f).conjugate(), y: (&k.g * g / (y * h)).conjugate() })
}

pub fn psi(p: &Point) -> Point {
    let (Point { x, y }, k) = (tau(p), &*COEFFICIENTS);
    let (x, y) = (x.conjugate(), y.conjugate());
    let xx = x.square();
    tau_dual(&Point { x: &k.m * x / (y * (&k.m0 + &xx)), y: (&k.n0 + &xx) / (&k.n0 - xx) })
}

/// P, φ(P), ψ(P) and ψ(φ(P)): the points that the sub-scalars multiply.
pub fn images(p: &Point) -> [Point; 4] {
    [p.clone(), phi(p), psi(p), psi(&phi(p))]
}

/// The sub-scalars of a 256-bit scalar.
pub fn decompose(k: &BigUint) -> [u64; 4] {
    let parts = DECOMPOSITION.split(k);
    std::array::from_fn(|j| (&parts[j]).try_into().expect("a sub-scalar of 64 bits"))
}
