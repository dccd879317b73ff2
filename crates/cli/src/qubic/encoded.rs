//! Public values as Qubic's tools show them: in hex or base64, typed or in a file.

use std::io::ErrorKind;
use std::path::Path;

use base64ct::{Base64Unpadded, Encoding};
use fourfold_files::failure::{Failure, Result};
use fourfold_files::input::{self, Input};
use fourfold_files::key::{is_key_text, seed};
use fourfold_files::{hex, text};

/// No transaction or signature is typed in fewer characters, and few paths have as many.
const SHORTEST: usize = 80;

/// The bytes of the file that the argument names, or else its own.
pub fn read(what: &str, argument: &Path) -> Result<Vec<u8>> {
    let typed = argument.as_os_str().as_encoded_bytes();
    let bytes = if input::is_stdin(argument) || argument.symlink_metadata().is_ok() {
        Input::open(argument)?.read_to_end(text::MAX_SMALL_FILE)?
    } else if seed::may_hold_seed(typed) || !typed.contains(&b'.') && (typed.len() >= SHORTEST || hex::resembles(typed))
    {
        typed.into()
    } else {
        let reason = format!("{}: no such file, and too short for hex or base64", argument.display());
        return Err(Failure::io_of_kind(ErrorKind::NotFound, what, reason));
    };
    let text = text::from_bytes(&bytes);
    match text.trim_ascii() {
        [] => Err(Failure::refused(what, "empty")),
        _ if seed::is_seed_text(&text) || is_key_text(&text) => {
            Err(Failure::refused(what, "this is a secret; keep it private"))
        }
        _ => Ok(bytes),
    }
}

/// The characters of a text, without blanks, line ends, and the quotation marks of JSON.
pub fn characters(raw: &[u8]) -> String {
    let joined = text::words(&text::from_bytes(raw)).collect::<Vec<_>>().concat();
    String::from_utf8_lossy(&joined).trim_matches('"').into()
}

/// Hex digits are base64 too, but no signature in base64 is made of those alone.
pub fn decode(characters: &str) -> std::result::Result<Vec<u8>, String> {
    let digits = hex::digits(characters.as_bytes());
    // A slip in hex must not pass for base64.
    if 10 * digits.iter().filter(|character| !character.is_ascii_hexdigit()).count() < digits.len().min(100) {
        return hex::decode_text(digits, &[]).map(|bytes| bytes.to_vec()).map_err(|error| error.to_string());
    }
    Base64Unpadded::decode_vec(characters.trim_end_matches('=')).map_err(|_| "neither hex nor base64".into())
}
