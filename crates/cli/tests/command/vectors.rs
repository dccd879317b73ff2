//! The vector files through `calc`, singly and in batches, on every backend of this CPU.

use fourfold::Backend;
use fourfold_testkit::fourq::{Rules, SCHNORRQ};
use fourfold_testkit::research;
use fourfold_testkit::vectors::{CURVE41417, Case, FOURQ, FOURQLIB, FOURQLIB_MIXED_ORDER, File, ZRTP_MIRACL};

use crate::support::{Folder, finish};

fn curves() -> impl Iterator<Item = (&'static str, File<'static>)> {
    let for_study = research::CURVES.iter().map(|curve| (curve.name, curve.vectors));
    [("fourq", FOURQ), ("curve41417", CURVE41417)].into_iter().chain(for_study)
}

/// A line of input and its answer; none for a refusal.
type Row = (String, Option<String>);

fn rows(cases: Vec<Case>, fields: &[&str], answer: impl Fn(&Case) -> Option<String>) -> Vec<Row> {
    let line = |case: &Case| {
        let fields: Vec<_> = fields.iter().map(|&field| case.text(field)).collect();
        fields.iter().map(|&text| if text.is_empty() { "-" } else { text }).collect::<Vec<_>>().join(" ")
    };
    cases.iter().map(|case| (line(case), answer(case))).collect()
}

fn field(name: &str) -> impl Fn(&Case) -> Option<String> {
    move |case| Some(case.text(name).into())
}

fn check(op: &str, rows: &[Vec<Row>]) {
    let (folder, rows) = (Folder::new(), rows.concat());
    let input: String = rows.iter().flat_map(|(line, _)| [line, "\n"]).collect();
    let first = folder.feed(&format!("calc --batch 1 {op}"), &input);
    assert_eq!(first.stdout.lines().count(), rows.len(), "{first:?}");
    for ((line, expected), answer) in rows.iter().zip(first.stdout.lines()) {
        assert_eq!((!answer.starts_with("refused: ")).then_some(answer), expected.as_deref(), "{op} {line}");
    }
    assert_eq!(first.status, Some(rows.iter().any(|(_, answer)| answer.is_none()).into()));

    for backend in Backend::available() {
        for options in ["--batch 1", "", "--batch 11", "--threads 2"] {
            let mut command = folder.command(format!("calc {options} {op}").split_whitespace());
            assert_eq!(finish(command.env("FOURFOLD_BACKEND", backend.name()), &input), first, "{backend} {options}");
        }
    }
}

/// Lines that end in a point that no multiplication takes.
fn outside_the_subgroup(file: File, scalars: usize) -> Vec<Row> {
    let points = file.section("points").into_iter().filter(|case| !case.flag("in_subgroup")).collect();
    let rows = [rows(points, &["P"], |_| None), refused(file, "refused_uncompressed")].concat();
    let scalar = "07".repeat(file.section("mul")[0].bytes("k").len()) + " ";
    rows.into_iter().map(|(point, _)| (scalar.repeat(scalars) + &point, None)).collect()
}

fn refused(file: File, section: &str) -> Vec<Row> {
    rows(file.section(section), &["bytes"], |_| None)
}

#[test]
fn multiplications() {
    for (curve, file) in curves() {
        let valid = |section, fields| rows(file.section(section), fields, field("out"));
        let op = |op| format!("--curve {curve} {op}");
        check(&op("mul-base"), &[valid("mul_base", &["k"])]);
        check(&op("mul"), &[outside_the_subgroup(file, 1), valid("mul", &["k", "P"])]);
        check(&op("double-mul"), &[outside_the_subgroup(file, 2), valid("double_mul", &["k", "l", "Q"])]);
    }
}

#[test]
fn encodings() {
    for (curve, file) in curves() {
        for (op, from, to, bad) in [
            ("compress", "P", "compressed", "refused_uncompressed"),
            ("decompress", "compressed", "P", "refused_compressed"),
        ] {
            let (points, wrong_form) =
                (rows(file.section("points"), &[from], field(to)), rows(file.section("points"), &[to], |_| None));
            check(&format!("--curve {curve} {op}"), &[refused(file, bad), points, wrong_form]);
        }
    }
}

