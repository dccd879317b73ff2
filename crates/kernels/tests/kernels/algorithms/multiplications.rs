//! Each multiplication with the library's formulas, on -x² + y² = 1 + 57x²y² modulo 1021, which has 4 × 251 points.
use fourfold_kernels::engine::PerLane;
use fourfold_kernels::formulas::edwards::Completed;
use fourfold_kernels::mul::{buckets, comb, interleaved, sign_aligned, variable};
use fourfold_kernels::recode::Odd;
use fourfold_kernels::recode::mlsb::{Mlsb, Shape};
use fourfold_kernels::recode::sac::Sac;
use fourfold_kernels::recode::wnaf::wnaf_vartime;
use fourfold_stand_ins::toy_curve::{Curve, D, F, ORDER, affine, completed, have_columns, multiple, stored, tuples};

const BITS: usize = 8;

type E = PerLane<F, Curve>;

fn point(k: i64) -> Completed<F> {
    completed(multiple(k))
}

#[track_caller]
fn check(found: Completed<F>, k: i64) {
    assert_eq!(affine(&found), Some(multiple(k)), "{k}");
}

fn odd(k: i64) -> Odd<1> {
    Odd::new(&[k as u64], &[ORDER as u64])
}

fn check_sign_aligned<const M: usize, const N: usize>(logarithms: [i64; M], columns: usize) {
    let points = logarithms.map(point);
    for k in tuples::<M>(-1 << columns..1 << columns).filter(|k| k[0] % 2 != 0 && have_columns(k, columns)) {
        let digits = Sac::new(k.map(|part| [part as u64]), columns);
        let expected = k.iter().zip(logarithms).map(|(part, logarithm)| part * logarithm).sum();
        check(sign_aligned::sum::<E, M, N, 1, false>(&points, &digits, columns, |_, _| ()), expected);
    }
}

#[test]
fn sign_aligned_sums() {
    check_sign_aligned::<4, 8>([1, 20, 149, 219], 4);
    // Tables that hold the identity, and sums of equal points.
    check_sign_aligned::<4, 8>([1, -1, 1, 0], 3);
    check_sign_aligned::<2, 8>([1, 20], 8);
    check_sign_aligned::<2, 32>([1, 20], 6);
    check_sign_aligned::<3, 32>([1, 20, 149], 4);
}

#[test]
fn combs() {
    for (w, v) in (2..=9).flat_map(|w| (1..=5).map(move |v| (w, v))) {
        let shape = Shape::new(BITS, w, v);
        let points = comb::table_points::<E>(&point(1), shape);
        let entries: Vec<_> = points.iter().map(|point| stored(D, affine(point).unwrap())).collect();
        let comb = comb::Comb::<E> { shape, entries: &entries };
        for k in 0..ORDER {
            let digits = Mlsb::<_, 1>::new(&odd(k), shape);
            check(comb.mul(&digits), k);
            // On the doublings of another multiplication, as in double-base multiplication.
            let also = |sum: &mut _, column| comb.add_column_vartime(sum, &digits, column);
            let columns = Sac::new([[11], [6]], 4);
            check(sign_aligned::sum::<E, 2, 2, 1, true>(&[point(3), point(7)], &columns, 4, also), k + 75);
        }
    }
}

#[test]
fn signed_windows() {
    for [k, logarithm] in tuples(0..ORDER) {
        for multiply in [variable::windowed::<E, 8, 1>, variable::windowed::<E, 16, 1>] {
            let mut product = point(logarithm);
            multiply(&mut product, &[odd(k)], BITS);
            check(product, k * logarithm);
        }
        check(variable::small::<E>(point(logarithm), k as u32 + 1), (k + 1) * logarithm);
    }
}

#[test]
fn interleaved_forms_and_buckets() {
    let fixed: Vec<_> = (0..8).map(|j| stored(D, multiple(2 * j + 1))).collect();
    let table = interleaved::odd_multiples::<E, 4>(&point(20));
    for [k, l] in tuples(0..1 << BITS) {
        let digits = |k: i64, width| wnaf_vartime::<{ BITS + 1 }>(&[k as u64], width);
        check(interleaved::sum_vartime::<E, _, _>(&[(digits(k, 5), &fixed)], &[(digits(l, 4), table)]), k + 20 * l);
        let terms = [([k as u64], point(1)), ([l as u64], point(20))];
        check(buckets::sum_vartime::<E, 1>(terms.into_iter(), BITS, 2 + (k + l) as usize % 3), k + 20 * l);
    }
}
