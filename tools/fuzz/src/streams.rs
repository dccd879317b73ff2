//! Files and standard streams for the command's code, which runs in this process.

use std::fs::{self, File};
use std::io::{Read, Seek, Write};
use std::path::PathBuf;

use rustix::stdio::{dup2_stdin, dup2_stdout};
use tempfile::TempDir;

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        fs::write(self.path(name), content).unwrap();
        self.path(name)
    }
}

/// What `run` returns and prints, with `input` as its standard input.
pub fn capture<T>(input: &[u8], run: impl FnOnce() -> T) -> (T, Vec<u8>) {
    let [mut stdin, mut stdout]: [File; 2] = [(); 2].map(|()| tempfile::tempfile().unwrap());
    stdin.write_all(input).and_then(|()| stdin.rewind()).unwrap();
    dup2_stdin(&stdin).and_then(|()| dup2_stdout(&stdout)).unwrap();
    let (result, mut printed) = (run(), Vec::new());
    stdout.rewind().and_then(|()| stdout.read_to_end(&mut printed)).unwrap();
    (result, printed)
}

/// The text, if there is no question of its encoding or its line ends.
pub fn plain(bytes: &[u8]) -> Option<&str> {
    str::from_utf8(bytes).ok().filter(|text| text.is_ascii() && !text.contains(['\0', '\r']))
}

pub fn without_0x(word: &str) -> &str {
    word.strip_prefix("0x").or(word.strip_prefix("0X")).unwrap_or(word)
}
