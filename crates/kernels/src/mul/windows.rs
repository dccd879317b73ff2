//! Fixed-base multiplication for vectors, in constant time: one table entry for each window, and no doubling.
use crate::arch::{Lanes, Register, Row};
use crate::engine::{Engine, PerLane};
use crate::field::Fp2;
use crate::field::p127::Repr;
use crate::formulas::edwards::{Completed, Edwards, fetched};
use crate::recode::{Digit, Odd, window};

const WIDTH: usize = 5;

/// The affine entries of (2j + 1) 32^i P for one i. Each row is one of their 12 words, for all j.
pub type Window = [Row; 12];

/// The sum of `count` entries in each lane. `lookup(i, coordinate, index)` gives the words of a coordinate of term i.
#[inline(always)]
fn sum<R: Repr, C: Edwards<Fp2<R>>>(
    count: usize,
    digit: impl Fn(usize) -> Digit<R::Lanes>,
    lookup: impl Fn(usize, usize, R::Lanes) -> [R::Lanes; 4],
) -> Completed<Fp2<R>> {
    macro_rules! coordinates {
        ($i:expr, $index:expr) => {
            #[inline(always)]
            |coordinate| {
                let [a, b, c, d] = lookup($i, coordinate, $index);
                Fp2::from_words([[a, b], [c, d]])
            }
        };
    }
    let Digit { index, negate } = digit(0);
    let mut sum = enter!(R::Lanes, Completed::from_entry(&fetched::<Fp2<R>>(coordinates!(0, index), negate)));
    for i in 1..count {
        let Digit { index, negate } = digit(i);
        PerLane::<_, C>::add_affine(&mut sum, coordinates!(i, index), negate);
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
    sum::<R, C>(
        windows,
        #[inline(always)]
        |i| window::digit(WIDTH, window::bits(WIDTH, &words, i, windows), negate),
        #[inline(always)]
        |i, coordinate, index| R::Lanes::lookup(&table[i].as_chunks().0[coordinate], index),
    )
}

/// One multiple, which ends up in every lane. The lanes share out the windows, and a tree adds their sums.
#[inline(always)]
pub fn across_lanes<R, C>(table: &[Window], bits: usize, scalar: &Odd<4>) -> Completed<Fp2<R>>
where
    R: Repr<Lanes: Register>,
    C: Edwards<Fp2<R>>,
{
    let rounds = bits.div_ceil(WIDTH * R::Lanes::COUNT);
    let lanes = R::Lanes::COUNT;
    let mut sum = sum::<R, C>(
        rounds,
        #[inline(always)]
        |round| {
            let bits = window::bits(WIDTH, &scalar.words, round * lanes, rounds * lanes);
            window::digit(WIDTH, R::Lanes::from_fn(|lane| bits >> (WIDTH * lane)), R::Lanes::splat(scalar.negate))
        },
        #[inline(always)]
        |round, coordinate, index| {
            let windows = &table[round * lanes..][..lanes];
            R::Lanes::lookup_each(|lane| &windows[lane].as_chunks().0[coordinate], index)
        },
    );
    for level in 0..R::Lanes::COUNT.ilog2() {
        let addend = PerLane::<_, C>::addend(&sum);
        let entry = PerLane::<_, C>::entry(&addend);
        PerLane::<_, C>::set_sum(&mut sum, &addend, &unroll!(i in [0, 1, 2, 3] => entry[i].across(1 << level)));
    }
    sum
}
