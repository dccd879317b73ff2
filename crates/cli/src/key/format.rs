//! The text of a key file.
//!
//! The fields have a fixed order, so blanks and line ends carry no meaning and any re-wrapping reads back. The secret
//! comes last, so no search for a label passes over it.

use clap::ValueEnum;

use super::{Key, Kind};
use crate::args::{name, names};
use crate::buffer::Buffer;
use crate::curve::Curve;
use crate::{hex, text};

const TITLE: &str = "fourfold secret key";
const VERSION: u64 = 1;
/// The check is this many leading bytes of the public key.
const CHECK: usize = 8;

pub fn print(key: &Key) -> Buffer {
    let (kind, secret) = key.parts();
    let (curve, purpose, format) = kind.parts();
    let (curve, purpose) = (name(&curve), name(&purpose));
    let format = format.map(|format| format!("format: {}\n", name(&format))).unwrap_or_default();
    let mut text = Buffer::default();
    text.push(format!("{TITLE}\nversion: {VERSION}\ncurve: {curve}\npurpose: {purpose}\n{format}check: ").as_bytes());
    hex::encode(&key.public()[..CHECK], &mut text);
    text.push(b"\nsecret: ");
    hex::encode(secret, &mut text);
    text.push(b"\n");
    text
}

/// Whether the text is a key file, even a damaged or a newer one.
pub fn is_key_text(text: &[u8]) -> bool {
    let text = squeeze(text);
    split(&text, &squeeze(TITLE.as_bytes())).or(split(&text, b"secret:")).is_some()
}

/// No reason quotes more of the file than a short name.
pub fn parse(text: &[u8]) -> Result<Key, String> {
    if !is_key_text(text) {
        let found = match hex::decode_text(text, &[]) {
            Ok(bytes) if bytes.is_empty() => "it is empty",
            Ok(_) => "it holds bare hex, as a public key or a signature does",
            Err(_) => "`fourfold keygen` makes one",
        };
        return Err(format!("not a secret key file; {found}"));
    }
    let text = squeeze(text);
    let mut rest = &*text;
    let mut until = |label: &str| {
        let (value, after) = split(rest, label.as_bytes()).ok_or(damaged(&format!("`{label}` is missing")))?;
        rest = after;
        Ok::<_, String>((value, after))
    };

    // A later version may change everything after its number.
    check_version(until("version:")?.1)?;
    until("curve:")?;
    let curve: Curve = named("curve", until("purpose:")?.0)?;
    let has_format = curve == Curve::Curve41417;
    let purpose = named("purpose", until(if has_format { "format:" } else { "check:" })?.0)?;
    let format = if has_format { Some(named("format", until("check:")?.0)?) } else { None };
    let kind = Kind::new(curve, Some(purpose), format).map_err(|reason| damaged(&reason))?;
    let (check, secret) = until("secret:")?;

    let check = hex::decode_text(check, &[CHECK]).map_err(|error| damaged(&format!("check: {error}")))?;
    let secret = hex::decode_text(secret, &[]).map_err(|error| damaged(&format!("secret: {error}")))?;
    let key = Key::from_secret(kind, &secret).map_err(|reason| damaged(&format!("secret: {reason}")))?;
    if key.public()[..CHECK] != *check {
        return Err(damaged("the check does not match the secret and the lines above it"));
    }
    Ok(key)
}

fn check_version(text: &[u8]) -> Result<(), String> {
    let digits: String = text.iter().take(9).take_while(|byte| byte.is_ascii_digit()).map(|&b| char::from(b)).collect();
    match digits.parse() {
        Ok(VERSION) => Ok(()),
        Ok(version) if version > VERSION => {
            Err(format!("key file version {version} needs a newer fourfold; this one reads version {VERSION}"))
        }
        _ => Err(damaged("the version is not valid")),
    }
}

fn named<T: ValueEnum>(field: &str, value: &[u8]) -> Result<T, String> {
    let is_name = (1..=16).contains(&value.len()) && value.iter().all(u8::is_ascii_graphic);
    if !is_name {
        return Err(damaged(&format!("the {field} is not a name")));
    }
    let value = String::from_utf8_lossy(value);
    T::from_str(&value, true)
        .map_err(|_| format!("unsupported {field} `{value}`; this fourfold has {}", names::<T>().join(", ")))
}

fn damaged(reason: &str) -> String {
    format!("damaged key file: {reason}")
}

fn squeeze(text: &[u8]) -> Buffer {
    let mut squeezed = Buffer::default();
    text::words(text).for_each(|word| squeezed.push(word));
    squeezed
}

/// What stands before and after the first `label`, in either case.
fn split<'a>(text: &'a [u8], label: &[u8]) -> Option<(&'a [u8], &'a [u8])> {
    // Bit 5 is the case of a letter. No early exit: a search for the title may pass over a secret.
    let is_label = |window: &[u8]| window.iter().zip(label).fold(0, |differs, (a, b)| differs | (a ^ b)) & !0x20 == 0;
    let start = text.windows(label.len()).position(is_label)?;
    Some((&text[..start], &text[start + label.len()..]))
}
