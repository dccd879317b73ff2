//! Curve41417's kernels, on any [`Platform`].
mod coordinates;
mod ladder;
mod multiples;
mod platforms;
mod targets;

use super::Kernels;
use super::kernels::split;
use crate::Error;
use crate::arch::Lanes;
use crate::ct;
use crate::curves::Definition;
use crate::curves::curve41417::encoding::{Affine, Compressed};
use crate::curves::curve41417::{Curve41417, RawPoint, Twisted, Words};
use crate::engine::Formulas;
use crate::field::order::Integer;
use crate::field::p414::{Fp, Repr};
use platforms::Platform;

/// What key exchange needs beyond the group operations.
///
/// On this curve `mul` takes points of any order, and leaves out their part of small order.
pub(crate) trait Curve41417Kernels: Kernels<Curve41417> {
    /// From u = X to the X and Z of its multiple by an even number below 2^414. Where Z is zero, `affine` and
    /// `to_affine` give zero.
    fn ladder(&self, scalars: &[Words], points: &mut [RawPoint]);
}

/// One multiplication by the kernel of any field, such as one that counts.
#[cfg(feature = "internals")]
pub fn mul_on<R: Repr<Lanes = u64>>(scalar: &Words, mut point: RawPoint) -> RawPoint {
    platforms::scalars::<R>().mul(core::slice::from_ref(scalar), core::slice::from_mut(&mut point));
    point
}

type Group<P> = Formulas<Fp<<P as Platform>::Vector>, Twisted>;

/// Runs `$single` on each item that comes alone, and `$group` on each range that is worth the lanes of `P`.
macro_rules! grouped {
    ($count:expr, $range:ident => $single:expr, $group:expr) => {
        for $range in split::<<P::Vector as Repr>::Lanes>($count, P::SMALLEST_GROUP) {
            if const { <P::Vector as Repr>::Lanes::COUNT == 1 } || $range.len() == 1 { $single } else { $group }
        }
    };
}

/// No group has more items.
const AT_ONCE: usize = 8;

/// Has the kernels of a platform.
struct On<P>(P);

impl<P: Platform> Kernels<Curve41417> for On<P> {
    /// Windows of width 5 are the paper's. With a point in each lane their table would crowd the cache.
    fn mul(&self, scalars: &[Words], points: &mut [RawPoint]) {
        grouped!(points.len(), r =>
            multiples::mul::<P::Word, P::Single, 16>(&scalars[r.clone()], &mut points[r]),
            multiples::mul::<P::Vector, Group<P>, 8>(&scalars[r.clone()], &mut points[r])
        )
    }

    fn mul_base(&self, scalars: &[Words], out: &mut [RawPoint]) {
        grouped!(out.len(), r =>
            multiples::mul_base::<P::Word, P::Single>(&scalars[r.clone()], &mut out[r]),
            multiples::mul_base::<P::Vector, Group<P>>(&scalars[r.clone()], &mut out[r])
        )
    }

    /// Lanes cannot share non-adjacent forms, so a group adds the two regular multiples.
    fn double_mul_vartime(&self, k: &[Words], l: &[Words], points: &mut [RawPoint]) {
        grouped!(points.len(), r =>
            multiples::double_mul_vartime::<P::Word, P::Single>(&k[r.start], &l[r.start], &mut points[r.start]),
            {
                let mut bases = [Curve41417::IDENTITY; AT_ONCE];
                self.mul_base(&k[r.clone()], &mut bases[..r.len()]);
                self.mul(&l[r.clone()], &mut points[r.clone()]);
                points[r].iter_mut().zip(&bases).for_each(|(point, base)| *point = Curve41417::add(point, base));
            }
        )
    }

    fn clear_cofactor(&self, points: &mut [RawPoint]) {
        points.iter_mut().for_each(coordinates::clear_cofactor::<P::Word>)
    }

    fn affine(&self, point: &RawPoint) -> Affine {
        let mut out = [Curve41417::BLANK];
        coordinates::to_affine::<P::Word, 1>(core::slice::from_ref(point), &mut out);
        out[0]
    }

    fn decompress(&self, items: &[Compressed], out: &mut [Result<RawPoint, Error>]) {
        grouped!(out.len(), r =>
            coordinates::decompress::<P::Word>(&items[r.clone()], &mut out[r]),
            coordinates::decompress::<P::Vector>(&items[r.clone()], &mut out[r])
        )
    }

    /// A point lies in the subgroup if it is its own part there.
    fn in_subgroup(&self, points: &[RawPoint], out: &mut [u64]) {
        for (points, out) in points.chunks(AT_ONCE).zip(out.chunks_mut(AT_ONCE)) {
            let parts = &mut [Curve41417::IDENTITY; AT_ONCE][..points.len()];
            parts.copy_from_slice(points);
            self.mul(&[Words::ONE; AT_ONCE][..points.len()], parts);
            for ((point, part), out) in points.iter().zip(&*parts).zip(out) {
                *out = Curve41417::equal_mask(point, part);
            }
            ct::wipe_all(parts, Curve41417::IDENTITY);
        }
    }

    #[cfg(feature = "alloc")]
    fn to_affine(&self, points: &[RawPoint], out: &mut [Affine]) {
        coordinates::to_affine::<P::Word, 64>(points, out)
    }

    #[cfg(feature = "alloc")]
    fn multi_mul_vartime(&self, count: usize, term: &dyn Fn(usize) -> (Words, RawPoint)) -> RawPoint {
        multiples::multi_mul_vartime::<P::Word, P::Single>(count, term)
    }
}

impl<P: Platform> Curve41417Kernels for On<P> {
    fn ladder(&self, scalars: &[Words], points: &mut [RawPoint]) {
        grouped!(points.len(), r =>
            P::ladder(&scalars[r.clone()], &mut points[r]),
            ladder::in_lanes::<P::Vector>(&scalars[r.clone()], &mut points[r])
        )
    }
}
