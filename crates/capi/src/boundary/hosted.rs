//! Calls under an operating system. The chunks of a batch, or the shares of a search, go to threads that last only as long as
//! the call.
//!
//! With no pool, there is nothing for a fork to lose or for `dlclose` to pull away.
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use fourfold::Batch;

use crate::codes::{FOURFOLD_ERROR_BACKEND, FOURFOLD_ERROR_INTERNAL};
use crate::failure::{Failure, Result, require};
use crate::setup::setup;

/// Fewer items than this do not pay for starting a thread.
const LEAST_SHARE: usize = 64;
const STACK: usize = 2 << 20;

/// Runs a whole call.
pub fn enter(work: impl FnOnce() -> Result) -> Result {
    caught(|| {
        require(setup().backend.is_some(), FOURFOLD_ERROR_BACKEND)?;
        work()
    })
}

/// Runs one thread's part of a call, and clears the copies of secrets that it leaves in its frames.
///
/// Calls share no state that a panic could leave broken.
fn caught(work: impl FnOnce() -> Result) -> Result {
    catch_unwind(AssertUnwindSafe(|| fourfold::wipe_after(work))).unwrap_or(Err(Failure(FOURFOLD_ERROR_INTERNAL)))
}

/// How many threads work, the caller's among them. Asking for the cores takes system calls, which small batches skip.
fn plan(count: usize, requested: usize, cores: impl FnOnce() -> usize) -> usize {
    let useful = (count / LEAST_SHARE).min(if requested == 0 { usize::MAX } else { requested });
    if useful <= 1 { 1 } else { useful.min(cores()) }
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, Into::into)
}

/// Runs `work` once on each thread. If the system refuses a thread, the others must do its part.
fn together(threads: usize, work: &(dyn Fn() -> Result + Sync)) -> Result {
    if threads == 1 {
        return caught(work);
    }
    thread::scope(|scope| {
        let start = |_| thread::Builder::new().stack_size(STACK).spawn_scoped(scope, || caught(work)).ok();
        let others: Vec<_> = (1..threads).map_while(start).collect();
        let mut outcome = caught(work);
        for other in others {
            outcome = outcome.and(other.join().unwrap_or(Err(Failure(FOURFOLD_ERROR_INTERNAL))));
        }
        outcome
    })
}

/// Runs `work` on ranges that cover `0..count`, which is at most `isize::MAX`.
pub fn share(count: usize, threads: usize, work: &(dyn Fn(Range<usize>) -> Result + Sync)) -> Result {
    let threads = plan(count, threads, cores);
    let chunk = Batch::chunk_size_for(count, threads);
    let next = AtomicUsize::new(0);
    together(threads, &|| {
        let starts = std::iter::repeat_with(|| next.fetch_add(chunk, Ordering::Relaxed));
        starts.take_while(|&start| start < count).try_for_each(|start| work(start..count.min(start + chunk)))
    })
}

/// One thread's part of a search.
pub struct Share<'a> {
    pub number: usize,
    pub attempts: u64,
    /// Whether another part has a result.
    pub is_found: &'a (dyn Fn() -> bool + Sync),
}

/// Shares out the attempts of a search. `expected` is the work that it takes on average, counted in items.
pub fn search<T: Send + Sync>(
    expected: usize,
    attempts: u64,
    threads: usize,
    work: impl Fn(Share) -> Result<Option<T>> + Sync,
) -> Result<Option<T>> {
    let (shares, next, found) = (plan(expected, threads, cores), AtomicUsize::new(0), OnceLock::new());
    together(shares, &|| {
        for number in
            std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&number| number < shares)
        {
            let attempts = part_of(attempts, number, shares);
            if let Some(result) = work(Share { number, attempts, is_found: &|| found.get().is_some() })? {
                found.get_or_init(|| result);
            }
        }
        Ok(())
    })?;
    Ok(found.into_inner())
}

fn part_of(total: u64, number: usize, parts: usize) -> u64 {
    total / parts as u64 + u64::from((number as u64) < total % parts as u64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Mutex;

    #[test]
    fn threads_are_limited_by_the_request_the_items_and_the_cores() {
        for (count, requested) in [(0, 0), (127, 0), (127, usize::MAX), (1 << 20, 1)] {
            assert_eq!(plan(count, requested, || unreachable!()), 1);
        }
        for (count, requested, threads) in [(128, 0, 2), (1 << 20, 0, 8), (1 << 20, 3, 3), (1 << 20, usize::MAX, 8)] {
            assert_eq!(plan(count, requested, || 8), threads);
        }
    }

    #[test]
    fn each_item_is_in_one_small_chunk() {
        for (count, threads) in [(0, 0), (1, 1), (129, 1), (130, 2), (1000, 0)] {
            let seen = Mutex::new(Vec::new());
            let work = |range: Range<usize>| {
                assert!(range.len() <= Batch::chunk_size());
                seen.lock().unwrap().extend(range);
                Ok(())
            };
            assert_eq!(share(count, threads, &work), Ok(()));
            let mut seen = seen.into_inner().unwrap();
            seen.sort();
            assert!(seen.into_iter().eq(0..count));
        }
    }
}
