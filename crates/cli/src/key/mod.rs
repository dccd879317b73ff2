//! Secret keys and their files.

mod create;
mod format;

use std::io::ErrorKind;
use std::path::Path;

use clap::ValueEnum;
use fourfold::curve41417::ecdh as wide;
use fourfold::ecdh::SecretKey;
use fourfold::schnorrq::SigningKey;

use crate::args::name;
use crate::curve::{Curve, Format};
use crate::failure::{Failure, Result};
use crate::input::{self, Input};
use crate::{hex, text};
pub use format::is_key_text;

/// Whether the text is a whole key file, and not just like one.
pub fn is_key_file(text: &[u8]) -> bool {
    text.len() <= text::MAX_SMALL_FILE && format::parse(text).is_ok()
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Purpose {
    /// SchnorrQ signatures
    Sign,
    /// Key exchange
    Agree,
    /// Private set intersection
    Psi,
}

/// What a key is, apart from its secret.
#[derive(Clone, Copy)]
pub enum Kind {
    Signing,
    Agreement,
    Psi,
    Curve41417(Format),
}

impl Kind {
    /// Fills in the curve's defaults, or says why there is no such key.
    pub fn new(curve: Curve, purpose: Option<Purpose>, format: Option<Format>) -> std::result::Result<Self, String> {
        match (curve, purpose, format) {
            (Curve::Fourq, _, Some(_)) => Err("fourq keys have one format; --format is for curve41417".into()),
            (Curve::Fourq, Some(Purpose::Agree), _) => Ok(Self::Agreement),
            (Curve::Fourq, Some(Purpose::Psi), _) => Ok(Self::Psi),
            (Curve::Fourq, ..) => Ok(Self::Signing),
            (Curve::Curve41417, Some(Purpose::Sign), _) => {
                Err("curve41417 has no signature scheme; its keys are for `agree`".into())
            }
            (Curve::Curve41417, Some(Purpose::Psi), _) => Err("`psi` works on fourq only".into()),
            (Curve::Curve41417, ..) => Ok(Self::Curve41417(format.unwrap_or(Format::Montgomery))),
            _ => Err(format!("{} is for study only and has no keys; use fourq or curve41417", name(&curve))),
        }
    }

    fn parts(self) -> (Curve, Purpose, Option<Format>) {
        match self {
            Self::Signing => (Curve::Fourq, Purpose::Sign, None),
            Self::Agreement => (Curve::Fourq, Purpose::Agree, None),
            Self::Psi => (Curve::Fourq, Purpose::Psi, None),
            Self::Curve41417(format) => (Curve::Curve41417, Purpose::Agree, Some(format)),
        }
    }
}

pub enum Key {
    Signing(Box<SigningKey>),
    Agreement(Box<SecretKey>),
    /// The scalar that masks. Its public key only names it.
    Psi(Box<SecretKey>),
    Curve41417(Format, Box<wide::SecretKey>),
}

impl Key {
    pub fn generate(kind: Kind) -> Result<Self> {
        Ok(match kind {
            Kind::Signing => Self::Signing(SigningKey::generate()?.into()),
            Kind::Agreement => Self::Agreement(SecretKey::generate()?.into()),
            Kind::Psi => Self::Psi(SecretKey::generate()?.into()),
            Kind::Curve41417(format) => Self::Curve41417(format, wide::SecretKey::generate(format.into())?.into()),
        })
    }

    fn from_secret(kind: Kind, secret: &[u8]) -> std::result::Result<Self, String> {
        let length = |_| format!("wrong length ({} bytes)", secret.len());
        Ok(match kind {
            Kind::Signing => Self::Signing(SigningKey::from_bytes(secret.try_into().map_err(length)?).into()),
            Kind::Agreement => Self::Agreement(SecretKey::from_bytes(secret.try_into().map_err(length)?).into()),
            Kind::Psi => Self::Psi(SecretKey::from_bytes(secret.try_into().map_err(length)?).into()),
            Kind::Curve41417(format) => {
                let key = wide::SecretKey::from_bytes(format.into(), secret.try_into().map_err(length)?);
                Self::Curve41417(format, key.map_err(|error| error.to_string())?.into())
            }
        })
    }

    fn parts(&self) -> (Kind, &[u8]) {
        match self {
            Self::Signing(key) => (Kind::Signing, key.as_bytes()),
            Self::Agreement(key) => (Kind::Agreement, key.as_bytes()),
            Self::Psi(key) => (Kind::Psi, key.as_bytes()),
            Self::Curve41417(format, key) => (Kind::Curve41417(*format), key.as_bytes()),
        }
    }

    pub fn public(&self) -> Vec<u8> {
        match self {
            Self::Signing(key) => key.verifying_key().as_bytes().into(),
            Self::Agreement(key) | Self::Psi(key) => key.public_key().to_bytes().into(),
            Self::Curve41417(_, key) => key.public_key().as_bytes().into(),
        }
    }

    pub fn load(path: &Path) -> Result<Self> {
        let mut input = Input::open(path).map_err(|failure| {
            // The usual message would repeat the argument.
            let typed = path.as_os_str().as_encoded_bytes();
            if is_key_text(typed) || typed.len() >= 64 && hex::resembles(typed) {
                Failure::Usage("KEY names no file; it must be the path of a key file, never the key itself".into())
            } else {
                failure
            }
        })?;
        format::parse(&text::read_small(&mut input)?).map_err(|reason| Failure::refused(input, reason))
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        if input::is_stdin(path) {
            return Err(Failure::Usage("--out must name a file; a secret key is never printed".into()));
        }
        create::private_file(path, &format::print(self)).map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => Failure::io(path.display(), "already exists, and is never overwritten"),
            _ => Failure::io(format_args!("cannot write {}", path.display()), error),
        })
    }

    /// The refusal of this key, loaded from `path`, by a command that needs another kind.
    pub fn wrong_purpose(&self, path: &Path, needed: Purpose) -> Failure {
        let (purpose, needed) = (name(&self.parts().0.parts().1), name(&needed));
        let reason =
            format!("wrong purpose: this key is for `{purpose}`; make one with `fourfold keygen --for {needed}`");
        Failure::refused(path.display(), reason)
    }
}
