//! The `calc` command: one answer for each line of standard input, in bounded memory.

mod lines;
mod queue;

use std::num::NonZeroUsize;

use fourfold::Batch;
use fourfold_files::failure::{Failure, Result};
use fourfold_files::input::{Input, Inputs};

use crate::operation::Operation;
use lines::{Event, Lines};
use queue::Queue;

const LINES_PER_THREAD: usize = 4096;
/// A batch ends when it reaches either limit, whatever `--batch` says.
const MAX_LINES: usize = 1 << 15;
const MAX_BYTES: usize = 4 << 20;

pub fn run(operation: &Operation, size: Option<NonZeroUsize>, threads: usize) -> Result<()> {
    Inputs::new(&["-".as_ref()])?.check_stdout()?;
    let batch = if threads == 1 { Batch::new() } else { Batch::with_threads(threads)? };
    let size = size.map_or(LINES_PER_THREAD * batch.threads(), NonZeroUsize::get).min(MAX_LINES);
    let mut queue = Queue::new(operation, (size > 1).then_some(batch), MAX_BYTES + lines::MAX_LINE / 2);
    let mut lines = Lines::new(Input::stdin()?);
    loop {
        match lines.next() {
            Ok(Event::Line(line)) => {
                queue.push(line);
                if queue.lines() < size && queue.bytes() < MAX_BYTES {
                    continue;
                }
            }
            Ok(Event::TooLong) => queue.push_too_long(),
            Ok(Event::Idle) => {}
            Ok(Event::End) => break,
            Err(failure) => return queue.answer().and(Err(failure)),
        }
        queue.answer()?;
    }
    queue.answer()?;
    match queue.refusals() {
        None => Ok(()),
        Some((1, line)) => Err(Failure::Refused(format!("line {line} was refused"))),
        Some((count, first)) => Err(Failure::Refused(format!("{count} lines were refused; the first is line {first}"))),
    }
}
