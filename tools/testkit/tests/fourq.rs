//! The model against vectors from other implementations, and against facts about the curve.

use std::collections::{BTreeMap, HashSet};

use fourfold_testkit::edwards::Point;
use fourfold_testkit::field::{Field, modulo};
use fourfold_testkit::fourq::endomorphisms::{DECOMPOSITION, images, phi, psi};
use fourfold_testkit::fourq::*;
use fourfold_testkit::vectors::{CIRCL, Case, FOURQ, FOURQLIB, FOURQLIB_MIXED_ORDER};
use fourfold_testkit::{BigUint, Rng, integer, power_of_two};

fn point(case: &Case, name: &str) -> Point {
    decode(&case.bytes(name)).unwrap()
}

fn scalar(case: &Case, name: &str) -> BigUint {
    integer(&case.bytes(name))
}

fn accepts(case: &Case, rules: Rules) -> bool {
    SCHNORRQ.verify(&case.array("public"), &case.bytes("message"), &case.array("signature"), rules).is_ok()
}

#[test]
fn square_roots_in_both_kinds_of_field() {
    let prime_field: &Field = Box::leak(Box::new(Field { p: power_of_two(414) - 17u8, degree: 1 }));
    let mut rng = Rng::new(1);
    for (field, non_square) in [(prime_field, prime_field.int(-1)), (&*FIELD, fp2(2, 1))] {
        for z in (0..20).map(|_| field.random(&mut rng)) {
            let root = z.square().sqrt().unwrap();
            assert!(root == z || root == -&z);
            assert_eq!((z.square() * &non_square).sqrt(), None);
            assert_eq!(z.pow(&field.p), z.conjugate());
        }
    }
}

#[test]
fn group_law() {
    for case in FOURQ.section("add") {
        let (p, q, sum) = (point(&case, "P"), point(&case, "Q"), point(&case, "out"));
        assert_eq!(CURVE.add(&p, &q), sum, "{case}");
        let [p, q, sum] = [p, q, sum].map(|p| CURVE.to_weierstrass(&p));
        assert!(CURVE.weierstrass().contains(&p), "{case}");
        assert_eq!(CURVE.weierstrass().add(&p, &q), sum, "{case}");
    }
}

#[test]
fn multiples() {
    for case in FOURQ.section("mul_base") {
        assert_eq!(mul_base(&scalar(&case, "k")), point(&case, "out"), "{case}");
    }
    for case in FOURQ.section("mul") {
        assert_eq!(CURVE.mul(&scalar(&case, "k"), &point(&case, "P")), point(&case, "out"), "{case}");
    }
    for case in FOURQ.section("double_mul") {
        let sum = CURVE.combine([(&scalar(&case, "k"), &*GENERATOR), (&scalar(&case, "l"), &point(&case, "Q"))]);
        assert_eq!(sum, point(&case, "out"), "{case}");
    }
}

#[test]
fn encodings() {
    for case in FOURQ.section("points") {
        let p = point(&case, "compressed");
        assert_eq!((compress(&p), uncompressed(&p)), (case.array("compressed"), case.array("P")), "{case}");
        assert_eq!(in_subgroup(&p), case.flag("in_subgroup"), "{case}");
        assert_eq!(is_small_order(&p), case.flag("small_order"), "{case}");
        assert_eq!(clear_cofactor(&p), point(&case, "times_cofactor"), "{case}");
    }
    for case in [FOURQ.section("refused_compressed"), FOURQ.section("refused_uncompressed")].concat() {
        assert!(decode(&case.bytes("bytes")).is_err(), "{case}");
    }
}

#[test]
fn endomorphisms_and_decomposition() {
    for case in FOURQ.section("endomorphism") {
        assert_eq!(images(&point(&case, "P")).map(|p| uncompressed(&p))[1..], case.arrays("images"), "{case}");
    }
    for case in FOURQ.section("decomposition") {
        assert_eq!(DECOMPOSITION.split(&scalar(&case, "k")), case.integers("positive"), "{case}");
    }
}

