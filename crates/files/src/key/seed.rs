//! Files of one Qubic seed: 55 letters from a to z, as Qubic's other tools take them.
//!
//! Every test on a character has the same outcome for all those letters, so branches show only the layout.

use std::path::Path;

use super::is_key_text;
use crate::buffer::Buffer;
use crate::failure::{Failure, Result};
use crate::input::Input;
use crate::text;

const LETTERS: usize = 55;

/// The characters of a text, without the blanks between groups of them, and without quotation marks around all.
fn bare(text: &[u8]) -> Buffer {
    let quoted =
        |&(open, close): &(&str, &str)| text.trim_ascii().strip_prefix(open.as_bytes())?.strip_suffix(close.as_bytes());
    let text = [("\"", "\""), ("'", "'"), ("“", "”"), ("‘", "’")].iter().find_map(quoted).unwrap_or(text);
    let mut letters = Buffer::default();
    text::words(text).for_each(|word| letters.push(word));
    letters
}

/// Whether the text is a seed.
pub fn is_seed_text(text: &[u8]) -> bool {
    let letters = bare(text);
    letters.len() == LETTERS && letters.iter().all(u8::is_ascii_lowercase)
}

/// Whether an argument may hold a seed, perhaps mistyped, so that no message may repeat it.
pub fn may_hold_seed(argument: &[u8]) -> bool {
    bare(argument).split(|character| !character.is_ascii_lowercase()).any(|run| run.len() >= LETTERS / 2)
}

/// Reads a seed's file, and has `interpret` make a wallet of its letters or give the reason why not.
pub fn load<T>(path: &Path, interpret: impl FnOnce(&[u8]) -> Result<T, String>) -> Result<T> {
    let mut input = Input::open(path).map_err(|failure| match may_hold_seed(path.as_os_str().as_encoded_bytes()) {
        true => {
            Failure::Usage("SEED names no file; it must be the path of a file, or -, and never the seed itself".into())
        }
        false => failure,
    })?;
    let text = text::read_small(&mut input)?;
    let letters = bare(&text);
    let wallet = match &*letters {
        [] => Err("empty; it should hold a seed of 55 letters".into()),
        _ if is_key_text(&text) => {
            Err("this is a key file, and not a Qubic seed; `fourfold qubic seed` makes one".into())
        }
        letters => interpret(letters),
    };
    wallet.map_err(|reason| Failure::refused(input, reason))
}

/// Writes a new private file, and never replaces one.
pub fn save(letters: &[u8], path: &Path) -> Result<()> {
    let mut line = Buffer::default();
    [letters, b"\n"].iter().for_each(|part| line.push(part));
    super::save_secret(&line, path)
}
