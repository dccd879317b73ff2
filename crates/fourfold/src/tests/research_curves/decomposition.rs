//! The endomorphisms, and the sub-scalars that go with them.
use super::{Model, Subject, xy};
use crate::group::Point;
use fourfold_kernels::field::order::Integer;
use fourfold_kernels::integers::U256;
use fourfold_research::curves::Split;
use fourfold_research::curves::decomposition::Lattice;
use fourfold_research::field::Field;
use fourfold_testkit::{BigInt, BigUint, Rng, bytes, edges, integer, power_of_two};

fn split<const M: usize>(lattice: &Lattice<M>, k: &[u8; 32]) -> Vec<BigInt> {
    let signed = |part: U256| BigInt::from_signed_bytes_le(part.map(u64::to_le_bytes).as_flattened());
    lattice.split(&U256::read(k)).map(signed).into()
}

on_every_curve!(split endomorphism_vectors);
fn endomorphism_vectors<C: Subject + Split<M>, const M: usize>(model: &Model) {
    let images = |point: Point<C>| {
        let images = C::images(point.0.0.each_ref().map(C::Base::from_stored));
        images.map(|image| xy(Point::<C>::from_raw(image.each_ref().map(Field::canonical))))
    };
    for case in model.vectors.section("endomorphism") {
        // The sum has Z ≠ 1.
        let point = Point::<C>::from_bytes(&case.bytes("P")).unwrap();
        for point in [point, point.double() - point] {
            assert_eq!(
                images(point)[..],
                [case.array("P")].into_iter().chain(case.arrays("images")).collect::<Vec<_>>()
            );
        }
    }
    assert_eq!(images(Point::IDENTITY), [xy(Point::<C>::IDENTITY); M]);
}

on_every_curve!(split decomposition_vectors);
fn decomposition_vectors<C: Subject + Split<M>, const M: usize>(model: &Model) {
    for case in model.vectors.section("decomposition") {
        assert_eq!(split(&C::POSITIVE, &case.array("k")), case.integers("positive"), "{case}");
        assert_eq!(split(&C::SIGNED, &case.array("k")), case.integers("signed"), "{case}");
    }
}

on_every_curve!(split sub_scalars_keep_their_bounds);
/// Beside edge scalars, this takes those on both sides of a step in each rounded coefficient.
fn sub_scalars_keep_their_bounds<C: Subject + Split<M>, const M: usize>(model: &Model) {
    let (glv, mut rng) = (model.glv.as_ref().unwrap(), Rng::new(4));
    let mut scalars = edges::scalars(&model.order);
    scalars.extend((0..1000).map(|_| edges::scalar(&mut rng)));
    for lattice in [&glv.positive, &glv.signed] {
        for (ell, &bias) in lattice.ell.iter().map(BigInt::magnitude).zip(&lattice.bias) {
            for _ in 0..50 {
                let t = rng.integer_below(&((ell >> 32) - 1u8)) + 1u8;
                let step: BigUint = (((t << 32) - bias) << 256) / ell;
                scalars.extend([&step, &(&step + 1u8)].map(bytes::<32>));
            }
        }
    }
    for k in &scalars {
        let (positive, signed) = (split(&C::POSITIVE, k), split(&C::SIGNED, k));
        assert_eq!((&positive, &signed), (&glv.positive.split(&integer(k)), &glv.signed.split(&integer(k))));
        assert!(positive[0].bit(0) && positive.iter().all(|part| *part > BigInt::ZERO), "{k:02x?}");
        assert!(positive.iter().all(|part| *(part * 2u8 - &positive[0]).magnitude() < power_of_two(C::COLUMNS)));
        assert!(signed.iter().all(|part| *part.magnitude() < power_of_two(C::SIGNED_BITS)), "{k:02x?}");
    }
}
