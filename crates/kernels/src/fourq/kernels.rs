//! FourQ's kernels, put together from the [`Parts`] of a backend.
use super::ops;
use super::parts::Parts;
use crate::Error;
use crate::arch::Lanes;
use crate::curve::Kernels;
use crate::field::p127::Repr;
use crate::field::{Fp, Fp2};
use crate::fourq::encoding::{Affine, Compressed};
use crate::fourq::tables::SMALL_TABLES;
use crate::fourq::{COFACTOR, FourQ, RawPoint};
use crate::integers::U256;
#[cfg(feature = "alloc")]
use {
    super::chunks::{ChunkKernels, Chunks, Thresholds, redo_vartime},
    super::search,
    crate::fourq::tables::StoredEntry,
    crate::hash::{Message, keccak, sha512},
    crate::recode::mlsb::Shape,
    alloc::vec::Vec,
};

/// What FourQ's protocols need beyond the group operations.
///
/// On this curve `mul` also takes unreduced scalars. `double_mul_vartime` takes an unreduced l, and a Q outside the
/// subgroup if its order is not small: \[l\]Q then stands for the sum over the decomposition of l.
pub trait FourQKernels: Kernels<FourQ> {
    /// Multiplies points of any order by a public number that is not zero.
    fn mul_small(&self, multiplier: u32, points: &mut [RawPoint]);
    /// \[k\]\[56\]P, in less time than decoding P takes with `mul_small`, `mul` and `affine`. P is public, and of any order.
    fn mul_compressed(&self, scalar: &U256, point: &Compressed) -> Result<Affine, Error>;
    /// Does not clear the cofactor.
    fn elligator(&self, elements: &[Fp2], out: &mut [RawPoint]);

    /// The verdict, if this backend has a faster way to it than decoding, multiplying and encoding in turn.
    fn verify_vartime(&self, claim: &ops::Claim) -> Option<Result<(), Error>>;

    /// The kernels that this backend uses for long batches, if it has any.
    #[cfg(feature = "alloc")]
    fn chunks(&self) -> Option<Chunks>;
    /// The points of a comb table.
    #[cfg(feature = "alloc")]
    fn comb_points(&self, point: &RawPoint, shape: Shape) -> Vec<RawPoint>;
    /// \[k\]G + \[l\]Q for reduced scalars, given a comb table of Q.
    #[cfg(feature = "alloc")]
    fn double_comb_vartime(&self, k: &[U256], l: &[U256], table: (Shape, &[StoredEntry]), out: &mut [RawPoint]);
    #[cfg(feature = "alloc")]
    fn sha512(&self, messages: &[Message], out: &mut [[u8; 64]]);
    /// See [`keccak::hash_leaves`].
    #[cfg(feature = "alloc")]
    fn k12_leaves(&self, leaves: &[keccak::Leaf], out: &mut [[u8; 32]]) -> usize;
    /// See [`search::first_at_most`].
    #[cfg(feature = "alloc")]
    fn first_at_most(&self, centres: &[Affine], offsets: &[Affine; search::OFFSETS], threshold: u32) -> Option<usize>;
}

/// A run pays from a little over half of the lanes of `R` on.
fn shortest_run<R: Repr>() -> usize {
    (R::Lanes::COUNT / 2 + 2).min(5)
}

/// Calls a function of `ops` on each run, with the field and the engine for one item or for a run.
macro_rules! on_engine {
    ($count:expr, $run:ident => $function:ident $arguments:tt) => {
        crate::in_runs!(<P::LaneLimbs as Repr>::Lanes, $count, shortest_run::<P::LaneLimbs>(), $run =>
            ops::$function::<P::ScalarLimbs, P::SingleEngine> $arguments,
            ops::$function::<P::LaneLimbs, P::LaneEngine> $arguments
        )
    };
}

/// The same for a function that is mostly long powers in the field, and needs no engine.
macro_rules! on_powers {
    ($count:expr, $run:ident => $function:ident $arguments:tt) => {
        crate::in_runs!(<P::PowerLimbs as Repr>::Lanes, $count, shortest_run::<P::PowerLimbs>(), $run =>
            ops::$function::<P::ScalarLimbs> $arguments,
            ops::$function::<P::PowerLimbs> $arguments
        )
    };
}

/// The kernels for a chunk, if `count` items are enough for them.
#[cfg(feature = "alloc")]
#[inline(always)]
fn chunks_for<P: Parts>(count: usize, threshold: fn(Thresholds) -> usize) -> Option<&'static dyn ChunkKernels> {
    P::CHUNKS.filter(|chunks| count >= threshold(chunks.thresholds)).map(|chunks| chunks.kernels)
}

#[inline(always)]
fn double_mul_in_runs_vartime<P: Parts>(k: &[U256], l: &[U256], points: &mut [RawPoint]) {
    if const { P::INTERLEAVES && !SMALL_TABLES } {
        for ((k, l), point) in k.iter().zip(l).zip(points) {
            *point = ops::double_mul_interleaved_vartime::<P::ScalarLimbs, P::SingleEngine>(k, l, point);
        }
    } else {
        on_engine!(points.len(), r => double_mul_vartime(&k[r.clone()], &l[r.clone()], &mut points[r]))
    }
}

impl<P: Parts> Kernels<FourQ> for P {
    fn mul(&self, scalars: &[U256], points: &mut [RawPoint]) {
        #[cfg(feature = "alloc")]
        if chunks_for::<P>(points.len(), |fewest| fewest.mul).is_some_and(|chunks| chunks.mul(scalars, points)) {
            return;
        }
        on_engine!(points.len(), r => mul(&scalars[r.clone()], &mut points[r]))
    }

