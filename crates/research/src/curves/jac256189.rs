//! jac256189 (Longa and Gebotys): y² = x³ - 3x + b over F_p, p = 2^256 - 189, with 10r points.
use super::{Research, Split};
use crate::field::{Element, p256};
use crate::jacobian::Jacobians;
use crate::weierstrass::Weierstrass;

generated!("jac256189", points = 1, coordinates = 2);

/// The curve jac256189.
#[derive(Clone, Copy, Debug)]
pub enum Jac256189 {}

impl<F> Weierstrass<F> for Jac256189 {}

impl Research for Jac256189 {
    type Base = p256::Fp;
    type Plain = Jacobians<Self::Base, Self>;
    generated_items!();
}

impl Split<1> for Jac256189 {
    lattices!(1);

    #[inline(always)]
    fn images<F: Element>(point: [F; 3]) -> [[F; 3]; 1] {
        [point]
    }
}
