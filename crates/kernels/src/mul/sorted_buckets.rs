//! Pippenger's method with a window in each lane, for public scalars.
//!
//! Lanes that kept buckets would have to write to different addresses. Instead each lane adds up all terms, from the
//! largest digit down, and notes its running sum after each digit. Index j stands for the digit 2j + 1, so if S_j is the
//! sum of the terms from index j up, the window's value is S₀ + 2(S₁ + S₂ + ...).
use crate::arch::{Lanes, MAX_LANES};
use crate::engine::{Engine, PerLane};
use crate::field::Arith;
use crate::formulas::edwards::{Completed, Edwards};
use crate::recode::{Digit, Odd, window};
use alloc::vec;
use alloc::vec::Vec;

/// The terms are read in no order, so more than this many would fall out of the cache.
pub const MAX_TERMS: usize = 8192;

/// The best window width for `count` scalars of `bits` bits.
pub fn width(count: usize, bits: usize, lanes: usize) -> usize {
    // Noting and adding a running sum costs about as much as three terms.
    let cost = |width: &usize| bits.div_ceil(width * lanes) * (count + (3 << (width - 1)));
    (2..=10).min_by_key(cost).expect("the range is not empty")
}

/// The order in which a lane takes the terms.
struct Schedule {
    /// Twice the number of a term, plus one if it is subtracted.
    terms: Vec<u16>,
    /// For each index from the largest down, how many terms are done when its last one is.
    ends: Vec<u16>,
}

impl Schedule {
    /// A counting sort.
    fn new<const N: usize>(scalars: &[Odd<N>], width: usize, window: usize, windows: usize) -> Self {
        const { assert!(2 * MAX_TERMS <= 1 << u16::BITS) };
        let mut ends = vec![0u16; 1 << (width - 1)];
        let mut digits = vec![(0, 0); scalars.len()];
        for (k, rank_and_sign) in scalars.iter().zip(&mut digits) {
            let Digit { index, negate } =
                window::digit(width, window::bits(width, &k.words, window, windows), k.negate);
            let rank = ends.len() - 1 - index as usize;
            ends[rank] += 1;
            *rank_and_sign = (rank as u16, negate as u16 & 1);
        }
        let mut start = 0;
        for end in &mut ends {
            (*end, start) = (start, start + *end);
        }
        let mut terms = vec![0; scalars.len()];
        for (term, (rank, sign)) in digits.into_iter().enumerate() {
            let end = &mut ends[usize::from(rank)];
            terms[usize::from(*end)] = 2 * term as u16 + sign;
            *end += 1;
        }
        Self { terms, ends }
    }
}

/// The values of the windows from `first` up, of `windows` in all, for at most [`MAX_TERMS`] terms. Spare lanes repeat
/// the last window.
#[inline(always)]
pub fn windows_vartime<F: Arith + 'static, C: Edwards<F>, const N: usize>(
    scalars: &[Odd<N>],
    entries: &[[F::Stored; 3]],
    width: usize,
    (first, windows): (usize, usize),
) -> Completed<F> {
    let schedule = |lane: usize| Schedule::new(scalars, width, (first + lane).min(windows - 1), windows);
    let schedules: Vec<_> = (0..F::Lanes::COUNT).map(schedule).collect();
    let mut running = PerLane::<F, C>::identity();
    let (mut noted, mut ranks) = (vec![factors(&running); 1 << (width - 1)], [0; MAX_LANES]);
    for step in 0..entries.len() {
        let mut terms = [0; MAX_LANES];
        for (lane, schedule) in schedules.iter().enumerate() {
            terms[lane] = schedule.terms[step];
            // The last rank ends after the last step, so its sum is never noted.
            while usize::from(schedule.ends[ranks[lane]]) == step {
                note(&mut noted[ranks[lane]], &running, lane);
                ranks[lane] += 1;
            }
        }
        let negate = F::Lanes::from_fn(|lane| terms[lane].into()).bit_mask(0);
        PerLane::<F, C>::add_stored(&mut running, |lane| &entries[usize::from(terms[lane] / 2)], negate);
    }
    noted.pop();
    for (lane, &rank) in ranks[..F::Lanes::COUNT].iter().enumerate() {
        for noted in &mut noted[rank..] {
            note(noted, &running, lane);
        }
    }
    let mut sum = PerLane::<F, C>::identity();
    for noted in &noted {
        let [e, f, g, h] = unroll!(i in [0, 1, 2, 3] => F::carry(noted[i].into()));
        add::<PerLane<F, C>>(&mut sum, &Completed { e, f, g, h });
    }
    PerLane::<F, C>::double(&mut sum);
    add::<PerLane<F, C>>(&mut sum, &running);
    sum
}

/// The sum of the windows' values, lowest first, each times its weight.
#[inline(always)]
pub fn combine<G: Engine>(values: impl DoubleEndedIterator<Item = G::Point>, width: usize) -> G::Point {
    let mut sum = G::identity();
    for value in values.rev() {
        for _ in 0..width {
            G::double(&mut sum);
        }
        add::<G>(&mut sum, &value);
    }
    sum
}

#[inline(always)]
fn add<G: Engine>(sum: &mut G::Point, point: &G::Point) {
    G::set_sum(sum, &G::addend(sum), &G::entry(&G::addend(point)))
}

#[inline(always)]
fn factors<F: Arith>(point: &Completed<F>) -> [F::Factor; 4] {
    [point.e.into(), point.f.into(), point.g.into(), point.h.into()]
}

/// Copies one lane of the point.
#[inline(always)]
fn note<F: Arith>(noted: &mut [F::Factor; 4], point: &Completed<F>, lane: usize) {
    enter!(F::Lanes, {
        let mask = (F::Lanes::from_fn(|other| other as u64) ^ F::Lanes::splat(lane as u64)).zero_mask();
        unroll!(i in [0, 1, 2, 3] => noted[i] = F::swap_if(noted[i], factors(point)[i], mask)[0]);
    })
}
