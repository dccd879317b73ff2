//! Sums of many multiples. Each point is a known multiple of G, so the model needs one multiplication for a sum.
use super::batch::batches;
use super::on_every_backend;
use super::support::{compare, scalar, scalars, xy};
use crate::Batch;
use crate::fourq::{Point, Scalar};
use fourfold_kernels::fourq::ORDER_BITS;
use fourfold_kernels::mul::{buckets, sorted_buckets};
use fourfold_testkit::fourq::ORDER;
use fourfold_testkit::{BigUint, Rng, fourq as model, integer};

struct Terms {
    scalars: Vec<Scalar>,
    logarithms: Vec<Scalar>,
    points: Vec<Point>,
}

impl Terms {
    /// The points repeat, and include the identity and each other's negatives.
    fn new(count: usize) -> Self {
        let rng = &mut Rng::new(count as u64);
        let pool: Vec<_> = scalars(rng, 100).iter().map(scalar).map(|k| (Point::mul_base(&k), k)).collect();
        let (points, logarithms) = (0..count).map(|_| rng.pick(&pool).clone()).unzip();
        let mut draw = || if rng.below(2) == 0 { rng.pick(&pool).1.clone() } else { scalar(&rng.array()) };
        Self { scalars: (0..count).map(|_| draw()).collect(), logarithms, points }
    }

    fn expected(&self, count: usize) -> [u8; 64] {
        let products =
            self.scalars.iter().zip(&self.logarithms).map(|(k, l)| integer(&k.to_bytes()) * integer(&l.to_bytes()));
        model::uncompressed(&model::mul_base(&(products.take(count).sum::<BigUint>() % &*ORDER)))
    }

    /// Compares the sum of the first terms, for each count. Software lanes are slow, so they skip long sums.
    #[track_caller]
    fn check(&self, batch: &Batch, counts: impl IntoIterator<Item = usize>) {
        let cases: Vec<_> = counts.into_iter().map(|count| (count, self.expected(count))).collect();
        on_every_backend(|backend| {
            for (count, expected) in cases.iter().filter(|(count, _)| *count < 300 || !backend.is_software()) {
                let found = batch.multi_mul_vartime(&self.scalars[..*count], &self.points[..*count]).unwrap();
                assert_eq!(xy(found), *expected, "{count} terms on {} threads", batch.threads());
            }
        });
    }
}

/// The counts on both sides of each change of `width`, up to `most`.
fn changes(width: impl Fn(usize) -> usize, most: usize) -> impl Iterator<Item = usize> {
    (1..=most).filter(move |&count| width(count) != width(count - 1)).flat_map(|count| [count - 1, count])
}

/// Separate multiplications end at 2 terms. Straus's method ends at 268 on each thread, or at 63 with vectors.
#[test]
fn on_both_sides_of_each_change_of_method() {
    let terms = Terms::new(1000);
    for batch in batches() {
        terms.check(&batch, (0..=40).chain([63, 64, 65, 127, 128, 129, 256, 257, 268, 269, 268 * 3 + 1, 1000]));
    }
}

#[test]
fn on_both_sides_of_each_change_of_window() {
    let (most, width) = (30_000, |count| buckets::plan(count, ORDER_BITS).0);
    assert_eq!(width(most), width(1 << 30), "the widest window is not reached");
    Terms::new(most).check(&Batch::new(), changes(width, most));
}

#[test]
fn on_both_sides_of_each_change_of_window_in_lanes() {
    let most = sorted_buckets::MAX_TERMS;
    let widths = [4, 8].map(|lanes| changes(move |count| sorted_buckets::width(count, ORDER_BITS, lanes), most));
    Terms::new(2 * most + 1).check(&Batch::new(), widths.into_iter().flatten().chain([most, most + 1, 2 * most + 1]));
}

/// Equal terms meet in the same buckets and leave the others empty. N − 1 carries through every window.
#[test]
fn equal_terms_and_terms_that_cancel() {
    for k in [Scalar::ZERO, Scalar::ONE, -Scalar::ONE] {
        on_every_backend(|_| {
            compare(
                [4, 70, 300].into_iter().flat_map(|count| [(count, 0), (count, count / 2)]),
                |&(count, negated)| {
                    model::uncompressed(&model::mul_base(&(integer(&k.to_bytes()) * (count - 2 * negated))))
                },
                |&(count, negated)| {
                    let points: Vec<_> =
                        (0..count).map(|i| if i < negated { -Point::GENERATOR } else { Point::GENERATOR }).collect();
                    xy(Batch::new().multi_mul_vartime(&vec![k.clone(); count], &points).unwrap())
                },
            )
        });
    }
}
