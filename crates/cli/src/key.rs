//! The kinds of secret key, and what the fields of a key file mean.

use std::path::Path;

use clap::ValueEnum;
use fourfold::curve41417::ecdh as wide;
use fourfold::ecdh::SecretKey;
use fourfold::schnorrq::SigningKey;
use fourfold_files::failure::{Failure, Result};
use fourfold_files::key::{self, KeyFile, damaged};

use crate::curve::{Curve, Format};
use crate::spelling::{name, names};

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
    pub fn new(curve: Curve, purpose: Option<Purpose>, format: Option<Format>) -> Result<Self, String> {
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

    fn from_file(file: KeyFile) -> Result<Self, String> {
        let (curve, purpose) = (named("curve", &file.curve)?, named("purpose", &file.purpose)?);
        let format = file.format.as_deref().map(|format| named("format", format)).transpose()?;
        if curve == Curve::Curve41417 && format.is_none() {
            return Err(damaged("`format:` is missing"));
        }
        let key = match Kind::new(curve, Some(purpose), format).map_err(|reason| damaged(&reason))? {
            Kind::Signing => Self::Signing(SigningKey::from_bytes(file.secret()?).into()),
            Kind::Agreement => Self::Agreement(SecretKey::from_bytes(file.secret()?).into()),
            Kind::Psi => Self::Psi(SecretKey::from_bytes(file.secret()?).into()),
            Kind::Curve41417(format) => {
                let key = wide::SecretKey::from_bytes(format.into(), file.secret()?);
                Self::Curve41417(format, key.map_err(|error| damaged(&format!("secret: {error}")))?.into())
            }
        };
        file.check(&key.public()).map(|()| key)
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
        key::load(path, Self::from_file)
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        let (kind, secret) = self.parts();
        let (curve, purpose, format) = kind.parts();
        key::save(&KeyFile::new(name(&curve), name(&purpose), format.as_ref().map(name), secret, &self.public()), path)
    }

    /// The refusal of this key, loaded from `path`, by a command that needs another kind.
    pub fn wrong_purpose(&self, path: &Path, needed: Purpose) -> Failure {
        Failure::refused(path.display(), key::wrong_purpose(&name(&self.parts().0.parts().1), &name(&needed)))
    }
}

fn named<T: ValueEnum>(field: &str, value: &str) -> Result<T, String> {
    T::from_str(value, true)
        .map_err(|_| format!("unsupported {field} `{value}`; this fourfold has {}", names::<T>().join(", ")))
}
