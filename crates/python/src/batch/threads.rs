//! Threads that last for one slice of time.
//!
//! They end before the GIL is taken back, so there is no pool that a fork could leave without its threads.
use std::sync::OnceLock;
use std::thread;
use std::time::{Duration, Instant};

use pyo3::prelude::*;

use crate::errors::refused;

/// Signals are answered this often. Each time, a busy Python thread may keep the GIL for 5 ms.
const SLICE: Duration = Duration::from_millis(100);
const MOST: usize = 1024;

/// How many threads the argument `threads` asks for.
pub fn count(threads: isize) -> PyResult<usize> {
    match usize::try_from(threads) {
        Ok(0) => Ok(thread::available_parallelism().map_or(1, Into::into)),
        Ok(threads @ ..=MOST) => Ok(threads),
        _ => Err(refused("threads", format!("expected 1 to {MOST}, or 0 for all cores, not {threads}"))),
    }
}

/// Repeats `step` on each thread until it returns `false` or the time is up. The caller is one of the threads.
pub fn repeat_for_a_slice(threads: usize, step: &(dyn Fn() -> bool + Sync)) {
    let deadline = Instant::now() + SLICE;
    let in_time = || Instant::now() < deadline;
    thread::scope(|scope| {
        // If the system has no more threads to give, those that started do the work.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, || while in_time() && step() {}).ok();
        let helpers: Vec<_> = (1..threads).map_while(spawn).collect();
        while step() && in_time() {}
        // Unlike the end of the scope, this waits until the threads are gone.
        helpers.into_iter().for_each(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
    })
}

/// Repeats `attempt` without the GIL, until it gives something.
pub fn search<T: Send + Sync>(py: Python<'_>, threads: isize, attempt: impl Fn() -> Option<T> + Sync) -> PyResult<T> {
    let (threads, mut found) = (count(threads)?, OnceLock::new());
    loop {
        let step = || found.get().is_none() && attempt().map(|value| found.set(value)).is_none();
        py.detach(|| repeat_for_a_slice(threads, &step));
        py.check_signals()?;
        if let Some(value) = found.take() {
            return Ok(value);
        }
    }
}
