//! Our multiplications, which are the same calls on every curve.

use fourfold::Batch;
use fourfold::group::{Curve, Point, Scalar};

use crate::case::{Case, Label, Operation};
use crate::output::Output;

/// The scalars k and l, and the points.
pub type Operands<'a, C> = (&'a [Scalar<C>], &'a [Scalar<C>], &'a [Point<C>]);

pub fn single<C: Curve<Uncompressed: Output>>(label: Label, (ks, ls, points): Operands<'_, C>) -> Option<Case<'_>> {
    Some(match label.operation {
        Operation::Mul => Case::new(label, |i| (points[i] * &ks[i]).to_uncompressed()),
        Operation::MulBase => Case::new(label, |i| Point::mul_base(&ks[i]).to_uncompressed()),
        Operation::DoubleMul => {
            Case::new(label, |i| Point::double_mul_vartime(&ks[i], &ls[i], &points[i]).to_uncompressed_vartime())
        }
        _ => return None,
    })
}

pub fn batch<C: Curve<Uncompressed: Output>>(
    label: Label,
    batch: Batch,
    (ks, ls, points): Operands<'_, C>,
) -> Option<Case<'_>> {
    Some(match label.operation {
        Operation::Mul => Case::new(label, move |_| batch.mul(ks, points).map(|all| batch.to_uncompressed(&all))),
        Operation::MulBase => Case::new(label, move |_| batch.to_uncompressed(&batch.mul_base(ks))),
        Operation::DoubleMul => {
            Case::new(label, move |_| batch.double_mul_vartime(ks, ls, points).map(|all| batch.to_uncompressed(&all)))
        }
        _ => return None,
    })
}
