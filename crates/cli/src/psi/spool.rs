//! The text of the input's rows, kept until it is known which of them match. So the input is read only once.

use fourfold_files::failure::Result;
use fourfold_files::scratch::Scratch;

/// Rows that are asked for in their own order are read this many bytes at a time, and others this many.
const READ_ON: usize = 128 << 10;
const READ_APART: usize = 512;

/// Each row is stored after its length, in four bytes.
#[derive(Default)]
pub struct Spool {
    scratch: Scratch,
    /// The bytes that were read last, and their offset.
    window: Vec<u8>,
    start: u64,
}

impl Spool {
    /// The offset of the next row.
    pub fn end(&self) -> u64 {
        self.scratch.end()
    }

    pub fn push(&mut self, [text, line_end]: [&[u8]; 2]) -> Result<()> {
        let length = u32::try_from(text.len() + line_end.len()).expect("the length of a row is limited");
        [&length.to_le_bytes(), text, line_end].into_iter().try_for_each(|part| self.scratch.append(part))
    }

    /// The row at `offset`, with its line end.
    pub fn row(&mut self, offset: u64) -> Result<&[u8]> {
        let length = u32::from_le_bytes(self.bytes(offset, 4)?.as_chunks().0[0]);
        self.bytes(offset + 4, length as usize)
    }

    fn bytes(&mut self, offset: u64, length: usize) -> Result<&[u8]> {
        let end = self.start + self.window.len() as u64;
        if offset < self.start || offset + length as u64 > end {
            let is_near = (self.start..end + READ_APART as u64).contains(&offset);
            // The window doubles while the reading goes straight on.
            let size = if is_near { (2 * self.window.len()).clamp(READ_APART, READ_ON) } else { READ_APART };
            self.window.resize((self.end() - offset).min(size.max(length) as u64) as usize, 0);
            self.start = offset;
            self.scratch.read(offset, &mut self.window)?;
        }
        Ok(&self.window[(offset - self.start) as usize..][..length])
    }
}
