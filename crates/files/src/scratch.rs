//! Room for more data than memory should hold.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use crate::failure::{Failure, Result};
use crate::unnamed;

/// This many bytes wait in memory, so a small job needs no file.
const IN_MEMORY: usize = 1 << 20;

/// Bytes that are appended and then read at any offset. They go to a private file in `TMPDIR` that has no name.
#[derive(Default)]
pub struct Scratch {
    file: Option<File>,
    /// How many bytes the file has.
    stored: u64,
    /// The bytes that follow those of the file.
    waiting: Vec<u8>,
}

impl Scratch {
    /// The offset at which the next bytes will stand.
    pub fn end(&self) -> u64 {
        self.stored + self.waiting.len() as u64
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.waiting.extend_from_slice(bytes);
        if self.waiting.len() < IN_MEMORY { Ok(()) } else { self.store().map_err(failure) }
    }

    fn store(&mut self) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(unnamed::create(&std::env::temp_dir(), 0o600).map_or_else(tempfile::tempfile, Ok)?),
        };
        file.seek(SeekFrom::Start(self.stored))?;
        file.write_all(&self.waiting)?;
        self.stored = self.end();
        self.waiting.clear();
        Ok(())
    }

    /// Fills `buffer` from `offset` on. That many bytes must have been appended.
    pub fn read(&mut self, offset: u64, buffer: &mut [u8]) -> Result<()> {
        let in_file = self.stored.saturating_sub(offset).min(buffer.len() as u64);
        let (early, late) = buffer.split_at_mut(in_file as usize);
        if let Some(file) = self.file.as_mut().filter(|_| !early.is_empty()) {
            file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_exact(early)).map_err(failure)?;
        }
        late.copy_from_slice(&self.waiting[offset.saturating_sub(self.stored) as usize..][..late.len()]);
        Ok(())
    }
}

fn failure(error: io::Error) -> Failure {
    Failure::io(format_args!("cannot use a temporary file in {} (TMPDIR)", std::env::temp_dir().display()), error)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_range_reads_back_from_the_file_the_memory_or_both() {
        let bytes: Vec<_> = (0..2 * IN_MEMORY + 5000).map(|index| (index % 251) as u8).collect();
        let mut scratch = Scratch::default();
        for piece in bytes.chunks(1024) {
            scratch.append(piece).unwrap();
            scratch.read(0, &mut [0]).unwrap();
        }
        assert_eq!((scratch.stored, scratch.end()), (2 * IN_MEMORY as u64, bytes.len() as u64));
        for start in [0, IN_MEMORY - 1, 2 * IN_MEMORY - 100, 2 * IN_MEMORY - 7, 2 * IN_MEMORY, bytes.len() - 100] {
            let mut found = [0; 100];
            scratch.read(start as u64, &mut found).unwrap();
            assert_eq!(found, bytes[start..][..100]);
        }
    }
}