/// The formats take turns, so that every batch has all three.
#[test]
fn agreement_on_curve41417() {
    let outcome = |case: &Case| case.outcome::<52>("out").map(hex::encode);
    let big_endian = |case: &Case| {
        let secret: Vec<_> = case.bytes("k").into_iter().rev().collect();
        (format!("{} {}", hex::encode(secret), case.text("peer")), outcome(case))
    };
    let zrtp = |fields: [&str; 2]| rows(ZRTP_MIRACL.section("zrtp_e414"), &fields, field("shared"));
    let miracl = ZRTP_MIRACL.section("miracl");
    let compressed = |case: &Case| {
        let peer = case.bytes("peer_public");
        let peer = hex::encode([&[2 + peer[104] % 2], &peer[1..53]].concat());
        (format!("{} {peer}", case.text("secret_clamped")), field("shared")(case))
    };
    let without_prefix = |case: &Case| {
        (format!("{} {}", case.text("secret_clamped"), &case.text("peer_public")[2..]), field("shared")(case))
    };
    let columns = [
        rows(CURVE41417.section("montgomery_dh"), &["secret", "peer"], outcome),
        [zrtp(["secret_a", "public_b"]), zrtp(["secret_b", "public_a"])].concat(),
        CURVE41417.section("zrtp_dh").iter().map(big_endian).collect(),
        rows(miracl.clone(), &["secret_clamped", "peer_public"], field("shared")),
        miracl.iter().map(compressed).collect(),
        miracl.iter().map(without_prefix).collect(),
        // This secret is no multiple of 8.
        rows(miracl[..1].into(), &["secret_input", "peer_public"], |_| None),
    ];
    let turn = |i: usize| columns.iter().map(|column| column[i % column.len()].clone()).collect();
    check("--curve curve41417 agree", &(0..columns[0].len()).map(turn).collect::<Vec<_>>());
}

#[test]
fn agreement() {
    let model = rows(FOURQ.section("dh"), &["secret", "peer"], |case| case.outcome::<32>("strict").map(hex::encode));
    let fourqlib = |fields: [&str; 2]| rows(FOURQLIB.section("ecdh"), &fields, field("shared"));
    check("agree", &[model, fourqlib(["secret_a", "public_b"]), fourqlib(["secret_b", "public_a_uncompressed"])]);
}

#[test]
fn signing() {
    let model = rows(FOURQ.section("sign"), &["secret", "message"], field("signature"));
    check("sign", &[model, rows(FOURQLIB.section("schnorrq"), &["secret_key", "message"], field("signature"))]);
}

#[test]
fn verification() {
    const FIELDS: [&str; 3] = ["public", "message", "signature"];
    let honest = rows(FOURQLIB.section("schnorrq"), &["public_key", "message", "signature"], |_| Some("true".into()));
    let both = |edge: &dyn Fn(&Case) -> bool, mixed: &dyn Fn(&Case) -> bool| {
        let edges = rows(FOURQ.section("verify"), &FIELDS, |case| Some(edge(case).to_string()));
        let mixed = rows(FOURQLIB_MIXED_ORDER.section("cases"), &FIELDS, |case| Some(mixed(case).to_string()));
        [edges, mixed, honest.clone()]
    };
    let compatible = |case: &Case| {
        let (public, signature) = (case.array("public"), case.array("signature"));
        SCHNORRQ.verify(&public, &case.bytes("message"), &signature, Rules::Compatible).is_ok()
    };
    check("verify", &both(&|case| case.flag("strict"), &|_| false));
    check("verify-compatible", &both(&compatible, &|case| case.flag("compatible")));
}

#[test]
fn map() {
    let model = rows(FOURQ.section("hash_to_curve"), &["input"], field("out"));
    check("map", &[model, rows(FOURQLIB.section("hash_to_curve"), &["field_element"], field("point_xy"))]);
}
