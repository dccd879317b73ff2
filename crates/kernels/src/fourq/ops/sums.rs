//! Sums of many multiples by public scalars.
use super::{first, gather, scatter};
use crate::arch::Lanes;
use crate::curve::Definition;
use crate::engine::EdwardsEngine;
use crate::field::Fp2;
use crate::field::p127::{OneLane, Repr};
use crate::fourq::constants::ORDER;
use crate::fourq::tables::{StoredEntry, stored_entry};
use crate::fourq::{FourQ, FourQKernels, IDENTITY, ORDER_BITS, RawPoint};
use crate::integers::U256;
use crate::mul::{multi, sorted_buckets};
use crate::recode::Odd;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

/// Gives a scalar and its point by their number.
pub type Terms<'a> = &'a dyn Fn(usize) -> (U256, RawPoint);

/// Fewer terms than this are faster by Straus's method.
pub const FEWEST_TERMS_IN_LANES: usize = 64;

#[inline(always)]
fn load<R: OneLane, E: EdwardsEngine<Field = Fp2<R>>>(point: RawPoint) -> E::Point {
    E::load(&gather::<R>(&[point]).completed())
}

#[inline(never)]
pub fn sum_vartime<R: OneLane, E: EdwardsEngine<Field = Fp2<R>>>(count: usize, term: Terms) -> RawPoint {
    let terms = (0..count).map(term).map(|(scalar, point)| (scalar, load::<R, E>(point)));
    enter!(E::Features, first(&E::store(&multi::sum_vartime::<E, 4, { ORDER_BITS + 1 }>(terms))))
}

fn prepare(kernels: &dyn FourQKernels, range: Range<usize>, term: Terms) -> (Vec<Odd<4>>, Vec<StoredEntry>) {
    const AT_ONCE: usize = 256;
    let (mut scalars, mut entries) = (Vec::with_capacity(range.len()), Vec::with_capacity(range.len()));
    for start in range.clone().step_by(AT_ONCE) {
        let (words, points): (Vec<_>, Vec<_>) = (start..range.end.min(start + AT_ONCE)).map(term).unzip();
        let mut affine = vec![FourQ::BLANK; points.len()];
        kernels.to_affine(&points, &mut affine);
        scalars.extend(words.iter().map(|k| Odd::new(k, &ORDER)));
        entries.extend(affine.iter().map(stored_entry));
    }
    (scalars, entries)
}

/// The windows go through the lanes of `V`, and the engine `E` combines them.
#[inline(never)]
pub fn sum_in_lanes_vartime<V, R, E>(kernels: &dyn FourQKernels, count: usize, term: Terms) -> RawPoint
where
    V: Repr,
    R: OneLane,
    E: EdwardsEngine<Field = Fp2<R>>,
{
    let (lanes, parts, mut sum) = (V::Lanes::COUNT, count.div_ceil(sorted_buckets::MAX_TERMS), IDENTITY);
    let share = count.div_ceil(parts);
    for start in (0..count).step_by(share) {
        let (scalars, entries) = prepare(kernels, start..count.min(start + share), term);
        let width = sorted_buckets::width(scalars.len(), ORDER_BITS, lanes);
        let windows = ORDER_BITS.div_ceil(width);
        let mut values = vec![IDENTITY; windows];
        for (round, out) in values.chunks_mut(lanes).enumerate() {
            enter!(V::Lanes, {
                let place = (round * lanes, windows);
                let value = sorted_buckets::windows_vartime::<Fp2<V>, FourQ, 4>(&scalars, &entries, width, place);
                scatter(&value.extended(), out)
            })
        }
        let values = values.into_iter().map(load::<R, E>);
        let part = enter!(E::Features, first(&E::store(&sorted_buckets::combine::<E>(values, width))));
        sum = FourQ::add(&sum, &part);
    }
    sum
}