    fn mul_base(&self, scalars: &[U256], out: &mut [RawPoint]) {
        #[cfg(feature = "alloc")]
        if chunks_for::<P>(out.len(), |fewest| fewest.mul_base).is_some_and(|chunks| chunks.mul_base(scalars, out)) {
            return;
        }
        if SMALL_TABLES {
            for (scalar, out) in scalars.iter().zip(out) {
                *out = ops::mul_base_comb::<P::ScalarLimbs, P::SingleEngine>(scalar);
            }
        } else {
            crate::in_runs!(<P::LaneLimbs as Repr>::Lanes, out.len(), shortest_run::<P::LaneLimbs>(), r =>
                out[r.start] = P::mul_base_single(&scalars[r.start]),
                P::mul_base_run(&scalars[r.clone()], &mut out[r])
            )
        }
    }

    fn double_mul_vartime(&self, k: &[U256], l: &[U256], points: &mut [RawPoint]) {
        #[cfg(feature = "alloc")]
        if let Some(chunks) = chunks_for::<P>(points.len(), |fewest| fewest.double_mul) {
            let failed = chunks.double_mul_vartime(k, l, points);
            return redo_vartime(&failed, (k, l, points), &double_mul_in_runs_vartime::<P>);
        }
        double_mul_in_runs_vartime::<P>(k, l, points)
    }

    fn clear_cofactor(&self, points: &mut [RawPoint]) {
        self.mul_small(COFACTOR, points)
    }

    #[cfg(feature = "alloc")]
    fn chunk_size(&self) -> usize {
        P::CHUNKS.map_or(crate::curve::SMALL_CHUNK, |chunks| chunks.size)
    }

    #[cfg(feature = "alloc")]
    fn to_affine(&self, points: &[RawPoint], out: &mut [Affine]) {
        const SHARE: usize = 32;
        if points.len() < 4 * <P::LaneLimbs as Repr>::Lanes::COUNT {
            ops::to_affine::<P::ScalarLimbs, SHARE>(points, out, Fp::invert)
        } else {
            ops::to_affine::<P::LaneLimbs, SHARE>(points, out, ops::invert_lanes::<P::LaneLimbs, P::ScalarLimbs>)
        }
    }

    fn affine(&self, point: &RawPoint) -> Affine {
        ops::affine::<P::ScalarLimbs>(point, Fp::invert)
    }

    fn affine_vartime(&self, point: &RawPoint) -> Affine {
        ops::affine::<P::ScalarLimbs>(point, |norm| Fp::splat(norm.scatter()[0].invert_vartime()))
    }

    fn decompress(&self, items: &[Compressed], out: &mut [Result<RawPoint, Error>]) {
        on_powers!(out.len(), r => decompress(&items[r.clone()], &mut out[r]))
    }

    fn in_subgroup(&self, points: &[RawPoint], out: &mut [u64]) {
        on_powers!(out.len(), r => in_subgroup(&points[r.clone()], &mut out[r]))
    }

    #[cfg(feature = "alloc")]
    fn multi_mul_vartime(&self, count: usize, term: &dyn Fn(usize) -> (U256, RawPoint)) -> RawPoint {
        P::sum_vartime(self, count, term)
    }
}

impl<P: Parts> FourQKernels for P {
    fn mul_small(&self, multiplier: u32, points: &mut [RawPoint]) {
        on_engine!(points.len(), r => mul_small(multiplier, &mut points[r]))
    }

    fn mul_compressed(&self, scalar: &U256, point: &Compressed) -> Result<Affine, Error> {
        ops::mul_compressed::<P::ScalarLimbs, P::SingleEngine>(scalar, point)
    }

    fn elligator(&self, elements: &[Fp2], out: &mut [RawPoint]) {
        on_powers!(out.len(), r => elligator(&elements[r.clone()], &mut out[r]))
    }

    fn verify_vartime(&self, claim: &ops::Claim) -> Option<Result<(), Error>> {
        P::verify_vartime(claim)
    }

    #[cfg(feature = "alloc")]
    fn chunks(&self) -> Option<Chunks> {
        P::CHUNKS
    }

    #[cfg(feature = "alloc")]
    fn comb_points(&self, point: &RawPoint, shape: Shape) -> Vec<RawPoint> {
        ops::comb_points::<P::ScalarLimbs, P::SingleEngine>(point, shape)
    }

    #[cfg(feature = "alloc")]
    fn double_comb_vartime(&self, k: &[U256], l: &[U256], table: (Shape, &[StoredEntry]), out: &mut [RawPoint]) {
        let in_runs = |k: &[U256], l: &[U256], out: &mut [RawPoint]| on_engine!(out.len(), r => double_comb_vartime(&k[r.clone()], &l[r.clone()], table, &mut out[r]));
        match chunks_for::<P>(out.len(), |fewest| fewest.double_comb) {
            Some(chunks) => redo_vartime(&chunks.double_comb_vartime(k, l, table, out), (k, l, out), &in_runs),
            None => in_runs(k, l, out),
        }
    }

    #[cfg(feature = "alloc")]
    fn sha512(&self, messages: &[Message], out: &mut [[u8; 64]]) {
        sha512::digest_many::<<P::LaneLimbs as Repr>::Lanes>(messages, out)
    }

    #[cfg(feature = "alloc")]
    fn k12_leaves(&self, leaves: &[keccak::Leaf], out: &mut [[u8; 32]]) -> usize {
        keccak::hash_leaves::<<P::LaneLimbs as Repr>::Lanes>(leaves, out)
    }

    #[cfg(feature = "alloc")]
    fn first_at_most(&self, centres: &[Affine], offsets: &[Affine; search::OFFSETS], threshold: u32) -> Option<usize> {
        search::first_at_most::<P::LaneLimbs, P::ScalarLimbs>(centres, offsets, threshold)
    }
}
