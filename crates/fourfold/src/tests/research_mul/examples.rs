//! Examples 1 to 3 of Faz-Hernández, Longa and Sánchez, with their Tables 1 and 2. Digits are in the printed order,
//! most significant first.
use super::formal::{Formal, Step, trace};
use crate::research::mul::{Comb, GlvSac};
use core::array::from_fn;
use fourfold_kernels::recode::mlsb::{Mlsb, Shape};
use fourfold_kernels::recode::sac::Sac;
use fourfold_kernels::recode::{Digit, Odd};
use fourfold_stand_ins::toy_curve::row_digit;

fn matrix<const ROWS: usize, const L: usize>(column: impl Fn(usize) -> Digit<u64>) -> [[i64; L]; ROWS] {
    from_fn(|row| from_fn(|i| row_digit(column(L - 1 - i), row)))
}

/// The paper's sᵢ and Kᵢ.
fn sign_and_index(digit: Digit<u64>) -> (i64, u64) {
    (row_digit(digit, 0), digit.index)
}

/// The accumulator after each doubling and addition.
fn sums<const M: usize>(steps: Vec<Step>) -> Vec<[i64; M]> {
    let sum = |step| if let Step::Double(sum) | Step::Add(sum) = step { sum.try_into().ok() } else { None };
    steps.into_iter().filter_map(sum).collect()
}

#[test]
fn example_1() {
    let digits = Sac::new([[11], [6], [14], [3]], 5);
    let rows = [[1, -1, 1, -1, 1], [1, -1, 0, -1, 0], [1, 0, 0, -1, 0], [0, 0, 1, -1, 1]];
    assert_eq!(matrix(|i| digits.digit(i, 1)), rows);
    assert_eq!(from_fn(|i| sign_and_index(digits.digit(i, 1))), [(1, 4), (-1, 7), (1, 4), (-1, 1), (1, 3)]);

    let table = GlvSac::<_, 4, 8>::new(&Formal::<4>::basis());
    let entries = from_fn(|u| [1, u & 1, u >> 1 & 1, u >> 2].map(|bit| bit as i64));
    assert_eq!(table.entries().map(|entry| entry.0), entries);

    let (result, steps) = trace(|| table.mul(&[11, 6, 14, 3].map(Into::into), 5));
    let table_1 = [
        [[2, 2, 2, 0], [1, 1, 2, 0]],
        [[2, 2, 4, 0], [3, 2, 4, 1]],
        [[6, 4, 8, 2], [5, 3, 7, 1]],
        [[10, 6, 14, 2], [11, 6, 14, 3]],
    ];
    assert_eq!(&sums(steps)[..8], table_1.as_flattened());
    assert_eq!(result, Ok(Formal([11, 6, 14, 3])));
}

#[test]
fn example_2() {
    let digits = Sac::new([[11], [14]], 6);
    assert_eq!(matrix(|i| digits.digit(i, 1)), [[1, -1, -1, 1, -1, 1], [1, -1, 0, 0, -1, 0]]);
    assert_eq!(from_fn(|i| sign_and_index(digits.digit(2 * i, 2))), [(-1, 3), (-1, 1), (1, 2)]);

    let table = GlvSac::<_, 2, 8>::new(&Formal::<2>::basis());
    let entries = [[1, -1], [1, 0], [1, 1], [1, 2], [3, 0], [3, 1], [3, 2], [3, 3]];
    assert_eq!(table.entries().map(|entry| entry.0), entries);

    // The paper shows only the second of each two doublings.
    let (result, steps) = trace(|| table.mul(&[11, 14].map(Into::into), 5));
    assert_eq!(sums(steps)[..6], [[2, 2], [4, 4], [3, 4], [6, 8], [12, 16], [11, 14]]);
    assert_eq!(result, Ok(Formal([11, 14])));
}

#[test]
fn example_3() {
    let shape = Shape::new(9, 2, 2);
    assert_eq!((shape.e, shape.d(), shape.carries), (3, 6, false));
    let digits = Mlsb::<_, 1>::new(&Odd { words: [395], negate: 0 }, shape);
    assert_eq!(matrix(|i| digits.digit(shape, i)), [[1, -1, -1, 1, -1, 1], [1, -1, -1, 0, -1, 0]]);
    let columns = from_fn(|block| [2, 1, 0].map(|i| sign_and_index(digits.digit(shape, 3 * block + i))));
    assert_eq!(columns, [[(1, 0), (-1, 1), (1, 0)], [(1, 1), (-1, 1), (-1, 1)]]);

    // The paper's multiples are not reduced, so they are compared modulo a prime of its nine bits.
    const ORDER: i64 = 509;
    let comb = Comb::<Formal<1, ORDER>>::new(&Formal([1]), &i128::from(ORDER).into(), 2, 2).unwrap();
    assert_eq!(comb.entries(), [1, 65, 8, 520].map(|k| Formal([k % ORDER])));
    let (result, steps) = trace(|| comb.mul(&395.into()));
    // Table 2 misprints the second 1042 as 1024.
    assert_eq!(sums(steps), [521, 1042, 1042 - 65, 457, 914, 914 + 1, 395].map(|k| [k % ORDER]));
    assert_eq!(result, Ok(Formal([395])));
}
