//! The wallet for Qubic.

use std::fs;

use base64ct::{Base64, Encoding};
use fourfold_testkit::vectors::{Case, QUBIC};
use serde_json::{Value, json};

use crate::support::{Folder, Outcome, SIGN_KEY, finish, saved_forms, wrapped};

/// A folder with the case's seed in `seed`.
fn with_seed(case: &Case) -> Folder {
    let folder = Folder::new();
    folder.write("seed", case.text("seed"));
    folder
}

/// The forms that keep the case of the letters.
fn saved(text: &str) -> impl Iterator<Item = Vec<u8>> {
    let upper = format!("{text}\n").to_uppercase().into_bytes();
    let more = [wrapped(text, 11, " "), wrapped(text, 40, "\r\n"), format!("\"{text}\" \r\n")];
    saved_forms(&format!("{text}\n")).into_iter().filter(move |form| *form != upper).chain(more.map(Vec::from))
}

#[test]
fn a_new_seed_is_private_and_never_replaced() {
    let folder = Folder::new();
    assert_eq!(folder.run("qubic seed --out new").ok(), "");
    let seed = fs::read_to_string(folder.path("new")).unwrap();
    assert!(seed.len() == 56 && seed.trim_end().bytes().all(|letter| letter.is_ascii_lowercase()));
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&folder.path("new").metadata().unwrap()) & 0o777, 0o600);
    folder.run("qubic seed --out new").fails(2, "never overwritten");
    folder.run("qubic seed --out -").fails(2, "never printed");
    folder.run("keygen --for psi --out psi.key").ok();
    folder.feed("psi mask psi.key - --out new", "ann\n").fails(2, "a Qubic seed");
    assert_eq!(fs::read_to_string(folder.path("new")).unwrap(), seed);
    assert_eq!(folder.run("qubic identity new").ok().len(), 60);
}

#[test]
fn a_seed_is_read_as_people_save_it() {
    let case = &QUBIC.section("keys")[0];
    let (folder, seed) = (with_seed(case), case.text("seed"));
    assert_eq!(folder.run("qubic identity seed").ok(), case.text("identity"));
    for form in saved(seed) {
        assert_eq!(folder.feed("qubic identity -", form).ok(), case.text("identity"));
    }
    for (text, cause) in [
        (seed.to_uppercase(), "lower-case"),
        (seed[1..].into(), "54 letters"),
        (format!("{seed}\n{seed}\n"), "110 letters"),
        (format!("seed={seed}"), "lower-case"),
        (" \n".into(), "empty"),
        (SIGN_KEY.into(), "a key file"),
    ] {
        folder.feed("qubic identity -", text).fails(1, cause);
    }
}

#[test]
fn no_message_repeats_a_seed() {
    let case = &QUBIC.section("keys")[0];
    let (folder, seed, identity) = (with_seed(case), case.text("seed"), case.text("identity"));
    for (args, status, cause) in [
        (format!("qubic identity {seed}"), 2, "never the seed itself"),
        (format!("qubic identity seed {seed}"), 2, "may be a seed"),
        (format!("qubic {seed}"), 2, "may be a seed"),
        (format!("qubic transfer seed --to {seed} --amount 1 --tick 1"), 1, "--to"),
        (format!("qubic transfer seed --to {identity} --amount {seed} --tick 1"), 2, "may be a seed"),
        (format!("qubic transfer seed --to {identity} --amount 1 --tick 1 --payload {seed}"), 1, "keep it private"),
        (format!("qubic inspect {seed}"), 1, "keep it private"),
        ("qubic inspect seed".into(), 1, "keep it private"),
        (format!("qubic sign-message seed {seed} --form raw"), 2, "may be a seed"),
    ] {
        let outcome = folder.run(&args);
        outcome.fails(status, cause);
        assert!(!outcome.stderr.contains(&seed[20..30]), "{outcome:?}");
    }
}

#[test]
fn transactions_are_signed_shown_and_read_back() {
    for case in QUBIC.section("transactions") {
        let (folder, number) = (with_seed(&case), |name| case.number::<i64>(name));
        let (to, payload, signed) = (case.text("destination"), case.text("payload"), case.text("signed"));
        let [amount, tick, input_type] = ["amount", "tick", "input_type"].map(number);
        let args = format!(
            "qubic transfer seed --to {to} --amount {amount} --tick {tick} --input-type {input_type} --payload"
        );
        let Outcome { status, stdout, stderr } = finish(folder.command(args.split(' ')).arg(payload), "");
        assert_eq!((status, stdout.trim_end()), (Some(0), signed));
        assert!([to, case.text("id"), &amount.to_string()].iter().all(|shown| stderr.contains(shown)), "{stderr}");

        let source = folder.run("qubic identity seed");
        let fields: Value = serde_json::from_str(folder.run(&format!("qubic inspect --json {signed}")).ok()).unwrap();
        let expected = json!({
            "valid": true, "id": case.text("id"), "source": source.ok(), "destination": to,
            "amount": amount, "tick": tick, "input_type": input_type, "payload": payload,
        });
        assert_eq!(fields, expected);
    }
}

