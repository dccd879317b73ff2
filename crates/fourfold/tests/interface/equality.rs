//! `==` tells apart the values of each public type.
use fourfold::curve41417;
use fourfold::curve41417::ecdh::Format;
use fourfold::ecdh::SecretKey;
use fourfold::fourq::{CurvePoint, Point, Scalar};
use fourfold::schnorrq::SigningKey;
use fourfold_testkit::Replay;
use std::array::from_fn;
use std::fmt::Debug;

#[track_caller]
fn tells_apart<T: PartialEq + Debug>(make: impl Fn(u8) -> T) {
    assert_eq!(make(1), make(1));
    assert_ne!(make(1), make(2));
}

#[test]
fn scalars_and_points() {
    let point = |byte: u8| Point::mul_base(&Scalar::from(u64::from(byte)));
    // In each set of words, since equal differences could cancel.
    for words in 1..16 {
        tells_apart(|byte| {
            Scalar::from_bytes_mod_order(&from_fn(|i| byte * u8::from(i % 8 == 0 && words >> (i / 8) & 1 == 1)))
        });
    }
    tells_apart(point);
    tells_apart(|byte| CurvePoint::from(point(byte)));
}

#[test]
fn keys_on_fourq() {
    let secret = |byte| SecretKey::from_bytes(&[byte; 32]);
    tells_apart(|byte| *SigningKey::from_bytes(&[byte; 32]).verifying_key());
    tells_apart(|byte| secret(byte).public_key());
    tells_apart(|byte| secret(byte).agree(&secret(9).public_key()).unwrap());
}

#[test]
fn keys_on_curve41417() {
    for format in [Format::Montgomery, Format::Zrtp, Format::Miracl] {
        let secret = |byte| curve41417::ecdh::SecretKey::from_rng(format, &mut Replay(&[byte; 52])).unwrap();
        tells_apart(|byte| secret(byte).public_key());
        tells_apart(|byte| secret(byte).agree(&secret(9).public_key()).unwrap());
    }
}
