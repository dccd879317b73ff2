//! The Montgomery ladder, with a point in each lane or with one across four lanes.
use crate::arch::Four;
use crate::backend::kernels::padded;
use crate::ct;
use crate::curves::curve41417::montgomery::{CONSTANT, climb, step};
use crate::curves::curve41417::{ONE, RawPoint, Words, ZERO};
use crate::engine::quad::Steps;
use crate::engine::quad::p414::Abreast;
use crate::field::Arith;
use crate::field::p414::{Fp, Limbwise, Repr};

#[inline(never)]
pub fn in_lanes<R: Repr>(scalars: &[Words], points: &mut [RawPoint]) {
    let (u, zero, one) = (Fp::<R>::gather(&|lane| &padded(points, lane).x), Fp::<R>::small(0), Fp::<R>::small(1));
    let mut pair = [one, zero, u, one].map(|coordinate| *coordinate.limbs());
    enter!(
        R::Lanes,
        climb(
            scalars,
            #[inline(always)]
            |swap| step::<R>(&mut pair, u.limbs(), swap)
        )
    );
    let [x, z] = parts!(i => Fp::<R>::from_limbs(pair[i]).scatter());
    for (lane, point) in points.iter_mut().enumerate() {
        (point.x, point.z) = (x(lane), z(lane));
    }
    ct::wipe_all(&mut pair, *zero.limbs());
}

/// Takes one item.
#[inline(never)]
pub fn abreast<R: Limbwise<Lanes: Four>>(scalars: &[Words], points: &mut [RawPoint]) {
    let (u, zero, one) = (points[0].x.limbs(), ZERO.limbs(), ONE.limbs());
    let [x, z, ..] = enter!(R::Lanes, {
        let (mut pair, difference) = (Abreast::<R>::pack([one, zero, u, one]), Abreast::<R>::pack([one, one, one, u]));
        climb(
            scalars,
            #[inline(always)]
            |swap| pair = Abreast::<R>::ladder_step(&pair, &difference, CONSTANT, swap),
        );
        let elements = Abreast::<R>::unpack(pair);
        ct::wipe(&mut pair, difference);
        elements
    });
    (points[0].x, points[0].z) = (Fp::new(x), Fp::new(z));
}
