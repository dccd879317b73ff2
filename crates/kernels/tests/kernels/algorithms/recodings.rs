//! Each recoding of every short scalar, against the paper's loops over single digits.
use fourfold_kernels::recode::mlsb::{Mlsb, Shape};
use fourfold_kernels::recode::sac::Sac;
use fourfold_kernels::recode::wnaf::nonzero_digits_vartime;
use fourfold_kernels::recode::{Digit, Odd, window};
use fourfold_stand_ins::toy_curve::{have_columns, row_digit, sign, tuples};
use fourfold_testkit::Rng;

/// QuadSteps 1 to 3 of Algorithms 1, 3 and 4: the digits ±1 of an odd number. The top one has its sign, where
/// Algorithm 3 prints 1.
fn signs(k: i128, length: usize) -> Vec<i64> {
    let digit = |i: usize| if i == length { 1 } else { 2 * (k.abs() >> i & 1) - 1 };
    (1..=length).map(|i| (k.signum() * digit(i)) as i64).collect()
}

/// Their remaining steps: digits that are zero or have the sign of their column, and what is left of `k`.
fn align(mut k: i128, signs: &[i64]) -> (Vec<i64>, i128) {
    let digits = signs.iter().map(|&sign| {
        let digit = sign * (k & 1) as i64;
        k = (k >> 1) - i128::from(digit >> 1);
        digit
    });
    (digits.collect(), k)
}

/// The value of a row of `m` in a window of `width` columns.
fn window_value(digit: Digit<u64>, row: usize, m: usize, width: usize) -> i64 {
    let field = |j: usize| (digit.index >> (width * j)) as i64 & ((1 << width) - 1);
    let top = field(m - 1);
    sign(digit) * if row == 0 { 2 * top + 1 } else { field(row - 1) - ((1 << (width - 1)) - 1 - top) }
}

fn check_columns<const M: usize, const W: usize>(k: [i128; M], columns: usize) {
    let (digits, signs) = (Sac::<u64, M, W>::new(k.map(words), columns), signs(k[0], columns));
    for row in 0..M {
        let (expected, left) = align(k[row], &signs);
        assert_eq!(left, 0, "{k:?}");
        assert!((0..columns).map(|i| row_digit(digits.digit(i, 1), row)).eq(expected.iter().copied()), "{k:?}");
        for width in (2..=5).filter(|&width| columns.is_multiple_of(width)) {
            for (i, window) in expected.chunks(width).enumerate() {
                let digit = digits.digit(i * width, width);
                assert!(digit.index < 1 << (width * M - 1));
                let value = window.iter().rfold(0, |value, digit| 2 * value + digit);
                assert_eq!(window_value(digit, row, M, width), value, "{k:?}, width {width}");
            }
        }
    }
}

fn words<const W: usize>(k: i128) -> [u64; W] {
    core::array::from_fn(|i| (k >> (64 * i)) as u64)
}

fn check_all_columns<const M: usize>(most: usize) {
    for columns in 1..=most {
        for k in tuples::<M>(-1 << columns..1 << columns).filter(|k| k[0] % 2 != 0) {
            let (fit, k) = (have_columns(&k, columns), k.map(i128::from));
            if fit {
                check_columns::<M, 1>(k, columns);
            } else {
                assert!(k.iter().any(|&part| align(part, &signs(k[0], columns)).1 != 0), "{k:?} has a recoding");
            }
        }
    }
}

#[test]
fn sign_aligned_columns_of_either_sign() {
    check_all_columns::<1>(10);
    check_all_columns::<2>(6);
    check_all_columns::<3>(4);
    check_all_columns::<4>(3);
}

#[test]
fn sign_aligned_columns_across_words() {
    let rng = &mut Rng::new(1);
    for columns in [63, 64, 65, 66, 120] {
        let edge = (1 << (columns - 2)) - 1;
        for _ in 0..200 {
            let [first, second] = [(); 2].map(|()| {
                let random = rng.u128() as i128 >> (129 - columns);
                *rng.pick(&[0, -1, edge, -edge, random, random])
            });
            check_columns::<2, 2>([first | 1, second], columns);
        }
    }
}

#[test]
fn mlsb_sets_of_every_shape() {
    for bits in 1..=9 {
        for (w, v) in (2..=bits + 1).flat_map(|w| (1..=bits).map(move |v| (w, v))) {
            let (shape, mut carries) = (Shape::new(bits, w, v), 0);
            let d = shape.d();
            for k in (1..1 << bits).step_by(2) {
                let digits = Mlsb::<_, 2>::new(&Odd::<1> { words: words(k), negate: 0 }, shape);
                let signs = signs(k % (1 << d), d);
                let (upper, carry) = align(k >> d, &signs.repeat(w - 1));
                let found = (0..w * d).map(|i| row_digit(digits.digit(shape, i % d), i / d));
                assert!(found.eq(signs.into_iter().chain(upper)), "{k} in {shape:?}");
                assert_eq!(i128::from(digits.carry(shape).index), carry);
                carries += carry;
            }
            // A single column is always positive, and so cannot carry.
            assert_eq!(carries > 0, shape.carries && d > 1, "{shape:?}");
        }
    }
}

#[test]
fn non_adjacent_forms_of_either_sign() {
    for (k, width) in (-1023..1024).flat_map(|k| (2..=12).map(move |width| (k, width))) {
        let (mut sum, mut free) = (0, 0);
        nonzero_digits_vartime(&words::<1>(k), width, 11, |position, digit| {
            assert!(position >= free && digit % 2 != 0 && digit.abs() < 1 << (width - 1), "{k}, width {width}");
            (sum, free) = (sum + (i128::from(digit) << position), position + width);
        });
        assert_eq!(sum, k, "width {width}");
    }
}

#[test]
fn signed_odd_windows() {
    const ORDER: i64 = 1021;
    for (k, width) in (0..ORDER).flat_map(|k| (1..=6).map(move |width| (k, width))) {
        let (odd, windows) = (Odd::new(&[k as u64], &[ORDER as u64]), 10usize.div_ceil(width));
        let digits =
            (0..windows).map(|i| window::digit(width, window::bits(width, &odd.words, i, windows), odd.negate));
        let sum = digits.rev().fold(0, |sum, digit| (sum << width) + sign(digit) * (2 * digit.index as i64 + 1));
        assert_eq!(sum, if k % 2 == 1 { k } else { k - ORDER }, "width {width}");
    }
}
