//! The Montgomery ladder, with a point in each lane or with one across four lanes.
use crate::arch::{Four, Lanes};
use crate::ct;
use crate::curve41417::montgomery::{CONSTANT, climb, step};
use crate::curve41417::{ONE, RawPoint, ZERO};
use crate::engine::quad::QuadSteps;
use crate::engine::quad::p414::Abreast;
use crate::field::Arith;
use crate::field::p414::{Fp, Limbwise, Repr};
use crate::integers::U448;
use crate::runs::{for_lanes, padded};

#[inline(never)]
pub fn in_lanes<R: Repr>(scalars: &[U448], points: &mut [RawPoint]) {
    let (u, zero, one) = (Fp::<R>::gather(&|lane| &padded(points, lane).x), Fp::<R>::small(0), Fp::<R>::small(1));
    let mut pair = [one, zero, u, one].map(|coordinate| *coordinate.limbs());
    let mut scalars = for_lanes::<R::Lanes, _, _>(scalars, [0; 7], |scalar| *scalar);
    enter!(R::Lanes, {
        let mut words = unroll!(i in [0, 1, 2, 3, 4, 5, 6] => R::Lanes::from_fn(|lane| scalars[lane][i]));
        climb(
            &words,
            #[inline(always)]
            |swap| step::<R>(&mut pair, u.limbs(), swap),
        );
        ct::wipe_all(&mut words, R::Lanes::splat(0));
    });
    ct::wipe_all(&mut scalars, [0; 7]);
    let [x, z] = parts!(i => Fp::<R>::from_limbs(pair[i]).scatter());
    for (lane, point) in points.iter_mut().enumerate() {
        (point.x, point.z) = (x(lane), z(lane));
    }
    ct::wipe_all(&mut pair, *zero.limbs());
}

/// Takes one item.
#[inline(never)]
pub fn abreast<R: Limbwise<Lanes: Four>>(scalars: &[U448], points: &mut [RawPoint]) {
    let (u, zero, one) = (points[0].x.limbs(), ZERO.limbs(), ONE.limbs());
    let [x, z, ..] = enter!(R::Lanes, {
        let (mut pair, difference) = (Abreast::<R>::pack([one, zero, u, one]), Abreast::<R>::pack([one, one, one, u]));
        climb(
            &scalars[0],
            #[inline(always)]
            |swap| pair = Abreast::<R>::ladder_step(&pair, &difference, CONSTANT, swap),
        );
        let elements = Abreast::<R>::unpack(pair);
        ct::wipe(&mut pair, difference);
        elements
    });
    (points[0].x, points[0].z) = (Fp::new(x), Fp::new(z));
}
