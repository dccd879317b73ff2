//! Threads that last for one slice of time.
//!
//! They end before the GIL is taken back, so there is no pool that a fork could leave without its threads.
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::prelude::*;

use crate::argument::Any;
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
    repeat_for(SLICE, threads, step)
}

fn repeat_for(time: Duration, threads: usize, step: &(dyn Fn() -> bool + Sync)) {
    let deadline = Instant::now() + time;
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

/// Shares out `attempts` without the GIL, until one call of `try_some` gives something, or `cancel.is_set()`.
///
/// `try_some` gets a number of attempts, and a way to ask whether another thread has succeeded.
pub fn search<T: Send + Sync>(
    py: Python<'_>,
    threads: isize,
    attempts: u64,
    cancel: Option<&Any<'_>>,
    try_some: impl Fn(u64, &(dyn Fn() -> bool + Sync)) -> Option<T> + Sync,
) -> PyResult<Option<T>> {
    /// A few milliseconds' worth.
    const AT_A_TIME: u64 = 1 << 16;
    let (threads, mut found, left) = (count(threads)?, OnceLock::new(), AtomicU64::new(attempts));
    let most = AT_A_TIME.min(attempts.div_ceil(threads as u64));
    let slice = if cancel.is_some() { SLICE / 10 } else { SLICE };
    while left.load(Relaxed) > 0 && !cancel.map_or(Ok(false), |cancel| cancel.call_method0("is_set")?.is_truthy())? {
        let is_found = || found.get().is_some();
        let step = || {
            let take = |left: u64| (left > 0 && !is_found()).then(|| left.saturating_sub(most));
            let Ok(before) = left.fetch_update(Relaxed, Relaxed, take) else { return false };
            try_some(before.min(most), &is_found).map(|value| found.set(value)).is_none()
        };
        py.detach(|| repeat_for(slice, threads, &step));
        py.check_signals()?;
        if let Some(value) = found.take() {
            return Ok(Some(value));
        }
    }
    Ok(None)
}
