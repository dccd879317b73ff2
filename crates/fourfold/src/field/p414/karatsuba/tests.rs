//! The paper's operation counts, and limbs at their bounds against big integers.
use super::product::{self, Limb};
use super::{Karatsuba, Limbs, Repr, bits, position};
use crate::arch::Lanes;
use fourfold_testkit::{BigInt, BigUint, Rng, field::modulo, integer, power_of_two};
use std::array::from_fn;
use std::cell::Cell;
use std::num::Wrapping;

thread_local! {
    /// 32-bit additions, products, 64-bit additions and 64-bit shifts.
    static COUNTS: Cell<[u32; 4]> = const { Cell::new([0; 4]) };
}

#[derive(Clone, Copy)]
struct Counted<const BITS: u32>;

fn count<const BITS: u32>(operation: usize) -> Counted<BITS> {
    COUNTS.set(from_fn(|i| COUNTS.get()[i] + u32::from(i == operation)));
    Counted
}

operators!([] Counted<32> {
    Add::add(self, _other: Self) { count(0) }
});

operators!([] Counted<64> {
    Add::add(self, _other: Self) { count(2) }
    Sub::sub(self, _other: Self) { count(2) }
    Shl<usize>::shl(self, _bits: usize) { count(3) }
});

impl Limb for Counted<32> {
    type Column = Counted<64>;

    fn times(self, _: Self) -> Counted<64> {
        count(1)
    }
}

#[test]
fn operation_counts_are_the_papers() {
    product::half_product(&[Counted; 8], &[Counted; 8]);
    assert_eq!(COUNTS.take(), [8, 48, 44, 7], "section 4.4");
    product::product(&[Counted; 16], &[Counted; 16]);
    assert_eq!(COUNTS.take(), [40, 144, 192, 36], "section 4.5");
    // The paper gives no count for a square.
    product::square(&[Counted; 16]);
    assert_eq!(COUNTS.take(), [47, 90, 138, 36]);
}

const SLACK: i32 = 1 << 12;

/// The least and the greatest value of limb `k`.
pub type Range = fn(usize) -> [i32; 2];
pub const CARRIED: Range = |k| [-SLACK, (1 << bits(k)) - 1 + SLACK];
pub const LOOSE: Range = |k| [-2, 2].map(|sign| sign * ((1 << bits(k)) + SLACK));
pub const WIDE: Range = |_| [i32::MIN, i32::MAX];

/// Bit `k` of the pattern says which end limb `k` is at.
pub fn corner(range: Range, pattern: usize) -> Limbs {
    from_fn(|k| Wrapping(range(k)[pattern >> k & 1]))
}

/// The corners that are constant on each quarter, which bring the sums of both levels and every column to their ends;
/// then limbs that are at an end, next to a carry, or anywhere.
pub fn samples(range: Range, seed: u64) -> impl Iterator<Item = Limbs> {
    let mut rng = Rng::new(seed);
    let corners = (0..16).map(move |i| corner(range, (0..4).map(|q| (i >> q & 1) * (15 << (4 * q))).sum()));
    corners.chain(std::iter::repeat_with(move || {
        let kinds = [2, 4, 7][rng.below(3)];
        from_fn(|k| {
            let ([low, high], full) = (range(k), 1 << bits(k));
            let any = (i64::from(low) + (rng.u64() % (u64::from(high.abs_diff(low)) + 1)) as i64) as i32;
            Wrapping([low, high, 0, full - 1, -1, full, any][rng.below(kinds)])
        })
    }))
}

/// All pairs of the first corners, then others.
pub fn pairs(range: Range, others: usize) -> impl Iterator<Item = (Limbs, Limbs)> {
    let corners = samples(range, 0).take(16).flat_map(move |a| samples(range, 0).take(16).map(move |b| (a, b)));
    corners.chain(samples(range, 1).zip(samples(range, 2)).skip(16).take(others))
}

fn value(a: &Limbs) -> BigInt {
    (0..16).map(|k| BigInt::from(a[k].0) << position(k)).sum()
}

fn is_carried_form(found: &Limbs, expected: BigInt) -> bool {
    (0..16).all(|k| (CARRIED(k)[0]..=CARRIED(k)[1]).contains(&found[k].0))
        && modulo(&(value(found) - expected), &(power_of_two(414) - 17u8)) == BigUint::ZERO
}

#[test]
fn products_hold_at_the_bounds() {
    for (a, b) in pairs(LOOSE, 1000) {
        assert!(is_carried_form(&Karatsuba::mul(&a, &b), value(&a) * value(&b)), "{a:?} {b:?}");
        assert!(is_carried_form(&Karatsuba::square(&b), value(&b).pow(2)), "{b:?}");
        assert!(is_carried_form(&Karatsuba::mul_small(&b, 8191), value(&b) * 8191), "{b:?}");
    }
}

/// The other half of the patterns are the negatives of these.
#[test]
#[cfg_attr(any(target_arch = "arm", target_arch = "aarch64", target_arch = "x86"), ignore = "slow to emulate")]
fn products_hold_for_every_pattern_of_signs() {
    let (top, top_value) = (corner(LOOSE, 0xffff), value(&corner(LOOSE, 0xffff)));
    for a in (0..1 << 15).map(|pattern| corner(LOOSE, pattern)) {
        let x = value(&a);
        assert!(is_carried_form(&Karatsuba::mul(&a, &top), &x * &top_value), "{a:?}");
        assert!(is_carried_form(&Karatsuba::square(&a), &x * &x), "{a:?}");
    }
}

#[test]
fn larger_limbs_are_noticed() {
    let a = corner(LOOSE, 0xffff).map(|limb| limb + limb / Wrapping(10));
    assert!(!is_carried_form(&Karatsuba::mul(&a, &a), value(&a).pow(2)));
    assert!(!is_carried_form(&Karatsuba::square(&a), value(&a).pow(2)));
}

#[test]
fn sums_and_carries_hold_at_the_bounds() {
    for (a, b) in pairs(CARRIED, 200) {
        for (found, expected) in
            [(Karatsuba::add(&a, &b), value(&a) + value(&b)), (Karatsuba::sub(&a, &b), value(&a) - value(&b))]
        {
            assert!(value(&found) == expected && (0..16).all(|k| found[k].0.abs() <= LOOSE(k)[1]), "{a:?} {b:?}");
        }
    }
    for a in samples(WIDE, 3).take(500) {
        assert!(is_carried_form(&Karatsuba::carry(a), value(&a)), "{a:?}");
    }
}

#[test]
fn conversions_hold_at_the_bounds() {
    let number = |words: [u64; 7]| BigInt::from(integer(words.map(u64::to_le_bytes).as_flattened()));
    for a in samples(CARRIED, 4).take(500) {
        let words = Karatsuba::to_words(&a);
        assert!(number(words).bits() <= 415 && is_carried_form(&a, number(words)), "{a:?}");
        for mut words in [words, words.map(|word| !word), [0; 7], [!0; 7]] {
            words[6] &= (1 << 31) - 1;
            assert!(is_carried_form(&Karatsuba::from_words(words), number(words)), "{words:x?}");
        }
    }
}

#[test]
fn selections_take_the_named_value() {
    let values: Vec<_> = samples(LOOSE, 5).skip(16).take(8).collect();
    for i in 0..8 {
        assert_eq!(Karatsuba::pick(from_fn(|j| &values[j]), &(i as u64).index()), values[i]);
        assert_eq!(Karatsuba::choose(!0, &values[i], &values[7 - i]), values[i]);
        assert_eq!(Karatsuba::choose(0, &values[i], &values[7 - i]), values[7 - i]);
    }
}
