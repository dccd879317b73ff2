//! The sections of the vector files that concern the group, one by one and in batches.
use super::{Model, Subject, scalar, xy};
use crate::group::{CurvePoint, Point, Scalar};
use crate::tests::on_every_backend;
use crate::{Batch, Error};
use fourfold_testkit::vectors::Case;

fn scalars<C: Subject>(cases: &[Case], name: &str) -> Vec<Scalar<C>> {
    cases.iter().map(|case| scalar(case.array(name))).collect()
}

fn points<C: Subject>(cases: &[Case], name: &str) -> Vec<Point<C>> {
    cases.iter().map(|case| Point::from_bytes(&case.bytes(name)).unwrap()).collect()
}

/// Checks each case's `out` against a single call, and against a batch on its first items. Of the lengths, one leaves
/// spare lanes and another a remainder for the single-item code.
fn check<C: Subject>(cases: &[Case], single: impl Fn(usize) -> Point<C>, batch: impl Fn(usize) -> Vec<Point<C>>) {
    let expected: Vec<[u8; 64]> = cases.iter().map(|case| case.array("out")).collect();
    on_every_backend(|_| {
        for (i, case) in cases.iter().enumerate() {
            assert_eq!(xy(single(i)), expected[i], "{case}");
        }
        for length in [0, 7, 9, cases.len()] {
            assert_eq!(Batch::new().to_uncompressed(&batch(length)), expected[..length]);
        }
    });
}

on_every_curve!(mul_base);
fn mul_base<C: Subject>(model: &Model) {
    assert_eq!(C::NAME, model.name);
    let cases = model.vectors.section("mul_base");
    let k = scalars::<C>(&cases, "k");
    check(&cases, |i| Point::mul_base(&k[i]), |n| Batch::new().mul_base(&k[..n]));
    for (k, case) in k.iter().zip(&cases) {
        assert_eq!(xy(Point::GENERATOR * k), case.array("out"), "{case}");
    }
}

on_every_curve!(mul);
fn mul<C: Subject>(model: &Model) {
    let cases = model.vectors.section("mul");
    let (k, p) = (scalars::<C>(&cases, "k"), points(&cases, "P"));
    check(&cases, |i| p[i] * &k[i], |n| Batch::new().mul(&k[..n], &p[..n]).unwrap());
    // The edge scalars take the signed decomposition too.
    for ((k, p), case) in k.iter().zip(&p).zip(&cases) {
        assert_eq!(xy(Point::double_mul_vartime(&Scalar::ZERO, k, p)), case.array("out"), "{case}");
    }
}

on_every_curve!(double_mul);
fn double_mul<C: Subject>(model: &Model) {
    let cases = model.vectors.section("double_mul");
    let (k, l, q) = (scalars::<C>(&cases, "k"), scalars(&cases, "l"), points(&cases, "Q"));
    let batch = |n| Batch::new().double_mul_vartime(&k[..n], &l[..n], &q[..n]).unwrap();
    check(&cases, |i| Point::double_mul_vartime(&k[i], &l[i], &q[i]), batch);
}

on_every_curve!(multi_mul);
/// 700 terms take Pippenger's method, and the others Straus's.
fn multi_mul<C: Subject>(model: &Model) {
    let cases = model.vectors.section("mul");
    let (k, p, products) = (scalars::<C>(&cases, "k"), points(&cases, "P"), points::<C>(&cases, "out"));
    for count in [0, 1, 2, cases.len(), 700] {
        let terms = || (0..cases.len()).cycle().take(count);
        let (k, p): (Vec<_>, Vec<_>) = terms().map(|i| (k[i].clone(), p[i])).unzip();
        let sum = terms().fold(Point::IDENTITY, |sum, i| sum + products[i]);
        on_every_backend(|_| assert_eq!(xy(Batch::new().multi_mul_vartime(&k, &p).unwrap()), xy(sum), "{count}"));
    }
}

