//! The five research curves: Ted127-glv4 of Faz-Hernández, Longa and Sánchez, and the four of Longa and Gebotys.
//!
//! Their own addition laws have exceptions, and the Edwards curves have points at infinity. So a [`Point`] always lies
//! on a Weierstrass form, and [`Curve::coordinates`] translates it.

mod definitions;
mod encoding;

pub use definitions::*;

use crate::edwards::{self, Edwards};
use crate::field::{Element, Field};
use crate::lattice::Decomposition;
use crate::vectors::File;
pub use crate::weierstrass::Point;
use crate::weierstrass::Weierstrass;
use crate::{BigUint, Rng};

pub struct Curve {
    pub name: &'static str,
    pub field: &'static Field,
    /// `None` for a Weierstrass curve, which is `law` itself.
    pub edwards: Option<Edwards>,
    pub law: Weierstrass,
    /// r, the prime order of the generator.
    pub order: BigUint,
    pub cofactor: u32,
    pub generator: Point,
    pub glv: Option<Glv>,
    pub vectors: File<'static>,
}

/// The endomorphisms of a curve, and the decompositions that go with them.
pub struct Glv {
    /// The coefficients of the maps: their names, descriptions and values.
    pub coefficients: Vec<(&'static str, &'static str, Element)>,
    /// Φ and Ψ, or ψ alone.
    pub maps: Vec<Map>,
    /// Positive sub-scalars, the first of them odd.
    pub positive: Decomposition,
    /// The shortest sub-scalars, of either sign.
    pub signed: Decomposition,
}

/// An endomorphism on x and y.
pub type Map = Box<dyn Fn([Element; 2]) -> [Element; 2] + Send + Sync>;

impl Curve {
    /// x and y on the curve as it is defined. `None` for a point at infinity.
    pub fn coordinates(&self, p: &Point) -> Option<[Element; 2]> {
        match &self.edwards {
            Some(edwards) => edwards.affine_of(p).map(|p| [p.x, p.y]),
            None => p.clone().map(Into::into),
        }
    }

    /// The point with these coordinates, if they satisfy the equation.
    pub fn point(&self, [x, y]: [Element; 2]) -> Option<Point> {
        match &self.edwards {
            Some(edwards) => {
                Some(edwards::Point { x, y }).filter(|p| edwards.contains(p)).map(|p| edwards.to_weierstrass(&p))
            }
            None => Some(Some((x, y))).filter(|p| self.law.contains(p)),
        }
    }

    /// `[k]G`.
    pub fn mul_base(&self, k: &BigUint) -> Point {
        self.law.mul(k, &self.generator)
    }

    /// A point of the whole curve.
    pub fn random(&self, rng: &mut Rng) -> Point {
        loop {
            if let Some(p) = self.lift(&self.field.random(rng), rng.below(2) == 0) {
                return p;
            }
        }
    }

    /// Every point whose order divides the cofactor, those at infinity included.
    pub fn small_points(&self) -> Vec<Point> {
        let (mut rng, mut points) = (Rng::new(1), vec![None]);
        while points.len() < self.cofactor as usize {
            let t = self.law.mul(&self.order, &self.random(&mut rng));
            let mut next = 0;
            while next < points.len() {
                let sum = self.law.add(&points[next], &t);
                if !points.contains(&sum) {
                    points.push(sum);
                }
                next += 1;
            }
        }
        points
    }

    /// The points that the sub-scalars multiply, for P in the subgroup: P and ψ(P), or P, Φ(P), Ψ(P) and Ψ(Φ(P)).
    pub fn images(&self, p: &Point) -> Vec<Point> {
        let apply = |map: &Map, p: &Point| self.point(map(self.coordinates(p)?)).expect("an image on the curve");
        self.glv.iter().flat_map(|glv| &glv.maps).fold(vec![p.clone()], |points, map| {
            let images = points.iter().map(|p| apply(map, p)).collect();
            [points, images].concat()
        })
    }

    /// The point of order r whose kept coordinate is n, or n + i over F_p², for the least n, with sign 0.
    fn first_generator(&self) -> Point {
        let points = (0u32..).filter_map(|n| self.lift(&self.field.element(n, self.field.degree - 1), false));
        points.flatten().map(Some).find(|p| self.law.mul(&self.order, p).is_none()).expect("an endless search")
    }
}
