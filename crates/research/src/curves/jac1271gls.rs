//! jac1271gls (Longa and Gebotys): y² = x³ - 3μ²x + 44μ³ over F_p², p = 2^127 - 1 and μ = 2 + i, with r points.
use super::{Research, Split};
use crate::field::Element;
use crate::jacobian::Jacobians;
use crate::weierstrass::Weierstrass;
use constants::{PSI_X, PSI_Y};
use fourfold_kernels::field::Fp2;
use fourfold_kernels::field::p127::Repr;

generated!("jac1271gls", points = 2, coordinates = 2);

/// The curve jac1271gls.
#[derive(Clone, Copy, Debug)]
pub enum Jac1271Gls {}

impl<R: Repr> Weierstrass<Fp2<R>> for Jac1271Gls {
    #[inline(always)]
    fn times_mu(x: Fp2<R>) -> Fp2<R> {
        crate::field::times_mu(x)
    }
}

impl Research for Jac1271Gls {
    type Base = Fp2;
    type Plain = Jacobians<Fp2, Self>;
    generated_items!();
}

impl Split<2> for Jac1271Gls {
    lattices!(2);

    /// P and ψ(P) = ((μ/√5)² x̄, (μ/√5)³ ȳ).
    #[inline(always)]
    fn images<F: Element>([x, y, z]: [F; 3]) -> [[F; 3]; 2] {
        [[x, y, z], [F::constant(&PSI_X) * x.frobenius(), F::constant(&PSI_Y) * y.frobenius(), z.frobenius()]]
    }
}
