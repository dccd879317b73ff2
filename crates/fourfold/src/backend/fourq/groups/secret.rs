//! The multiplications that run in constant time.
use super::{columns, first, for_lanes, gather, load_images, scatter};
use crate::arch::Register;
use crate::ct;
use crate::curves::fourq::constants::ORDER;
use crate::curves::fourq::decomposition::COLUMNS;
use crate::curves::fourq::tables::{COMB, COMB_SHAPE, WINDOWS};
use crate::curves::fourq::{FourQ, ORDER_BITS, RawPoint, Words};
use crate::engine::Engine;
use crate::field::Fp2;
use crate::field::p127::{OneLane, Repr};
use crate::model::edwards::Completed;
use crate::mul::comb::Comb;
use crate::mul::{sign_aligned, variable, windows};
use crate::recode::Odd;
use crate::recode::mlsb::Mlsb;
use crate::recode::sac::Sac;

#[inline(never)]
pub fn mul<R: Repr, E: Engine<Field = Fp2<R>>>(scalars: &[Words], points: &mut [RawPoint]) {
    enter!(E::Features, {
        let images = load_images::<R, E>(points);
        let mut digits = columns(scalars);
        scatter(&E::store(&sign_aligned::sum::<E, 4, 8, 1, false>(&images, &digits, COLUMNS, |_, _| ())), points);
        ct::wipe(&mut digits, Sac::blank());
    })
}

#[inline(never)]
pub fn mul_small<R: Repr, E: Engine<Field = Fp2<R>>>(multiplier: u32, points: &mut [RawPoint]) {
    enter!(
        E::Features,
        scatter(&E::store(&variable::small::<E>(E::load(&gather(points).completed()), multiplier)), points)
    )
}

#[inline(never)]
pub fn mul_base_comb<R: OneLane, E: Engine<Field = Fp2<R>>>(scalar: &Words) -> RawPoint {
    let mut digits = Mlsb::<_, 4>::of(scalar, &ORDER, COMB_SHAPE);
    let point = enter!(E::Features, E::store(&Comb::<E> { shape: COMB_SHAPE, entries: &COMB.0 }.mul(&digits)));
    ct::wipe(&mut digits, Mlsb::BLANK);
    first(&point)
}

/// One multiple of the generator with the vectors `V`, finished with the scalar field `R`.
#[inline(never)]
pub fn mul_base_across_lanes<V: Repr<Lanes: Register>, R: OneLane>(scalar: &Words) -> RawPoint {
    enter!(V::Lanes, {
        let mut odd = Odd::new(scalar, &ORDER);
        let sum = windows::across_lanes::<V, FourQ>(&WINDOWS.0, ORDER_BITS, &odd);
        ct::wipe(&mut odd, Odd::BLANK);
        let sum = [&sum.e, &sum.f, &sum.g, &sum.h];
        let [e, f, g, h] = unroll!(i in [0, 1, 2, 3] => Fp2::<R>::splat(sum[i].scatter()(0)));
        first(&Completed { e, f, g, h }.extended())
    })
}

#[inline(never)]
pub fn mul_base_in_lanes<V: Repr<Lanes: Register>>(scalars: &[Words], out: &mut [RawPoint]) {
    enter!(V::Lanes, {
        let mut odd = for_lanes::<V::Lanes, _, _>(scalars, Odd::BLANK, |scalar| Odd::new(scalar, &ORDER));
        scatter(&windows::in_lanes::<V, FourQ>(&WINDOWS.0, ORDER_BITS, &odd).extended(), out);
        ct::wipe_all(&mut odd, Odd::BLANK);
    })
}
