//! Public values on the command line, each given as hex or as a file of hex.

use std::io::ErrorKind;
use std::path::Path;

use fourfold_files::buffer::Buffer;
use fourfold_files::failure::{Failure, Result};
use fourfold_files::input::{self, Input};
use fourfold_files::{hex, key, text};
use fourfold_interop::qubic::{Identity, signature_from_letters};

/// Reads the value that messages call `what`, which has one of `lengths`.
pub fn read(what: &str, argument: &Path, lengths: &'static [usize]) -> Result<Vec<u8>> {
    let typed = text::from_bytes(argument.as_os_str().as_encoded_bytes());
    if !input::is_stdin(argument) && argument.symlink_metadata().is_err() {
        let is_letters = typed.len() >= 55 && typed.iter().all(u8::is_ascii_alphabetic);
        if key::is_key_text(&typed) || hex::resembles(&typed) || is_letters {
            return parse(typed, lengths).map_err(|reason| {
                Failure::refused(what, format_args!("{reason} (read as hex, since no file has this name)"))
            });
        }
        if argument.try_exists().is_ok() {
            return Err(Failure::io_of_kind(
                ErrorKind::NotFound,
                what,
                format_args!("{}: no such file, and not hex", argument.display()),
            ));
        }
    }

    let stored = read_file(what, argument, lengths);
    match parse(typed, lengths) {
        Ok(value) if stored.as_ref().ok() != Some(&value) => Err(Failure::Usage(format!(
            "{what}: ambiguous, since it is both hex and the name of a file; put 0x or ./ before it"
        ))),
        _ => stored,
    }
}

/// As `read`, for a value of one length.
pub fn read_array<const N: usize>(what: &str, argument: &Path) -> Result<[u8; N]> {
    read(what, argument, &[N]).map(|bytes| std::array::from_fn(|index| bytes[index]))
}

fn read_file(what: &str, path: &Path, lengths: &'static [usize]) -> Result<Vec<u8>> {
    let mut input = Input::open(path)?;
    let text = text::read_small(&mut input)?;
    parse(text, lengths).map_err(|reason| Failure::refused(format_args!("{what} in {input}"), reason))
}

fn parse(mut text: Buffer, lengths: &'static [usize]) -> std::result::Result<Vec<u8>, String> {
    if key::is_key_text(&text) {
        return Err("this is a secret key file; keep it private, and share what `fourfold pubkey` prints".into());
    }
    if key::seed::is_seed_text(&text) {
        return Err("this is a Qubic seed; keep it private".into());
    }
    let letters = String::from_utf8_lossy(text.trim_ascii());
    if letters.parse::<Identity>().is_ok() || signature_from_letters(&letters).is_ok() {
        return Err("these are Qubic's letters, and not hex; `fourfold qubic verify-message` takes them".into());
    }
    if text::words(&text).next().is_none() {
        return Err("empty".into());
    }
    // OpenSSL and packet analysers print a colon between bytes.
    text.iter_mut().filter(|character| **character == b':').for_each(|colon| *colon = b' ');
    hex::decode_text(&text, lengths).map(|bytes| bytes.to_vec()).map_err(|error| error.to_string())
}
