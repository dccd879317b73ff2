//! Reading the next chunk and writing the last one while the cores work on this one.

use std::io::ErrorKind;
use std::panic::resume_unwind;
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread::{self, Builder, JoinHandle};

use fourfold_files::failure::{Failure, Result};

/// How many values to take at a time: enough that the threads seldom wait, and few enough to bound the memory.
pub(crate) fn chunk_size(threads: usize) -> usize {
    (4096 * threads).min(1 << 16)
}

/// Something that is read in chunks.
pub trait Source: Send + 'static {
    type Chunk: Send + 'static;

    /// Up to `most` values, or none at the end.
    fn chunk(&mut self, most: usize) -> Result<Option<Self::Chunk>>;
}

/// The chunks of a source, which another thread reads one step ahead.
///
/// Dropping it does not wait for that thread, since a pipe may stay silent for ever.
pub struct ReadAhead<S: Source> {
    chunks: Receiver<Result<Option<S::Chunk>>>,
    reader: Option<JoinHandle<S>>,
}

impl<S: Source> ReadAhead<S> {
    pub fn new(mut source: S, most: usize) -> Result<Self> {
        let (sender, chunks) = sync_channel(1);
        let reader = Builder::new().spawn(move || {
            loop {
                let chunk = source.chunk(most);
                let is_last = !matches!(chunk, Ok(Some(_)));
                if sender.send(chunk).is_err() || is_last {
                    return source;
                }
            }
        });
        Ok(Self { chunks, reader: Some(reader.map_err(no_thread)?) })
    }

    /// Gives the source back, once the iterator has ended.
    pub fn into_source(mut self) -> S {
        self.join()
    }

    fn join(&mut self) -> S {
        self.reader.take().expect("the reader is joined once").join().unwrap_or_else(|panic| resume_unwind(panic))
    }
}

impl<S: Source> Iterator for ReadAhead<S> {
    type Item = Result<S::Chunk>;

    fn next(&mut self) -> Option<Self::Item> {
        // A reader that goes without a word has panicked. Joining passes that on, so it never looks like the end.
        let chunk = self.chunks.recv().unwrap_or_else(|_| {
            self.join();
            Ok(None)
        });
        chunk.transpose()
    }
}

/// Takes `results` on the calling thread, while another thread writes them.
pub(crate) fn write_behind<T: Send, E: From<Failure>>(
    results: impl Iterator<Item = Result<T, E>>,
    write: impl FnMut(T) -> Result<()> + Send,
) -> Result<(), E> {
    thread::scope(|scope| {
        let (sender, receiver) = sync_channel(1);
        let writer = Builder::new().spawn_scoped(scope, || receiver.into_iter().try_for_each(write));
        let writer = writer.map_err(no_thread)?;
        for result in results {
            // Sending fails only when the writer has, and that has the reason.
            if sender.send(result?).is_err() {
                break;
            }
        }
        drop(sender);
        Ok(writer.join().unwrap_or_else(|panic| resume_unwind(panic))?)
    })
}

pub(crate) fn no_thread(error: impl std::error::Error) -> Failure {
    Failure::io_of_kind(ErrorKind::Other, "cannot start a thread", error)
}
