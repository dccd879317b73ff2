//! The group operations against the model, on extreme and on random inputs.
use super::*;
use crate::tests::batch::batches;
use crate::tests::support::error;
use fourfold_testkit::curve41417::{CURVE, FIELD, GENERATOR, ORDER, compress, small_points, uncompressed};
use fourfold_testkit::{BigUint, Rng, bytes, edges, integer};

/// The edge scalars, and some with extreme words.
fn scalars(rng: &mut Rng) -> Vec<[u8; 52]> {
    edges::sized_scalars(&ORDER).into_iter().chain((0..10).map(|_| edges::sized_scalar(rng))).collect()
}

fn point(p: &edwards::Point) -> Point {
    curve_point(p).to_subgroup().unwrap()
}

/// A point of any order with one extreme coordinate.
pub fn extreme_point(rng: &mut Rng) -> edwards::Point {
    loop {
        let z = FIELD.element(integer(&edges::sized_scalar::<52>(rng)) >> (2 * rng.below(2)), 0u8);
        if let Some(p) = CURVE.lift(&if rng.below(2) == 0 { -z } else { z }) {
            // The equation is symmetric in x and y.
            return if rng.below(2) == 0 { p } else { edwards::Point { x: p.y, y: p.x } };
        }
    }
}

#[test]
fn scalars_are_integers_modulo_the_order() {
    let (inputs, reduced) = (scalars(&mut Rng::new(1)), |value: BigUint| bytes::<52>(&(value % &*ORDER)));
    for (first, second) in inputs.iter().flat_map(|first| inputs.iter().map(move |second| (first, second))) {
        let ((k, l), (m, n)) = ((scalar(first), scalar(second)), (integer(first), integer(second)));
        let wide = Scalar::from_wide_bytes(&[*first, *second].concat().try_into().unwrap());
        let expected = [&m + &n, &m + &*ORDER * 64u8 - &n, &m * &n, &m + (&n << 416)].map(reduced);
        assert_eq!([&k + &l, &k - &l, &k * &l, wide].map(|k| k.to_bytes()), expected, "{m:x} and {n:x}");
    }
    let inverses = Batch::new().invert(&column(&inputs, scalar));
    for (input, in_batch) in inputs.iter().zip(inverses) {
        let canonical = if integer(input) < *ORDER { Ok(*input) } else { Err(Error::ScalarRange) };
        assert_eq!(Scalar::from_canonical_bytes(input).map(|k| k.to_bytes()), canonical);
        let inverse = integer(input).modinv(&ORDER).map(reduced).ok_or(Error::ZeroScalar);
        assert_eq!([scalar(input).invert(), in_batch].map(|k| k.map(|k| k.to_bytes())), [inverse; 2]);
    }
}

#[test]
fn mul_base() {
    check_mul_base(column(&scalars(&mut Rng::new(2)), |k| (*k, uncompressed(&model::mul_base(&integer(k))))));
}

#[test]
fn mul() {
    let rng = &mut Rng::new(3);
    check_mul(scalars(rng).into_iter().enumerate().map(|(i, k)| {
        let p = if i == 9 { CURVE.identity() } else { model::clear_cofactor(&extreme_point(rng)) };
        ((k, point(&p)), uncompressed(&CURVE.mul(&integer(&k), &p)))
    }));
}

#[test]
fn double_mul() {
    let rng = &mut Rng::new(4);
    // With these points the two halves of the sum can be equal, or cancel.
    let (ks, related) = (scalars(rng), [GENERATOR.clone(), CURVE.neg(&GENERATOR), CURVE.identity()]);
    check_double_mul(ks.iter().enumerate().map(|(i, &k)| {
        let (l, q) = match related.get(i % 7) {
            Some(q) => (k, q.clone()),
            None => (*rng.pick(&ks), model::clear_cofactor(&CURVE.random(rng))),
        };
        (([k, l], point(&q)), uncompressed(&CURVE.combine([(&integer(&k), &*GENERATOR), (&integer(&l), &q)])))
    }));
}

