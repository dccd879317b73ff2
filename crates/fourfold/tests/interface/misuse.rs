//! Arguments of the wrong shape.
use fourfold::fourq::{CurvePoint, Point, Scalar};
use fourfold::hash_to_curve::Domain;
use fourfold::oprf::Blind;
use fourfold::schnorrq::{Rules, SigningKey, VerifyingKey};
use fourfold::{Batch, Error, ecdh};
use fourfold_testkit::Replay;

#[test]
fn points_of_the_wrong_length() {
    for found in (0..=130).filter(|length| ![32, 64].contains(length)) {
        let bytes = vec![0; found];
        let errors = [
            CurvePoint::from_bytes(&bytes).err(),
            Point::from_bytes(&bytes).err(),
            ecdh::PublicKey::from_bytes(&bytes).err(),
        ];
        assert_eq!(errors, [Some(Error::Length { expected: &[32, 64], found }); 3]);
    }
    assert_eq!(Point::from_bytes(&[0; 33]).unwrap_err().to_string(), "wrong length: 33 bytes, not 32 or 64");
}

#[test]
fn an_empty_domain_tag() {
    assert_eq!(Domain::new(b"").err(), Some(Error::EmptyTag));
}

#[test]
fn slices_of_unequal_length() {
    let (batch, key) = (&Batch::new(), SigningKey::from_bytes(&[1; 32]));
    let (k, p, bytes, signatures) = ([Scalar::ONE; 4], [Point::GENERATOR; 4], [[1; 32]; 4], [[0; 64]; 4]);
    let blinds = [(); 4].map(|()| Blind::from_rng(&mut Replay(&[1; 64])).unwrap());
    let prepared = key.verifying_key().prepare();
    for [a, b, c] in (0..27).map(|n| [n / 9, n / 3 % 3, n % 3].map(|digit| [0, 3, 4][digit])) {
        let of_two = [
            batch.mul(&k[..a], &p[..b]).err(),
            batch.multi_mul_vartime(&k[..a], &p[..b]).err(),
            ecdh::agree_many(batch, &bytes[..a], &bytes[..b]).err(),
            SigningKey::sign_many(batch, &vec![&key; a], &bytes[..b]).err(),
            prepared.verify_many(batch, &bytes[..a], &signatures[..b]).each().err(),
            Blind::request_many(batch, &blinds[..a], &bytes[..b]).err(),
        ];
        assert_eq!(of_two, [(a != b).then_some(Error::UnequalLengths); 6], "{a} and {b}");
        let of_three = [
            batch.double_mul_vartime(&k[..a], &k[..b], &p[..c]).err(),
            VerifyingKey::verify_many(batch, &bytes[..a], &bytes[..b], &signatures[..c], Rules::Strict).each().err(),
            Blind::finalize_many(batch, &blinds[..a], &bytes[..b], &bytes[..c]).err(),
        ];
        assert_eq!(of_three, [(a != b || b != c).then_some(Error::UnequalLengths); 3], "{a}, {b} and {c}");
    }
}
