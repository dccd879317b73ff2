//! The recodings, the multiplications and the Edwards formulas, on inputs so small that all can be tried.
#[cfg(feature = "research-curves")]
mod costs;
mod edwards;
#[cfg(feature = "research-curves")]
mod examples;
#[cfg(feature = "research-curves")]
mod formal;
#[cfg(feature = "research-curves")]
mod generic;
mod multiplications;
mod recodings;

use crate::field::toy::Toy;
use crate::model::edwards::Completed;

type Affine<const P: u64> = [Toy<P>; 2];

/// The sum on ax² + y² = 1 + dx²y², unless the unified law divides by zero.
fn affine_sum<const P: u64>([a, d]: [Toy<P>; 2], [x1, y1]: Affine<P>, [x2, y2]: Affine<P>) -> Option<Affine<P>> {
    let t = d * x1 * x2 * y1 * y2;
    affine(&Completed { e: x1 * y2 + y1 * x2, g: Toy(1) + t, h: y1 * y2 - a * x1 * x2, f: Toy(1) - t })
}

fn affine<const P: u64>(&Completed { e, f, g, h }: &Completed<Toy<P>>) -> Option<Affine<P>> {
    (f * g != Toy(0)).then(|| [e * g.invert(), h * f.invert()])
}

/// The point with denominators that differ from 1 and from each other.
fn completed<const P: u64>([x, y]: Affine<P>) -> Completed<Toy<P>> {
    Completed { e: x * Toy(2), g: Toy(2), h: y * Toy(5), f: Toy(5) }
}

/// The stored entry of a point, on a curve with that d.
fn stored<const P: u64>(d: Toy<P>, [x, y]: Affine<P>) -> [u64; 3] {
    let half = Toy(2).invert();
    [(y + x) * half, (y - x) * half, d * x * y].map(|coordinate| coordinate.0)
}

/// Every array of `M` values from `range`.
fn tuples<const M: usize>(range: core::ops::Range<i64>) -> impl Iterator<Item = [i64; M]> {
    let count = range.end - range.start;
    (0..count.pow(M as u32)).map(move |n| core::array::from_fn(|j| range.start + n / count.pow(j as u32) % count))
}

/// Whether sub-scalars with an odd first one have a recoding in that many sign-aligned columns.
fn have_columns(k: &[i64], columns: usize) -> bool {
    k.iter().all(|part| (2 * part - k[0]).abs() < 1 << columns)
}
