//! The multiplications that run in constant time.
use super::{columns, first, for_lanes, gather, load_images, scatter};
use crate::arch::Register;
use crate::ct;
use crate::engine::EdwardsEngine;
use crate::field::Fp2;
use crate::field::p127::{OneLane, Repr};
use crate::formulas::edwards::Completed;
use crate::fourq::constants::ORDER;
use crate::fourq::decomposition::COLUMNS;
use crate::fourq::tables::{COMB, COMB_SHAPE, WINDOWS};
use crate::fourq::{FourQ, ORDER_BITS, RawPoint};
use crate::integers::U256;
use crate::mul::comb::Comb;
use crate::mul::{sign_aligned, variable, windows};
use crate::recode::Odd;
use crate::recode::mlsb::Mlsb;
use crate::recode::sac::Sac;

#[inline(never)]
pub fn mul<R: Repr, E: EdwardsEngine<Field = Fp2<R>>>(scalars: &[U256], points: &mut [RawPoint]) {
    enter!(E::Features, {
        let images = load_images::<R, E>(points);
        let mut digits = columns(scalars);
        scatter(&E::store(&sign_aligned::sum::<E, 4, 8, 1, false>(&images, &digits, COLUMNS, |_, _| ())), points);
        ct::wipe(&mut digits, Sac::blank());
    })
}

#[inline(never)]
pub fn mul_small<R: Repr, E: EdwardsEngine<Field = Fp2<R>>>(multiplier: u32, points: &mut [RawPoint]) {
    enter!(
        E::Features,
        scatter(&E::store(&variable::small::<E>(E::load(&gather(points).completed()), multiplier)), points)
    )
}

#[inline(never)]
pub fn mul_base_comb<R: OneLane, E: EdwardsEngine<Field = Fp2<R>>>(scalar: &U256) -> RawPoint {
    let mut digits = Mlsb::<_, 4>::of(scalar, &ORDER, COMB_SHAPE);
    let point = enter!(E::Features, E::store(&Comb::<E> { shape: COMB_SHAPE, entries: &COMB.0 }.mul(&digits)));
    ct::wipe(&mut digits, Mlsb::BLANK);
    first(&point)
}

/// One multiple of the generator with the vectors `V`, finished with the scalar field `R`.
#[inline(never)]
pub fn mul_base_across_lanes<V: Repr<Lanes: Register>, R: OneLane>(scalar: &U256) -> RawPoint {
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
pub fn mul_base_in_lanes<V: Repr<Lanes: Register>>(scalars: &[U256], out: &mut [RawPoint]) {
    enter!(V::Lanes, {
        let mut odd = for_lanes::<V::Lanes, _, _>(scalars, Odd::BLANK, |scalar| Odd::new(scalar, &ORDER));
        scatter(&windows::in_lanes::<V, FourQ>(&WINDOWS.0, ORDER_BITS, &odd).extended(), out);
        ct::wipe_all(&mut odd, Odd::BLANK);
    })
}
