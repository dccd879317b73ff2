//! One party: its masking key, the name of that key, and the MACs that only it can compute.

use std::fmt::{self, Display};
use std::path::Path;

use blake3::Hasher;
use fourfold_interop::secretflow;
use zeroize::Zeroizing;

use crate::failure::{Failure, Result};
use crate::key::{Key, Purpose};

/// A key's public key.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct KeyName(pub [u8; 32]);

/// As the `check` line of the key file has it.
impl Display for KeyName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0[..8].iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

/// A MAC in progress.
pub type Mac = Zeroizing<Hasher>;

/// Each has a MAC key of its own.
#[derive(Clone, Copy)]
pub enum Subject {
    Input,
    Values,
    Header,
}

pub struct Party {
    pub key: secretflow::Key,
    pub name: KeyName,
}

impl Party {
    pub fn load(path: &Path) -> Result<Self> {
        match Key::load(path)? {
            Key::Psi(key) => Ok(Self {
                name: KeyName(key.public_key().to_bytes()),
                key: secretflow::Key::from_bytes(key.as_bytes())
                    .map_err(|error| Failure::refused(path.display(), error))?,
            }),
            other => Err(other.wrong_purpose(path, Purpose::Psi)),
        }
    }

    pub fn mac(&self, subject: Subject) -> Mac {
        let context = match subject {
            Subject::Input => "fourfold psi 1 input",
            Subject::Values => "fourfold psi 1 values",
            Subject::Header => "fourfold psi 1 header",
        };
        let mut derivation = Zeroizing::new(Hasher::new_derive_key(context));
        let key = Zeroizing::new(derivation.update(&*self.key.to_bytes()).finalize());
        Zeroizing::new(Hasher::new_keyed(key.as_bytes()))
    }
}
