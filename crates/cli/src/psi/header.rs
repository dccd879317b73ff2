//! The 256 bytes that begin an exchange file. docs/psi.md has the layout.

use blake3::Hash;

use super::party::{KeyName, Party, Subject};
use super::rules::Rules;

pub const LENGTH: usize = 256;
pub const TITLE: &[u8] = b"fourfold psi";
/// A transfer in text mode changes these.
const LINE_ENDS: &[u8] = b"\r\n\x1a\n";
const VERSION: u32 = 1;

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

/// Ties a file to the input that was masked. They are MACs under the owner's key, so nobody else can test a guess.
#[derive(Clone, Copy)]
pub struct Tags {
    /// Of every byte of the input.
    pub input: Hash,
    /// Of the values that were read from it.
    pub values: Hash,
}

/// What `remask` copies from the masked file.
#[derive(Clone, Copy)]
pub struct Origin {
    pub owner: KeyName,
    pub rules: Rules,
    pub count: u64,
    pub tags: Tags,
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
        let Origin { owner, rules, count, tags } = self.origin;
        [
            TITLE,
            LINE_ENDS,
            &VERSION.to_le_bytes(),
            &(self.stage as u16).to_le_bytes(),
            &rules.to_bits().to_le_bytes(),
            &count.to_le_bytes(),
            &owner.0,
            &self.writer.0,
            tags.input.as_bytes(),
            tags.values.as_bytes(),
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

    /// `start` is the first `LENGTH` bytes of a file, or all of a shorter one.
    pub fn parse(start: &[u8]) -> Result<Self, String> {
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
        if let Some(version) = version.filter(|&version| version > VERSION) {
            return Err(format!("file version {version} needs a newer fourfold; this one reads version {VERSION}"));
        }
        let [_, owner, writer, input, values, checksum, seal, check] = *start.as_chunks::<32>().0 else {
            return Err("truncated: it ends inside its header".into());
        };
        if blake3::hash(&start[..LENGTH - 32]) != check {
            return Err("damaged: the checksum of its header does not match".into());
        }
        let [stage, rules] = [20, 22].map(|at| u16::from_le_bytes([start[at], start[at + 1]]));
        let stage = [Stage::Masked, Stage::Remasked].into_iter().find(|&known| known as u16 == stage);
        let (Some(VERSION), Some(stage), Some(rules)) = (version, stage, Rules::from_bits(rules)) else {
            return Err("its header has a value that this fourfold does not know".into());
        };
        let count = u64::from_le_bytes(start.as_chunks().0[3]);
        let tags = Tags { input: input.into(), values: values.into() };
        let origin = Origin { owner: KeyName(owner), rules, count, tags };
        Ok(Self { stage, origin, writer: KeyName(writer), checksum: checksum.into(), seal: seal.into() })
    }
}
