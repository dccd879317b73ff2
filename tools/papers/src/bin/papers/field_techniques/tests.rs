//! Every variant against big integers, at the limits of its range.

use fourfold_kernels::field::Fp2;
use fourfold_kernels::integers::U256;
use fourfold_research::field::p256::{Fp, Portable, Routines};
use fourfold_testkit::{BigUint, Rng, power_of_two};

use super::merging::{in_extension, in_prime_field};
use super::variants::{Branching, Complete, Separate, add_by_move, add_by_table};

fn prime() -> BigUint {
    power_of_two(256) - 189u8
}

/// Operands below `limit`: around 0, p/3, p/2, p, 2^256 and the ends of words, and some uniform ones.
fn operands(limit: &BigUint) -> Vec<(U256, BigUint)> {
    let (p, mut rng) = (prime(), Rng::new(1));
    let centres = [&p / 3u8, &p / 2u8, p].into_iter().chain([1, 8, 64, 128, 192, 255, 256].map(power_of_two));
    let near = centres.flat_map(|centre| (0..4u8).map(move |offset| &centre + offset - 2u8));
    let words = |value: &BigUint| std::array::from_fn(|i| value.iter_u64_digits().nth(i).unwrap_or(0));
    let values = near.chain((0..20).map(|_| rng.integer_below(limit)));
    values.filter(|value| value < limit).map(|value| (words(&value), value)).collect()
}

fn integer(words: U256) -> BigUint {
    words.iter().rev().fold(BigUint::ZERO, |high, &word| (high << 64) + word)
}

/// Operands and results are below `limit`.
fn check<R: Routines>(limit: BigUint) {
    let (p, operands) = (prime(), operands(&limit));
    for (a, x) in &operands {
        for (b, y) in &operands {
            for (name, found, expected) in [
                ("add", R::add(a, b), x + y),
                ("sub", R::sub(a, b), x + &p * 2u8 - y),
                ("sub_twice", R::sub_twice(a, b), x + &p * 4u8 - y * 2u8),
                ("mul", R::mul(a, b), x * y),
                ("square", R::square(a), x * x),
                ("half", R::half(a), x * ((&p + 1u8) / 2u8)),
                ("triple", R::triple(a), x * 3u8),
                ("mul_small", R::mul_small(a, 0xffff), x * 0xffffu32),
            ] {
                let found = integer(found);
                assert!(found < limit && &found % &p == expected % &p, "{name} of {x:x} and {y:x} is not {found:x}");
            }
        }
    }
}

#[test]
fn incomplete_variants_take_any_words() {
    check::<Branching<Portable>>(power_of_two(256));
    check::<Separate<Portable>>(power_of_two(256));
}

#[test]
fn complete_variants_stay_below_p() {
    check::<Complete<Portable, true>>(prime());
    check::<Complete<Portable, false>>(prime());
}

#[test]
fn single_folds_take_one_operand_below_p() {
    let (p, any) = (prime(), operands(&power_of_two(256)));
    for (a, x) in &operands(&p) {
        for (b, y) in &any {
            for found in [add_by_move(a, b), add_by_table(a, b)] {
                assert_eq!(integer(found) % &p, (x + y) % &p, "{x:x} and {y:x}");
            }
        }
    }
}

/// Building a group compares its two forms.
#[test]
fn merged_operations_match_the_separate_ones() {
    assert_eq!([in_prime_field::<Fp>().len(), in_extension::<Fp2>().len()], [3, 6]);
}
