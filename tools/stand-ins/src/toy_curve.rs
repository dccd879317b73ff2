//! Edwards curves over the toy field, with the affine law to compare with, and small scalars to multiply them by.
use crate::toy::Toy;
use fourfold_kernels::formulas::edwards::{Completed, Edwards};
use fourfold_kernels::recode::Digit;
use std::sync::LazyLock;

pub type Affine<const P: u64> = [Toy<P>; 2];

/// The sum on ax² + y² = 1 + dx²y², unless the unified law divides by zero.
pub fn affine_sum<const P: u64>([a, d]: [Toy<P>; 2], [x1, y1]: Affine<P>, [x2, y2]: Affine<P>) -> Option<Affine<P>> {
    let t = d * x1 * x2 * y1 * y2;
    affine(&Completed { e: x1 * y2 + y1 * x2, g: Toy(1) + t, h: y1 * y2 - a * x1 * x2, f: Toy(1) - t })
}

pub fn affine<const P: u64>(&Completed { e, f, g, h }: &Completed<Toy<P>>) -> Option<Affine<P>> {
    (f * g != Toy(0)).then(|| [e * g.invert(), h * f.invert()])
}

/// The point with denominators that differ from 1 and from each other.
pub fn completed<const P: u64>([x, y]: Affine<P>) -> Completed<Toy<P>> {
    Completed { e: x * Toy(2), g: Toy(2), h: y * Toy(5), f: Toy(5) }
}

/// The stored entry of a point, on a curve with that d.
pub fn stored<const P: u64>(d: Toy<P>, [x, y]: Affine<P>) -> [u64; 3] {
    let half = Toy(2).invert();
    [(y + x) * half, (y - x) * half, d * x * y].map(|coordinate| coordinate.0)
}

/// Every array of `M` values from `range`.
pub fn tuples<const M: usize>(range: core::ops::Range<i64>) -> impl Iterator<Item = [i64; M]> {
    let count = range.end - range.start;
    (0..count.pow(M as u32)).map(move |n| core::array::from_fn(|j| range.start + n / count.pow(j as u32) % count))
}

/// Whether sub-scalars with an odd first one have a recoding in that many sign-aligned columns.
pub fn have_columns(k: &[i64], columns: usize) -> bool {
    k.iter().all(|part| (2 * part - k[0]).abs() < 1 << columns)
}

pub type F = Toy<1021>;
pub const D: F = Toy(57);
pub const ORDER: i64 = 251;

/// -x² + y² = 1 + 57x²y² modulo 1021, which has 4 × 251 points.
pub struct Curve;

impl Edwards<F> for Curve {
    fn two_d() -> F {
        D + D
    }
}

/// A multiple of the generator, by repeated affine addition.
pub fn multiple(k: i64) -> [F; 2] {
    static ALL: LazyLock<Vec<[F; 2]>> = LazyLock::new(|| {
        let next = |&point: &_| affine_sum([-Toy(1), D], point, [Toy(469), Toy(17)]);
        let all: Vec<_> = core::iter::successors(Some([Toy(0), Toy(1)]), next).take(ORDER as usize + 1).collect();
        assert_eq!(all[ORDER as usize], all[0]);
        all
    });
    ALL[k.rem_euclid(ORDER) as usize]
}

pub fn sign(digit: Digit<u64>) -> i64 {
    assert!(digit.negate == 0 || digit.negate == u64::MAX);
    digit.negate as i64 | 1
}

/// The digit of a row in a single column. Row 0 is never zero.
pub fn row_digit(column: Digit<u64>, row: usize) -> i64 {
    ((2 * column.index + 1) >> row & 1) as i64 * sign(column)
}