#[test]
fn a_transaction_is_read_in_any_form() {
    let case = &QUBIC.section("transactions")[0];
    let (folder, bytes, digits) = (with_seed(case), case.bytes("signed"), case.text("signed"));
    let (base64, shown) = (Base64::encode_string(&bytes), folder.run(&format!("qubic inspect 0x{digits}")));
    assert!(shown.ok().ends_with("signature    valid") && shown.ok().contains(case.text("id")));
    assert_eq!(folder.run(&format!("qubic inspect {base64}")), shown);
    for form in saved(digits).chain(saved(&base64)).chain([bytes.clone(), digits.to_uppercase().into()]) {
        folder.write("tx", form);
        assert_eq!(folder.run("qubic inspect tx"), shown);
    }

    let mut changed = bytes.clone();
    changed[72] ^= 1;
    let outcome = folder.feed("qubic inspect --json -", changed);
    assert!(outcome.status == Some(1) && outcome.stdout.contains(r#""valid":false"#), "{outcome:?}");
    folder.feed("qubic inspect -", &bytes[..100]).fails(1, "wrong length");
    folder.feed("qubic inspect -", format!("{}g{}", &digits[..9], &digits[10..])).fails(1, "digit 10");
    folder.feed("qubic inspect -", "not a transaction!").fails(1, "neither hex nor base64");
    folder.feed("qubic inspect -", vec![b'0'; 70_000]).fails(1, "the limit is 64 KiB");
    folder.run("qubic inspect missing").fails(2, "no such file");
}

#[test]
fn a_transfer_refuses_what_a_node_would() {
    let case = &QUBIC.section("keys")[0];
    let (folder, to) = (with_seed(case), case.text("identity"));
    let transfer = |rest: String| folder.run(&format!("qubic transfer seed --tick 1 {rest}"));
    transfer(format!("--amount 1 --to {}", to.replace("JBB", "BJB"))).fails(1, "checksum");
    transfer(format!("--amount -1 --to {to}")).fails(1, "amount -1");
    transfer(format!("--amount 1000000000000001 --to {to}")).fails(1, "amount");
    transfer(format!("--amount 1,000 --to {to}")).fails(2, "--amount");
    transfer(format!("--amount 1 --to {to} --payload {}", "00".repeat(1025))).fails(1, "payload is too long");
}

#[test]
fn messages_in_both_forms() {
    for case in QUBIC.section("messages") {
        let (folder, text) = (with_seed(&case), case.text("text"));
        folder.write("message", text);
        let identity = folder.run("qubic identity seed");
        let verify = |signature: &str, form| {
            folder.run(&format!("qubic verify-message {} {signature} message --form {form}", identity.ok()))
        };
        let (letters, digits) = (case.text("signature_raw_letters"), case.text("signature_prefixed"));
        match folder.run("qubic sign-message seed message --form raw") {
            refusal if text.len() == 32 => refusal.fails(1, "a transaction's digest"),
            outcome => assert_eq!(outcome.ok(), letters),
        }
        assert_eq!(folder.feed("qubic sign-message seed - --form prefixed", text).ok(), digits);
        assert_eq!([verify(letters, "raw").ok(), verify(&letters.to_lowercase(), "raw").ok()], ["valid"; 2]);
        let base64 = Base64::encode_string(&case.bytes("signature_prefixed"));
        assert_eq!([verify(digits, "prefixed").ok(), verify(&base64, "prefixed").ok()], ["valid"; 2]);
        verify(digits, "raw").fails(1, "the form `prefixed`");
        verify(&letters[1..], "raw").fails(1, "130 letters");
        folder.write("message", format!("{text}\r\n"));
        verify(letters, "raw").fails(1, "without the file's last line end");
    }
}

#[test]
fn verify_recognises_a_signature_of_qubics() {
    let (message, transaction) = (&QUBIC.section("messages")[0], &QUBIC.section("transactions")[0]);
    let key_of =
        |case| QUBIC.section("keys").into_iter().find(|key| key.text("seed") == Case::text(case, "seed")).unwrap();
    let (folder, key) = (Folder::new(), key_of(message));
    folder.write("message", message.text("text"));
    let verify = |key: &str, signature: &str, file| {
        folder.feed(&format!("verify {key} {signature} {file}"), message.text("text"))
    };
    verify(key.text("public_key"), message.text("signature_raw"), "message").fails(1, "valid Qubic signature");
    verify(key.text("public_key"), message.text("signature_prefixed"), "-").fails(1, "the form `prefixed`");
    verify(key.text("identity"), message.text("signature_raw"), "message").fails(1, "qubic verify-message");
    assert!(!verify(key.text("public_key"), message.text("signature_raw"), "sign.key").stderr.contains("Qubic"));

    let digits = transaction.text("signed");
    folder.write("tx", transaction.bytes("signed"));
    verify(&digits[..64], &digits[digits.len() - 128..], "tx").fails(1, "as of a transaction");
}
