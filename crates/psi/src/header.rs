//! The 256 bytes that begin an exchange file. docs/psi.md has the layout.

use blake3::Hash;

use crate::party::{KeyName, Party, Subject, Sum};
use crate::rules::Rules;

pub const LENGTH: usize = 256;
/// What every exchange file begins with.
pub const TITLE: &[u8] = b"fourfold psi";
/// A transfer in text mode changes these.
const LINE_ENDS: &[u8] = b"\r\n\x1a\n";

#[derive(Clone, Copy, PartialEq)]
pub enum Version {
    /// A value for each row, in the input's order.
    One = 1,
    /// Each distinct value once, in the order of the owner's tags.
    Two = 2,
}

/// How far a file has come.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Masked = 1,
    Remasked = 2,
}

impl Stage {
    /// The bytes of one value: a compressed point, or its second half.
    pub const fn width(self) -> usize {
        match self {
            Self::Masked => 32,
            Self::Remasked => 16,
        }
    }
}

/// What `mask` says of its values. `remask` copies it.
#[derive(Clone, Copy)]
pub struct Origin {
    pub owner: KeyName,
    pub rules: Rules,
    pub count: u64,
    pub(crate) version: Version,
    /// Version 1 has a MAC of the input's bytes here, and version 2 zeros.
    pub(crate) spare: [u8; 32],
    /// The owner's MAC of the values that it read, so nobody else can test a guess.
    pub(crate) values: Hash,
}

impl Origin {
    /// `tags` is the sum of the distinct values' tags.
    pub(crate) fn new(owner: &Party, rules: Rules, tags: Sum) -> Self {
        let values = owner.mac_of_set(tags);
        Self { owner: owner.name, rules, count: tags.count, version: Version::Two, spare: [0; 32], values }
    }
}

pub struct Header {
    pub stage: Stage,
    pub origin: Origin,
    /// The key that wrote this file.
    pub writer: KeyName,
    /// Of the values that follow.
    pub checksum: Hash,
    /// The writer's MAC of all the above.
    seal: Hash,
}

impl Header {
    pub fn sealed(stage: Stage, origin: Origin, checksum: Hash, writer: &Party) -> Self {
        let unsealed = Self { stage, origin, writer: writer.name, checksum, seal: [0; 32].into() };
        Self { seal: unsealed.seal_by(writer), ..unsealed }
    }

    /// `Hash` compares in constant time.
    pub fn is_sealed_by(&self, party: &Party) -> bool {
        self.seal == self.seal_by(party)
    }

    fn seal_by(&self, party: &Party) -> Hash {
        party.mac(Subject::Header).update(&self.fields()).finalize()
    }

    fn fields(&self) -> Vec<u8> {
        let Origin { owner, rules, count, version, spare, values } = self.origin;
        let mut rules = rules.to_bytes();
        if version == Version::One {
            // It has no bit for `exact`, which it always is.
            rules[0] &= 3;
        }
        [
            TITLE,
            LINE_ENDS,
            &(version as u32).to_le_bytes(),
            &(self.stage as u16).to_le_bytes(),
            &rules,
            &count.to_le_bytes(),
            &owner.0,
            &self.writer.0,
            &spare,
            values.as_bytes(),
            self.checksum.as_bytes(),
        ]
        .concat()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.fields();
        bytes.extend(self.seal.as_bytes());
        bytes.extend(*blake3::hash(&bytes).as_bytes());
        bytes
    }

    /// `start` is the first `LENGTH` bytes of a file, or all of a shorter one. The file must be at `expected`.
    pub fn parse(start: &[u8], expected: Stage) -> Result<Self, String> {
        let agrees = |with: &[u8]| start.iter().zip(with).all(|(a, b)| a == b);
        if start.is_empty() {
            return Err("it is empty, and not a file from `fourfold psi mask` or `remask`".into());
        } else if !agrees(TITLE) {
            return Err("not a file from `fourfold psi mask` or `remask`".into());
        } else if !agrees(&[TITLE, LINE_ENDS].concat()) {
            return Err("damaged: its line ends were changed; send it again as binary data".into());
        }
        // A later version may change everything after its number.
        let version = start.get(16..).and_then(<[u8]>::first_chunk).map(|&bytes| u32::from_le_bytes(bytes));
        if let Some(version) = version.filter(|&version| version > Version::Two as u32) {
            return Err(format!("file version {version} needs a newer fourfold; this one reads versions 1 and 2"));
        }
        let [_, owner, writer, spare, values, checksum, seal, check] = *start.as_chunks::<32>().0 else {
            return Err("truncated: it ends inside its header".into());
        };
        if blake3::hash(&start[..LENGTH - 32]) != check {
            return Err("damaged: the checksum of its header does not match".into());
        }
        let stage = u16::from_le_bytes([start[20], start[21]]);
        let stage = [Stage::Masked, Stage::Remasked].into_iter().find(|&known| known as u16 == stage);
        let (version, rules, stage) = match (version, Rules::from_bytes([start[22], start[23]]), stage) {
            (Some(1), Some(rules), Some(stage)) => (Version::One, rules.of_version_1(), stage),
            (Some(2), Some(rules), Some(stage)) => (Version::Two, rules, stage),
            _ => return Err("its header has a value that this fourfold does not know".into()),
        };
        match (stage, expected) {
            (Stage::Masked, Stage::Remasked) => {
                Err("it is masked only once; `intersect` takes the files that `remask` writes".into())
            }
            (Stage::Remasked, Stage::Masked) => {
                Err("it is already remasked; `remask` takes the file that `mask` writes".into())
            }
            _ => {
                let count = u64::from_le_bytes(start.as_chunks().0[3]);
                let origin = Origin { owner: KeyName(owner), rules, count, version, spare, values: values.into() };
                Ok(Self { stage, origin, writer: KeyName(writer), checksum: checksum.into(), seal: seal.into() })
            }
        }
    }
}
