//! Reading the next chunk and writing the last one while the cores work on this one.

use std::panic::resume_unwind;
use std::sync::mpsc::sync_channel;
use std::thread::{self, Builder};

use crate::failure::{Failure, Result};

pub trait Source: Send + 'static {
    type Chunk: Send + 'static;

    /// Up to `most` values, or none at the end.
    fn chunk(&mut self, most: usize) -> Result<Option<Self::Chunk>>;
}

/// Runs `work` on the calling thread, which shares it among `threads`. Returns the source, read to its end.
pub fn run<S: Source, T: Send>(
    mut source: S,
    threads: usize,
    mut work: impl FnMut(S::Chunk) -> T,
    write: impl FnMut(T) -> Result<()> + Send,
) -> Result<S> {
    // Long enough that the threads seldom wait for each other, and short enough to bound the memory.
    let most = (4096 * threads).min(1 << 16);
    let (send_chunk, chunks) = sync_channel(1);
    // Not in the scope: after a failed write, nothing must wait for a pipe that stays silent.
    let reader = Builder::new().spawn(move || {
        while source.chunk(most)?.is_some_and(|chunk| send_chunk.send(chunk).is_ok()) {}
        Ok(source)
    });
    let reader = reader.map_err(no_thread)?;
    thread::scope(|scope| {
        let (send_result, results) = sync_channel(1);
        let writer = Builder::new().spawn_scoped(scope, || results.into_iter().try_for_each(write));
        let writer = writer.map_err(no_thread)?;
        // Sending fails only when the writer has, and that has the reason.
        let _ = chunks.into_iter().try_for_each(move |chunk| send_result.send(work(chunk)));
        writer.join().unwrap_or_else(|panic| resume_unwind(panic))
    })?;
    reader.join().unwrap_or_else(|panic| resume_unwind(panic))
}

pub fn no_thread(error: impl std::error::Error) -> Failure {
    Failure::io("cannot start a thread", error)
}
