//! Curve41417's kernels, put together from the [`Parts`] of a backend.
use super::ops::{coordinates, ladder, multiples};
use super::parts::Parts;
use crate::curve::{Definition, Kernels};
use crate::curve41417::encoding::{Affine, Compressed};
use crate::curve41417::{Curve41417, RawPoint, Twisted};
use crate::engine::PerLane;
use crate::field::order::Integer;
use crate::field::p414::{Fp, Repr};
use crate::integers::U448;
use crate::{Error, ct};

/// What key exchange needs beyond the group operations.
///
/// On this curve `mul` takes points of any order, and leaves out their part of small order.
pub trait Curve41417Kernels: Kernels<Curve41417> {
    /// From u = X to the X and Z of its multiple by an even number below 2^414. Where Z is zero, `affine` and
    /// `to_affine` give zero.
    fn ladder(&self, scalars: &[U448], points: &mut [RawPoint]);
}

type LaneEngine<P> = PerLane<Fp<<P as Parts>::LaneLimbs>, Twisted>;

/// [`in_runs`](crate::in_runs) for the lanes of `P`.
macro_rules! each_run {
    ($count:expr, $($rest:tt)*) => { crate::in_runs!(<P::LaneLimbs as Repr>::Lanes, $count, P::SHORTEST_RUN, $($rest)*) };
}

/// No run has more items.
const AT_ONCE: usize = 8;

impl<P: Parts> Kernels<Curve41417> for P {
    /// Windows of width 5 are the paper's. With a point in each lane their table would crowd the cache.
    fn mul(&self, scalars: &[U448], points: &mut [RawPoint]) {
        each_run!(points.len(), r =>
            multiples::mul::<P::ScalarLimbs, P::SingleEngine, 16>(&scalars[r.clone()], &mut points[r]),
            multiples::mul::<P::LaneLimbs, LaneEngine<P>, 8>(&scalars[r.clone()], &mut points[r])
        )
    }

    fn mul_base(&self, scalars: &[U448], out: &mut [RawPoint]) {
        each_run!(out.len(), r =>
            multiples::mul_base::<P::ScalarLimbs, P::SingleEngine>(&scalars[r.clone()], &mut out[r]),
            multiples::mul_base::<P::LaneLimbs, LaneEngine<P>>(&scalars[r.clone()], &mut out[r])
        )
    }

    /// Lanes cannot share non-adjacent forms, so a run adds the two regular multiples.
    fn double_mul_vartime(&self, k: &[U448], l: &[U448], points: &mut [RawPoint]) {
        each_run!(points.len(), r =>
            multiples::double_mul_vartime::<P::ScalarLimbs, P::SingleEngine>(&k[r.start], &l[r.start], &mut points[r.start]),
            {
                let mut bases = [Curve41417::IDENTITY; AT_ONCE];
                self.mul_base(&k[r.clone()], &mut bases[..r.len()]);
                self.mul(&l[r.clone()], &mut points[r.clone()]);
                points[r].iter_mut().zip(&bases).for_each(|(point, base)| *point = Curve41417::add(point, base));
            }
        )
    }

    fn clear_cofactor(&self, points: &mut [RawPoint]) {
        points.iter_mut().for_each(coordinates::clear_cofactor::<P::ScalarLimbs>)
    }

    fn affine(&self, point: &RawPoint) -> Affine {
        let mut out = [Curve41417::BLANK];
        coordinates::to_affine::<P::ScalarLimbs, 1>(core::slice::from_ref(point), &mut out);
        out[0]
    }

    fn decompress(&self, items: &[Compressed], out: &mut [Result<RawPoint, Error>]) {
        each_run!(out.len(), r =>
            coordinates::decompress::<P::ScalarLimbs>(&items[r.clone()], &mut out[r]),
            coordinates::decompress::<P::LaneLimbs>(&items[r.clone()], &mut out[r])
        )
    }

    /// A point lies in the subgroup if it is its own part there.
    fn in_subgroup(&self, points: &[RawPoint], out: &mut [u64]) {
        for (points, out) in points.chunks(AT_ONCE).zip(out.chunks_mut(AT_ONCE)) {
            let parts = &mut [Curve41417::IDENTITY; AT_ONCE][..points.len()];
            parts.copy_from_slice(points);
            self.mul(&[U448::ONE; AT_ONCE][..points.len()], parts);
            for ((point, part), out) in points.iter().zip(&*parts).zip(out) {
                *out = Curve41417::equal_mask(point, part);
            }
            ct::wipe_all(parts, Curve41417::IDENTITY);
        }
    }

    #[cfg(feature = "alloc")]
    fn to_affine(&self, points: &[RawPoint], out: &mut [Affine]) {
        coordinates::to_affine::<P::ScalarLimbs, 64>(points, out)
    }

    #[cfg(feature = "alloc")]
    fn multi_mul_vartime(&self, count: usize, term: &dyn Fn(usize) -> (U448, RawPoint)) -> RawPoint {
        multiples::multi_mul_vartime::<P::ScalarLimbs, P::SingleEngine>(count, term)
    }
}

impl<P: Parts> Curve41417Kernels for P {
    fn ladder(&self, scalars: &[U448], points: &mut [RawPoint]) {
        each_run!(points.len(), r =>
            P::ladder(&scalars[r.clone()], &mut points[r]),
            ladder::in_lanes::<P::LaneLimbs>(&scalars[r.clone()], &mut points[r])
        )
    }
}
