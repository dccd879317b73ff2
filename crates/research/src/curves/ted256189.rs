//! ted256189 (Longa and Gebotys): -x² + y² = 1 + 358 x²y² over F_p, p = 2^256 - 189, with 4r points.
use super::{Research, Split};
use crate::field::{Element, p256};
use fourfold_kernels::engine::PerLane;
use fourfold_kernels::formulas::edwards::Edwards;

generated!("ted256189", points = 1, coordinates = 3);

/// The curve ted256189.
#[derive(Clone, Copy, Debug)]
pub enum Ted256189 {}

impl<F: Element> Edwards<F> for Ted256189 {
    #[inline(always)]
    fn two_d() -> F {
        F::constant(&constants::TWO_D)
    }

    /// 2d = 716.
    #[inline(always)]
    fn times_two_d(t: &F::Loose) -> F {
        F::carry((*t).into()).mul_small(constants::TWO_D[0][0] as u32)
    }
}

impl Research for Ted256189 {
    type Base = p256::Fp;
    type Plain = PerLane<Self::Base, Self>;
    generated_items!();
}

impl Split<1> for Ted256189 {
    lattices!(1);

    #[inline(always)]
    fn images<F: Element>(point: [F; 3]) -> [[F; 3]; 1] {
        [point]
    }
}
