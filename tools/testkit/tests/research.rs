//! The model of the research curves against the vectors of an independent one.

use fourfold_testkit::integer;
use fourfold_testkit::research::CURVES;

#[test]
fn generators_and_sums() {
    for curve in CURVES {
        for case in curve.vectors.section("mul_base").iter().step_by(9) {
            assert_eq!(curve.uncompressed(&curve.mul_base(&integer(&case.bytes("k")))), case.bytes("out"), "{case}");
        }
        for case in curve.vectors.section("add") {
            let [p, q, sum] = ["P", "Q", "out"].map(|name| curve.decode(&case.bytes(name)).unwrap());
            assert_eq!(curve.law.add(&p, &q), sum, "{case}");
        }
    }
}

#[test]
fn encodings_and_small_points() {
    for curve in CURVES {
        let small = curve.small_points();
        for case in curve.vectors.section("points") {
            let p = curve.decode(&case.bytes("P")).unwrap();
            assert_eq!(curve.decode(&case.bytes("compressed")).unwrap(), p, "{case}");
            assert_eq!(small.contains(&p), case.flag("small_order"), "{case}");
        }
        for (section, length) in [("refused_compressed", curve.compressed_length()), ("refused_uncompressed", 64)] {
            for case in curve.vectors.section(section).iter().filter(|case| case.bytes("bytes").len() == length) {
                assert_eq!(curve.decode(&case.bytes("bytes")), None, "{case}");
            }
        }
    }
}

#[test]
fn endomorphisms_and_decompositions() {
    for (curve, glv) in CURVES.iter().filter_map(|curve| Some((curve, curve.glv.as_ref()?))) {
        for case in curve.vectors.section("endomorphism") {
            let images = curve.images(&curve.decode(&case.bytes("P")).unwrap());
            let images: Vec<_> = images[1..].iter().map(|p| curve.uncompressed(p)).collect();
            assert_eq!(images, case.arrays::<64>("images"), "{case}");
        }
        for case in curve.vectors.section("decomposition") {
            let k = integer(&case.bytes("k"));
            assert_eq!(glv.positive.split(&k), case.integers("positive"), "{case}");
            assert_eq!(glv.signed.split(&k), case.integers("signed"), "{case}");
        }
    }
}
