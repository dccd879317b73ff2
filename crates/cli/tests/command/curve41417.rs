//! Curve41417's keys: `keygen`, `pubkey` and `agree` in the three formats.

use std::fs;

use fourfold::Error;
use fourfold_testkit::curve41417::ecdh::{Format, compress};
use fourfold_testkit::curve41417::{FIELD, GENERATOR, small_points};
use fourfold_testkit::vectors::{CURVE41417, Case, ZRTP_MIRACL};

use crate::support::{CURVE41417_KEYS, Folder, saved_forms, wrapped};

/// Each sample key is in a file named after its format.
fn folder() -> Folder {
    let folder = Folder::new();
    CURVE41417_KEYS.iter().for_each(|(format, key)| folder.write(format, key));
    folder
}

/// The cases that the sample keys come from.
fn cases() -> [Case; 3] {
    [
        CURVE41417.section("montgomery_dh").remove(3),
        ZRTP_MIRACL.section("zrtp_e414").remove(1),
        ZRTP_MIRACL.section("miracl").remove(0),
    ]
}

#[test]
fn sample_keys_give_the_results_of_other_implementations() {
    let (folder, [montgomery, zrtp, miracl]) = (folder(), cases());
    assert_eq!(folder.run("pubkey montgomery").ok(), montgomery.text("out"));
    assert_eq!(folder.run("pubkey zrtp").ok(), zrtp.text("public_a"));
    assert_eq!(folder.run("pubkey miracl").ok(), miracl.text("public"));
    assert_eq!(folder.run("pubkey --uncompressed miracl").ok(), miracl.text("public"));
    assert_eq!(folder.run("pubkey --compressed miracl").ok(), miracl.text("public_compressed"));

    let agree = |key, peer: &str| folder.run(&format!("agree {key} {peer}"));
    assert_eq!(agree("montgomery", montgomery.text("peer")).ok(), montgomery.text("out"));
    assert!(zrtp.text("shared").starts_with("00"));
    assert_eq!(agree("zrtp", zrtp.text("public_b")).ok(), zrtp.text("shared"));
    assert_eq!(agree("miracl", miracl.text("peer_public")).ok(), miracl.text("shared"));
}

#[test]
fn new_keys_have_the_form_of_the_samples_and_agree_with_them() {
    let folder = folder();
    let [montgomery, zrtp, miracl] = CURVE41417_KEYS.map(|(_, key)| key);
    for (name, options, sample, peer, form) in [
        ("a", "", montgomery, "montgomery", ""),
        ("b", "--for agree --format montgomery", montgomery, "montgomery", ""),
        ("c", "--format zrtp", zrtp, "miracl", ""),
        ("d", "--format zrtp", zrtp, "zrtp", "--compressed"),
        ("e", "--format miracl", miracl, "zrtp", ""),
        ("f", "--format miracl", miracl, "miracl", "--compressed"),
    ] {
        folder.run(&format!("keygen --curve curve41417 {options} --out {name}")).ok();
        let text = fs::read_to_string(folder.path(name)).unwrap();
        assert!(text.lines().take(5).eq(sample.lines().take(5)) && text.len() == sample.len());
        let agree =
            |own, peer| folder.feed(&format!("agree {own} -"), folder.run(&format!("pubkey {form} {peer}")).ok());
        assert_eq!(agree(name, peer).ok(), agree(peer, name).ok());
    }
    assert_ne!(folder.run("pubkey a").ok(), folder.run("pubkey b").ok());
}

#[test]
fn what_does_not_exist_is_refused() {
    let folder = folder();
    folder.run("keygen --curve curve41417 --for sign --out key").fails(2, "curve41417 has no signature scheme");
    folder.run("keygen --curve curve41417 --format x448 --out key").fails(2, "montgomery, zrtp, miracl");
    folder.run("keygen --for agree --format zrtp --out key").fails(2, "--format is for curve41417");
    assert!(!folder.path("key").exists());
    folder.run("sign zrtp empty").fails(1, "this key is for `agree`");
    folder.run("pubkey --compressed montgomery").fails(1, "one form only");
    folder.run("pubkey --uncompressed montgomery").fails(1, "one form only");
    folder.run("pubkey --compressed --uncompressed miracl").fails(2, "cannot be used with");
}

#[test]
fn agree_names_a_bad_peer() {
    let folder = folder();
    let agree = |key, peer: &[u8]| folder.run(&format!("agree {key} {}", hex::encode(peer)));
    for (key, format) in [("montgomery", Format::Montgomery), ("zrtp", Format::Zrtp), ("miracl", Format::Miracl)] {
        agree(key, &format.encode(&small_points()[1])).fails(1, Error::SmallOrder);
        agree(key, &[1; 32]).fails(1, "expected 52, 53, 104 or 105 bytes, found 32");
    }
    agree("montgomery", &Format::Montgomery.bytes(&FIELD.p)).fails(1, Error::NonCanonical);
    agree("zrtp", &[1; 104]).fails(1, Error::NotOnCurve);
    agree("miracl", &[1; 105]).fails(1, Error::Prefix);
    agree("zrtp", &[0xff; 52]).fails(1, "52 bytes are a `montgomery` key, and yours is `zrtp`");
    agree("montgomery", &Format::Zrtp.encode(&GENERATOR)).fails(1, "--format zrtp");
    agree("montgomery", &compress(&GENERATOR)).fails(1, "53 bytes are a `miracl` key");
    agree("agree.key", &Format::Zrtp.encode(&GENERATOR)).fails(1, "expected 32 or 64 bytes, found 104");
}

#[test]
fn a_key_survives_editors_and_mail() {
    let (folder, key, [_, case, _]) = (Folder::new(), CURVE41417_KEYS[1].1, cases());
    for form in saved_forms(key).into_iter().chain([wrapped(&key.replace('\n', " "), 11, "\n").into()]) {
        assert_eq!(folder.feed("pubkey -", form).ok(), case.text("public_a"));
    }
}

#[test]
fn each_fault_of_a_key_file_is_named() {
    let (folder, [(_, montgomery), (_, zrtp), (_, miracl)]) = (Folder::new(), CURVE41417_KEYS);
    let end = zrtp.len() - 2;
    for (text, cause) in [
        (zrtp.replace("zrtp", "x448"), "unsupported format `x448`; this fourfold has montgomery, zrtp, miracl".into()),
        (zrtp.replace("format: zrtp\n", ""), "`format:` is missing".into()),
        (zrtp.replace("agree", "sign"), "no signature scheme".into()),
        (zrtp.replace("zrtp", "miracl"), "the check does not match".into()),
        (zrtp.replace("zrtp", "montgomery"), "the check does not match".into()),
        (miracl.replace("miracl", "zrtp"), "the check does not match".into()),
        (format!("{}1", &zrtp[..end]), Error::NotMultipleOfCofactor.to_string()),
        (zrtp[..end - 1].into(), "secret: wrong length (51 bytes)".into()),
        (montgomery.replace("curve41417", "fourq"), "damaged key file".into()),
    ] {
        folder.feed("pubkey -", text).fails(1, cause);
    }
}
