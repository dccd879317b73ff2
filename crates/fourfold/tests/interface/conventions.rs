//! The standard traits of keys, points and scalars.
use fourfold::curve41417::ecdh::Format;
use fourfold::fourq::{CurvePoint, Point, Scalar};
use fourfold::schnorrq::{SigningKey, VerifyingKey};
use fourfold::signature::{Keypair, Signer, Verifier};
use fourfold::{Batch, Error, curve41417, ecdh};
use serde_test::{Configure, Token, assert_tokens};
use serdect::serde::Serialize;
use serdect::serde::de::DeserializeOwned;
use std::collections::HashSet;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

/// `invalid` has a right length, and is refused for `reason`.
fn converts<K>([key, other]: [K; 2], invalid: &[u8], reason: Error)
where
    K: Copy + Eq + Hash + Debug + Display + FromStr<Err = Error> + AsRef<[u8]> + Serialize + DeserializeOwned,
    K: for<'a> TryFrom<&'a [u8], Error = Error>,
{
    let text = hex::encode(key);
    assert_eq!(key.to_string(), text);
    assert_eq!([K::try_from(key.as_ref()), text.parse(), text.to_uppercase().parse()], [Ok(key); 3]);
    assert_eq!(HashSet::from([key, other, text.parse().unwrap()]).len(), 2);

    assert_eq!([K::try_from(invalid), hex::encode(invalid).parse()], [Err(reason); 2]);
    assert!(matches!(text[2..].parse::<K>(), Err(Error::Length { .. } | Error::NotOnCurve | Error::ReservedBit)));
    for wrong in [&text[1..], &format!("0x{text}"), &format!("é{text}"), &text.repeat(4)] {
        assert_eq!(wrong.parse::<K>(), Err(Error::Hexadecimal));
    }

    let json = serde_json::to_string(&key).unwrap();
    assert_eq!((&json, serde_json::from_str::<K>(&json).unwrap()), (&format!("\"{text}\""), key));
    let refusal = serde_json::from_str::<K>(&format!("\"{}\"", hex::encode(invalid))).unwrap_err();
    assert!(refusal.to_string().contains(&reason.to_string()));
    assert_tokens(&key.compact(), &[Token::Bytes(key.as_ref().to_vec().leak())]);
}

#[test]
fn public_keys_convert() {
    converts([1, 2].map(|byte| ecdh::SecretKey::from_bytes(&[byte; 32]).public_key()), &[0xff; 32], Error::ReservedBit);
    converts([1, 2].map(|byte| *SigningKey::from_bytes(&[byte; 32]).verifying_key()), &[0; 32], Error::SmallOrder);
    for format in [Format::Montgomery, Format::Zrtp] {
        let key = |byte| curve41417::ecdh::SecretKey::from_bytes(format, &[byte; 52]).unwrap().public_key();
        converts([8, 16].map(key), &[9; 105], Error::Prefix);
    }
}

#[test]
fn a_key_is_the_same_in_either_encoding_and_goes_into_a_batch() {
    let (secret, key) = (ecdh::SecretKey::from_bytes(&[1; 32]), ecdh::SecretKey::from_bytes(&[2; 32]).public_key());
    assert_eq!([key.to_uncompressed().try_into(), key.as_bytes().try_into()], [Ok(key); 2]);
    assert_eq!(ecdh::agree_many(&Batch::new(), &[secret.as_bytes()], &[key]), Ok(vec![secret.agree(&key)]));
}

#[test]
fn sums_and_products() {
    let scalars = [2, 3, 7].map(Scalar::from);
    assert_eq!([scalars.iter().sum::<Scalar>(), scalars.iter().product()], [12, 42].map(Scalar::from));
    let points = scalars.each_ref().map(Point::mul_base);
    let total = Point::mul_base(&scalars.into_iter().sum());
    assert_eq!([points.iter().sum::<Point>(), points.into_iter().sum()], [total; 2]);
    assert_eq!(points.map(CurvePoint::from).iter().sum::<CurvePoint>(), total.into());
    assert_eq!([points[..0].iter().sum(), Point::default()], [Point::IDENTITY; 2]);
    assert_eq!([std::iter::empty::<Scalar>().product(), Scalar::default()], [Scalar::ONE, Scalar::ZERO]);
}

#[test]
fn generic_code_signs_and_verifies() {
    fn accepts(key: &impl Verifier<[u8; 64]>, signature: &[u8; 64]) -> [bool; 2] {
        [b"hello", b"hellO"].map(|message| key.verify(message, signature).is_ok())
    }
    let key = SigningKey::from_bytes(&[1; 32]);
    let (signature, public): ([u8; 64], VerifyingKey) = (Signer::sign(&key, b"hello"), Keypair::verifying_key(&key));
    assert_eq!([key.sign(b"hello"), Signer::try_sign(&key, b"hello").unwrap()], [signature; 2]);
    assert_eq!([accepts(&public, &signature), accepts(&public.prepare(), &signature)], [[true, false]; 2]);
}
