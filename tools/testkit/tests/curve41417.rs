//! The model of Curve41417 against the vectors, and against facts about the curve.

use fourfold_testkit::curve41417::ecdh::{self, Format, Peer};
use fourfold_testkit::curve41417::montgomery::{ladder, on_twist, to_u};
use fourfold_testkit::curve41417::*;
use fourfold_testkit::edwards::Point;
use fourfold_testkit::vectors::{CURVE41417, Case, ZRTP_MIRACL};
use fourfold_testkit::{BigUint, Rng, integer};

fn point(case: &Case, name: &str) -> Point {
    decode(&case.bytes(name)).unwrap()
}

fn scalar(case: &Case, name: &str) -> BigUint {
    integer(&case.bytes(name))
}

#[test]
fn sums_and_multiples() {
    for case in CURVE41417.section("add") {
        assert_eq!(CURVE.add(&point(&case, "P"), &point(&case, "Q")), point(&case, "out"), "{case}");
    }
    for case in CURVE41417.section("mul_base") {
        assert_eq!(mul_base(&scalar(&case, "k")), point(&case, "out"), "{case}");
    }
    for case in CURVE41417.section("mul") {
        assert_eq!(CURVE.mul(&scalar(&case, "k"), &point(&case, "P")), point(&case, "out"), "{case}");
    }
    for case in CURVE41417.section("double_mul") {
        let sum = CURVE.combine([(&scalar(&case, "k"), &*GENERATOR), (&scalar(&case, "l"), &point(&case, "Q"))]);
        assert_eq!(sum, point(&case, "out"), "{case}");
    }
}

#[test]
fn encodings() {
    for case in CURVE41417.section("points") {
        let p = point(&case, "compressed");
        assert_eq!((compress(&p), uncompressed(&p)), (case.array("compressed"), case.array("P")), "{case}");
        assert_eq!(in_subgroup(&p), case.flag("in_subgroup"), "{case}");
        assert_eq!([is_small_order(&p), small_points().contains(&p)], [case.flag("small_order"); 2], "{case}");
        assert_eq!(clear_cofactor(&p), point(&case, "times_cofactor"), "{case}");
        assert_eq!(ecdh::decode_peer(&ecdh::compress(&p)), Ok(Peer::Edwards(p)), "{case}");
    }
    for case in ["refused_compressed", "refused_uncompressed"].into_iter().flat_map(|name| CURVE41417.section(name)) {
        assert!(decode(&case.bytes("bytes")).is_err(), "{case}");
    }
}

#[test]
fn the_ladder_follows_the_group_law() {
    let rng = &mut Rng::new(1);
    assert_eq!(to_u(&GENERATOR), FIELD.int(-35) / 33);
    for p in small_points().iter().cloned().chain([CURVE.random(rng), CURVE.random(rng)]) {
        let k = integer(&rng.bytes(8));
        assert_eq!(ladder(&k, &to_u(&p)), to_u(&CURVE.mul(&k, &p)));
        assert!(!on_twist(&to_u(&p)));
    }
}

#[test]
fn key_exchange() {
    for case in CURVE41417.section("montgomery_dh") {
        let (secret, peer) = (case.array("secret"), case.bytes("peer"));
        assert_eq!(Format::Montgomery.agree(&secret, &peer).ok(), case.outcome("out"), "{case}");
        if let Some(place) = case.text("note").strip_prefix("on the ") {
            assert_eq!(on_twist(&FIELD.element(integer(&peer), 0u8)), place == "twist", "{case}");
        }
    }
    for case in CURVE41417.section("zrtp_dh") {
        let secret = Format::Zrtp.bytes(&scalar(&case, "k"));
        assert_eq!(Format::Zrtp.agree(&secret, &case.bytes("peer")).ok(), case.outcome("out"), "{case}");
    }
}

#[test]
fn key_exchange_by_others() {
    for case in ZRTP_MIRACL.section("zrtp_e414") {
        for (secret, own, peer) in [("secret_a", "public_a", "public_b"), ("secret_b", "public_b", "public_a")] {
            assert_eq!(Format::Zrtp.public_key(&case.array(secret)), Ok(case.bytes(own)), "{case}");
            assert_eq!(Format::Zrtp.agree(&case.array(secret), &case.bytes(peer)), Ok(case.array("shared")), "{case}");
        }
    }
    for case in ZRTP_MIRACL.section("miracl") {
        let secret = case.array("secret_clamped");
        let public = mul_base(&Format::Miracl.scalar(&secret).unwrap());
        assert_eq!(Format::Miracl.encode(&public), case.bytes("public"), "{case}");
        assert_eq!(ecdh::compress(&public), case.bytes("public_compressed"), "{case}");
        assert_eq!(Format::Miracl.agree(&secret, &case.bytes("peer_public")), Ok(case.array("shared")), "{case}");
    }
}
