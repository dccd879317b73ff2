//! The exchange files: stored ones, damaged ones, those that do not belong together, and where they may be written.

use super::{Exchange, HEADER};
use crate::support::PSI_ROWS;

const INTERSECT: &str = "psi intersect a.key a.csv --column name";

fn finished() -> Exchange {
    let exchange = Exchange::new("cy\ndee\n", "");
    assert_eq!(exchange.common(PSI_ROWS, "--column name").stdout, "id,name\n3,cy\n");
    exchange
}

/// Every later version must read these.
#[test]
fn files_of_version_1_are_read() {
    let exchange = finished();
    exchange.write("old.masked", include_bytes!("../../data/v1-a.masked"));
    exchange.write("old.mine", include_bytes!("../../data/v1-a.double"));
    exchange.write("old.theirs", include_bytes!("../../data/v1-b.double"));
    exchange.step("remask b.key old.masked --out new.mine");
    for mine in ["old.mine", "new.mine"] {
        assert_eq!(exchange.run(&format!("{INTERSECT} --mine {mine} --theirs old.theirs")).stdout, "id,name\n3,cy\n");
    }
}

#[test]
fn any_damage_is_refused() {
    let exchange = finished();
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
            (flipped(16), "version 3 needs a newer fourfold"),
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
    let exchange = finished();
    let file = exchange.read("b.masked");
    let outside = fourfold_testkit::vectors::FOURQLIB_MIXED_ORDER.section("cases")[0].bytes("public");
    exchange.write("forged", forged(&file, &[&file[HEADER..][..32], &outside].concat()));
    exchange.run("psi remask a.key forged --out refused").fails(1, "value 2 cannot have come from `mask`");
    exchange.write("forged", forged(&exchange.read("b.double"), &exchange.read("a.double")[HEADER..][..32]));
    exchange.run(&format!("{INTERSECT} --mine a.double --theirs forged")).fails(1, "changed since your `remask`");
}

#[test]
fn files_must_belong_together() {
    let exchange = finished();
    exchange.run("keygen --for psi --out c.key");
    exchange.step("remask c.key a.masked --out third");
    exchange.step("mask b.key b.txt --trim --out trimmed");
    exchange.step("remask a.key trimmed --out trimmed.double");
    let cases = [
        ("b.double --theirs a.double", "swapped"),
        ("b.double --theirs b.double", "it is for --theirs"),
        ("a.double --theirs a.double", "your own values"),
        ("a.masked --theirs b.double", "masked only once"),
        ("third --theirs b.double", "different exchanges"),
        ("a.double --theirs trimmed.double", "the other party with --trim alone"),
        ("a.double --theirs b.double --trim", "give both the same"),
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
    for changed in [PSI_ROWS.replace("ben", "bob"), PSI_ROWS.replace('3', "4"), format!("{PSI_ROWS}4,dee\n")] {
        exchange.write("a.csv", changed);
        exchange.run(&format!("{INTERSECT} {files}")).fails(1, "changed since `mask`");
    }
}

#[test]
fn the_tags_of_an_input_depend_on_the_key() {
    let exchange = finished();
    exchange.step("mask a.key b.txt --out same");
    let [ours, theirs] = ["same", "b.masked"].map(|name| exchange.read(name));
    assert!(ours[96..128] != theirs[96..128] && ours[128..160] != theirs[128..160]);
}

#[test]
fn an_output_never_replaces_an_input_or_a_key() {
    let exchange = finished();
    std::fs::hard_link(exchange.path("b.txt"), exchange.path("link")).unwrap();
    let before = (exchange.count(), ["b.txt", "b.key", "sign.key", "a.masked"].map(|name| exchange.read(name)));
    for (out, cause) in [("b.txt", "an input"), ("link", "an input"), ("b.key", "a key"), ("sign.key", "a key")] {
        exchange.run(&format!("psi mask b.key b.txt --out {out}")).fails(2, cause);
    }
    exchange.run("psi mask b.key b.txt --out absent/out").fails(2, "cannot write");
    exchange.feed("psi mask b.key - --out a.masked", b"ann\n\xff\n").fails(1, "UTF-8");
    assert_eq!(before, (exchange.count(), ["b.txt", "b.key", "sign.key", "a.masked"].map(|name| exchange.read(name))));
}

#[cfg(target_os = "linux")]
#[test]
fn masking_streams_and_a_kill_leaves_nothing() {
    use std::io::Write;

    let exchange = finished();
    let before = exchange.count();
    let mut child = exchange.command("psi mask a.key - --lines --threads 2 --out killed".split(' ')).spawn().unwrap();
    let (mut input, line) = (child.stdin.take().unwrap(), format!("{}\n", "x".repeat(100_000)));
    (0..1000).for_each(|_| input.write_all(line.as_bytes()).unwrap());
    assert!(crate::support::peak_memory(&child) < 64);
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(exchange.count(), before);
}
