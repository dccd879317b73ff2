//! Ranges of the caller's memory.
use crate::codes::{FOURFOLD_ERROR_LENGTH, FOURFOLD_ERROR_NULL};
use crate::failure::{Failure, Result, require};

/// Addresses that one buffer can have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Span {
    start: usize,
    end: usize,
}

impl Span {
    /// `count` items of `width` bytes. Only an empty buffer may be null.
    pub fn new<T>(start: *const T, count: usize, width: usize) -> Result<Self> {
        require(count == 0 || !start.is_null(), FOURFOLD_ERROR_NULL)?;
        let start = start.addr();
        let length = count.checked_mul(width).filter(|&length| isize::try_from(length).is_ok());
        let end = length.and_then(|length| start.checked_add(length)).ok_or(Failure(FOURFOLD_ERROR_LENGTH))?;
        Ok(Self { start, end })
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.start.max(other.start) < self.end.min(other.end)
    }
}
