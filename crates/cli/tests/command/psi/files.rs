//! The exchange files: stored ones, damaged ones, and those that do not belong together.

use super::{Exchange, HEADER};
use crate::support::PSI_ROWS;

const INTERSECT: &str = "psi intersect a.key a.csv --column name";

/// Every later version must read these.
#[test]
fn files_of_version_1_are_read() {
    let exchange = Exchange::finished();
    exchange.write("old.masked", include_bytes!("../../data/v1-a.masked"));
    exchange.write("old.mine", include_bytes!("../../data/v1-a.double"));
    exchange.write("old.theirs", include_bytes!("../../data/v1-b.double"));
    exchange.step("remask b.key old.masked --out new.mine");
    for mine in ["old.mine", "new.mine"] {
        assert_eq!(exchange.run(&format!("{INTERSECT} --mine {mine} --theirs old.theirs")).stdout, "id,name\n3,cy\n");
    }
}

/// The release that wrote these let `NULL` and a rounded number match, and left the two forms of ë apart.
#[test]
fn files_of_version_1_finish_under_their_own_rules() {
    let exchange = Exchange::new("ann\n", "");
    exchange.write("a.masked", include_bytes!("../../data/v1-folded-a.masked"));
    exchange.write("b.masked", include_bytes!("../../data/v1-folded-b.masked"));
    exchange.step("remask b.key a.masked --out a.double");
    exchange.step("remask a.key b.masked --out b.double");
    assert!(exchange.read("a.double") == include_bytes!("../../data/v1-folded-a.double"));
    assert!(exchange.read("b.double") == include_bytes!("../../data/v1-folded-b.double"));

    let rows = "id,name\n1, ANN\n2,NULL\n3,zoe\u{308}\n4,ben\n5,ann\n6,1.5E+17\n7,\n";
    let intersect = format!("{INTERSECT} --mine a.double --theirs b.double --trim --fold-case");
    exchange.write("a.csv", rows);
    assert_eq!(exchange.run(&intersect).stdout, "id,name\n1, ANN\n2,NULL\n5,ann\n6,1.5E+17\n");
    exchange.run(&intersect.replace("--trim", "")).fails(1, "give both the same");
    exchange.write("a.csv", rows.replace("4,ben\n5,ann", "5,ann\n4,ben"));
    exchange.run(&intersect).fails(1, "changed since `mask`");
}

#[test]
fn version_1_meets_version_2_only_under_the_same_rules() {
    for (rules, rows) in [("--exact", "id,name\n3,cy\n"), ("", "")] {
        let exchange = Exchange::new("cy\ndee\n", rules);
        exchange.write("a.csv", PSI_ROWS);
        exchange.write("a.double", include_bytes!("../../data/v1-a.double"));
        let outcome = exchange.run(&format!("{INTERSECT} --mine a.double --theirs b.double"));
        assert_eq!((&*outcome.stdout, outcome.stderr.contains("you masked with --exact")), (rows, rows.is_empty()));
    }
}

/// Every later version must read these.
#[test]
fn files_of_version_2_are_written_and_read() {
    let exchange = Exchange::finished();
    assert!(exchange.read("a.masked") == include_bytes!("../../data/v2-a.masked"));
    assert!(exchange.read("a.double") == include_bytes!("../../data/v2-a.double"));
    assert!(exchange.read("b.double") == include_bytes!("../../data/v2-b.double"));
}

#[test]
fn any_damage_is_refused() {
    let exchange = Exchange::finished();
    let commands = [
        ("a.masked", "psi remask b.key damaged --out refused".to_owned()),
        ("a.double", format!("{INTERSECT} --mine damaged --theirs b.double")),
        ("b.double", format!("{INTERSECT} --mine a.double --theirs damaged")),
    ];
    for (name, command) in commands {
        let whole = exchange.read(name);
        let flipped = |at: usize| [&whole[..at], &[whole[at] ^ 2], &whole[at + 1..]].concat();
        let mut cases = vec![
            (Vec::new(), "empty"),
            (whole[..100].to_vec(), "truncated"),
            (whole[..whole.len() - 1].to_vec(), "truncated"),
            (whole[..whole.len() - 32].to_vec(), "truncated"),
            ([&whole[..], b"\n"].concat(), "goes on after"),
            ([&whole[..12], &whole[13..]].concat(), "line ends were changed"),
            (flipped(0), "not a file from"),
            ([&whole[..16], &[3], &whole[17..]].concat(), "version 3 needs a newer fourfold"),
            (flipped(HEADER), "checksum does not match"),
            (flipped(whole.len() - 1), "checksum does not match"),
        ];
        cases.extend((24..HEADER).step_by(32).map(|at| (flipped(at), "checksum of its header")));
        for (bytes, cause) in cases {
            exchange.write("damaged", &bytes);
            exchange.run(&command).fails(1, cause);
            exchange.feed(&command.replace("damaged", "-"), bytes).fails(1, cause);
        }
    }
    assert!(!exchange.path("refused").exists());
}

