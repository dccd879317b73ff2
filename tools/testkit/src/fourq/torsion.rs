//! The 392 points of small order, a group Z/8 × Z/7 × Z/7.

use std::iter::successors;
use std::sync::LazyLock;

use super::{COFACTOR, CURVE, ORDER, fp2};
use crate::edwards::Point;

/// A point of order 8 and two independent points of order 7: the first that come from y = n + i, n = 0, 1, ….
pub fn torsion_basis() -> &'static [Point; 3] {
    static BASIS: LazyLock<[Point; 3]> = LazyLock::new(|| {
        // Of the two points with a given y, the one of even x. Multiplying by `others` leaves one prime's part.
        let parts = |others: u32| {
            let even = |p: Point| if p.x.leading_part().bit(0) { CURVE.neg(&p) } else { p };
            (0..).filter_map(|n| CURVE.lift(&fp2(n, 1))).map(move |p| CURVE.mul(&(&*ORDER * others), &even(p)))
        };
        let eight = parts(49).find(|t| small_order(t) == 8);
        let seven = parts(8).find(|t| small_order(t) == 7).expect("an endless search");
        let other = parts(8).find(|t| !coset(&CURVE.identity(), &seven).contains(t));
        [eight.expect("an endless search"), seven, other.expect("an endless search")]
    });
    &BASIS
}

/// All 392 points. The one at 49·a + 7·b + c has the coordinates (a, b, c) in the `torsion_basis`.
pub fn small_points() -> &'static [Point] {
    static POINTS: LazyLock<Vec<Point>> = LazyLock::new(|| {
        let extend = |group: Vec<Point>, t| group.iter().flat_map(|p| coset(p, t)).collect();
        torsion_basis().iter().fold(vec![CURVE.identity()], extend)
    });
    &POINTS
}

/// The order of a point. Panics unless it divides 392.
pub fn small_order(t: &Point) -> u32 {
    let mut divisors = (1..=COFACTOR).filter(|&n| COFACTOR.is_multiple_of(n));
    divisors.find(|&n| CURVE.mul(&n.into(), t) == CURVE.identity()).expect("a point of small order")
}

/// P, P + T, P + 2T, … for T of small order.
fn coset(p: &Point, t: &Point) -> Vec<Point> {
    successors(Some(p.clone()), |q| Some(CURVE.add(q, t)).filter(|next| next != p)).collect()
}
