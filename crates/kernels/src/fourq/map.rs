//! Elligator 2 with FourQlib's choice of signs, in constant time.
use super::constants::{MAP_X, MONTGOMERY_A, ROOT_OF_FIVE};
use crate::field::p127::Repr;
use crate::field::{Arith, Fp, Fp2};
use crate::formulas::edwards::Completed;

/// Not a square, and of norm 5.
const MU: Fp2 = Fp2::new(2, 1);

/// The mask of the squares, given the power (p + 1)/4.
#[inline(always)]
fn square_mask<R: Repr>(value: Fp<R>, root: Fp<R>) -> R::Lanes {
    (root.square() - value).zero_mask()
}

/// A point of the curve, not yet of the subgroup, for every element.
///
/// With D = 1 + μe², the Montgomery abscissa is U/D for the one of U = -A and U = -Aμe² that makes
/// W = 16 D U (U² + ADU + D²) a square. The point is (4t̂ U D/√W, (U - D)/(U + D)).
#[inline(always)]
pub fn elligator<R: Repr>(e: &Fp2<R>) -> Completed<Fp2<R>> {
    let ratio = e.square() * Fp2::splat(MU);
    let d = ratio + Fp2::small(1);
    let first_u = Fp2::splat(-MONTGOMERY_A);
    let second_u = first_u * ratio;
    // U² + ADU = -(first U)(second U) for both, so the second W is the first times the ratio.
    let first_w = (d.square() - first_u * second_u) * (d * Fp2::splat(-MONTGOMERY_A * Fp2::small(16)));
    let first_norm = first_w.norm();
    let first_root = first_norm.root();
    let first = square_mask(first_norm, first_root);
    let (u, w) = (Fp2::choose(first, first_u, second_u), Fp2::choose(first, first_w, first_w * ratio));

    // The root of the norm of W is its power (p + 1)/4, negated if U + D is not a square. For the second W, that power
    // is the first one times 5^((p+1)/4) norm(e), negated if e is not a square. One symbol gives both signs.
    let one = Fp::splat(Fp::new(1));
    let e_norm = Fp::choose(first, one, e.norm());
    let symbol = (u + d).norm() * e_norm;
    let root = first_root * e_norm * Fp::choose(first, one, Fp::splat(ROOT_OF_FIVE));
    let root = Fp::choose(square_mask(symbol, symbol.root()), root, -root);
    Completed { e: u * d * Fp2::splat(MAP_X), g: w.root_of_ratio(root, one), h: u - d, f: u + d }
}
