//! The text of a key file.
//!
//! The fields have a fixed order, so blanks and line ends carry no meaning and any re-wrapping reads back. The secret
//! comes last, so no search for a label passes over it.

use crate::buffer::Buffer;
use crate::{hex, text};

const TITLE: &str = "fourfold secret key";
const VERSION: u64 = 1;
/// The check is this many leading bytes of the public key.
const CHECK: usize = 8;
/// The label of the record of use. It stands above the title, where version 1 allows a note.
const USED: &str = "used to mask:";

/// What a key file holds. Which names make a kind of key is for the caller to say.
pub struct KeyFile {
    /// This and the next two are names in lower case.
    pub curve: String,
    pub purpose: String,
    pub format: Option<String>,
    pub secret: Buffer,
    /// The MAC of the set of values that the key has masked, if it has.
    pub used_on: Option<[u8; 32]>,
    check: [u8; CHECK],
}

impl KeyFile {
    pub fn new(curve: String, purpose: String, format: Option<String>, secret: &[u8], public: &[u8]) -> Self {
        let mut copy = Buffer::default();
        copy.push(secret);
        Self { curve, purpose, format, secret: copy, used_on: None, check: std::array::from_fn(|index| public[index]) }
    }

    /// The secret, which must have `N` bytes.
    pub fn secret<const N: usize>(&self) -> Result<&[u8; N], String> {
        let length = self.secret.len();
        (*self.secret).try_into().map_err(|_| damaged(&format!("secret: wrong length ({length} bytes)")))
    }

    /// Compares the file's check with the public key that the caller has derived from the secret.
    pub fn check(&self, public: &[u8]) -> Result<(), String> {
        let reason = "the check does not match the secret and the lines above it";
        if public[..CHECK] == self.check { Ok(()) } else { Err(damaged(reason)) }
    }

    pub(super) fn print(&self) -> Buffer {
        let Self { curve, purpose, .. } = self;
        let format = self.format.as_ref().map(|format| format!("format: {format}\n")).unwrap_or_default();
        let mut text = Buffer::default();
        text.push(format!("{TITLE}\nversion: {VERSION}\ncurve: {curve}\npurpose: {purpose}\n{format}").as_bytes());
        text.push(b"check: ");
        hex::encode(&self.check, &mut text);
        text.push(b"\nsecret: ");
        hex::encode(&self.secret, &mut text);
        text.push(b"\n");
        text
    }

    /// No reason quotes more of the file than a short name.
    pub fn parse(text: &[u8]) -> Result<Self, String> {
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
        let (note, version) = until("version:")?;
        check_version(version)?;
        until("curve:")?;
        let curve = name("curve", until("purpose:")?.0)?;
        let names = until("check:")?.0;
        let (purpose, format) = split(names, b"format:").map_or((names, None), |(purpose, rest)| (purpose, Some(rest)));
        let (purpose, format) = (name("purpose", purpose)?, format.map(|format| name("format", format)).transpose()?);
        let (check, secret) = until("secret:")?;

        let check = bytes("check", check)?;
        let secret = hex::decode_text(secret, &[]).map_err(|error| damaged(&format!("secret: {error}")))?;
        let record = split(note, &squeeze(USED.as_bytes())).map(|(_, after)| &after[..after.len().min(64)]);
        let used_on = record.map(|digits| bytes("the record of its use", digits)).transpose()?;
        Ok(Self { curve, purpose, format, secret, used_on, check })
    }
}

/// The text of a key file, under the line that records the set of values that it has masked.
pub(super) fn with_record(text: &[u8], set: &[u8; 32]) -> Buffer {
    let mut recorded = Buffer::default();
    recorded.push(format!("{USED} ").as_bytes());
    hex::encode(set, &mut recorded);
    recorded.push(b"\n");
    recorded.push(text);
    recorded
}

/// Whether the text is a key file, even a damaged or a newer one.
pub fn is_key_text(text: &[u8]) -> bool {
    let text = squeeze(text);
    split(&text, &squeeze(TITLE.as_bytes())).or(split(&text, b"secret:")).is_some()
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

fn name(field: &str, value: &[u8]) -> Result<String, String> {
    let is_name = (1..=16).contains(&value.len()) && value.iter().all(u8::is_ascii_graphic);
    if !is_name {
        return Err(damaged(&format!("the {field} is not a name")));
    }
    Ok(String::from_utf8_lossy(value).to_ascii_lowercase())
}

fn bytes<const N: usize>(field: &str, digits: &[u8]) -> Result<[u8; N], String> {
    let bytes = hex::decode_text(digits, &[N]).map_err(|error| damaged(&format!("{field}: {error}")))?;
    Ok(std::array::from_fn(|index| bytes[index]))
}

/// The reason to refuse a key file that has been changed.
pub fn damaged(reason: &str) -> String {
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
