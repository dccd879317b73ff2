//! Signed messages.

use std::fmt::{self, Display};
use std::path::Path;

use fourfold_files::failure::{Failure, Result};
use fourfold_files::input::{self, Input};
use fourfold_files::key::seed::may_hold_seed;
use fourfold_interop::qubic::{self, Error, MessageForm};

use super::args::Form;
use super::{encoded, failure, identity, wallet};
use crate::message::LONGEST_HELD;
use crate::output;

pub fn sign(seed: &Path, file: &Path, form: Form) -> Result<()> {
    input::check_one_stdin(&[seed, file])?;
    let (wallet, mut file) = (wallet(seed)?, open(file)?);
    let signature = wallet.sign_message(form.into(), &file.read_to_end(LONGEST_HELD)?).map_err(|error| match error {
        Error::AmbiguousMessage => {
            let reason = "a raw message of 32 bytes could be a transaction's digest; change its length, or use --form prefixed";
            Failure::refused(&file, reason)
        }
        _ => failure(&file, error),
    })?;
    match form {
        Form::Raw => output::line(qubic::signature_to_letters(&signature)),
        Form::Prefixed => output::hex_line(&signature),
    }
}

pub fn verify(signer: &str, signature: &Path, file: &Path, form: Form) -> Result<()> {
    input::check_one_stdin(&[signature, file])?;
    let (signer, signature) = (identity("identity", signer)?, read_signature(signature)?);
    let mut file = open(file)?;
    let (key, message) = (signer.as_bytes(), file.read_to_end(LONGEST_HELD)?);
    let Err(error) = qubic::verify_message(key, form.into(), &message, &signature) else {
        return output::line("valid");
    };
    let hint = what_is_signed(key, &message, &signature).map(|signed| format!("; it is that of {signed}"));
    Err(Failure::refused(file, format_args!("{error}{}", hint.unwrap_or_default())))
}

fn open(file: &Path) -> Result<Input> {
    Input::open(file).map_err(|failure| match may_hold_seed(file.as_os_str().as_encoded_bytes()) {
        true => Failure::Usage("FILE names no file, and is not shown: it may be a seed".into()),
        false => failure,
    })
}

fn read_signature(argument: &Path) -> Result<[u8; 64]> {
    const WHAT: &str = "signature";
    let characters = encoded::characters(&encoded::read(WHAT, argument)?);
    // No signature in hex or base64 is as long as this and all letters.
    if characters.len() > 100 && characters.bytes().all(|character| character.is_ascii_alphabetic()) {
        return qubic::signature_from_letters(&characters).map_err(|error| failure(WHAT, error));
    }
    let bytes = encoded::decode(&characters).map_err(|reason| Failure::refused(WHAT, reason))?;
    let wrong = |_| Failure::refused(WHAT, format_args!("wrong length: expected 64 bytes, found {}", bytes.len()));
    bytes.as_slice().try_into().map_err(wrong)
}

/// A way in which a Qubic signature can belong to a file.
pub struct Signed(&'static str, bool);

impl Display for Signed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.0, if self.1 { ", without the file's last line end" } else { "" })
    }
}

/// Explains a refusal: how the signature does belong to the file, if it does.
pub fn what_is_signed(key: &[u8; 32], file: &[u8], signature: &[u8; 64]) -> Option<Signed> {
    let trimmed = file.strip_suffix(b"\r\n").or(file.strip_suffix(b"\n"));
    [(Some(file), false), (trimmed, true)].into_iter().find_map(|(message, is_trimmed)| {
        let message = message?;
        let has_form = |form| qubic::verify_message(key, form, message, signature).is_ok();
        let body = message.strip_suffix(signature).unwrap_or(message);
        let way = if has_form(MessageForm::Raw) {
            "the message in the form `raw`"
        } else if has_form(MessageForm::Prefixed) {
            "the message in the form `prefixed`"
        } else {
            qubic::verify(key, &qubic::digest(body), signature).ok()?;
            "the file's digest, as of a transaction"
        };
        Some(Signed(way, is_trimmed))
    })
}
