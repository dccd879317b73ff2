//! Sorting any number of masked values by their tags, and dropping repeats, in bounded memory.
//!
//! Sorted runs go to a temporary file and are merged at the end. That file holds tags and masked points, and nothing
//! from which a value could be told without the key.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;
use std::ops::Range;

use fourfold_files::failure::Result;
use fourfold_files::scratch::Scratch;

/// A tag, and then the masked point.
pub type Record = [u8; 48];

/// This many records take 12 MiB.
pub const IN_MEMORY: usize = 1 << 18;

pub fn record(tag: u128, point: &[u8; 32]) -> Record {
    let mut record = [0; 48];
    record[..16].copy_from_slice(&tag.to_le_bytes());
    record[16..].copy_from_slice(point);
    record
}

fn tag(record: &Record) -> u128 {
    u128::from_le_bytes(record.as_chunks().0[0])
}

pub struct Sorter {
    /// How many records memory may hold.
    most: usize,
    unsorted: Vec<Record>,
    scratch: Scratch,
    runs: Vec<Run>,
}

/// Sorted records: those that have been read back, in falling order, and where the others are stored.
struct Run {
    loaded: Vec<Record>,
    stored: Range<u64>,
}

impl Run {
    /// The tag of the next record, which is then the last of `loaded`. It reads up to `most` records at once.
    fn peek(&mut self, scratch: &mut Scratch, most: usize) -> Result<Option<u128>> {
        if self.loaded.is_empty() {
            let left = (self.stored.end - self.stored.start) / size_of::<Record>() as u64;
            self.loaded.resize(left.min(most as u64) as usize, [0; 48]);
            scratch.read(self.stored.start, self.loaded.as_flattened_mut())?;
            self.stored.start += self.loaded.as_flattened().len() as u64;
            self.loaded.reverse();
        }
        Ok(self.loaded.last().map(tag))
    }
}

impl Sorter {
    pub fn new(most: usize) -> Self {
        Self { most, unsorted: Vec::with_capacity(most), scratch: Scratch::default(), runs: Vec::new() }
    }

    pub fn extend(&mut self, records: &[Record]) -> Result<()> {
        for &record in records {
            if self.unsorted.len() == self.most {
                self.spill()?;
            }
            self.unsorted.push(record);
        }
        Ok(())
    }

    fn sort(&mut self) {
        self.unsorted.sort_unstable_by_key(tag);
        self.unsorted.dedup_by_key(|record| tag(record));
    }

    fn spill(&mut self) -> Result<()> {
        self.sort();
        let start = self.scratch.end();
        self.unsorted.as_flattened().chunks(64 << 10).try_for_each(|piece| self.scratch.append(piece))?;
        self.runs.push(Run { loaded: Vec::new(), stored: start..self.scratch.end() });
        self.unsorted.clear();
        Ok(())
    }

    /// Gives `take` each distinct tag with its point, in rising order.
    pub fn finish(mut self, mut take: impl FnMut(u128, &[u8]) -> Result<()>) -> Result<()> {
        // The last run stays in memory, and the others share as much again.
        self.sort();
        let Self { most, unsorted: mut loaded, mut scratch, mut runs } = self;
        let share = (most / runs.len().max(1)).clamp(1, 4096);
        loaded.reverse();
        runs.push(Run { loaded, stored: 0..0 });

        let mut heads = BinaryHeap::with_capacity(runs.len());
        for (index, run) in runs.iter_mut().enumerate() {
            heads.extend(run.peek(&mut scratch, share)?.map(|tag| Reverse((tag, index))));
        }
        let mut previous = None;
        while let Some(mut head) = heads.peek_mut() {
            let Reverse((tag, index)) = *head;
            let record = runs[index].loaded.pop().expect("a run with a head has a record");
            if previous.replace(tag) != Some(tag) {
                take(tag, &record[16..])?;
            }
            match runs[index].peek(&mut scratch, share)? {
                Some(next) => *head = Reverse((next, index)),
                None => drop(PeekMut::pop(head)),
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn each_tag_comes_once_and_in_order_from_any_number_of_runs() {
        for (count, distinct, most) in
            [(0, 1, 4), (4, 9, 4), (5, 9, 4), (900, 1, 7), (900, 300, 7), (60_000, 40_000, 9000)]
        {
            let pairs = (0..count).map(|index: u128| index % distinct);
            let pairs = pairs.map(|n| (n.wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835), [n as u8; 32]));
            let (mut sorter, mut found) = (Sorter::new(most), Vec::new());
            sorter.extend(&Vec::from_iter(pairs.clone().map(|(tag, point)| record(tag, &point)))).unwrap();
            let take = |tag, point: &[u8]| {
                found.push((tag, <[u8; 32]>::try_from(point).unwrap()));
                Ok(())
            };
            sorter.finish(take).unwrap();
            assert!(found.into_iter().eq(BTreeMap::from_iter(pairs)));
        }
    }
}
