//! The paper's operation counts, and limbs at their bounds against big integers.
#[cfg(arm_backends)]
mod neon_points;

use fourfold_kernels::arch::Lanes;
use fourfold_kernels::field::p414::Repr;
use fourfold_kernels::field::p414::karatsuba::product::{self, Limb};
use fourfold_kernels::field::p414::karatsuba::{Karatsuba, Limbs, bits, position};
use fourfold_testkit::field::modulo;
use fourfold_testkit::{BigInt, BigUint, Rng, integer, power_of_two};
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
fn corner(range: Range, pattern: usize) -> Limbs {
    from_fn(|k| Wrapping(range(k)[pattern >> k & 1]))
}

/// The corners that are constant on each quarter, which bring the sums of both levels and every column to their ends;
/// then limbs that are at an end, next to a carry, or anywhere.
fn samples(range: Range, seed: u64) -> impl Iterator<Item = Limbs> {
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
fn pairs(range: Range, others: usize) -> impl Iterator<Item = (Limbs, Limbs)> {
    let corners = samples(range, 0).take(16).flat_map(move |a| samples(range, 0).take(16).map(move |b| (a, b)));
    corners.chain(samples(range, 1).zip(samples(range, 2)).skip(16).take(others))
}

fn value(a: &Limbs) -> BigInt {
    (0..16).map(|k| BigInt::from(a[k].0) << position(k)).sum()
}

fn is_carried_form(found: impl Into<Limbs>, expected: BigInt) -> bool {
    let found = found.into();
    (0..16).all(|k| (CARRIED(k)[0]..=CARRIED(k)[1]).contains(&found[k].0))
        && modulo(&(value(&found) - expected), &(power_of_two(414) - 17u8)) == BigUint::ZERO
}

/// A representation with these limbs, in any order.
trait Sixteen: Repr<Lanes = u64, Limbs: From<Limbs> + Into<Limbs>> {}
impl<R: Repr<Lanes = u64, Limbs: From<Limbs> + Into<Limbs>>> Sixteen for R {}

/// Makes each function a test of the portable field, and one of the NEON field if the core has NEON.
macro_rules! on_both_fields {
    ($($(#[$attribute:meta])* fn $name:ident<$repr:ident>() $body:block)*) => {
        $($(#[$attribute])* fn $name<$repr: Sixteen>() $body)*

        mod portable {$(
            #[test]
            $(#[$attribute])*
            fn $name() {
                super::$name::<super::Karatsuba>()
            }
        )*}

        #[cfg(arm_backends)]
        mod neon {
            use fourfold_kernels::arch::arm::{Neon, Variant, Visitor, has_neon, select};
            $(
                #[test]
                $(#[$attribute])*
                fn $name() {
                    struct Test;
                    impl Visitor for Test {
                        type Output = ();
                        fn neon<N: Neon>() {
                            super::$name::<fourfold_kernels::field::p414::karatsuba::neon::Vectorised<N::P414>>()
                        }
                    }
                    assert_eq!(select::<Test>(Variant::PLAIN).is_some(), has_neon());
                }
            )*
        }
    };
}

on_both_fields! {
    fn products_hold_at_the_bounds<R>() {
        for (a, b) in pairs(LOOSE, 1000) {
            assert!(is_carried_form(R::mul(&a.into(), &b.into()), value(&a) * value(&b)), "{a:?} {b:?}");
            assert!(is_carried_form(R::square(&b.into()), value(&b).pow(2)), "{b:?}");
            assert!(is_carried_form(R::mul_small(&b.into(), 8191), value(&b) * 8191), "{b:?}");
        }
        for a in samples(LOOSE, 6).take(50) {
            assert!(is_carried_form(R::squares(&a.into(), 3), value(&a).pow(8)), "{a:?}");
        }
    }

    // The other half of the patterns are the negatives of these. Emulators take a part.
    fn products_hold_for_patterns_of_signs<R>() {
        let step = if cfg!(any(target_arch = "arm", target_arch = "aarch64", target_arch = "x86")) { 61 } else { 1 };
        let (top, top_value) = (corner(LOOSE, 0xffff), value(&corner(LOOSE, 0xffff)));
        for a in (0..1 << 15).step_by(step).map(|pattern| corner(LOOSE, pattern)) {
            let x = value(&a);
            assert!(is_carried_form(R::mul(&a.into(), &top.into()), &x * &top_value), "{a:?}");
            assert!(is_carried_form(R::square(&a.into()), &x * &x), "{a:?}");
        }
    }

    fn larger_limbs_are_noticed<R>() {
        let a = corner(LOOSE, 0xffff).map(|limb| limb + limb / Wrapping(10));
        assert!(!is_carried_form(R::mul(&a.into(), &a.into()), value(&a).pow(2)));
        assert!(!is_carried_form(R::square(&a.into()), value(&a).pow(2)));
    }

    fn sums_and_carries_hold_at_the_bounds<R>() {
        for (a, b) in pairs(CARRIED, 200) {
            let (x, y) = (a.into(), b.into());
            for (found, expected) in [(R::add(&x, &y), value(&a) + value(&b)), (R::sub(&x, &y), value(&a) - value(&b))] {
                let found = found.into();
                assert!(value(&found) == expected && (0..16).all(|k| found[k].0.abs() <= LOOSE(k)[1]), "{a:?} {b:?}");
            }
        }
        for a in samples(WIDE, 3).take(500) {
            assert!(is_carried_form(R::carry(a.into()), value(&a)), "{a:?}");
        }
    }

    fn conversions_hold_at_the_bounds<R>() {
        let number = |words: [u64; 7]| BigInt::from(integer(words.map(u64::to_le_bytes).as_flattened()));
        for a in samples(CARRIED, 4).take(500) {
            let words = R::to_words(&a.into());
            assert!(number(words).bits() <= 415 && is_carried_form(a, number(words)), "{a:?}");
            for mut words in [words, words.map(|word| !word), [0; 7], [!0; 7]] {
                words[6] &= (1 << 31) - 1;
                assert!(is_carried_form(R::from_words(words), number(words)), "{words:x?}");
            }
        }
    }

    #[cfg(feature = "alloc")]
    fn extreme_values_give_their_residues<R>() {
        crate::limits::full_words::check_values::<R>()
    }

    fn selections_take_the_named_value<R>() {
        let values: Vec<_> = samples(LOOSE, 5).skip(16).take(8).collect();
        let own: [R::Limbs; 8] = from_fn(|i| values[i].into());
        for i in 0..8 {
            assert_eq!(R::pick(own.each_ref(), &(i as u64).index()).into(), values[i]);
            assert_eq!(R::choose(!0, &own[i], &own[7 - i]).into(), values[i]);
            assert_eq!(R::choose(0, &own[i], &own[7 - i]).into(), values[7 - i]);
        }
    }
}
