//! Writing key files, and reading them back whatever has happened to them.

use std::fs;

use crate::support::{
    AGREE_KEY, Folder, Outcome, PSI_KEY, SIGN_KEY, agreement_case, saved_forms, signing_case, wrapped,
};

#[test]
fn version_1_files_hold_fourqlibs_keys() {
    let (folder, agreement) = (Folder::new(), agreement_case());
    assert_eq!(folder.run("pubkey sign.key").ok(), signing_case().text("public_key"));
    assert_eq!(folder.run("pubkey agree.key").ok(), agreement.text("public_a"));
    assert_eq!(folder.feed("pubkey --uncompressed -", AGREE_KEY).ok(), agreement.text("public_a_uncompressed"));
}

#[test]
fn new_keys_differ_and_have_the_form_of_the_samples() {
    let folder = Folder::new();
    let made = [
        ("a", "", SIGN_KEY),
        ("b", "--for sign", SIGN_KEY),
        ("c", "--for agree --curve fourq", AGREE_KEY),
        ("d", "--for psi", PSI_KEY),
    ];
    let [a, b, ..] = made.map(|(name, options, sample)| {
        assert_eq!(folder.run(&format!("keygen {options} --out {name}")).ok(), "");
        let text = fs::read_to_string(folder.path(name)).unwrap();
        assert!(text.lines().take(4).eq(sample.lines().take(4)));
        assert!(text.lines().map(str::len).eq(sample.lines().map(str::len)));
        folder.run(&format!("pubkey {name}")).ok().to_owned()
    });
    assert_ne!(a, b);
    assert_eq!(folder.count(), 7);
}

#[test]
fn keygen_refuses_what_it_cannot_create() {
    let folder = Folder::new();
    folder.run("keygen --out sign.key").fails(2, "already exists");
    folder.run("keygen --out empty").fails(2, "already exists");
    folder.run("keygen --out nowhere/key").fails(2, "cannot write nowhere/key");
    folder.run("keygen --out -").fails(2, "must name a file");
    assert_eq!(fs::read_to_string(folder.path("sign.key")).unwrap(), SIGN_KEY);
    assert_eq!(folder.count(), 3);
}

#[test]
fn one_of_many_racing_keygens_wins() {
    let folder = Folder::new();
    let children = [(); 8].map(|()| folder.command(["keygen", "--out", "key"]).spawn().unwrap());
    let losers: Vec<_> = children.map(Outcome::of).into_iter().filter(|run| run.status != Some(0)).collect();
    assert_eq!(losers.len(), 7);
    losers.iter().for_each(|loser| loser.fails(2, "already exists"));
    assert_eq!(folder.run("pubkey key").ok().len(), 64);
    assert_eq!(folder.count(), 4);
}

#[cfg(unix)]
#[test]
fn a_key_is_private_under_any_umask_and_follows_no_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new();
    for umask in ["000", "277"] {
        folder.shell(&format!("umask {umask}; fourfold keygen --out {umask}")).ok();
        assert_eq!(fs::metadata(folder.path(umask)).unwrap().permissions().mode() & 0o7777, 0o600);
    }
    symlink("elsewhere", folder.path("link")).unwrap();
    folder.run("keygen --out link").fails(2, "already exists");
    assert!(!folder.path("elsewhere").exists());
}

#[test]
fn a_key_survives_editors_and_mail() {
    let (folder, case) = (Folder::new(), signing_case());
    let secret = case.text("secret_key");
    let edited = [
        SIGN_KEY.replace(secret, &format!("\n  0x{}", wrapped(secret, 15, "\n  "))),
        wrapped(&SIGN_KEY.replace('\n', " "), 11, "\n"),
        format!("\n\nAlice's key\n{}", SIGN_KEY.replace(": ", " :").replace('\n', "\n\n")),
        format!("{SIGN_KEY}{}", " ".repeat((64 << 10) - SIGN_KEY.len())),
    ];
    for form in saved_forms(SIGN_KEY).into_iter().chain(edited.map(Vec::from)) {
        folder.write("key", form);
        assert_eq!(folder.run("pubkey key").ok(), case.text("public_key"));
    }
}

#[test]
fn each_fault_of_a_key_file_is_named() {
    let (folder, case) = (Folder::new(), signing_case());
    let secret = case.text("secret_key");
    for (text, cause) in [
        (SIGN_KEY.replace("version: 1", "version: 2"), "version 2 needs a newer fourfold"),
        ("fourfold secret key\nversion: 12\nsomething else".into(), "version 12 needs a newer fourfold"),
        (SIGN_KEY.replace("version: 1", "version: one"), "the version is not valid"),
        (SIGN_KEY.replace("fourq", "p256"), "unsupported curve `p256`; this fourfold has fourq"),
        (SIGN_KEY.replace("fourq", secret), "the curve is not a name"),
        (SIGN_KEY.replace("sign", "encrypt"), "unsupported purpose `encrypt`"),
        (SIGN_KEY.replace("sign", "agree"), "the check does not match"),
        (SIGN_KEY.replace("check: 3", "check: 4"), "the check does not match"),
        (SIGN_KEY.replace("check: 3f", "check: "), "check: wrong length"),
        (SIGN_KEY.replace("secret: 5", "secret: 6"), "the check does not match"),
        (SIGN_KEY.replace("secret: 5", "secret: S"), "secret: not hex: digit 1"),
        (SIGN_KEY.replace("secret: 57", "secret: "), "secret: wrong length (31 bytes)"),
        (SIGN_KEY.replace("secret: ", ""), "`secret:` is missing"),
        (format!("{SIGN_KEY}{AGREE_KEY}"), "damaged key file"),
        (secret.into(), "not a secret key file; it holds bare hex"),
        ("Dear Bob,".into(), "not a secret key file"),
        (String::new(), "it is empty"),
        (format!("{SIGN_KEY}{}", " ".repeat((64 << 10) + 1 - SIGN_KEY.len())), "the limit is 64 KiB"),
    ] {
        folder.write("key", text);
        folder.run("pubkey key").fails(1, cause);
    }
    folder.run("pubkey missing").fails(2, "cannot open missing");
    folder.run(&format!("pubkey {secret}")).fails(2, "never the key itself");
}

#[test]
fn a_cut_key_is_never_another_key() {
    let folder = Folder::new();
    for length in 0..SIGN_KEY.trim_end().len() {
        folder.feed("pubkey -", &SIGN_KEY[..length]).fails(1, "key file");
    }
}

#[test]
fn a_key_serves_one_purpose() {
    let folder = Folder::new();
    folder.run("sign agree.key empty").fails(1, "wrong purpose: this key is for `agree`");
    folder.run(&format!("agree sign.key {}", agreement_case().text("public_b"))).fails(1, "this key is for `sign`");
    folder.feed(&format!("agree - {}", agreement_case().text("public_b")), PSI_KEY).fails(1, "this key is for `psi`");
    folder.run("keygen --for psi --curve curve41417 --out key").fails(2, "fourq only");
    folder.run("pubkey --uncompressed sign.key").fails(1, "wrong purpose");
}
