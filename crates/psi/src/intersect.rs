//! The last step: it checks that the files belong together, finds the common values, and then the rows that hold them.
//!
//! Every file is read once, so any can be a pipe, and none can change between its check and its use.

use std::fmt::Display;
use std::io::ErrorKind;
use std::num::NonZeroUsize;
use std::path::Path;

use fourfold_files::failure::{Failure, Result, counted};
use rayon::ThreadPool;
use rayon::prelude::*;

use crate::exchange::Reader;
use crate::header::{Origin, Stage, Version};
use crate::pairing;
use crate::party::{Party, Subject, Sum};
use crate::pipeline::{self, ReadAhead};
use crate::rules::Rules;
use crate::set::Set;
use crate::values::Values;

const WIDTH: usize = Stage::Remasked.width();
/// How many values to take at a time. Reading sets the pace here, so more threads would gain nothing from more.
pub const INTERSECT_CHUNK: usize = 8192;

/// Where a value of ours stands among the other party's remasked values once they are sorted, counted from 1. Both
/// parties have the same remasked bytes for a common value, so this gives them one order.
type Place = Option<NonZeroUsize>;

/// The order of the common rows.
#[derive(Clone, Copy)]
pub enum Order {
    Input,
    /// An order of the values that both parties share.
    Aligned(Repeats),
}

/// What an aligned result does with a value that has several rows. The other party cannot know of them.
#[derive(Clone, Copy, PartialEq)]
pub enum Repeats {
    Refuse,
    First,
    All,
}

/// Two remasked files that belong together.
pub struct Intersection {
    party: Party,
    mine: Reader,
    theirs: Reader,
    rules: Rules,
}

/// For each of our values, whether the other party has it.
pub struct Comparison {
    party: Party,
    origin: Origin,
    peer: Origin,
    places: Vec<Place>,
    pool: ThreadPool,
}

/// The result.
pub struct Common {
    /// The rows whose value both parties hold, by the numbers that [`Values::push`] was given.
    pub rows: Vec<u64>,
    /// How many rows had a value.
    pub of: u64,
    /// What the other party masked.
    pub peer: Origin,
}

/// A row of ours. Its key is first its value's tag, and later its value's place. A `u128` would pad it to 32 bytes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    key: [u64; 2],
    row: u64,
}

/// Every row with its place, how many values the file should have, and their MAC.
type Placed = (Vec<Entry>, u64, blake3::Hash);

const UNMATCHED: [u64; 2] = [0; 2];

fn key_of(place: Option<&Place>) -> [u64; 2] {
    place.copied().flatten().map_or(UNMATCHED, |place| [place.get() as u64, 0])
}

impl Intersection {
    pub fn open(party: Party, mine: &Path, theirs: &Path, rules: Rules) -> Result<Self> {
        let (mine, theirs) = (Reader::open(mine, Stage::Remasked)?, Reader::open(theirs, Stage::Remasked)?);
        let names = [format!("--mine {mine}"), format!("--theirs {theirs}")];
        let rules = pairing::check_pair(&party, (&mine.header, &names[0]), (&theirs.header, &names[1]), rules)?;
        Ok(Self { party, mine, theirs, rules })
    }

    /// The rules by which our values must be read again.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Reads both files. `watch` is told how many values are done, and how many there are.
    pub fn compare<E: From<Failure>>(
        self,
        threads: usize,
        mut watch: impl FnMut(u64, u64) -> Result<(), E>,
    ) -> Result<Comparison, E> {
        let Self { party, mine, theirs, .. } = self;
        let (origin, peer) = (mine.header.origin, theirs.header.origin);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(pipeline::no_thread)?;
        let total = origin.count.saturating_add(peer.count);
        let (mut values, mut places) = (room_for(&theirs)?, room_for(&mine)?);
        let number = |bytes: &[u8; WIDTH]| u128::from_le_bytes(*bytes);

        for chunk in ReadAhead::new(theirs, INTERSECT_CHUNK)? {
            values.extend(chunk?.as_chunks().0.iter().map(number));
            watch(values.len() as u64, total)?;
        }
        let set = pool.install(|| Set::new(values));
        let place = |bytes| set.position(number(&bytes)).map(|index| NonZeroUsize::MIN.saturating_add(index));
        for chunk in ReadAhead::new(mine, INTERSECT_CHUNK)? {
            let chunk = chunk?;
            pool.install(|| places.par_extend(chunk.as_chunks().0.par_iter().copied().map(place)));
            watch(peer.count + places.len() as u64, total)?;
        }
        Ok(Comparison { party, origin, peer, places, pool })
    }
}

