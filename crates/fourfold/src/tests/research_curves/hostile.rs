//! Points outside the subgroup, damaged encodings, and the sums on which incomplete formulas fail.
use super::{Model, Subject, scalar, xy};
use crate::group::{CurvePoint, Point, Scalar};
use crate::tests::on_every_backend;
use crate::{Batch, Error};
use fourfold_testkit::{BigUint, Rng};

on_every_curve!(every_coset_is_refused);
/// The cosets include those of the points at infinity, whose members are ordinary affine points.
fn every_coset_is_refused<C: Subject>(model: &Model) {
    let bases = [None, model.generator.clone(), model.mul_base(&Rng::new(1).integer_below(&model.order))];
    let (mut encodings, mut expected) = (Vec::new(), Vec::new());
    for small in model.small_points() {
        let points = bases.iter().map(|base| model.law.add(base, &small));
        for point in points.filter(|point| point.is_none() || model.coordinates(point).is_some()) {
            let cleared = model.uncompressed(&model.law.mul(&BigUint::from(model.cofactor), &point));
            encodings.push(model.compress(&point));
            expected.push((if small.is_none() { Ok(()) } else { Err(Error::NotInSubgroup) }, cleared));
        }
    }
    assert!(encodings.len() > 2 * model.cofactor as usize);
    on_every_backend(|_| {
        let batch = Batch::new().decode_subgroup::<C>(&encodings);
        for ((bytes, (verdict, cleared)), in_batch) in encodings.iter().zip(&expected).zip(batch) {
            let point = CurvePoint::<C>::from_bytes(bytes).unwrap();
            assert_eq!([point.to_subgroup().map(drop), in_batch.map(drop)], [*verdict; 2], "{point:?}");
            assert_eq!(xy(point.clear_cofactor())[..], cleared[..], "{point:?}");
        }
    });
    let points: Vec<_> = encodings.iter().map(|bytes| CurvePoint::<C>::from_bytes(bytes).unwrap()).collect();
    for (i, a) in points.iter().enumerate() {
        assert!(points.iter().enumerate().all(|(j, b)| (a == b) == (i == j)), "{a:?}");
    }
}

on_every_curve!(the_broken_point_equals_nothing);
fn the_broken_point_equals_nothing<C: Subject>(_: &Model) {
    let broken = Point::<C>::from_raw(Default::default());
    for other in [Point::IDENTITY, Point::GENERATOR, broken] {
        assert!(broken != other);
        assert!(other != broken);
    }
    assert!(!broken.is_identity());
}

on_every_curve!(damaged_encodings_match_the_model);
/// Flips the bits at both ends of each half of a coordinate, and all those of a 33rd byte.
fn damaged_encodings_match_the_model<C: Subject>(model: &Model) {
    for point in [None, model.random(&mut Rng::new(2))] {
        for good in [model.compress(&point), model.uncompressed(&point)] {
            for bit in (0..8 * good.len()).filter(|bit| bit % 256 < 8 || matches!(bit % 128, 0 | 126 | 127)) {
                let mut bytes = good.clone();
                bytes[bit / 8] ^= 1 << (bit % 8);
                let found = CurvePoint::<C>::from_bytes(&bytes).ok().map(|point| xy(point).to_vec());
                assert_eq!(found, model.decode(&bytes).map(|point| model.uncompressed(&point)), "{bytes:02x?}");
            }
        }
    }
}

on_every_curve!(equal_and_opposite_operands);
/// Small multiples of G and of the identity make a loop add a point to itself, to its negative and to the identity.
fn equal_and_opposite_operands<C: Subject>(_: &Model) {
    let mut k: Vec<Scalar<C>> = (0..=34).map(Scalar::from).flat_map(|k| [-&k, k]).collect();
    k.push(scalar(Rng::new(3).array()));
    let (batch, minus_k) = (Batch::new(), k.iter().map(|k| -k).collect::<Vec<_>>());
    let (g, zero) = (vec![Point::<C>::GENERATOR; k.len()], vec![Point::<C>::IDENTITY; k.len()]);
    let sums = std::iter::successors(Some(zero[0]), |sum| Some(sum + g[0])).take(35);
    let mut multiples: Vec<_> = sums.flat_map(|sum| [-sum, sum]).collect();
    multiples.push(g[0] * &k[70]);
    let doubles: Vec<_> = multiples.iter().map(Point::double).collect();
    on_every_backend(|_| {
        for (found, expected) in [
            (batch.mul_base(&k), &multiples),
            (batch.mul(&k, &g).unwrap(), &multiples),
            (batch.mul(&k, &zero).unwrap(), &zero),
            (batch.double_mul_vartime(&k, &k, &g).unwrap(), &doubles),
            (batch.double_mul_vartime(&k, &minus_k, &g).unwrap(), &zero),
            (batch.double_mul_vartime(&k, &k, &zero).unwrap(), &multiples),
        ] {
            assert_eq!(batch.to_uncompressed(&found), expected.iter().map(xy).collect::<Vec<_>>());
        }
    });
}
