//! Reading and writing the files that the parties exchange: a header, then values of one width.

use std::fmt::{self, Display};
use std::io::Seek;
use std::path::Path;

use blake3::Hasher;
use fourfold_files::destination::{Destination, Replaces};
use fourfold_files::failure::{Failure, Result, counted};
use fourfold_files::input::{Input, Inputs};

use crate::header::{self, Header, Origin, Stage};
use crate::party::Party;
use crate::pipeline::Source;

/// Values are hashed and written this many bytes at a time.
const PIECE: usize = 128 << 10;

/// Its values are not to be trusted until the last chunk has come without an error.
pub struct Reader {
    input: Input,
    pub header: Header,
    read: u64,
    checksum: Hasher,
}

impl Reader {
    pub fn open(path: &Path, stage: Stage) -> Result<Self> {
        let mut input = Input::open(path)?;
        let mut start = [0; header::LENGTH];
        let length = input.fill(&mut start)?;
        let header = Header::parse(&start[..length], stage).map_err(|reason| Failure::refused(&input, reason))?;
        let left = input.size().zip(input.position()).map(|(size, position)| size.saturating_sub(position));
        let reader = Self { input, header, read: 0, checksum: Hasher::new() };
        // A pipe shows a wrong length at its end. A file need not wait for that.
        left.map_or(Ok(()), |left| reader.check_length(left.into())).map(|()| reader)
    }

    pub fn count(&self) -> u64 {
        self.header.origin.count
    }

    fn refused(&self, reason: impl Display) -> Failure {
        Failure::refused(self, reason)
    }

    /// `length` is that of all that follows the header.
    fn check_length(&self, length: u128) -> Result<()> {
        let (width, all) = (self.header.stage.width() as u128, counted(self.count(), "value"));
        let expected = u128::from(self.count()) * width;
        if length < expected {
            Err(self.refused(format_args!("truncated: it holds {} of {all}", length / width)))
        } else if length > expected {
            Err(self.refused(format_args!("damaged: it goes on after its {all}")))
        } else {
            Ok(())
        }
    }
}

impl Source for Reader {
    /// Whole values.
    type Chunk = Vec<u8>;

    fn chunk(&mut self, most: usize) -> Result<Option<Vec<u8>>> {
        let width = self.header.stage.width();
        let count = (self.count() - self.read).min(most as u64);
        // After the last value, one more byte must not be there.
        let mut chunk = vec![0; (count as usize * width).max(1)];
        let length = self.input.fill(&mut chunk)?;
        if count == 0 || length < chunk.len() {
            self.check_length(u128::from(self.read) * width as u128 + length as u128)?;
            let is_intact = self.checksum.finalize() == self.header.checksum;
            return if is_intact { Ok(None) } else { Err(self.refused("damaged: its checksum does not match")) };
        }
        self.read += count;
        self.checksum.update(&chunk);
        Ok(Some(chunk))
    }
}

impl Display for Reader {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.input.fmt(f)
    }
}

pub struct Writer {
    destination: Destination,
    checksum: Hasher,
    waiting: Vec<u8>,
}

impl Writer {
    /// Leaves room for the header, which is known only at the end.
    pub fn create(path: &Path, inputs: Inputs) -> Result<Self> {
        let replaces = Replaces::Only { kind: "a file from `mask` or `remask`", start: header::TITLE };
        let mut destination = Destination::create(path, inputs, replaces)?;
        destination.write(&[0; header::LENGTH])?;
        Ok(Self { destination, checksum: Hasher::new(), waiting: Vec::new() })
    }

    pub fn write(&mut self, values: &[u8]) -> Result<()> {
        self.waiting.extend_from_slice(values);
        if self.waiting.len() < PIECE { Ok(()) } else { self.flush() }
    }

    fn flush(&mut self) -> Result<()> {
        self.checksum.update(&self.waiting);
        self.destination.write(&self.waiting)?;
        self.waiting.clear();
        Ok(())
    }

    /// The file appears only if `last_check` passes.
    pub fn finish(
        mut self,
        stage: Stage,
        origin: Origin,
        writer: &Party,
        last_check: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        self.flush()?;
        self.destination.with_file(Seek::rewind)?;
        self.destination.write(&Header::sealed(stage, origin, self.checksum.finalize(), writer).to_bytes())?;
        self.destination.commit(last_check)
    }
}
