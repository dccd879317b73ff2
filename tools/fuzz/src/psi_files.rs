//! The readers of `psi`. The first byte chooses the options, and the rest is the input or an exchange file.

use std::fs;

use clap::Parser;
use fourfold_cli::args::Command;
use fourfold_files::failure::{Failure, Result};

use crate::streams::Folder;

const OURS: &str = include_str!("../../../crates/cli/tests/data/v1-psi.txt");
const THEIRS: &str = include_str!("../../../crates/cli/tests/data/v1-psi-peer.txt");
const OPTIONS: [&str; 10] = [
    "",
    "--lines --trim",
    "--column name",
    "--column name --ragged --fold-case",
    "--column name --no-quotes",
    "--column name --header-line 2 --delimiter tab",
    "--column-number 2 --header-line 0",
    "--column name --encoding windows-1252",
    "--lines --exact",
    "--column name --column id --multiline",
];

/// Words that begin with a slash are files of the folder.
fn step(folder: &Folder, line: &str) -> Result<()> {
    let word = |word: &str| word.strip_prefix('/').map_or(word.into(), |name| folder.path(name));
    fourfold_cli::run(Command::parse_from(format!("fourfold psi {line} --threads 1").split_whitespace().map(word)))
}

pub fn check(data: &[u8]) {
    let [choice, input @ ..] = data else { return };
    let (folder, options) = (Folder::new(), OPTIONS[usize::from(*choice) % OPTIONS.len()]);
    let _files = [("a", OURS.as_bytes()), ("b", THEIRS.as_bytes()), ("input", input)].map(|(n, c)| folder.file(n, c));
    let is_refusal = |failure| assert!(matches!(failure, Failure::Refused(_)), "{failure:?}");
    step(&folder, "remask /b /input --out /mine").unwrap_or_else(is_refusal);
    if let Err(failure) = step(&folder, &format!("mask /a /input --out /masked {options}")) {
        return is_refusal(failure);
    }
    // Both parties hold the same input, so every value must match, and the printed rows must read as those values.
    for line in [
        format!("mask /b /input --out /peer {options}"),
        "remask /b /masked --out /mine".into(),
        "remask /a /peer --out /theirs".into(),
        format!("intersect /a /input --mine /mine --theirs /theirs --out /rows {options}"),
    ] {
        step(&folder, &line).unwrap();
    }
    if options.starts_with("--lines") && !input.contains(&0) {
        // The key refuses any set of values but the one that it has masked.
        step(&folder, &format!("mask /a /rows --out /again {options}")).unwrap();
        assert_eq!(fs::read(folder.path("masked")).unwrap(), fs::read(folder.path("again")).unwrap());
    }
}
