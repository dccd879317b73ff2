//! Points into lanes and out again, and the operations that need no engine.
use crate::arch::Lanes;
use crate::curve41417::encoding::{self, Affine, Compressed};
use crate::curve41417::{RawPoint, isogeny};
use crate::field::Arith;
use crate::field::inversion::invert_all;
use crate::field::p414::{Fp, Repr};
use crate::formulas::edwards::{Completed, Extended};
use crate::runs::padded;
use crate::{Error, ct};

/// The image on the twisted curve of twice each point. Spare lanes repeat the last.
#[inline(never)]
pub fn enter<R: Repr>(points: &[RawPoint]) -> Completed<Fp<R>> {
    let point = Extended {
        x: Fp::gather(&|lane| &padded(points, lane).x),
        y: Fp::gather(&|lane| &padded(points, lane).y),
        z: Fp::gather(&|lane| &padded(points, lane).z),
        t: Fp::gather(&|lane| &padded(points, lane).t),
    };
    enter!(R::Lanes, isogeny::enter(&point))
}

/// The images of points of the twisted curve.
#[inline(never)]
pub fn leave<R: Repr>(point: &Extended<Fp<R>>, out: &mut [RawPoint]) {
    let point = enter!(R::Lanes, isogeny::leave(point));
    let (x, y, z, t) = (point.x.scatter(), point.y.scatter(), point.z.scatter(), point.t.scatter());
    for (lane, out) in out.iter_mut().enumerate().take(R::Lanes::COUNT) {
        *out = Extended { x: x(lane), y: y(lane), z: z(lane), t: t(lane) };
    }
}

pub fn clear_cofactor<R: Repr<Lanes = u64>>(point: &mut RawPoint) {
    let point = core::slice::from_mut(point);
    leave(&enter::<R>(point).extended(), point)
}

#[inline(never)]
pub fn decompress<R: Repr>(items: &[Compressed], out: &mut [Result<RawPoint, Error>]) {
    let y = Fp::<R>::gather(&|lane| &padded(items, lane).y);
    let x = enter!(R::Lanes, encoding::solve(&y)).scatter();
    for (lane, (item, out)) in items.iter().zip(out).enumerate() {
        *out = encoding::complete(item, x(lane));
    }
}

/// Any number of points, with an inversion for each `SHARE`. A point with Z = 0 gives zeros, and does not touch the others.
#[inline(never)]
pub fn to_affine<R: Repr<Lanes = u64>, const SHARE: usize>(points: &[RawPoint], out: &mut [Affine]) {
    let [zero, one] = [0, 1].map(Fp::<R>::small);
    let replace_if = |mask, new: &Fp<R>, old: &Fp<R>| Fp::<R>::from_limbs(R::choose(mask, new.limbs(), old.limbs()));
    let mut inverses = [one; SHARE];
    for (points, out) in points.chunks(SHARE).zip(out.chunks_mut(SHARE)) {
        for (point, inverse) in points.iter().zip(&mut inverses) {
            *inverse = replace_if(point.z.zero_mask(), &one, &Fp::gather(&|_| &point.z));
        }
        invert_all::<_, SHARE>(&mut inverses[..points.len()], one, |product| product.invert());
        for ((point, inverse), out) in points.iter().zip(&inverses).zip(out) {
            let inverse = replace_if(point.z.zero_mask(), &zero, inverse);
            *out = [&point.x, &point.y].map(|coordinate| (Fp::gather(&|_| coordinate) * inverse).scatter()(0));
        }
    }
    ct::wipe_all(&mut inverses, one);
}
