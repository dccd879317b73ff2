//! The kernels of the research curves, on any engines.
#[cfg(arm_backends)]
pub mod arm;
pub mod groups;
mod targets;
mod vartime;

use super::Kernels;
use super::kernels::split;
use crate::Error;
use crate::arch::{Lanes, MAX_LANES};
use crate::curves::Definition;
use crate::curves::fourq::tables::SMALL_TABLES;
use crate::curves::research::encoding::{Compressed, decompress};
use crate::curves::research::law::Law;
use crate::curves::research::{Affine, Form, RawPoint, Split, Words};
use crate::field::Field;
use core::marker::PhantomData;

/// The engine `S` for one item and `V` for a group, one in each lane. Without vectors they are the same.
///
/// The curve has `M` sub-scalars, and a variable-base multiplication builds a table of `N` entries.
struct Engines<S, V, const M: usize, const N: usize>(PhantomData<fn() -> (S, V)>);

/// A group pays from a little over half of the lanes of `V` on.
fn smallest_group<V: Law>() -> usize {
    (V::Lanes::COUNT / 2 + 2).min(V::Lanes::COUNT)
}

/// Calls a function of `groups` on each range of `split`, with the engine for one item or for a group.
macro_rules! grouped {
    ($count:expr, $range:ident => $function:ident $(::<$($constant:ident),*>)? ($($argument:expr),*)) => {
        for $range in split::<V::Lanes>($count, smallest_group::<V>()) {
            if $range.len() == 1 {
                groups::$function::<C, S $($(, $constant)*)?>($($argument),*)
            } else {
                groups::$function::<C, V $($(, $constant)*)?>($($argument),*)
            }
        }
    };
}

impl<C, S, V, const M: usize, const N: usize> Kernels<C> for Engines<S, V, M, N>
where
    C: Split<M>,
    S: Law<Lanes = u64, Element: Field, Stored = C::Stored>,
    V: Law<Stored = C::Stored>,
{
    fn mul(&self, scalars: &[Words], points: &mut [RawPoint]) {
        grouped!(points.len(), r => mul::<M, N>(&scalars[r.clone()], &mut points[r]))
    }

    fn mul_base(&self, scalars: &[Words], out: &mut [RawPoint]) {
        grouped!(out.len(), r => mul_base(&scalars[r.clone()], &mut out[r]))
    }

    /// Lanes cannot share the irregular steps of non-adjacent forms, so a group takes two regular multiplications.
    fn double_mul_vartime(&self, k: &[Words], l: &[Words], points: &mut [RawPoint]) {
        // The Jacobian formulas carry after every operation, and gain too little from four lanes to pay for that.
        let lanes_pay = V::Lanes::COUNT > 4 || matches!(C::PARAMETERS.form, Form::Edwards { .. });
        for r in split::<V::Lanes>(points.len(), if lanes_pay { smallest_group::<V>() } else { usize::MAX }) {
            let (k, l, points) = (&k[r.clone()], &l[r.clone()], &mut points[r]);
            if const { !SMALL_TABLES } && points.len() == 1 {
                points[0] = groups::double_mul_vartime::<C, S, M>(&k[0], &l[0], &points[0]);
            } else {
                let multiples = &mut [C::IDENTITY; MAX_LANES][..k.len()];
                Kernels::<C>::mul_base(self, k, multiples);
                Kernels::<C>::mul(self, l, points);
                points.iter_mut().zip(multiples).for_each(|(point, multiple)| *point = C::add(point, multiple));
            }
        }
    }

    fn clear_cofactor(&self, points: &mut [RawPoint]) {
        points.iter_mut().for_each(groups::clear_cofactor::<C, S>)
    }

    fn affine(&self, point: &RawPoint) -> Affine {
        let mut out = [C::BLANK];
        groups::to_affine::<S::Element, 1>(core::slice::from_ref(point), &mut out);
        out[0]
    }

    fn decompress(&self, items: &[Compressed], out: &mut [Result<RawPoint, Error>]) {
        out.iter_mut().zip(items).for_each(|(out, item)| *out = decompress::<C, S::Element>(item))
    }

    fn in_subgroup(&self, points: &[RawPoint], out: &mut [u64]) {
        if const { C::PARAMETERS.cofactor == 1 } {
            out.fill(u64::MAX)
        } else {
            grouped!(out.len(), r => in_subgroup(&points[r.clone()], &mut out[r]))
        }
    }

    #[cfg(feature = "alloc")]
    fn to_affine(&self, points: &[RawPoint], out: &mut [Affine]) {
        groups::to_affine::<S::Element, 32>(points, out)
    }

    #[cfg(feature = "alloc")]
    fn multi_mul_vartime(&self, count: usize, term: &dyn Fn(usize) -> (Words, RawPoint)) -> RawPoint {
        groups::multi_mul_vartime::<S>(count, term)
    }
}
