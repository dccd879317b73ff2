//! Longa and Gebotys's multiplication on their four curves.
use super::decomposition::magnitude_vartime;
use super::{RawPoint, Split};
use crate::field::Element;
use crate::longa_gebotys::{self, Method};
use fourfold_kernels::integers::U256;

/// \[k\]P for a public point of the subgroup, with `N` odd multiples. `None` if that takes a complete law.
pub fn mul_vartime<C: Split<M>, S: Method<Field: Element>, const M: usize, const N: usize>(
    scalar: &U256,
    point: &RawPoint,
) -> Option<RawPoint> {
    let scalars = C::SIGNED.split(scalar).each_ref().map(magnitude_vartime);
    let point = point.each_ref().map(S::Field::constant);
    let product = longa_gebotys::mul_vartime::<S, M, N>(point, &scalars, |point| C::images(point)[M - 1])?;
    Some(product.map(|coordinate| coordinate.to_lanes()(0)))
}