on_every_curve!(add);
fn add<C: Subject>(model: &Model) {
    on_every_backend(|_| {
        for case in model.vectors.section("add") {
            let operands = ["P", "Q"].map(|name| Point::<C>::from_bytes(&case.bytes(name)));
            let [Ok(p), Ok(q)] = operands else {
                assert!(!case.flag("in_subgroup"), "{case}");
                assert!(operands.iter().all(|p| matches!(p, Ok(_) | Err(Error::NotInSubgroup))), "{case}");
                continue;
            };
            assert!(case.flag("in_subgroup"), "{case}");
            let sum = p + q;
            assert_eq!((xy(sum), xy(sum - q), xy(p.double())), (case.array("out"), xy(p), xy(p + p)), "{case}");
            assert_eq!((p == q, sum.is_identity()), (xy(p) == xy(q), xy(p) == xy(-q)), "{case}");
            assert!(sum - q == p && (sum - (q + p)).is_identity() && sum + -sum == Point::IDENTITY, "{case}");
        }
    });
}

on_every_curve!(points_of_every_order);
fn points_of_every_order<C: Subject>(model: &Model) {
    let (cases, batch) = (model.vectors.section("points"), Batch::new());
    let column = |name| cases.iter().map(|case| case.bytes(name)).collect::<Vec<_>>();
    let verdict = |case: &Case| if case.flag("in_subgroup") { Ok(case.array("P")) } else { Err(Error::NotInSubgroup) };
    let verdicts: Vec<_> = cases.iter().map(verdict).collect();
    on_every_backend(|_| {
        for encodings in [column("compressed"), column("P")] {
            for ((case, bytes), verdict) in cases.iter().zip(&encodings).zip(&verdicts) {
                let point = CurvePoint::<C>::from_bytes(bytes).unwrap();
                assert_eq!((xy(point), point.to_bytes().as_ref()), (case.array("P"), &*case.bytes("compressed")));
                assert_eq!(Point::<C>::from_bytes(bytes).map(xy), *verdict, "{case}");
                assert_eq!(point.is_small_order(), case.flag("small_order"), "{case}");
                assert_eq!(xy(point.clear_cofactor()), case.array("times_cofactor"), "{case}");
            }
            let points: Vec<_> = batch.decode::<C>(&encodings).into_iter().map(Result::unwrap).collect();
            let compressed: Vec<_> = batch.to_bytes(&points).iter().map(|bytes| bytes.as_ref().to_vec()).collect();
            assert_eq!(compressed, column("compressed"));
            let checked = batch.decode_subgroup::<C>(&encodings);
            assert_eq!(checked.into_iter().map(|point| point.map(xy)).collect::<Vec<_>>(), verdicts);
        }
    });
}

/// The errors that may answer a refused string, by the note of its case.
fn reasons(note: &str) -> &'static [Error] {
    match note {
        "wrong prefix" => &[Error::Prefix],
        "all ones" => &[Error::ReservedBit, Error::NonCanonical, Error::Prefix],
        _ if note.starts_with("unused bit") => &[Error::ReservedBit],
        _ if note.ends_with("plus p") => &[Error::NonCanonical, Error::ReservedBit],
        // The identity of a Weierstrass curve has no x to give a sign to.
        _ if note.starts_with("sign bit") => &[Error::NonCanonical, Error::NotOnCurve, Error::Prefix],
        _ => &[Error::NotOnCurve],
    }
}

on_every_curve!(refusals);
fn refusals<C: Subject>(model: &Model) {
    let cases = [model.vectors.section("refused_compressed"), model.vectors.section("refused_uncompressed")].concat();
    let good = Point::<C>::GENERATOR.to_bytes().as_ref().to_vec();
    let mixed: Vec<_> = cases.iter().flat_map(|case| [case.bytes("bytes"), good.clone()]).collect();
    on_every_backend(|_| {
        for (case, pair) in cases.iter().zip(Batch::new().decode_subgroup::<C>(&mixed).chunks(2)) {
            let bytes = case.bytes("bytes");
            let error = CurvePoint::<C>::from_bytes(&bytes).unwrap_err();
            match error {
                Error::Length { expected, found } => {
                    assert_eq!((expected, found), (&[model.compressed_length(), 64][..], bytes.len()));
                    assert!(!expected.contains(&found), "{case}");
                }
                _ => assert!(reasons(case.text("note")).contains(&error), "{error:?} for {case}"),
            }
            assert_eq!([pair[0].map(xy), pair[1].map(xy)], [Err(error), Ok(xy(Point::<C>::GENERATOR))]);
        }
    });
}