#[test]
fn eigenvalues_square_to_minus_80_and_32() {
    assert_eq!(phi(&phi(&GENERATOR)), mul_base(&(&*ORDER - 80u8)));
    assert_eq!(psi(&psi(&GENERATOR)), mul_base(&32u8.into()));
}

#[test]
fn basis_rows_sum_to_the_identity() {
    for row in &DECOMPOSITION.basis {
        let row: Vec<_> = row.iter().map(|entry| modulo(entry, &ORDER)).collect();
        assert_eq!(CURVE.combine(row.iter().zip(&images(&GENERATOR))), CURVE.identity());
    }
}

#[test]
fn small_points_form_the_cofactor_group() {
    assert_eq!(small_points().iter().collect::<HashSet<_>>().len(), 392);
    let mut counts = BTreeMap::new();
    for t in small_points() {
        assert!(CURVE.contains(t));
        *counts.entry(small_order(t)).or_insert(0) += 1;
    }
    assert_eq!(counts, [(1, 1), (2, 1), (4, 2), (7, 48), (8, 4), (14, 48), (28, 96), (56, 192)].into());
}

#[test]
fn key_exchange() {
    for case in FOURQ.section("dh") {
        assert_eq!(agree(&case.array("secret"), &case.bytes("peer")).ok(), case.outcome("strict"), "{case}");
    }
    for (cases, shared) in [(FOURQLIB.section("ecdh"), "shared"), (CIRCL.section("cases"), "shared_fourqlib")] {
        for case in cases {
            assert_eq!(mul_base(&scalar(&case, "secret_a")), point(&case, "public_a"), "{case}");
            assert_eq!(agree(&case.array("secret_a"), &case.bytes("public_b")), Ok(case.array(shared)), "{case}");
        }
    }
}

#[test]
fn signing() {
    let files =
        [(FOURQ.section("sign"), "secret", "public"), (FOURQLIB.section("schnorrq"), "secret_key", "public_key")];
    for (cases, secret, public) in files {
        for case in cases {
            assert_eq!(SCHNORRQ.public_key(&case.array(secret)), case.array(public), "{case}");
            assert_eq!(SCHNORRQ.sign(&case.array(secret), &case.bytes("message")), case.array("signature"), "{case}");
        }
    }
}

#[test]
fn verdicts() {
    for case in FOURQ.section("verify") {
        assert_eq!(accepts(&case, Rules::Strict), case.flag("strict"), "{case}");
        let mut unsigned: [u8; 32] = case.array("public");
        unsigned[31] &= 0x7f;
        let small = decode_lenient(&unsigned).is_ok_and(|key| is_small_order(&key));
        let reduced = integer(&case.bytes("signature")[32..]) < *ORDER;
        assert_eq!(accepts(&case, Rules::Compatible), case.flag("fourqlib") && reduced && !small, "{case}");
    }
    for case in FOURQLIB_MIXED_ORDER.section("cases") {
        assert_eq!(Rules::Strict.key(&case.array("public")), Err(Refusal::NotInSubgroup), "{case}");
        assert_eq!(accepts(&case, Rules::Compatible), case.flag("compatible"), "{case}");
    }
}

#[test]
fn map_to_the_curve() {
    for case in FOURQ.section("hash_to_curve") {
        assert_eq!(map(&case.array("input")), point(&case, "out"), "{case}");
    }
    for case in FOURQLIB.section("hash_to_curve") {
        assert_eq!(map(&case.array("field_element")), point(&case, "point_xy"), "{case}");
    }
}

/// The case of RFC 9380, appendix K.3, with an empty message and 128 bytes of output.
#[test]
fn message_expansion() {
    let expected = "41b037d1734a5f8df225dd8c7de38f851efdb45c372887be655212d07251b921\
                    b052b62eaed99b46f72f2ef4cc96bfaf254ebbbec091e1a3b9e4fb5e5b619d2e\
                    0c5414800a1d882b62bb5cd1778f098b8eb6cb399d5d9d18f5d5842cf5d13d7e\
                    b00a7cff859b605da678b318bd0e65ebff70bec88c753b159a805d2c89c55961";
    assert_eq!(hex::encode(hashing::expand(b"QUUX-V01-CS02-with-expander-SHA512-256", b"").concat()), expected);
}
