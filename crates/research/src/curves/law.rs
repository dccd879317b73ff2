//! The engines of both models, behind one set of coordinates.
use crate::field::{Element, Select};
use crate::jacobian::Jacobians;
use crate::weierstrass::{Jacobian, Weierstrass};
use fourfold_kernels::engine::{EdwardsEngine, Engine};
use fourfold_kernels::formulas::edwards::{Completed, Extended};

/// An engine whose points come and go as (X : Y : Z), with x = X/Z and y = Y/Z.
pub trait Law: Engine {
    type Element: Element<Lanes = Self::Lanes>;

    fn from_projective(point: [Self::Element; 3]) -> Self::Point;
    fn to_projective(point: &Self::Point) -> [Self::Element; 3];
}

impl<E: EdwardsEngine<Field: Element>> Law for E {
    type Element = E::Field;

    #[inline(always)]
    fn from_projective([x, y, z]: [E::Field; 3]) -> E::Point {
        E::load(&Completed { e: x, f: z, g: z, h: y })
    }

    #[inline(always)]
    fn to_projective(point: &E::Point) -> [E::Field; 3] {
        let Extended { x, y, z, .. } = E::store(point);
        [x, y, z]
    }
}

impl<F: Element + Select, C: Weierstrass<F>> Law for Jacobians<F, C> {
    type Element = F;

    #[inline(always)]
    fn from_projective(point: [F; 3]) -> Jacobian<F> {
        enter!(F::Lanes, Jacobian::from_projective(point))
    }

    #[inline(always)]
    fn to_projective(point: &Jacobian<F>) -> [F; 3] {
        point.to_projective()
    }
}
