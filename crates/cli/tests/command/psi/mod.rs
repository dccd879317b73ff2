//! `fourfold psi`, from both parties' side.

mod files;
mod tables;

use std::fs;

use fourfold_testkit::vectors::SECRETFLOW;

use crate::support::{Folder, Outcome, PSI_KEY};

/// Its secret is `key_b` of SecretFlow's first known answer.
const PEER_KEY: &str = include_str!("../../data/v1-psi-peer.txt");
const HEADER: usize = 256;

/// A folder in which we hold `a.key`, and the peer `b.key` and the list `b.txt`.
struct Exchange(Folder);

impl std::ops::Deref for Exchange {
    type Target = Folder;
    fn deref(&self) -> &Folder {
        &self.0
    }
}

impl Exchange {
    /// Goes as far as `b.masked` and `b.double`.
    fn new(peer_values: &str, rules: &str) -> Self {
        let exchange = Self(Folder::new());
        exchange.write("a.key", PSI_KEY);
        exchange.write("b.key", PEER_KEY);
        exchange.write("b.txt", peer_values);
        exchange.step(&format!("mask b.key b.txt --lines --out b.masked {rules}"));
        exchange.step("remask a.key b.masked --out b.double");
        exchange
    }

    #[track_caller]
    fn step(&self, args: &str) -> Outcome {
        let outcome = self.run(&format!("psi {args}"));
        assert_eq!(outcome.status, Some(0), "{outcome:?}");
        outcome
    }

    /// Takes `a.csv` through all three steps.
    #[track_caller]
    fn common(&self, input: impl AsRef<[u8]>, options: &str) -> Outcome {
        self.write("a.csv", input);
        self.step(&format!("mask a.key a.csv --out a.masked {options}"));
        self.step("remask b.key a.masked --out a.double");
        self.step(&format!("intersect a.key a.csv --mine a.double --theirs b.double {options}"))
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }
}

#[test]
fn both_parties_find_their_common_rows() {
    let exchange = Exchange::new("cy\nann\n\nzed\nann\n", "");
    let ours = exchange.common("id,name\n1,ann\n2,Ben\n3,\n4,cy\n5,ann\n6,ZED\n", "--column name");
    assert_eq!(ours.stdout, "id,name\n1,ann\n4,cy\n5,ann\n");
    assert!(ours.stderr.contains("skipped 1 empty value") && ours.stderr.contains("3 of 5 rows matched"), "{ours:?}");
    assert_eq!(exchange.step("intersect b.key b.txt --mine b.double --theirs a.double").stdout, "cy\nann\nann\n");

    exchange.step("intersect a.key a.csv --column name --mine a.double --theirs b.double --omit-header --out rows");
    assert_eq!(exchange.read("rows"), b"1,ann\n4,cy\n5,ann\n");
}

#[test]
fn the_values_are_secretflows() {
    let case = SECRETFLOW.section("ecdh_psi").remove(0);
    let exchange = Exchange::new("", "");
    assert_eq!(exchange.common(case.bytes("item"), "").stdout, "");
    assert_eq!(exchange.read("a.masked")[HEADER..], case.bytes("masked_a"));
    assert_eq!(exchange.read("a.double")[HEADER..], case.bytes("masked_ab")[16..]);
}

#[test]
fn many_rows_keep_their_order_on_any_number_of_threads() {
    let list = |step| (0..10_000).step_by(step).map(|number| format!("user{number}\n")).collect::<String>();
    let exchange = Exchange::new(&list(7), "");
    assert_eq!(exchange.common(list(1), "--threads 1").stdout, list(7));
    let masked = exchange.read("a.masked");
    exchange.step("mask a.key a.csv --out a.masked --threads 3");
    assert!(exchange.read("a.masked") == masked);
}

#[test]
fn values_are_trimmed_and_folded_only_on_request() {
    let (theirs, ours) = ("ann\nstrasse\ncy \n", "id;v\n1; ann\n2;STRAßE\n3;CY\n4;cy \n");
    let found = |rules| Exchange::new(theirs, rules).common(ours, &format!("--column v {rules}")).stdout.split_off(5);
    assert_eq!(found(""), "4;cy \n");
    assert_eq!(found("--trim"), "1; ann\n4;cy \n");
    assert_eq!(found("--fold-case"), "2;STRAßE\n4;cy \n");
    assert_eq!(found("--trim --fold-case"), "1; ann\n2;STRAßE\n3;CY\n4;cy \n");
}

#[test]
fn any_input_can_be_a_pipe() {
    let exchange = Exchange::new("ann\n", "");
    assert_eq!(exchange.feed("psi mask a.key - --out a.masked", "ben\nann\n").status, Some(0));
    assert_eq!(exchange.feed("psi remask b.key - --out a.double", exchange.read("a.masked")).status, Some(0));
    assert_eq!(exchange.feed("psi intersect a.key - --mine a.double --theirs b.double", "ben\nann\n").stdout, "ann\n");
}
