//! ted1271gls (Longa and Gebotys): -μx² + y² = 1 + 109μ x²y² over F_p², p = 2^127 - 1 and μ = 2 + i, with 4r points.
use super::{Research, Split};
use crate::field::Element;
use fourfold_kernels::engine::PerLane;
use fourfold_kernels::field::Fp2;
use fourfold_kernels::field::p127::Repr;
use fourfold_kernels::formulas::edwards::{A, Edwards};

generated!("ted1271gls", points = 2, coordinates = 3);

/// The curve ted1271gls.
#[derive(Clone, Copy, Debug)]
pub enum Ted1271Gls {}

impl<R: Repr> Edwards<Fp2<R>> for Ted1271Gls {
    const A: A = A::Other;

    #[inline(always)]
    fn two_d() -> Fp2<R> {
        Fp2::constant(&constants::TWO_D)
    }

    #[inline(always)]
    fn times_a(x: Fp2<R>) -> Fp2<R> {
        -crate::field::times_mu(x)
    }
}

impl Research for Ted1271Gls {
    type Base = Fp2;
    type Plain = PerLane<Fp2, Self>;
    generated_items!();
}

impl Split<2> for Ted1271Gls {
    lattices!(2);

    /// P and ψ(P) = ((√5/μ) x̄, ȳ).
    #[inline(always)]
    fn images<F: Element>([x, y, z]: [F; 3]) -> [[F; 3]; 2] {
        [[x, y, z], [F::constant(&constants::PSI_X) * x.frobenius(), y.frobenius(), z.frobenius()]]
    }
}
