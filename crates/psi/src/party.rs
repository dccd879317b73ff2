//! One party: its masking key, the name of that key, and the MACs that only it can compute.

use std::fmt::{self, Display};
use std::path::Path;

use blake3::{Hash, Hasher};
use fourfold::ecdh::SecretKey;
use fourfold_files::failure::{Failure, Result};
use fourfold_files::key::{self, KeyFile};
use fourfold_interop::secretflow;
use zeroize::Zeroizing;

const CURVE: &str = "fourq";
const PURPOSE: &str = "psi";

/// A key's public key.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct KeyName(pub(crate) [u8; 32]);

/// As the `check` line of the key file has it.
impl Display for KeyName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0[..8].iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

/// A count of numbers and their sum modulo 2^128, neither of which depends on their order.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Sum {
    pub count: u64,
    pub total: u128,
}

impl Sum {
    pub(crate) fn add(&mut self, number: u128) {
        (self.count, self.total) = (self.count + 1, self.total.wrapping_add(number));
    }
}

/// Each has a MAC key of its own.
#[derive(Clone, Copy)]
pub(crate) enum Subject {
    Header,
    /// All values in the input's order, for version 1.
    Sequence,
    Set,
    Tag,
}

/// A secret key for private set intersection. It is wiped when dropped.
pub struct Party {
    pub(crate) key: secretflow::Key,
    pub(crate) name: KeyName,
    tag_key: Zeroizing<Hash>,
    /// What the key file had recorded when it was loaded.
    used_on: Option<[u8; 32]>,
}

impl Party {
    /// Writes a new key file.
    pub fn generate(path: &Path) -> Result<()> {
        let secret = SecretKey::generate()?;
        let public = secret.public_key().to_bytes();
        key::save(&KeyFile::new(CURVE.into(), PURPOSE.into(), None, secret.as_bytes(), &public), path)
    }

    pub fn load(path: &Path) -> Result<Self> {
        key::load(path, |file| {
            if file.purpose != PURPOSE {
                return Err(key::wrong_purpose(&file.purpose, PURPOSE));
            }
            if file.curve != CURVE || file.format.is_some() {
                return Err(key::damaged("`psi` works on fourq only"));
            }
            let party = Self::from_bytes(file.secret()?).map_err(|error| error.to_string())?;
            file.check(&party.name.0).map(|()| Self { used_on: file.used_on, ..party })
        })
    }

    pub fn from_bytes(secret: &[u8; 32]) -> Result<Self, fourfold::Error> {
        let key = secretflow::Key::from_bytes(secret)?;
        let name = KeyName(SecretKey::from_bytes(secret).public_key().to_bytes());
        Ok(Self { tag_key: mac_key(&key, Subject::Tag), key, name, used_on: None })
    }

    pub fn name(&self) -> KeyName {
        self.name
    }

    /// The secret itself, reduced modulo the group order.
    pub fn to_bytes(&self) -> Zeroizing<[u8; 32]> {
        self.key.to_bytes()
    }

    /// A value's tag, by which values are sorted and told apart. It shows nothing of the value without the key.
    pub fn tag(&self, value: &[u8]) -> u128 {
        number(&blake3::keyed_hash(self.tag_key.as_bytes(), value))
    }

    /// The MAC of a set of values, from the sum of their distinct tags.
    pub(crate) fn mac_of_set(&self, tags: Sum) -> Hash {
        self.mac(Subject::Set).update(&tags.count.to_le_bytes()).update(&tags.total.to_le_bytes()).finalize()
    }

    pub(crate) fn mac(&self, subject: Subject) -> Zeroizing<Hasher> {
        Zeroizing::new(Hasher::new_keyed(mac_key(&self.key, subject).as_bytes()))
    }

    /// Refuses early what [`Self::claim`] could not record. `path` is the file that this key was loaded from.
    pub fn check_claimable(&self, path: &Path) -> Result<()> {
        if self.used_on.is_some() { Ok(()) } else { key::check_recordable(path) }
    }

    /// Binds the key file at `path` to the set of values with these tags, or refuses if it is bound to another.
    pub fn claim(&self, path: &Path, tags: Sum) -> Result<()> {
        let set = self.mac_of_set(tags);
        if set == self.used_on.map_or_else(|| key::record(path, &self.name.0, set.as_bytes()), Ok)? {
            return Ok(());
        }
        Err(Failure::refused(
            path.display(),
            "this key has masked other values, and a second use would link the two exchanges; \
             make a new key with `fourfold keygen --for psi`",
        ))
    }
}

fn mac_key(key: &secretflow::Key, subject: Subject) -> Zeroizing<Hash> {
    let context = match subject {
        Subject::Header => "fourfold psi 1 header",
        Subject::Sequence => "fourfold psi 1 values",
        Subject::Set => "fourfold psi 2 set",
        Subject::Tag => "fourfold psi 2 tag",
    };
    Zeroizing::new(Zeroizing::new(Hasher::new_derive_key(context)).update(&*key.to_bytes()).finalize())
}

/// The first half of a hash, little-endian.
pub(crate) fn number(hash: &Hash) -> u128 {
    u128::from_le_bytes(hash.as_bytes().as_chunks().0[0])
}
