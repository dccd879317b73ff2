//! A party's own values, a chunk at a time.

use crate::rules::{Cell, Rounded, Rules};

/// Long values end a chunk early, at this many bytes.
const MOST_BYTES: usize = 2 << 20;

/// The compared bytes of many rows, in one buffer.
pub struct Values {
    rules: Rules,
    most: usize,
    bytes: Vec<u8>,
    ends: Vec<usize>,
    rows: Vec<u64>,
}

impl Values {
    /// An empty chunk that is full at `most` values.
    pub fn new(rules: Rules, most: usize) -> Self {
        Self { rules, most, bytes: Vec::new(), ends: Vec::new(), rows: Vec::new() }
    }

    /// Adds the key of a row, or returns false if it is missing. `row` is what [`crate::Common`] will call the row: any
    /// number that rises through the input.
    pub fn push<'a>(&mut self, row: u64, cells: impl IntoIterator<Item = Cell<'a>>) -> Result<bool, Rounded> {
        let is_present = self.rules.append(cells, &mut self.bytes)?;
        if is_present {
            self.ends.push(self.bytes.len());
            self.rows.push(row);
        }
        Ok(is_present)
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.ends.len() >= self.most || self.bytes.len() >= MOST_BYTES
    }

    pub(crate) fn each(&self) -> Vec<&[u8]> {
        let mut start = 0;
        self.ends.iter().map(|&end| &self.bytes[std::mem::replace(&mut start, end)..end]).collect()
    }

    pub(crate) fn rows(&self) -> &[u64] {
        &self.rows
    }
}
