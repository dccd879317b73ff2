//! Key files: loading one, creating one, and recording that a key has been used.

mod create;
mod format;
mod record;
pub mod seed;

use std::io::ErrorKind;
use std::path::Path;

use crate::failure::{Failure, Result};
use crate::input::{self, Input};
use crate::{hex, text};
pub use format::{KeyFile, damaged, is_key_text};
pub use record::{check_recordable, record};

/// Whether the text is a whole key file, and not just like one.
pub fn is_key_file(text: &[u8]) -> bool {
    text.len() <= text::MAX_SMALL_FILE && KeyFile::parse(text).is_ok()
}

/// Reads a key file, and has `interpret` make a key of it or give the reason why not.
pub fn load<T>(path: &Path, interpret: impl FnOnce(KeyFile) -> Result<T, String>) -> Result<T> {
    let mut input = Input::open(path).map_err(|failure| {
        // The usual message would repeat the argument.
        let typed = path.as_os_str().as_encoded_bytes();
        if is_key_text(typed) || typed.len() >= 64 && hex::resembles(typed) {
            Failure::Usage("KEY names no file; it must be the path of a key file, never the key itself".into())
        } else {
            failure
        }
    })?;
    let text = text::read_small(&mut input)?;
    KeyFile::parse(&text).and_then(interpret).map_err(|reason| Failure::refused(input, reason))
}

/// Writes a new private file, and never replaces one.
pub fn save(key: &KeyFile, path: &Path) -> Result<()> {
    save_secret(&key.print(), path)
}

fn save_secret(text: &[u8], path: &Path) -> Result<()> {
    if input::is_stdin(path) {
        return Err(Failure::Usage("--out must name a file; a secret key is never printed".into()));
    }
    create::private_file(path, text).map_err(|error| match error.kind() {
        kind @ ErrorKind::AlreadyExists => {
            Failure::io_of_kind(kind, path.display(), "already exists, and is never overwritten")
        }
        _ => Failure::io(format_args!("cannot write {}", path.display()), error),
    })
}

/// The reason why a task refuses a key that was made for another.
pub fn wrong_purpose(purpose: &str, needed: &str) -> String {
    format!("wrong purpose: this key is for `{purpose}`; make one with `fourfold keygen --for {needed}`")
}
