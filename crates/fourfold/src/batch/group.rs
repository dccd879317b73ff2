//! The group operations in batches.
use super::{Batch, Chunk, common_length, fill, invert_all};
use crate::Error;
use crate::backend::kernels_for_threads;
use crate::group::{Curve, CurvePoint, Point, Scalar, Zeros, uncompressed};
use alloc::vec::Vec;
use fourfold_kernels::curve::{Kernels, WordsOf};
use fourfold_kernels::dispatch::Depth;
use fourfold_kernels::wiped::Wiped;

fn raw<C: Curve>(points: &[impl AsRef<CurvePoint<C>>]) -> Wiped<C::Raw> {
    Wiped::new(points.iter().map(|point| point.as_ref().0))
}

fn public_words<C: Curve>(scalars: &[Scalar<C>]) -> Vec<WordsOf<C>> {
    scalars.iter().map(|scalar| scalar.0).collect()
}

impl Batch {
    /// [`Point::mul_base`] of each scalar.
    pub fn mul_base<C: Curve>(&self, scalars: &[Scalar<C>]) -> Vec<Point<C>> {
        self.run(scalars.len(), Point::IDENTITY, |chunk: Chunk<C>, range, out| {
            fill(out, chunk.mul_base(scalars[range].iter()).iter().copied().map(Point::from_raw))
        })
    }

    /// Each point times its own scalar.
    pub fn mul<C: Curve>(&self, scalars: &[Scalar<C>], points: &[Point<C>]) -> Result<Vec<Point<C>>, Error> {
        common_length([scalars.len(), points.len()])?;
        Ok(self.mul_each(|i| &scalars[i], points))
    }

    /// Each point times the same scalar.
    pub fn mul_by<C: Curve>(&self, scalar: &Scalar<C>, points: &[Point<C>]) -> Vec<Point<C>> {
        self.mul_each(|_| scalar, points)
    }

    fn mul_each<'a, C: Curve>(
        &self,
        scalar: impl Fn(usize) -> &'a Scalar<C> + Sync,
        points: &[Point<C>],
    ) -> Vec<Point<C>> {
        self.run(points.len(), Point::IDENTITY, |chunk: Chunk<C>, range, out| {
            let mut points = raw(&points[range.clone()]);
            chunk.mul(range.map(&scalar), &mut points);
            fill(out, points.iter().copied().map(Point::from_raw))
        })
    }

    /// [`Point::double_mul_vartime`] of each triple.
    pub fn double_mul_vartime<C: Curve>(
        &self,
        k: &[Scalar<C>],
        l: &[Scalar<C>],
        q: &[Point<C>],
    ) -> Result<Vec<Point<C>>, Error> {
        Ok(self.run_public(
            common_length([k.len(), l.len(), q.len()])?,
            Point::IDENTITY,
            |chunk: Chunk<C>, range, out| {
                let mut points = raw(&q[range.clone()]);
                chunk.0.double_mul_vartime(&public_words(&k[range.clone()]), &public_words(&l[range]), &mut points);
                fill(out, points.iter().copied().map(Point::from_raw))
            },
        ))
    }

    /// The sum of each point times its public scalar, by Straus's method for few terms and by Pippenger's for many.
    /// It takes up to 8 MiB for each thread.
    pub fn multi_mul_vartime<C: Curve>(&self, scalars: &[Scalar<C>], points: &[Point<C>]) -> Result<Point<C>, Error> {
        let count = common_length([scalars.len(), points.len()])?;
        let sums = if count <= C::FEW_TERMS {
            self.mul(scalars, points)?
        } else {
            let (share, kernels) = (count.div_ceil(self.threads()).max(16), kernels_for_threads::<C>());
            self.run_in_chunks(count.div_ceil(share), 1, Depth::Scalars, Point::IDENTITY, &|part, out| {
                let start = part.start * share;
                let term = |i: usize| (scalars[start + i].0, points[start + i].0.0);
                out[0] = Point::from_raw(kernels().multi_mul_vartime(share.min(count - start), &term));
            })
        };
        Ok(sums.into_iter().reduce(|a, b| a + b).unwrap_or(Point::IDENTITY))
    }

    /// [`CurvePoint::from_bytes`] of each item.
    pub fn decode<C: Curve>(&self, items: &[impl AsRef<[u8]> + Sync]) -> Vec<Result<CurvePoint<C>, Error>> {
        self.run_public(items.len(), Err(Error::NotOnCurve), |chunk: Chunk<C>, range, out| {
            fill(out, chunk.decode(items[range].iter()).into_iter().map(|point| point.map(CurvePoint)))
        })
    }

    /// [`Point::from_bytes`] of each item.
    pub fn decode_subgroup<C: Curve>(&self, items: &[impl AsRef<[u8]> + Sync]) -> Vec<Result<Point<C>, Error>> {
        self.run_public(items.len(), Err(Error::NotInSubgroup), |chunk: Chunk<C>, range, out| {
            let points = chunk.check_subgroup(chunk.decode(items[range].iter()));
            fill(out, points.into_iter().map(|point| point.map(Point::from_raw)))
        })
    }

    /// [`CurvePoint::to_subgroup`] of each point.
    pub fn to_subgroup<C: Curve>(&self, points: &[CurvePoint<C>]) -> Vec<Result<Point<C>, Error>> {
        self.run(points.len(), Err(Error::NotInSubgroup), |chunk: Chunk<C>, range, out| {
            let points = &points[range];
            fill(out, points.iter().zip(chunk.in_subgroup(&raw(points))).map(|(point, mask)| point.checked(mask)))
        })
    }

    /// The compressed encoding of each [`Point`] or [`CurvePoint`].
    pub fn to_bytes<C: Curve>(&self, points: &[impl AsRef<CurvePoint<C>> + Sync]) -> Vec<C::Compressed> {
        self.run(points.len(), Zeros::written(|_| ()), |chunk: Chunk<C>, range, out| {
            out.copy_from_slice(&chunk.compress(&raw(&points[range])))
        })
    }

    /// The uncompressed encoding of each [`Point`] or [`CurvePoint`].
    pub fn to_uncompressed<C: Curve>(&self, points: &[impl AsRef<CurvePoint<C>> + Sync]) -> Vec<C::Uncompressed> {
        self.run(points.len(), Zeros::written(|_| ()), |chunk: Chunk<C>, range, out| {
            fill(out, chunk.to_affine(&raw(&points[range])).iter().map(uncompressed::<C>))
        })
    }

    /// [`Scalar::invert`] of each scalar.
    pub fn invert<C: Curve>(&self, scalars: &[Scalar<C>]) -> Vec<Result<Scalar<C>, Error>> {
        self.run(scalars.len(), Err(Error::ZeroScalar), |_: Chunk<C>, range, out| {
            out.clone_from_slice(&invert_all(scalars[range].iter()))
        })
    }
}
