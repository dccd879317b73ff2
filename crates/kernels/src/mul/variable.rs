//! Multiples of a point that has no table yet, without endomorphisms.
use super::interleaved::fill_odd_multiples;
use crate::arch::Lanes;
use crate::engine::Engine;
use crate::recode::{Digit, Odd, window};

#[inline(always)]
fn digit<L: Lanes, const N: usize>(scalars: &[Odd<N>], width: usize, i: usize, windows: usize) -> Digit<L> {
    let bits = L::from_fn(|lane| window::bits(width, &scalars[lane].words, i, windows));
    window::digit(width, bits, L::from_fn(|lane| scalars[lane].negate))
}

/// Multiplies the point of each lane, in constant time, for scalars of `bits` bits and more than one window.
///
/// The table has `ENTRIES` odd multiples: 8 for signed windows of width 4, and 16 for width 5.
#[inline(always)]
pub fn windowed<G: Engine, const ENTRIES: usize, const N: usize>(
    point: &mut G::Point,
    scalars: &[Odd<N>],
    bits: usize,
) {
    const { assert!(ENTRIES.is_power_of_two()) };
    let width = ENTRIES.ilog2() as usize + 1;
    let windows = bits.div_ceil(width);
    let mut table = [enter!(G::Features, G::entry(&G::addend(point))); ENTRIES];
    enter!(G::Features, fill_odd_multiples::<G>(&mut table, point));
    enter!(G::Features, {
        let mut sum = G::start(&table, digit(scalars, width, windows - 1, windows));
        for i in (0..windows - 1).rev() {
            for _ in 1..width {
                G::double(&mut sum);
            }
            G::double_add(&mut sum, &table, digit(scalars, width, i, windows));
        }
        *point = sum;
    })
}

/// A small public multiple, not zero, of a point of any order.
#[inline(always)]
pub fn small<G: Engine>(mut sum: G::Point, multiplier: u32) -> G::Point {
    let entry = G::entry(&G::addend(&sum));
    for bit in (0..multiplier.ilog2()).rev() {
        G::double(&mut sum);
        if multiplier >> bit & 1 == 1 {
            G::add(&mut sum, &entry, G::Lanes::splat(0));
        }
    }
    sum
}