#[test]
fn sums_of_points_of_any_order() {
    let rng = &mut Rng::new(5);
    let mut points = [small_points(), &column(small_points(), |t| CURVE.add(t, &GENERATOR))].concat();
    points.extend((0..8).map(|_| extreme_point(rng)));
    for p in &points {
        let a = curve_point(p);
        let expected = [CURVE.neg(p), CURVE.add(p, p), model::clear_cofactor(p)].each_ref().map(uncompressed);
        assert_eq!([-a, a.double(), a.clear_cofactor().into()].map(|p| p.to_uncompressed()), expected, "{p:?}");
        for q in &points {
            let (b, sum) = (curve_point(q), CURVE.add(p, q));
            let found = [a + b, a + b - b].map(|p| p.to_uncompressed());
            assert_eq!(found, [&sum, p].map(uncompressed), "{p:?} and {q:?}");
            assert_eq!((a == b, a + b == a, a + b == curve_point(&sum)), (p == q, sum == *p, true), "{p:?} and {q:?}");
        }
    }
}

#[test]
fn only_one_coset_is_the_subgroup() {
    let rng = &mut Rng::new(6);
    let members = [(); 6].map(|()| model::clear_cofactor(&CURVE.random(rng)));
    let cosets = |p| small_points().iter().map(move |t| (curve_point(&CURVE.add(p, t)), *t == CURVE.identity()));
    check(
        members.iter().flat_map(cosets),
        |p| p.to_subgroup().is_ok(),
        |b, all| column(&b.to_subgroup(all), Result::is_ok),
    );
}

#[test]
fn decoding_accepts_and_refuses_as_the_model_does() {
    let (rng, mut inputs) = (&mut Rng::new(7), Vec::<Vec<u8>>::new());
    for _ in 0..40 {
        let p = extreme_point(rng);
        let mut flipped = uncompressed(&p);
        flipped[rng.below(104)] ^= 1 << rng.below(8);
        inputs.extend([compress(&p).into(), compress(&CURVE.neg(&p)).into(), uncompressed(&p).into(), flipped.into()]);
        inputs.extend([edges::sized_scalar::<52>(rng).into(), rng.bytes(52)]);
    }
    // Around p, with both signs.
    inputs.extend((0..40u8).map(|i| bytes::<52>(&(&FIELD.p - 2u8 + i / 2 + (BigUint::from(i % 2) << 415))).into()));
    let forms = |p| (compress(&p), uncompressed(&p));
    check_decode(column(&inputs, |bytes| (bytes.clone(), model::decode(bytes).map(forms).map_err(error))));
}

/// Each point is a known multiple of G, so the model needs one multiplication for a sum. The points repeat, and include
/// the identity and each other's negatives.
#[test]
fn sums_of_multiples() {
    let rng = &mut Rng::new(8);
    let pool = column(&scalars(rng), |l| (Point::mul_base(&scalar(l)), *l));
    let terms: Vec<_> =
        (0..1000).map(|i| (if i % 2 == 0 { rng.pick(&pool).1 } else { rng.array() }, rng.pick(&pool))).collect();
    let (ks, points) = (column(&terms, |(k, _)| scalar(k)), column(&terms, |(_, (p, _))| *p));
    let sums = [0, 1, 2, 3, 4, 5, 8, 9, 17, 100, 300, 1000].map(|count| {
        let logarithm: BigUint = terms[..count].iter().map(|(k, (_, l))| integer(k) * integer(l)).sum();
        (count, uncompressed(&model::mul_base(&(logarithm % &*ORDER))))
    });
    for batch in batches() {
        on_every_backend(|backend| {
            for &(count, sum) in sums.iter().filter(|(count, _)| *count == 5 || !backend.is_software()) {
                let found = batch.multi_mul_vartime(&ks[..count], &points[..count]).unwrap();
                assert_eq!(found.to_uncompressed(), sum, "{count} terms");
            }
        });
    }
}