/// One allocation of the right size: a growing one would need up to three times the memory.
fn room_for<T>(file: &Reader) -> Result<Vec<T>> {
    let (mut room, count) = (Vec::new(), file.count());
    match usize::try_from(count).map(|count| room.try_reserve_exact(count)) {
        Ok(Ok(())) => Ok(room),
        _ => {
            Err(Failure::io_of_kind(ErrorKind::OutOfMemory, file, format!("not enough memory for its {count} values")))
        }
    }
}

impl Comparison {
    /// Finds the common rows. It refuses values that are not those which were masked, and calls their source `input`.
    pub fn pick<E: From<Failure>>(
        self,
        input: impl Display,
        chunks: impl Iterator<Item = Result<Values, E>>,
        order: Order,
    ) -> Result<Common, E> {
        let (mut entries, count, mac) = match self.origin.version {
            Version::One => self.place_by_position(chunks)?,
            Version::Two => self.place_by_tag(chunks)?,
        };
        if mac != self.origin.values || count != self.origin.count {
            let reason = "its values are not those that --mine was made from; either it has changed since `mask`, \
                          or the two steps were not given the same column and options";
            return Err(Failure::refused(input, reason).into());
        }
        drop(self.places);
        let of = entries.len() as u64;
        entries.retain(|entry| entry.key != UNMATCHED);
        match order {
            Order::Input => self.pool.install(|| entries.par_sort_unstable_by_key(|entry| entry.row)),
            Order::Aligned(repeats) => {
                self.pool.install(|| entries.par_sort_unstable());
                settle(&mut entries, repeats).map_err(|reason| Failure::refused(input, reason))?;
            }
        }
        Ok(Common { rows: entries.into_iter().map(|entry| entry.row).collect(), of, peer: self.peer })
    }

    /// The file has each distinct value once, in the order of our tags.
    fn place_by_tag<E>(&self, chunks: impl Iterator<Item = Result<Values, E>>) -> Result<Placed, E> {
        let mut entries = Vec::with_capacity(self.places.len());
        for chunk in chunks {
            let chunk = chunk?;
            let entry = |(value, &row)| {
                let tag = self.party.tag(value);
                Entry { key: [(tag >> 64) as u64, tag as u64], row }
            };
            self.pool.install(|| entries.par_extend(chunk.each().into_par_iter().zip(chunk.rows()).map(entry)));
        }
        self.pool.install(|| entries.par_sort_unstable_by_key(|entry| entry.key));
        let mut tags = Sum::default();
        for (index, rows) in entries.chunk_by_mut(|a, b| a.key == b.key).enumerate() {
            tags.add(u128::from(rows[0].key[0]) << 64 | u128::from(rows[0].key[1]));
            rows.iter_mut().for_each(|entry| entry.key = key_of(self.places.get(index)));
        }
        Ok((entries, tags.count, self.party.mac_of_set(tags)))
    }

    /// A file of version 1 has a value for each row, in the input's order.
    fn place_by_position<E>(&self, chunks: impl Iterator<Item = Result<Values, E>>) -> Result<Placed, E> {
        let (mut entries, mut mac) = (Vec::with_capacity(self.places.len()), self.party.mac(Subject::Sequence));
        for chunk in chunks {
            let chunk = chunk?;
            for (value, &row) in chunk.each().into_iter().zip(chunk.rows()) {
                mac.update(&(value.len() as u32).to_le_bytes()).update(value);
                entries.push(Entry { key: key_of(self.places.get(entries.len())), row });
            }
        }
        let count = entries.len() as u64;
        Ok((entries, count, mac.finalize()))
    }
}

/// Applies `repeats` to entries that are sorted by their place and then by their row.
fn settle(entries: &mut Vec<Entry>, repeats: Repeats) -> Result<(), String> {
    let count = entries.chunk_by(|a, b| a.key == b.key).filter(|rows| rows.len() > 1).count();
    match repeats {
        Repeats::Refuse if count > 0 => Err(format!(
            "it repeats {}, so its rows would not line up with the other party's; \
             give --repeats first for one row a value, or --repeats all",
            counted(count as u64, "common value")
        )),
        Repeats::First => {
            entries.dedup_by_key(|entry| entry.key);
            Ok(())
        }
        _ => Ok(()),
    }
}
