//! What computors sign in each tick: their votes, and the leader's list of transactions.
//!
//! Both start with the computor's index, the epoch, the tick and a date. The checks here are all those of core that need
//! neither a clock nor a node's state.
use super::k12::digest_parts;
use super::layout::{SIGNATURE_LENGTH, check_length, field, split};
use super::verify::{Claim, verify_each};
use super::{COMPUTORS, ComputorList, Error};
use alloc::vec::Vec;
use core::fmt;
use fourfold::Batch;

const DATE: usize = 8;
/// In tick data, where the digests of the transactions start, and how many places there are for them.
const TRANSACTIONS: usize = 48;
const PLACES: usize = 4096;

/// Core's calendar, in which every fourth year is a leap year.
fn check_date(bytes: &[u8]) -> Result<(), Error> {
    let [low, high, second, minute, hour, day, month, year] = *field(bytes, DATE);
    let days = match month {
        1 | 3 | 5 | 7 | 8 | 10 | 12 => 31,
        4 | 6 | 9 | 11 => 30,
        2 => 28 + u8::from(year % 4 == 0),
        _ => 0,
    };
    let is_time = u16::from_le_bytes([low, high]) < 1000 && second < 60 && minute < 60 && hour < 24;
    if is_time && (1..=days).contains(&day) { Ok(()) } else { Err(Error::Date) }
}

/// What both kinds have. `$number` is the kind's number among core's messages, which the digest mixes into the index.
macro_rules! signed_by_a_computor {
    ($kind:ident, $number:literal) => {
        impl<'a> $kind<'a> {
            fn with_header(bytes: &'a [u8]) -> Result<Self, Error> {
                check_length(bytes, Self::LENGTH)?;
                let index = Self(bytes).computor_index();
                if usize::from(index) >= COMPUTORS {
                    return Err(Error::ComputorIndex(index));
                }
                check_date(bytes).map(|()| Self(bytes))
            }

            /// Its bytes.
            pub fn as_bytes(&self) -> &'a [u8] {
                self.0
            }

            /// The signer's place in the list of computors.
            pub fn computor_index(&self) -> u16 {
                u16::from_le_bytes(*field(self.0, 0))
            }

            /// The epoch, which says which list that is.
            pub fn epoch(&self) -> u16 {
                u16::from_le_bytes(*field(self.0, 2))
            }

            /// The tick.
            pub fn tick(&self) -> u32 {
                u32::from_le_bytes(*field(self.0, 4))
            }

            /// The last 64 bytes.
            pub fn signature(&self) -> &'a [u8; 64] {
                split(self.0).1
            }

            /// What is signed. It does not depend on the signature's bytes.
            pub fn digest(&self) -> [u8; 32] {
                let mut first = *field::<8>(self.0, 0);
                first[0] ^= $number;
                digest_parts(&[&first, &split(self.0).0[8..]])
            }

            fn claim(&self, computors: &ComputorList) -> Result<Claim, Error> {
                if self.epoch() != computors.epoch() {
                    return Err(Error::Epoch { expected: computors.epoch(), found: self.epoch() });
                }
                let key = computors.public_keys()[usize::from(self.computor_index())];
                Ok(Claim { key, digest: self.digest(), signature: *self.signature() })
            }
        }

        impl fmt::Debug for $kind<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}(tick {}, computor {})", stringify!($kind), self.tick(), self.computor_index())
            }
        }
    };
}

/// A computor's vote, of a valid form. Its signature counts for nothing until [`Self::verify`] has passed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TickVote<'a>(&'a [u8]);

signed_by_a_computor!(TickVote, 3);

impl<'a> TickVote<'a> {
    /// That of core's `Tick`.
    pub const LENGTH: usize = 32 + 8 * 32 + SIGNATURE_LENGTH;

    /// Checks the length, the computor's index and the date.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, Error> {
        Self::with_header(bytes)
    }

    /// Checks that it is of the list's epoch, that its signature meets the threshold, and that its computor has made that.
    ///
    /// Verify the list first. The threshold must be that of the vote's time: see [`VOTE_THRESHOLD`](super::VOTE_THRESHOLD).
    pub fn verify(&self, computors: &ComputorList, threshold: u32) -> Result<(), Error> {
        self.claim_within(computors, threshold)?.verify()
    }

    fn claim_within(&self, computors: &ComputorList, threshold: u32) -> Result<Claim, Error> {
        match u32::from_be_bytes(*field(self.signature(), 0)) {
            score if score > threshold => Err(Error::Score { threshold, found: score }),
            _ => self.claim(computors),
        }
    }
}

/// The transactions that a tick's leader proposes, in a valid form. Its signature counts for nothing until [`Self::verify`] has passed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TickData<'a>(&'a [u8]);

signed_by_a_computor!(TickData, 8);

impl<'a> TickData<'a> {
    /// That of core's `TickData`, with places for 4,096 transactions and the fees of 1,024 contracts.
    pub const LENGTH: usize = TRANSACTIONS + 32 * PLACES + 8 * 1024 + SIGNATURE_LENGTH;

    /// Checks the length and the date, that the computor leads this tick, and that no transaction comes twice.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, Error> {
        let data = Self::with_header(bytes)?;
        if data.tick() % COMPUTORS as u32 != data.computor_index().into() {
            return Err(Error::NotTheLeader);
        }
        if has_repeat_vartime(data.transaction_digests()) { Err(Error::RepeatedTransaction) } else { Ok(data) }
    }

    /// All 4,096 places. An empty one is zeros, and the others are [ids](super::transaction_id_to_letters).
    pub fn transaction_digests(&self) -> &'a [[u8; 32]] {
        self.0[TRANSACTIONS..][..32 * PLACES].as_chunks().0
    }

    /// Checks that it is of the list's epoch, and that its computor has signed it. Verify the list first.
    pub fn verify(&self, computors: &ComputorList) -> Result<(), Error> {
        self.claim(computors)?.verify()
    }
}

/// Digests that are made to collide in the table cost no more than core's comparison of all pairs.
#[inline(never)]
fn has_repeat_vartime(digests: &[[u8; 32]]) -> bool {
    const EMPTY: u16 = u16::MAX;
    let mut table = [EMPTY; 2 * PLACES];
    (0..).zip(digests).filter(|(_, digest)| **digest != [0; 32]).any(|(place, digest)| {
        let mut slot = usize::from(u16::from_le_bytes([digest[0], digest[1]])) % table.len();
        while table[slot] != EMPTY && digests[usize::from(table[slot])] != *digest {
            slot = (slot + 1) % table.len();
        }
        core::mem::replace(&mut table[slot], place) != EMPTY
    })
}

/// For each item, the result of [`TickVote::from_bytes`] and [`TickVote::verify`].
#[must_use = "no vote has been accepted until its result says so"]
pub fn verify_tick_votes(
    batch: &Batch,
    votes: &[impl AsRef<[u8]> + Sync],
    computors: &ComputorList,
    threshold: u32,
) -> Vec<Result<(), Error>> {
    verify_each(batch, votes.len(), &|i| TickVote::from_bytes(votes[i].as_ref())?.claim_within(computors, threshold))
}

/// For each item, the result of [`TickData::from_bytes`] and [`TickData::verify`].
#[must_use = "no tick has been accepted until its result says so"]
pub fn verify_tick_data(
    batch: &Batch,
    ticks: &[impl AsRef<[u8]> + Sync],
    computors: &ComputorList,
) -> Vec<Result<(), Error>> {
    verify_each(batch, ticks.len(), &|i| TickData::from_bytes(ticks[i].as_ref())?.claim(computors))
}