/// A file with other values, whose two checksums are right.
fn forged(file: &[u8], values: &[u8]) -> Vec<u8> {
    let start = [&file[..160], blake3::hash(values).as_bytes(), &file[192..224]].concat();
    [&start[..], blake3::hash(&start).as_bytes(), values].concat()
}

#[test]
fn a_peer_cannot_send_points_outside_the_subgroup() {
    let exchange = Exchange::finished();
    let file = exchange.read("b.masked");
    let outside = fourfold_testkit::vectors::FOURQLIB_MIXED_ORDER.section("cases")[0].bytes("public");
    exchange.write("forged", forged(&file, &[&file[HEADER..][..32], &outside].concat()));
    exchange.run("psi remask a.key forged --out refused").fails(1, "value 2 cannot have come from `mask`");
    exchange.write("forged", forged(&exchange.read("b.double"), &exchange.read("a.double")[HEADER..][..32]));
    exchange.run(&format!("{INTERSECT} --mine a.double --theirs forged")).fails(1, "changed since your `remask`");
}

#[test]
fn files_must_belong_together() {
    let exchange = Exchange::finished();
    exchange.run("keygen --for psi --out c.key");
    exchange.step("remask c.key a.masked --out third");
    exchange.step("mask b.key b.txt --exact --trim --out trimmed");
    exchange.step("remask a.key trimmed --out trimmed.double");
    let cases = [
        ("b.double --theirs a.double", "swapped"),
        ("b.double --theirs b.double", "it is for --theirs"),
        ("a.double --theirs a.double", "your own values"),
        ("a.masked --theirs b.double", "masked only once"),
        ("third --theirs b.double", "different exchanges"),
        ("a.double --theirs trimmed.double", "the other party with --exact --trim"),
        ("a.double --theirs b.double --fold-case", "give both the same"),
    ];
    for (files, cause) in cases {
        exchange.run(&format!("{INTERSECT} --mine {files}")).fails(1, cause);
    }
    let files = "--mine a.double --theirs b.double";
    exchange.run(&format!("psi intersect c.key a.csv --column name {files}")).fails(1, "wrong key");
    exchange.run(&format!("psi intersect a.key a.csv --column id {files}")).fails(1, "same column");
    exchange.run("psi remask a.key a.masked --out refused").fails(1, "same key");
    exchange.run("psi remask a.key a.double --out refused").fails(1, "already remasked");
    exchange.run("psi mask sign.key b.txt --out refused").fails(1, "psi");
    for changed in [PSI_ROWS.replace("ben", "bob"), PSI_ROWS.replace("2,ben\n", ""), format!("{PSI_ROWS}4,dee\n")] {
        exchange.write("a.csv", changed);
        exchange.run(&format!("{INTERSECT} {files}")).fails(1, "changed since `mask`");
    }
}

#[test]
fn the_rows_may_change_while_the_set_of_values_stays() {
    let exchange = Exchange::finished();
    exchange.write("a.csv", "id,name\n9,cy\n2,ben\n1,ann\n8,cy\n");
    assert_eq!(exchange.run(&format!("{INTERSECT} --mine a.double --theirs b.double")).stdout, "id,name\n9,cy\n8,cy\n");
}

#[test]
fn a_peer_cannot_shorten_our_file() {
    let exchange = Exchange::finished();
    let mut file = exchange.read("a.double");
    file[24] -= 1;
    exchange.write("forged", forged(&file, &file[HEADER..][..32]));
    exchange
        .run(&format!("{INTERSECT} --mine forged --theirs b.double"))
        .fails(1, "not those that --mine was made from");
}

#[test]
fn the_mac_of_the_values_depends_on_the_key() {
    let exchange = Exchange::new("cy\ndee\n", "");
    exchange.step("mask a.key b.txt --out same");
    assert!(exchange.read("same")[128..160] != exchange.read("b.masked")[128..160]);
}
