//! The kernels of the research curves, on any engines.
#[cfg(arm_backends)]
pub mod arm;
mod backends;
pub mod ops;
mod vartime;

use crate::curves::encoding::{Compressed, decompress};
use crate::curves::law::Law;
use crate::curves::{Affine, Form, RawPoint, Split, points};
use crate::field::Field;
use core::marker::PhantomData;
use fourfold_kernels::Error;
use fourfold_kernels::arch::{Lanes, MAX_LANES};
use fourfold_kernels::curve::{Definition, Kernels};
use fourfold_kernels::fourq::tables::SMALL_TABLES;
use fourfold_kernels::integers::U256;
use fourfold_kernels::runs::split;

/// The engine `S` for one item and `V` for a run, one in each lane. Without vectors they are the same.
///
/// The curve has `M` sub-scalars, and a variable-base multiplication builds a table of `N` entries.
pub struct Engines<S, V, const M: usize, const N: usize>(pub PhantomData<fn() -> (S, V)>);

/// A run pays from a little over half of the lanes of `V` on.
fn shortest_run<V: Law>() -> usize {
    (V::Lanes::COUNT / 2 + 2).min(V::Lanes::COUNT)
}

/// Calls a function of `ops` on each run, with the engine for one item or for a run.
macro_rules! on_engine {
    ($count:expr, $run:ident => $function:ident $(::<$($constant:ident),*>)? ($($argument:expr),*)) => {
        in_runs!(V::Lanes, $count, shortest_run::<V>(), $run =>
            ops::$function::<C, S $($(, $constant)*)?>($($argument),*),
            ops::$function::<C, V $($(, $constant)*)?>($($argument),*)
        )
    };
}

impl<C, S, V, const M: usize, const N: usize> Kernels<C> for Engines<S, V, M, N>
where
    C: Split<M> + Definition<Order = C::Residues, Raw = RawPoint, Affine = Affine, Partial = Compressed>,
    S: Law<Lanes = u64, Element: Field, Stored = C::Stored>,
    V: Law<Stored = C::Stored>,
{
    fn mul(&self, scalars: &[U256], points: &mut [RawPoint]) {
        on_engine!(points.len(), r => mul::<M, N>(&scalars[r.clone()], &mut points[r]))
    }

    fn mul_base(&self, scalars: &[U256], out: &mut [RawPoint]) {
        on_engine!(out.len(), r => mul_base(&scalars[r.clone()], &mut out[r]))
    }

    /// Lanes cannot share the irregular steps of non-adjacent forms, so a run takes two regular multiplications.
    fn double_mul_vartime(&self, k: &[U256], l: &[U256], points: &mut [RawPoint]) {
        // The Jacobian formulas carry after every operation, and gain too little from four lanes to pay for that.
        let lanes_pay = V::Lanes::COUNT > 4 || matches!(C::PARAMETERS.form, Form::Edwards { .. });
        for r in split::<V::Lanes>(points.len(), if lanes_pay { shortest_run::<V>() } else { usize::MAX }) {
            let (k, l, points) = (&k[r.clone()], &l[r.clone()], &mut points[r]);
            if const { !SMALL_TABLES } && points.len() == 1 {
                points[0] = ops::double_mul_vartime::<C, S, M>(&k[0], &l[0], &points[0]);
            } else {
                let multiples = &mut [points::identity::<C>(); MAX_LANES][..k.len()];
                Kernels::<C>::mul_base(self, k, multiples);
                Kernels::<C>::mul(self, l, points);
                points
                    .iter_mut()
                    .zip(multiples)
                    .for_each(|(point, multiple)| *point = points::add::<C>(point, multiple));
            }
        }
    }

    fn clear_cofactor(&self, points: &mut [RawPoint]) {
        points.iter_mut().for_each(ops::clear_cofactor::<C, S>)
    }

    fn affine(&self, point: &RawPoint) -> Affine {
        let mut out = [Affine::default()];
        ops::to_affine::<S::Element, 1>(core::slice::from_ref(point), &mut out);
        out[0]
    }

    fn decompress(&self, items: &[Compressed], out: &mut [Result<RawPoint, Error>]) {
        out.iter_mut().zip(items).for_each(|(out, item)| *out = decompress::<C, S::Element>(item))
    }

    fn in_subgroup(&self, points: &[RawPoint], out: &mut [u64]) {
        if const { C::PARAMETERS.cofactor == 1 } {
            out.fill(u64::MAX)
        } else {
            on_engine!(out.len(), r => in_subgroup(&points[r.clone()], &mut out[r]))
        }
    }

    #[cfg(feature = "alloc")]
    fn to_affine(&self, points: &[RawPoint], out: &mut [Affine]) {
        ops::to_affine::<S::Element, 32>(points, out)
    }

    #[cfg(feature = "alloc")]
    fn multi_mul_vartime(&self, count: usize, term: &dyn Fn(usize) -> (U256, RawPoint)) -> RawPoint {
        ops::multi_mul_vartime::<S>(count, term)
    }
}
