//! Every section of the vector files. Nothing here runs the model, which is slow to emulate.
use super::*;
use crate::tests::vectors::{external, reason};
use fourfold_testkit::vectors::{CURVE41417, Case, File, ZRTP_MIRACL};

fn cases<T>(section: &str, read: impl Fn(&Case) -> T) -> Vec<T> {
    column(&CURVE41417.section(section), read)
}

fn point(case: &Case, name: &str) -> Point {
    Point::from_bytes(&case.bytes(name)).unwrap()
}

fn reversed(mut bytes: [u8; 52]) -> [u8; 52] {
    bytes.reverse();
    bytes
}

#[test]
fn mul_base() {
    check_mul_base(cases("mul_base", |case| (case.array("k"), case.array("out"))));
}

#[test]
fn mul() {
    check_mul(cases("mul", |case| ((case.array("k"), point(case, "P")), case.array("out"))));
}

#[test]
fn double_mul() {
    let read = |case: &Case| (([case.array("k"), case.array("l")], point(case, "Q")), case.array("out"));
    check_double_mul(cases("double_mul", read));
}

#[test]
fn add() {
    for case in CURVE41417.section("add") {
        let [p, q] = ["P", "Q"].map(|name| CurvePoint::from_bytes(&case.bytes(name)).unwrap());
        assert_eq!((p + q).to_uncompressed(), case.array("out"), "{case}");
        if case.flag("in_subgroup") {
            assert_eq!((point(&case, "P") + point(&case, "Q")).to_uncompressed(), case.array("out"), "{case}");
        }
    }
}

#[test]
fn encodings() {
    let forms = |case: &Case| Ok((case.array("compressed"), case.array("P")));
    let refusal = |case: &Case| {
        let length = Error::Length { expected: &[52, 104], found: case.bytes("bytes").len() };
        let reasons = [
            ("empty", length),
            ("too ", length),
            ("on the twist", Error::NotOnCurve),
            ("off the curve", Error::NotOnCurve),
            // Adding p sets bit 414, unless the component is below 17.
            ("generator with", Error::ReservedBit),
            ("plus p", Error::NonCanonical),
            ("sign bit", Error::NonCanonical),
            ("unused bit", Error::ReservedBit),
            ("all ones", Error::ReservedBit),
        ];
        (case.bytes("bytes"), Err(reason(case, &reasons)))
    };
    for (form, refused) in [("compressed", "refused_compressed"), ("P", "refused_uncompressed")] {
        check_decode([cases(refused, refusal), cases("points", |case| (case.bytes(form), forms(case)))].concat());
    }
}

#[test]
fn orders() {
    let member = |case: &Case| if case.flag("in_subgroup") { Ok(case.array("P")) } else { Err(Error::NotInSubgroup) };
    check(
        cases("points", |case| (case.bytes("P"), member(case))),
        |bytes| Point::from_bytes(bytes).map(|p| p.to_uncompressed()),
        |batch, all| column(&batch.decode_subgroup(all), |p| p.map(|p: Point| p.to_uncompressed())),
    );
    for case in CURVE41417.section("points") {
        let p = CurvePoint::from_bytes(&case.bytes("P")).unwrap();
        assert_eq!(p.is_small_order(), case.flag("small_order"), "{case}");
        assert_eq!(p.clear_cofactor().to_uncompressed(), case.array("times_cofactor"), "{case}");
    }
}

#[test]
fn key_exchange() {
    let shared = |case: &Case| {
        let too_long = case.bytes("peer")[51] >> 6 != 0;
        let reasons = [
            ("base point", Error::ZeroScalar),
            ("order", Error::SmallOrder),
            ("not canonical", if too_long { Error::ReservedBit } else { Error::NonCanonical }),
            ("off the curve", Error::NotOnCurve),
        ];
        case.outcome("out").ok_or_else(|| reason(case, &reasons))
    };
    let montgomery = cases("montgomery_dh", |case| ((case.array("secret"), case.bytes("peer")), shared(case)));
    check_agree(Format::Montgomery, montgomery);
    let zrtp = cases("zrtp_dh", |case| ((reversed(case.array("k")), case.bytes("peer")), shared(case)));
    check_agree(Format::Zrtp, zrtp);

    let mut keys = CURVE41417.section("montgomery_dh");
    keys.retain(|case| case.text("note") == "base point");
    check_public_keys(Format::Montgomery, column(&keys, |case| (case.array("secret"), shared(case).map(Vec::from))));
}

#[test]
fn zrtpcpp() {
    let (mut keys, mut exchanges) = (Vec::new(), Vec::new());
    for case in ZRTP_MIRACL.section("zrtp_e414") {
        for (secret, own, peer) in [("secret_a", "public_a", "public_b"), ("secret_b", "public_b", "public_a")] {
            keys.push((case.array(secret), Ok(case.bytes(own))));
            exchanges.push(((case.array(secret), case.bytes(peer)), Ok(case.array("shared"))));
        }
    }
    check_public_keys(Format::Zrtp, keys);
    check_agree(Format::Zrtp, exchanges);
}

#[test]
fn miracl() {
    let (mut keys, mut exchanges) = (Vec::new(), Vec::new());
    for case in ZRTP_MIRACL.section("miracl") {
        let compressed = |name| PublicKey::from_bytes(&case.bytes(name)).unwrap().compressed().unwrap();
        assert_eq!(compressed("public").as_bytes(), case.bytes("public_compressed"), "{case}");
        let secret = case.array("secret_clamped");
        keys.push((secret, Ok(case.bytes("public"))));
        let peers = [case.bytes("peer_public"), compressed("peer_public").as_bytes().into()];
        exchanges.extend(peers.map(|peer| ((secret, peer), Ok(case.array("shared")))));
    }
    check_public_keys(Format::Miracl, keys);
    check_agree(Format::Miracl, exchanges);
}

#[test]
#[ignore = "reads curve41417_upstream.json from the directory in FOURFOLD_EXTERNAL_VECTORS"]
fn upstream() {
    let cases = column(&File(&external("curve41417_upstream.json")).section("cases"), |case| {
        let [k, x, y] = ["scalar", "x", "y"].map(|name| reversed(case.array(name)));
        (k, Xy::try_from([x, y].concat()).unwrap())
    });
    check_mul(column(&cases, |&(k, out)| ((k, Point::GENERATOR), out)));
    check_mul_base(cases);
}
