//! Fixed-base multiplication for vectors, in constant time: one table entry for each window, and no doubling.
use crate::arch::{Lanes, Register, Row};
use crate::engine::{Formulas, Group};
use crate::field::Fp2;
use crate::field::p127::Repr;
use crate::model::edwards::{Completed, Edwards, Entry, negate_if};
use crate::recode::Odd;
use crate::recode::window;

const WIDTH: usize = 5;

/// The affine entries of (2j + 1) 32^i P for one i. Each row is one of their 12 words, for all j.
pub type Window = [Row; 12];

#[inline(always)]
fn entry<R: Repr>(words: [R::Lanes; 12], negate: R::Lanes) -> Entry<Fp2<R>, 3> {
    let entry = unroll!(i in [0, 4, 8] => Fp2::from_words([[words[i], words[i + 1]], [words[i + 2], words[i + 3]]]));
    negate_if::<Fp2<R>, 3>(entry, negate)
}

/// The sum of `count` entries in each lane.
#[inline(always)]
fn sum<R: Repr, C: Edwards<Fp2<R>>>(count: usize, term: impl Fn(usize) -> Entry<Fp2<R>, 3>) -> Completed<Fp2<R>> {
    let mut sum = Completed::from_entry(&term(0));
    for i in 1..count {
        Formulas::<_, C>::add_entry(&mut sum, &term(i));
    }
    sum
}

/// One multiple in each lane, for scalars of `bits` bits.
#[inline(always)]
pub fn in_lanes<R, C>(table: &[Window], bits: usize, scalars: &[Odd<4>]) -> Completed<Fp2<R>>
where
    R: Repr<Lanes: Register>,
    C: Edwards<Fp2<R>>,
{
    let windows = bits.div_ceil(WIDTH);
    let words = unroll!(i in [0, 1, 2, 3] => R::Lanes::from_fn(|lane| scalars[lane].words[i]));
    let negate = R::Lanes::from_fn(|lane| scalars[lane].negate);
    sum::<R, C>(windows, |i| {
        enter!(R::Lanes, {
            let digit = window::digit(WIDTH, window::bits(WIDTH, &words, i, windows), negate);
            entry(R::Lanes::lookup(&table[i], digit.index), digit.negate)
        })
    })
}

/// One multiple, which ends up in every lane. The lanes share out the windows, and a tree adds their sums.
#[inline(always)]
pub fn across_lanes<R, C>(table: &[Window], bits: usize, scalar: &Odd<4>) -> Completed<Fp2<R>>
where
    R: Repr<Lanes: Register>,
    C: Edwards<Fp2<R>>,
{
    let rounds = bits.div_ceil(WIDTH * R::Lanes::COUNT);
    let mut sum = sum::<R, C>(rounds, |round| {
        enter!(R::Lanes, {
            let lanes = R::Lanes::COUNT;
            let bits = window::bits(WIDTH, &scalar.words, round * lanes, rounds * lanes);
            let digit =
                window::digit(WIDTH, R::Lanes::from_fn(|lane| bits >> (WIDTH * lane)), R::Lanes::splat(scalar.negate));
            entry(R::Lanes::lookup_each(&table[round * lanes..], digit.index), digit.negate)
        })
    });
    for level in 0..R::Lanes::COUNT.ilog2() {
        let addend = Formulas::<_, C>::addend(&sum);
        let entry = Formulas::<_, C>::entry(&addend);
        Formulas::<_, C>::set_sum(&mut sum, &addend, &unroll!(i in [0, 1, 2, 3] => entry[i].across(1 << level)));
    }
    sum
}
