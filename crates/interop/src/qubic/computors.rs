//! The list of those who vote in one epoch.
use super::layout::{SIGNATURE_LENGTH, check_length, field, split};
use super::verify::{Claim, verify_each};
use super::{Error, Identity, digest};
use alloc::vec::Vec;
use core::fmt;
use fourfold::Batch;

/// How many computors there are.
pub const COMPUTORS: usize = 676;

/// Who signs the lists of Qubic's main network: AFZPUAIYVPNUYGJRQVLUKOPPVLHAZQTGLYAAUUNBXFTVTAMSBKQBLEIEPCVJ.
pub const ARBITRATOR: Identity = Identity::from_bytes(&[
    0x9e, 0x1a, 0x10, 0x0c, 0xfb, 0x55, 0x6d, 0xef, 0x7b, 0xcc, 0x62, 0x52, 0xe4, 0x7d, 0xdf, 0x09, 0x85, 0x42, 0x86,
    0x37, 0xc3, 0xd1, 0xb3, 0xca, 0xa1, 0x6f, 0x33, 0xfd, 0x98, 0x43, 0x8d, 0x94,
]);

/// A list of a valid form: the epoch, the public keys, and a signature. That counts for nothing until [`Self::verify`] has passed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ComputorList<'a>(&'a [u8]);

impl<'a> ComputorList<'a> {
    /// That of core's `Computors`.
    pub const LENGTH: usize = 2 + 32 * COMPUTORS + SIGNATURE_LENGTH;

    /// Checks the length, and that no key is zero. Like core, it drops up to four bytes of padding.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, Error> {
        let is_padded = (Self::LENGTH..=Self::LENGTH + 4).contains(&bytes.len());
        let list = Self(if is_padded { &bytes[..Self::LENGTH] } else { bytes });
        check_length(list.0, Self::LENGTH)?;
        list.public_keys()
            .iter()
            .position(|key| *key == [0; 32])
            .map_or(Ok(list), |index| Err(Error::ZeroComputor(index)))
    }

    /// Its bytes, without padding.
    pub fn as_bytes(&self) -> &'a [u8] {
        self.0
    }

    /// The epoch in which it holds.
    pub fn epoch(&self) -> u16 {
        u16::from_le_bytes(*field(self.0, 0))
    }

    /// The key of each computor, by its index.
    pub fn public_keys(&self) -> &'a [[u8; 32]] {
        split(self.0).0[2..].as_chunks().0
    }

    /// The last 64 bytes.
    pub fn signature(&self) -> &'a [u8; 64] {
        split(self.0).1
    }

    /// What is signed: the digest of all that precedes the signature.
    pub fn digest(&self) -> [u8; 32] {
        digest(split(self.0).0)
    }

    /// Checks that the arbitrator has signed it. On the main network that is [`ARBITRATOR`].
    pub fn verify(&self, arbitrator: &Identity) -> Result<(), Error> {
        self.claim(arbitrator).verify()
    }

    fn claim(&self, arbitrator: &Identity) -> Claim {
        Claim { key: *arbitrator.as_bytes(), digest: self.digest(), signature: *self.signature() }
    }
}

impl fmt::Debug for ComputorList<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ComputorList(epoch {})", self.epoch())
    }
}

/// For each item, the result of [`ComputorList::from_bytes`] and [`ComputorList::verify`].
#[must_use = "no list has been accepted until its result says so"]
pub fn verify_computor_lists(
    batch: &Batch,
    lists: &[impl AsRef<[u8]> + Sync],
    arbitrator: &Identity,
) -> Vec<Result<(), Error>> {
    verify_each(batch, lists.len(), &|i| Ok(ComputorList::from_bytes(lists[i].as_ref())?.claim(arbitrator)))
}
