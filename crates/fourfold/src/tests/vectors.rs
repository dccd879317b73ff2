//! Every section of the vector files, on every backend.
use super::on_every_backend;
use super::support::{agree, scalar, verify, xy};
use crate::backend::kernels;
use crate::ecdh::SecretKey;
use crate::fourq::{CurvePoint, Point};
use crate::schnorrq::{Rules, Sha512, SigningKey, VerifyingKey};
use crate::{Batch, Error};
use fourfold_kernels::engine::PerLane;
use fourfold_kernels::field::Fp2;
use fourfold_kernels::fourq::{FourQ, decomposition, endomorphisms, words};
use fourfold_testkit::BigInt;
use fourfold_testkit::vectors::{CIRCL, Case, FOURQ, FOURQLIB, FOURQLIB_MIXED_ORDER, File};

fn each_case(file: File, section: &str, test: impl Fn(&Case)) {
    let cases = file.section(section);
    on_every_backend(|_| cases.iter().for_each(&test));
}

fn curve_point(case: &Case, name: &str) -> CurvePoint {
    CurvePoint::from_bytes(&case.bytes(name)).unwrap()
}

fn point(case: &Case, name: &str) -> Point {
    Point::from_bytes(&case.bytes(name)).unwrap()
}

/// The reason that a case's note gives for refusing it.
pub fn reason(case: &Case, reasons: &[(&str, Error)]) -> Error {
    let found = reasons.iter().find(|(words, _)| case.text("note").contains(words));
    found.unwrap_or_else(|| panic!("no reason is listed for {case}")).1
}

