//! The multiplications of one item, or of one for each lane. They work on the twisted curve.
//!
//! No function here is inlined, so that a single call does not pay for the stack frame of a run.
use super::coordinates::{enter, leave};
use crate::ct;
use crate::curve41417::constants::ORDER;
use crate::curve41417::isogeny::eighth;
use crate::curve41417::tables::{COMB, COMB_SHAPE, ODD_MULTIPLES, ODD_MULTIPLES_WIDTH};
use crate::curve41417::{ORDER_BITS, RawPoint};
use crate::engine::EdwardsEngine;
use crate::field::p414::{Fp, Repr};
use crate::integers::U448;
use crate::mul::comb::Comb;
use crate::mul::{interleaved, variable};
use crate::recode::Odd;
use crate::recode::mlsb::Mlsb;
use crate::recode::wnaf::wnaf_vartime;
use crate::runs::for_lanes;
use core::slice::{from_mut, from_ref};
use zeroize::Zeroizing;

const DIGITS: usize = ORDER_BITS + 1;

#[inline(never)]
pub fn mul<R: Repr, E: EdwardsEngine<Field = Fp<R>>, const ENTRIES: usize>(scalars: &[U448], points: &mut [RawPoint]) {
    let mut odd = for_lanes::<R::Lanes, _, _>(scalars, Odd::BLANK, |k| Odd::new(&Zeroizing::new(eighth(k)), &ORDER));
    // Each step has a frame of its own. With eight lanes, one for all would pass 48 KiB.
    let mut point = enter!(E::Features, E::load(&enter::<R>(points)));
    enter!(E::Features, variable::windowed::<E, ENTRIES, 7>(&mut point, &odd, ORDER_BITS));
    enter!(E::Features, leave(&E::store(&point), points));
    ct::wipe_all(&mut odd, Odd::BLANK);
}

#[inline(never)]
pub fn mul_base<R: Repr, E: EdwardsEngine<Field = Fp<R>>>(scalars: &[U448], out: &mut [RawPoint]) {
    let mut recoded = for_lanes::<R::Lanes, _, _>(scalars, Mlsb::BLANK, |k| Mlsb::<_, 7>::of(k, &ORDER, COMB_SHAPE));
    leave(
        &enter!(E::Features, E::store(&Comb::<E> { shape: COMB_SHAPE, entries: &COMB }.mul_and_wipe(&mut recoded))),
        out,
    )
}

#[inline(never)]
pub fn double_mul_vartime<R: Repr<Lanes = u64>, E: EdwardsEngine<Field = Fp<R>>>(
    k: &U448,
    l: &U448,
    point: &mut RawPoint,
) {
    const WIDTH: usize = 5;
    let stored = [(wnaf_vartime::<DIGITS>(k, ODD_MULTIPLES_WIDTH), &ODD_MULTIPLES[..])];
    let (l, image) = (wnaf_vartime(&eighth(l), WIDTH), enter::<R>(from_ref(point)));
    let sum = enter!(E::Features, {
        let computed = [(l, interleaved::odd_multiples::<E, { 1 << (WIDTH - 2) }>(&E::load(&image)))];
        E::store(&interleaved::sum_vartime::<E, _, _>(&stored, &computed))
    });
    leave(&sum, from_mut(point))
}

#[cfg(feature = "alloc")]
#[inline(never)]
pub fn multi_mul_vartime<R, E>(count: usize, term: &dyn Fn(usize) -> (U448, RawPoint)) -> RawPoint
where
    R: Repr<Lanes = u64>,
    E: EdwardsEngine<Field = Fp<R>>,
{
    use crate::curve::Definition;
    use crate::curve41417::Curve41417;
    let terms = (0..count).map(term).map(|(k, point)| (eighth(&k), E::load(&enter::<R>(&[point]))));
    let mut sum = [Curve41417::IDENTITY];
    leave(&enter!(E::Features, E::store(&crate::mul::multi::sum_vartime::<E, 7, DIGITS>(terms))), &mut sum);
    sum[0]
}
