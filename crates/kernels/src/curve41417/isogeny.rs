//! The way to the curve with a = -1 and back (Hamburg, "Twisting Edwards curves with isogenies").
//!
//! Additions take one product less there, and their products fit four lanes. Its law is not complete, but has no
//! exception in the subgroup, and [`enter()`] brings every point into that. Each of the two isogenies is a doubling with
//! G and H exchanged, and together they multiply by 4. With one more doubling, the round trip multiplies by 8.
use super::{Curve41417, Order, Twisted};
use crate::field::Arith;
use crate::field::order::Order as _;
use crate::formulas::edwards::{Completed, Edwards, Extended};
use crate::integers::U448;

#[inline(always)]
fn exchange<F>(Completed { e, f, g, h }: Completed<F>) -> Completed<F> {
    Completed { e, f, g: h, h: g }
}

/// The image of twice a point of any order.
#[inline(always)]
pub fn enter<F: Arith>(point: &Extended<F>) -> Completed<F>
where
    Curve41417: Edwards<F>,
{
    let mut image = point.double::<Curve41417>();
    image.double::<Curve41417>();
    exchange(image)
}

#[inline(always)]
pub fn leave<F: Arith>(point: &Extended<F>) -> Extended<F>
where
    Twisted: Edwards<F>,
{
    exchange(point.double::<Twisted>()).extended()
}

/// An eighth of a reduced scalar, which makes up for the round trip.
pub fn eighth(k: &U448) -> U448 {
    // The product divides by 2^448.
    Order::product(&[0, 0, 0, 0, 0, 0, 1 << 61], k)
}