/// The text of a file that is not ours to commit.
pub fn external(name: &str) -> String {
    let directory = std::env::var_os("FOURFOLD_EXTERNAL_VECTORS").expect("FOURFOLD_EXTERNAL_VECTORS is not set");
    let path = std::path::Path::new(&directory).join(name);
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// The verdict, which must be the same from the key, its prepared form, a stream and a batch that fills the lanes.
fn verdict(case: &Case, rules: Rules) -> Result<(), Error> {
    let (public, message, signature) = (case.array("public"), case.bytes("message"), case.array("signature"));
    let verdict = verify::<Sha512>(&public, &message, &signature, rules);
    let many = VerifyingKey::verify_many(&Batch::new(), &[public; 8], &[&message; 8], &[signature; 8], rules);
    assert_eq!((many.all(), many.each()), (verdict, Ok(vec![verdict; 8])), "{case}");
    if let Ok(key) = VerifyingKey::with_rules(&public, rules) {
        let mut verifier = key.verifier(&signature);
        verifier.update(&message);
        assert_eq!([verifier.finish(), key.prepare().verify(&message, &signature)], [verdict; 2], "{case}");
    }
    verdict
}

#[test]
fn mul_base() {
    each_case(FOURQ, "mul_base", |case| {
        let k = scalar(&case.array("k"));
        assert_eq!([xy(Point::mul_base(&k)), xy(Point::GENERATOR * &k)], [case.array("out"); 2], "{case}");
    });
}

#[test]
fn mul() {
    each_case(FOURQ, "mul", |case| {
        let (k, p) = (case.array("k"), point(case, "P"));
        let mut unreduced = [p.0.0];
        kernels::<FourQ>().mul(&[words(&k)], &mut unreduced);
        assert_eq!([xy(p * scalar(&k)), xy(CurvePoint::from_raw(unreduced[0]))], [case.array("out"); 2], "{case}");
    });
}

#[test]
fn double_mul() {
    each_case(FOURQ, "double_mul", |case| {
        let sum = Point::double_mul_vartime(&scalar(&case.array("k")), &scalar(&case.array("l")), &point(case, "Q"));
        assert_eq!(xy(sum), case.array("out"), "{case}");
    });
}

#[test]
fn add() {
    each_case(FOURQ, "add", |case| {
        assert_eq!(xy(curve_point(case, "P") + curve_point(case, "Q")), case.array("out"), "{case}");
        if case.flag("in_subgroup") {
            assert_eq!(xy(point(case, "P") + point(case, "Q")), case.array("out"), "{case}");
        }
    });
}

#[test]
fn points() {
    each_case(FOURQ, "points", |case| {
        for name in ["compressed", "P"] {
            let p = curve_point(case, name);
            assert_eq!((p.to_bytes(), xy(p)), (case.array("compressed"), case.array("P")), "{case}");
            assert_eq!(p.is_small_order(), case.flag("small_order"), "{case}");
            assert_eq!(xy(p.clear_cofactor()), case.array("times_cofactor"), "{case}");
            let member = if case.flag("in_subgroup") { Ok(case.array("P")) } else { Err(Error::NotInSubgroup) };
            assert_eq!(Point::from_bytes(&case.bytes(name)).map(xy), member, "{case}");
        }
    });
}

#[test]
fn refused_encodings() {
    for section in ["refused_compressed", "refused_uncompressed"] {
        each_case(FOURQ, section, |case| {
            let bytes = case.bytes("bytes");
            let length = Error::Length { expected: &[32, 64], found: bytes.len() };
            let reasons = [
                ("empty", length),
                ("too ", length),
                ("on the twist", Error::NotOnCurve),
                ("off the curve", Error::NotOnCurve),
                // Adding p sets the top bit, unless the component is 0.
                ("generator with", Error::ReservedBit),
                ("plus p", Error::NonCanonical),
                ("sign bit", Error::NonCanonical),
                ("unused bit", Error::ReservedBit),
                ("all ones", Error::ReservedBit),
            ];
            let refusal = Some(reason(case, &reasons));
            assert_eq!([CurvePoint::from_bytes(&bytes).err(), Point::from_bytes(&bytes).err()], [refusal; 2], "{case}");
        });
    }
}

/// The other engines' images show in the verdicts on keys of mixed order.
#[test]
fn endomorphism() {
    for case in FOURQ.section("endomorphism") {
        let images = endomorphisms::images::<_, PerLane<Fp2, FourQ>>(&point(&case, "P").0.0);
        assert_eq!(
            images.map(|image| xy(CurvePoint::from_raw(image.extended())))[1..],
            case.arrays("images"),
            "{case}"
        );
    }
}

#[test]
fn decomposition() {
    for case in FOURQ.section("decomposition") {
        let parts = decomposition::decompose(&words(&case.array("k")));
        assert_eq!(parts.map(BigInt::from)[..], case.integers("positive"), "{case}");
    }
}

#[test]
fn key_exchange() {
    let reasons = [
        ("order", Error::SmallOrder),
        ("edge secret", Error::ZeroScalar),
        ("written as p", Error::NonCanonical),
        ("bit", Error::ReservedBit),
        ("no such x", Error::NotOnCurve),
        ("off the curve", Error::NotOnCurve),
    ];
    each_case(FOURQ, "dh", |case| {
        let (public, own) = (case.bytes("public"), SecretKey::from_bytes(&case.array("secret")).public_key());
        assert!(public == own.to_bytes() || public == own.to_uncompressed(), "{case}");
        let expected = case.outcome("strict").ok_or_else(|| reason(case, &reasons));
        assert_eq!(agree(&case.array("secret"), &case.bytes("peer")), expected, "{case}");
    });
}

#[test]
fn key_exchange_with_other_libraries() {
    for (own, peer) in [("a", "b"), ("b", "a")] {
        let secret = |case: &Case| case.array(&format!("secret_{own}"));
        let exchange = |case: &Case, form: &str, shared: &str| {
            let public = SecretKey::from_bytes(&secret(case)).public_key();
            let public = if form.is_empty() { public.to_bytes().to_vec() } else { public.to_uncompressed().to_vec() };
            assert_eq!(public, case.bytes(&format!("public_{own}{form}")), "{case}");
            let found = agree(&secret(case), &case.bytes(&format!("public_{peer}{form}")));
            assert_eq!(found, Ok(case.array(shared)), "{case}");
        };
        each_case(FOURQLIB, "ecdh", |case| {
            exchange(case, "", "shared");
            exchange(case, "_uncompressed", "shared");
        });
        each_case(CIRCL, "cases", |case| {
            exchange(case, "", "shared_fourqlib");
            // CIRCL keeps the sign of x.
            let shared = curve_point(case, &format!("public_{peer}")).clear_cofactor() * scalar(&secret(case));
            assert_eq!(shared.to_bytes(), case.array("shared_circl"), "{case}");
        });
    }
}

#[test]
fn sign() {
    let files = [(FOURQ, "sign", "secret", "public"), (FOURQLIB, "schnorrq", "secret_key", "public_key")];
    for (file, section, secret, public) in files {
        each_case(file, section, |case| {
            let (key, message) = (SigningKey::from_bytes(&case.array(secret)), case.bytes("message"));
            let (public, signature) = (case.array(public), case.array("signature"));
            assert_eq!((*key.verifying_key().as_bytes(), key.sign(&message)), (public, signature), "{case}");
            assert_eq!(verify::<Sha512>(&public, &message, &signature, Rules::Strict), Ok(()), "{case}");
        });
    }
}

#[test]
fn verify_under_both_rules() {
    let reasons = |mixed_order| {
        [
            ("s + ", Error::ScalarRange),
            ("signature bit 502", Error::ScalarRange),
            ("signature bit 511", Error::ScalarRange),
            ("key bit 0", mixed_order),
            ("key bit 127", Error::ReservedBit),
            ("identity key with the sign bit", Error::NonCanonical),
            ("R = sG", Error::SmallOrder),
            ("zero signature", Error::SmallOrder),
            ("key of order", mixed_order),
            ("", Error::BadSignature),
        ]
    };
    each_case(FOURQ, "verify", |case| {
        let strict = if case.flag("strict") { Ok(()) } else { Err(reason(case, &reasons(Error::NotInSubgroup))) };
        assert_eq!(verdict(case, Rules::Strict), strict, "{case}");
        let refusal = reason(case, &reasons(Error::BadSignature));
        // FourQlib also accepts some s that are not reduced, and some keys of small order.
        let compatible = if case.flag("fourqlib") && refusal == Error::BadSignature { Ok(()) } else { Err(refusal) };
        assert_eq!(verdict(case, Rules::Compatible), compatible, "{case}");
    });
}

#[test]
fn keys_of_mixed_order() {
    each_case(FOURQLIB_MIXED_ORDER, "cases", |case| {
        let compatible = if case.flag("compatible") { Ok(()) } else { Err(Error::BadSignature) };
        assert_eq!(verdict(case, Rules::Compatible), compatible, "{case}");
        assert_eq!(verdict(case, Rules::Strict), Err(Error::NotInSubgroup), "{case}");
    });
}

#[test]
fn map() {
    each_case(FOURQ, "hash_to_curve", |case| {
        assert_eq!(xy(Point::map(&case.array("input"))), case.array("out"), "{case}");
    });
    each_case(FOURQLIB, "hash_to_curve", |case| {
        let p = Point::map(&case.array("field_element"));
        assert_eq!((xy(p), p.to_bytes()), (case.array("point_xy"), case.array("point")), "{case}");
    });
}

#[test]
#[ignore = "reads curve4q_draft.json from the directory in FOURFOLD_EXTERNAL_VECTORS"]
fn curve4q_draft() {
    let text = external("curve4q_draft.json");
    each_case(File(&text), "cases", |case| {
        let k = scalar(&case.array("scalar"));
        for p in [Point::mul_base(&k), Point::GENERATOR * &k] {
            assert_eq!((xy(p), p.to_bytes()), (case.array("point_xy"), case.array("point")), "{case}");
        }
    });
}
