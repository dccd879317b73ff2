//! `fourfold psi`, from both parties' side.

mod files;
mod keys;
mod outputs;
mod tables;

use std::fs;

use fourfold_testkit::vectors::SECRETFLOW;

use crate::support::{Folder, Outcome, PSI_KEY, PSI_ROWS};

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

    /// An exchange of `PSI_ROWS`, with all its files.
    fn finished() -> Self {
        let exchange = Self::new("cy\ndee\n", "");
        assert_eq!(exchange.common(PSI_ROWS, "--column name").stdout, "id,name\n3,cy\n");
        exchange
    }

    #[track_caller]
    fn step(&self, args: &str) -> Outcome {
        let outcome = self.run(&format!("psi {args}"));
        assert_eq!(outcome.status, Some(0), "{outcome:?}");
        outcome
    }

    /// Takes `a.csv` through all three steps, with a copy of our key that has not been used.
    #[track_caller]
    fn common(&self, input: impl AsRef<[u8]>, options: &str) -> Outcome {
        self.write("a.key", PSI_KEY);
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
    assert!(
        ours.stderr.contains("skipped 1 empty or missing value") && ours.stderr.contains("3 of 5 rows matched"),
        "{ours:?}"
    );
    assert_eq!(exchange.step("intersect b.key b.txt --mine b.double --theirs a.double").stdout, "cy\nann\nann\n");

    exchange.step("intersect a.key a.csv --column name --mine a.double --theirs b.double --omit-header --out rows");
    assert_eq!(exchange.read("rows"), b"1,ann\n4,cy\n5,ann\n");
}

#[test]
fn the_values_are_secretflows() {
    let case = SECRETFLOW.section("ecdh_psi").remove(0);
    let exchange = Exchange::new("", "--exact");
    assert_eq!(exchange.common(case.bytes("item"), "--exact").stdout, "");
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
fn the_masked_file_shows_neither_order_nor_repeats() {
    let exchange = Exchange::new("ann\nben\ncy\ndee\n", "");
    exchange.write("b.key", PEER_KEY);
    let outcome = exchange.feed("psi mask b.key - --out other", "dee\ncy\ndee\n\nben\ndee\nann\n");
    assert!(outcome.stderr.contains("left out 2 repeats") && outcome.stderr.contains("masked 4 values"), "{outcome:?}");
    assert!(exchange.read("other") == exchange.read("b.masked"));
    assert_eq!(exchange.read("other").len(), HEADER + 4 * 32);
}

/// Otherwise a common value's place would tell how many of the other values sort before it.
#[test]
fn the_order_of_the_values_depends_on_the_key() {
    let list: String = (0..40).map(|number| format!("user{number}\n")).collect();
    let exchange = Exchange::new(&list, "");
    exchange.common(&list, "");
    let [mut ours, mut theirs] =
        ["a.double", "b.double"].map(|name| exchange.read(name)[HEADER..].as_chunks::<16>().0.to_vec());
    assert!(ours != theirs);
    ours.sort();
    theirs.sort();
    assert!(ours == theirs);
}

#[test]
fn the_options_decide_which_values_are_equal() {
    let (theirs, ours) =
        ("ann\nstrasse\ncy \nzoë\nNULL\n", "id;v\n1; ann\n2;STRAßE\n3;CY\n4;cy \n5;zoe\u{308}\n6;NULL\n");
    let found = |rules| {
        let rows = Exchange::new(theirs, rules).common(ours, &format!("--column v {rules}")).stdout;
        rows.lines().skip(1).map(|row| &row[..1]).collect::<String>()
    };
    assert_eq!(["", "--trim", "--fold-case"].map(found), ["145", "145", "12345"]);
    assert_eq!(["--exact", "--exact --trim", "--exact --fold-case"].map(found), ["46", "146", "246"]);
    assert_eq!(found("--exact --trim --fold-case"), "12346");
    assert_eq!(Exchange::new(theirs, "--trim").common("ann\n", "").stdout, "ann\n");
}

#[test]
fn several_columns_make_one_key() {
    let exchange = Exchange::new("ann\n", "");
    let ours = "x,y\n12,34\n123,4\n5,\n6,7\n";
    exchange.write("a.csv", ours);
    exchange.step("mask a.key a.csv --column x --column y --out a.masked");
    exchange.step("remask b.key a.masked --out a.double");
    let intersect = "psi intersect a.key a.csv --column x --column y --mine a.double --theirs b.double";
    exchange.run(intersect).fails(1, "you masked with the default rules on 2 columns");
    exchange.run("psi mask a.key a.csv --column x --column z --out out").fails(1, "no column \"z\"");
    exchange.run("psi mask a.key a.csv --column x --column y --column-number 1 --out out").fails(2, "for each");

    exchange.write("b.key", PEER_KEY);
    exchange.write("b.csv", "second;first\n4;123\n;5\n6;7\n");
    exchange.step("mask b.key b.csv --column first --column second --out b.masked");
    exchange.step("remask a.key b.masked --out b.double");
    assert_eq!(exchange.run(intersect).stdout, "x,y\n123,4\n");
}

#[test]
fn aligned_rows_are_in_one_order_for_both_parties() {
    let list =
        |numbers: &mut dyn Iterator<Item = u32>| numbers.map(|number| format!("u{number}\n")).collect::<String>();
    let exchange = Exchange::new(&list(&mut (0..900).rev().step_by(3)), "");
    let rows = exchange.common(list(&mut (300..1200)), "").stdout;
    let ours = "intersect a.key a.csv --mine a.double --theirs b.double --align";
    let aligned = exchange.step(ours).stdout;
    assert_eq!(aligned, exchange.step("intersect b.key b.txt --mine b.double --theirs a.double --align").stdout);
    assert!(aligned.lines().count() == 200 && rows.lines().all(|row| aligned.lines().any(|other| other == row)));

    exchange.write("a.csv", list(&mut (300..1200)) + " u302\nu300\n");
    exchange.run(&format!("psi {ours}")).fails(1, "it repeats 1 common value");
    assert_eq!(exchange.step(&format!("{ours} --repeats first")).stdout, aligned);
    assert_eq!(exchange.step(&format!("{ours} --repeats all")).stdout, aligned.replace("u302\n", "u302\n u302\n"));
}

/// Together these rows are too long for memory, and some are longer than one read of their temporary file.
#[test]
fn long_rows_come_back_whole_in_either_order() {
    let row = |number: usize| format!("u{number},{}\n", "x".repeat(number * number * number % 200_003));
    let exchange = Exchange::new(&String::from_iter((0..90).step_by(2).map(|number| format!("u{number}\n"))), "");
    let (options, mut expected) = ("--column-number 1 --header-line 0", Vec::from_iter((0..90).step_by(2).map(row)));
    assert!(exchange.common(String::from_iter((0..90).map(row)), options).stdout == expected.concat());
    let aligned = exchange.step(&format!("intersect a.key a.csv --mine a.double --theirs b.double --align {options}"));
    let mut found = Vec::from_iter(aligned.stdout.split_inclusive('\n'));
    found.sort();
    expected.sort();
    assert!(found == expected);
}

#[test]
fn any_input_can_be_a_pipe() {
    let exchange = Exchange::new("ann\n", "");
    assert_eq!(exchange.feed("psi mask a.key - --out a.masked", "ben\nann\n").status, Some(0));
    assert_eq!(exchange.feed("psi remask b.key - --out a.double", exchange.read("a.masked")).status, Some(0));
    assert_eq!(exchange.feed("psi intersect a.key - --mine a.double --theirs b.double", "ben\nann\n").stdout, "ann\n");
}
