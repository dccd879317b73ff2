//! A key file masks one set of values.

use std::fs;

use super::Exchange;
use crate::support::{Outcome, PSI_KEY, PSI_ROWS, saved_forms};

const REUSED: &str = "make a new key";

#[test]
fn a_key_masks_the_same_set_again_and_no_other() {
    let exchange = Exchange::new("ann\nben\n", "");
    let (first, key) = (exchange.read("b.masked"), exchange.read("b.key"));
    exchange.write("again.csv", "id,name\n1,ben\n2, ann\n3,ben\n4,NULL\n");
    exchange.step("mask b.key again.csv --column name --out b.masked");
    fs::copy(exchange.path("b.key"), exchange.path("copy.key")).unwrap();
    for other in ["ann\n", "ann\nben\ncy\n", "ann\nbo\n", ""] {
        exchange.feed("psi mask b.key - --out b.masked", other).fails(1, REUSED);
        exchange.feed("psi mask copy.key - --out new", other).fails(1, REUSED);
    }
    assert!(exchange.read("b.masked") == first && exchange.read("b.key") == key && !exchange.path("new").exists());
}

#[test]
fn a_failed_mask_leaves_the_key_unused() {
    let exchange = Exchange::new("ann\n", "");
    exchange.feed("psi mask a.key - --out out", "ann\n1.5E+17\n").fails(1, "rounded");
    exchange.feed("psi mask a.key - --out b.txt", "ann\n").fails(2, "never replaced");
    assert_eq!(exchange.read("a.key"), PSI_KEY.as_bytes());
}

/// Every later version must read the record in this sample.
#[test]
fn the_record_survives_editors_and_keeps_a_note() {
    let exchange = Exchange::new("ann\n", "");
    exchange.write("a.csv", PSI_ROWS);
    for form in saved_forms(include_str!("../../data/v1-psi-used.txt")) {
        exchange.write("a.key", form);
        exchange.step("mask a.key a.csv --column name --out out");
        exchange.run("psi mask a.key b.txt --out out").fails(1, REUSED);
    }
    let noted = format!("Alice's key\n{PSI_KEY}");
    exchange.write("a.key", &noted);
    exchange.step("mask a.key b.txt --out out");
    assert!(exchange.read("a.key").ends_with(noted.as_bytes()));
    assert_eq!(exchange.run("pubkey a.key").ok(), exchange.feed("pubkey -", PSI_KEY).ok());
}

#[test]
fn one_of_many_racing_masks_wins() {
    let exchange = Exchange::new("ann\n", "");
    let names = ["0", "1", "2", "3", "4", "5", "6", "7"];
    names.iter().for_each(|name| exchange.write(name, name));
    let start = |name| exchange.command(["psi", "mask", "a.key", name, "--out", &format!("{name}.masked")]).spawn();
    let outcomes = names.map(|name| start(name).unwrap()).map(Outcome::of);
    let losers: Vec<_> = outcomes.iter().filter(|outcome| outcome.status != Some(0)).collect();
    assert_eq!(losers.len(), 7);
    losers.iter().for_each(|loser| loser.fails(1, REUSED));
    assert_eq!(names.iter().filter(|name| exchange.path(format!("{name}.masked")).exists()).count(), 1);
}

#[cfg(unix)]
#[test]
fn a_use_that_cannot_be_recorded_is_refused() {
    use std::os::unix::fs::PermissionsExt;
    let exchange = Exchange::new("ann\n", "");
    for (script, cause) in [
        ("fourfold psi mask - b.txt --out out < a.key", "not a file with a name"),
        ("cat a.key | fourfold psi mask /dev/stdin b.txt --out out", "not a file with a name"),
        ("cp a.key kept; chmod 400 kept; fourfold psi mask kept b.txt --out out", "read-only"),
        ("cp a.key one; ln one two; fourfold psi mask one b.txt --out out", "hard link"),
    ] {
        let outcome = exchange.shell(script);
        outcome.fails(2, "cannot record");
        outcome.fails(2, cause);
    }
    assert!(!exchange.path("out").exists());

    exchange.shell("ln -s a.key link; fourfold psi mask link b.txt --out out");
    exchange.feed("psi mask a.key - --out out", "bo\n").fails(1, REUSED);
    assert!(exchange.path("link").is_symlink());
    assert_eq!(exchange.path("a.key").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}
