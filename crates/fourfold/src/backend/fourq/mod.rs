//! FourQ's kernels, on any [`Platform`].
#[cfg(aarch64_backends)]
mod aarch64;
pub mod groups;
mod platforms;
mod targets;

use super::Kernels;
use crate::Error;
use crate::arch::Lanes;
use crate::curves::fourq::encoding::{Affine, Compressed};
use crate::curves::fourq::tables::SMALL_TABLES;
use crate::curves::fourq::{COFACTOR, FourQ, RawPoint, Words};
use crate::field::p127::Repr;
use crate::field::{Fp, Fp2};
use core::ops::Range;
use platforms::Platform;
#[cfg(feature = "alloc")]
use {
    crate::curves::fourq::tables::StoredEntry,
    crate::hash::{Message, sha512},
    crate::recode::mlsb::Shape,
    alloc::vec::Vec,
};

/// What FourQ's protocols need beyond the group operations.
///
/// On this curve `mul` also takes unreduced scalars. `double_mul_vartime` takes an unreduced l, and a Q outside the
/// subgroup if its order is not small: \[l\]Q then stands for the sum over the decomposition of l.
pub(crate) trait FourQKernels: Kernels<FourQ> {
    /// Multiplies points of any order by a public number that is not zero.
    fn mul_small(&self, multiplier: u32, points: &mut [RawPoint]);
    /// Does not clear the cofactor.
    fn elligator(&self, elements: &[Fp2], out: &mut [RawPoint]);

    /// The points of a comb table.
    #[cfg(feature = "alloc")]
    fn comb_points(&self, point: &RawPoint, shape: Shape) -> Vec<RawPoint>;
    /// \[k\]G + \[l\]Q for reduced scalars, given a comb table of Q.
    #[cfg(feature = "alloc")]
    fn double_comb_vartime(&self, k: &[Words], l: &[Words], table: (Shape, &[StoredEntry]), out: &mut [RawPoint]);
    #[cfg(feature = "alloc")]
    fn sha512(&self, messages: &[Message], out: &mut [[u8; 64]]);
}

/// The groups for the lanes of `R`. One pays from a little over half of them on.
fn split<R: Repr>(count: usize) -> impl Iterator<Item = Range<usize>> {
    super::kernels::split::<R::Lanes>(count, (R::Lanes::COUNT / 2 + 2).min(5))
}

/// Calls a function of `groups` on each range of `split`, with the types for one item or for a group.
macro_rules! grouped {
    (engine, $count:expr, $range:ident => $function:ident $arguments:tt) => {
        grouped!([P::Word, P::Single] [P::Vector, P::Group] $count, $range => $function $arguments)
    };
    (chains, $count:expr, $range:ident => $function:ident $arguments:tt) => {
        grouped!([P::Word] [P::Chains] $count, $range => $function $arguments)
    };
    ([$($single:ty),*] [$lanes:ty $(, $group:ty)?] $count:expr, $range:ident => $function:ident $arguments:tt) => {
        for $range in split::<$lanes>($count) {
            if $range.len() == 1 {
                groups::$function::<$($single),*> $arguments
            } else {
                groups::$function::<$lanes $(, $group)?> $arguments
            }
        }
    };
}

impl<P: Platform> Kernels<FourQ> for P {
    fn mul(&self, scalars: &[Words], points: &mut [RawPoint]) {
        grouped!(engine, points.len(), r => mul(&scalars[r.clone()], &mut points[r]))
    }

    fn mul_base(&self, scalars: &[Words], out: &mut [RawPoint]) {
        if SMALL_TABLES {
            for (scalar, out) in scalars.iter().zip(out) {
                *out = groups::mul_base_comb::<P::Word, P::Single>(scalar);
            }
        } else {
            for r in split::<P::Vector>(out.len()) {
                match &scalars[r.clone()] {
                    [scalar] => out[r.start] = P::mul_base_single(scalar),
                    scalars => P::mul_base_group(scalars, &mut out[r]),
                }
            }
        }
    }

    fn double_mul_vartime(&self, k: &[Words], l: &[Words], points: &mut [RawPoint]) {
        if const { P::INTERLEAVES && !SMALL_TABLES } {
            for ((k, l), point) in k.iter().zip(l).zip(points) {
                *point = groups::double_mul_interleaved_vartime::<P::Word, P::Single>(k, l, point);
            }
        } else {
            grouped!(engine, points.len(), r => double_mul_vartime(&k[r.clone()], &l[r.clone()], &mut points[r]))
        }
    }

    fn clear_cofactor(&self, points: &mut [RawPoint]) {
        self.mul_small(COFACTOR, points)
    }

    #[cfg(feature = "alloc")]
    fn to_affine(&self, points: &[RawPoint], out: &mut [Affine]) {
        const SHARE: usize = 32;
        if points.len() < 4 * <P::Vector as Repr>::Lanes::COUNT {
            groups::to_affine::<P::Word, SHARE>(points, out, Fp::invert)
        } else {
            groups::to_affine::<P::Vector, SHARE>(points, out, groups::invert_lanes::<P::Vector, P::Word>)
        }
    }

    fn affine(&self, point: &RawPoint) -> Affine {
        groups::affine::<P::Word>(point, Fp::invert)
    }

    fn affine_vartime(&self, point: &RawPoint) -> Affine {
        groups::affine::<P::Word>(point, |norm| Fp::splat(norm.scatter()[0].invert_vartime()))
    }

    fn decompress(&self, items: &[Compressed], out: &mut [Result<RawPoint, Error>]) {
        grouped!(chains, out.len(), r => decompress(&items[r.clone()], &mut out[r]))
    }

    fn in_subgroup(&self, points: &[RawPoint], out: &mut [u64]) {
        grouped!(chains, out.len(), r => in_subgroup(&points[r.clone()], &mut out[r]))
    }

    #[cfg(feature = "alloc")]
    fn multi_mul_vartime(&self, count: usize, term: &dyn Fn(usize) -> (Words, RawPoint)) -> RawPoint {
        P::sum_vartime(self, count, term)
    }
}

impl<P: Platform> FourQKernels for P {
    fn mul_small(&self, multiplier: u32, points: &mut [RawPoint]) {
        grouped!(engine, points.len(), r => mul_small(multiplier, &mut points[r]))
    }

    fn elligator(&self, elements: &[Fp2], out: &mut [RawPoint]) {
        grouped!(chains, out.len(), r => elligator(&elements[r.clone()], &mut out[r]))
    }

    #[cfg(feature = "alloc")]
    fn comb_points(&self, point: &RawPoint, shape: Shape) -> Vec<RawPoint> {
        groups::comb_points::<P::Word, P::Single>(point, shape)
    }

    #[cfg(feature = "alloc")]
    fn double_comb_vartime(&self, k: &[Words], l: &[Words], table: (Shape, &[StoredEntry]), out: &mut [RawPoint]) {
        grouped!(engine, out.len(), r => double_comb_vartime(&k[r.clone()], &l[r.clone()], table, &mut out[r]))
    }

    #[cfg(feature = "alloc")]
    fn sha512(&self, messages: &[Message], out: &mut [[u8; 64]]) {
        sha512::digest_many::<<P::Vector as Repr>::Lanes>(messages, out)
    }
}
