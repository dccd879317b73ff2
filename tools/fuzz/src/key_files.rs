//! The command's readers of secret keys, and of public keys and signatures. The input is the file.

use std::fs;

use fourfold_cli::hex_argument;
use fourfold_cli::key::Key;
use fourfold_files::failure::Failure;

use crate::streams::{Folder, plain, without_0x};

const LENGTHS: &[usize] = &[32, 64];

fn value_of(text: &str) -> Option<Vec<u8>> {
    let digits: String = text.replace(':', " ").split_ascii_whitespace().map(without_0x).collect();
    hex::decode(digits).ok().filter(|bytes| LENGTHS.contains(&bytes.len()))
}

pub fn check(data: &[u8]) {
    let folder = Folder::new();
    let (path, copy) = (folder.file("input", data), folder.path("copy"));
    let public = hex_argument::read("value", &path, LENGTHS).ok();
    if let Some(text) = plain(data) {
        assert_eq!(public, value_of(text));
    }
    let key = match Key::load(&path) {
        Ok(key) => key,
        Err(failure) => return assert!(matches!(failure, Failure::Refused(_)), "{failure:?}"),
    };
    assert_eq!(public, None, "a secret key was taken for a public value");
    key.save(&copy).unwrap();
    assert_eq!(Key::load(&copy).unwrap().public(), key.public());
    let (saved, mut characters) = (fs::read_to_string(copy).unwrap(), data.iter());
    let is_next = |digit: u8| characters.any(|character| character.eq_ignore_ascii_case(&digit));
    assert!(saved.split_whitespace().last().unwrap().bytes().all(is_next), "the secret is not in the file");
}
