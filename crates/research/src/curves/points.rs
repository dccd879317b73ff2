//! The operations on single points that are the same on every backend.
use super::law::Law;
use super::{Form, ONE, RawPoint, Research, ZERO, encoding};
use crate::field::Field;
use fourfold_kernels::engine::Engine;

pub const fn identity<C: Research>() -> RawPoint {
    [ZERO, ONE, if let Form::Edwards { .. } = C::PARAMETERS.form { ONE } else { ZERO }]
}

fn elements<C: Research>(point: &RawPoint) -> [C::Base; 3] {
    point.each_ref().map(C::Base::from_stored)
}

fn load<C: Research>(point: &RawPoint) -> <C::Plain as Engine>::Point {
    C::Plain::from_projective(elements::<C>(point))
}

fn store<C: Research>(point: &<C::Plain as Engine>::Point) -> RawPoint {
    C::Plain::to_projective(point).each_ref().map(Field::canonical)
}

pub fn add<C: Research>(a: &RawPoint, b: &RawPoint) -> RawPoint {
    let mut sum = load::<C>(a);
    C::Plain::add(&mut sum, &C::Plain::entry(&C::Plain::addend(&load::<C>(b))), 0);
    store::<C>(&sum)
}

pub fn double<C: Research>(point: &RawPoint) -> RawPoint {
    let mut point = load::<C>(point);
    C::Plain::double(&mut point);
    store::<C>(&point)
}

pub fn negative<C: Research>(point: &RawPoint) -> RawPoint {
    let (mut point, signed) = (*point, 1 - encoding::kept::<C>());
    point[signed] = (-C::Base::from_stored(&point[signed])).canonical();
    point
}

/// (0 : 0 : 0) would pass the cross-multiplication with any point, so it is made to equal none.
pub fn equal_mask<C: Research>(a: &RawPoint, b: &RawPoint) -> u64 {
    let ([x1, y1, z1], [x2, y2, z2]) = (elements::<C>(a), elements::<C>(b));
    let broken = (y1.zero_mask() & z1.zero_mask()) | (y2.zero_mask() & z2.zero_mask());
    (x1 * z2 - x2 * z1).zero_mask() & (y1 * z2 - y2 * z1).zero_mask() & !broken
}

/// An addition that met an exception gives (0 : 0 : 0), which does not pass for the identity.
pub fn identity_mask<C: Research>(point: &RawPoint) -> u64 {
    let [x, y, z] = elements::<C>(point);
    let other = if let Form::Edwards { .. } = C::PARAMETERS.form { y - z } else { z };
    x.zero_mask() & other.zero_mask() & !y.zero_mask()
}
