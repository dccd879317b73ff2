//! Digits add up to their scalar, and the comb works for any shape.
use fourfold_kernels::curve::{Definition, kernels};
use fourfold_kernels::engine::{EdwardsEngine, PerLane};
use fourfold_kernels::field::Fp2;
use fourfold_kernels::field::order::Order;
use fourfold_kernels::fourq::constants::ORDER;
use fourfold_kernels::fourq::decomposition::decompose;
use fourfold_kernels::fourq::encoding::uncompressed;
use fourfold_kernels::fourq::tables::stored_entry;
use fourfold_kernels::fourq::{FourQ, GENERATOR, ORDER_BITS, words};
use fourfold_kernels::mul::comb::Comb;
use fourfold_kernels::recode::mlsb::{Mlsb, Shape};
use fourfold_kernels::recode::sac::Sac;
use fourfold_kernels::recode::wnaf::wnaf_vartime;
use fourfold_kernels::recode::{Digit, Odd};
use fourfold_testkit::{BigInt, Rng, edges, fourq, integer};

fn scalars(seed: u64, random: usize) -> Vec<[u8; 32]> {
    let rng = &mut Rng::new(seed);
    edges::scalars(&fourq::ORDER).into_iter().chain((0..random).map(|_| edges::scalar(rng))).collect()
}

/// The digit of row `row` in a column, where row 0 is never zero.
fn row_digit(column: Digit<u64>, row: usize) -> i128 {
    i128::from((2 * column.index + 1) >> row & 1) * if column.negate == 0 { 1 } else { -1 }
}

#[test]
fn sixty_four_sign_aligned_columns_hold_every_decomposition() {
    for k in scalars(6, 2000) {
        let parts = decompose(&words(&k));
        let digits = Sac::new(parts.map(|part| [part]), 64);
        let rows = [0, 1, 2, 3].map(|row| (0..64).map(|i| row_digit(digits.digit(i, 1), row) << i).sum::<i128>());
        assert_eq!(rows, parts.map(i128::from));
    }
}

#[test]
fn non_adjacent_forms() {
    for (k, width) in scalars(7, 200).iter().zip((2..=8).cycle()) {
        let digits = wnaf_vartime::<257>(&words(k), width);
        assert_eq!((0..257).map(|i| BigInt::from(digits[i]) << i).sum::<BigInt>(), integer(k).into());
        assert!(digits.iter().all(|&digit| digit == 0 || digit % 2 != 0 && digit.unsigned_abs() < 1 << (width - 1)));
        assert!(digits.windows(width).all(|window| window.iter().filter(|&&digit| digit != 0).count() <= 1));
    }
}

#[test]
fn combs_of_any_shape() {
    type Plain = PerLane<Fp2, FourQ>;
    // The first four divide the length of the order, so that they carry.
    for (w, v) in [(2, 1), (3, 2), (6, 1), (2, 41), (2, 10), (4, 4), (5, 50), (7, 3)] {
        let shape = Shape::new(ORDER_BITS, w, v);
        let points = kernels::<FourQ>().comb_points(&GENERATOR, shape);
        let entries: Vec<_> =
            points.iter().map(|point| stored_entry(&kernels::<FourQ>().affine_vartime(point))).collect();
        for k in scalars(8, 10).iter().map(|k| <FourQ as Definition>::Order::reduce(&words(k))) {
            let sum = Comb::<Plain> { shape, entries: &entries }.mul(&Mlsb::<_, 5>::new(&Odd::new(&k, &ORDER), shape));
            let mut both = [Plain::store(&sum); 2];
            kernels::<FourQ>().mul_base(&[k], &mut both[1..]);
            let [found, expected] = both.map(|point| uncompressed(&kernels::<FourQ>().affine(&point)));
            assert_eq!(found, expected, "w = {w}, v = {v}");
        }
    }
}
