//! Calls without an operating system. Each stays on its caller's processor, and a small one has its heap on the stack.
use core::mem::MaybeUninit;
use core::ops::Range;

use fourfold::Batch;

use crate::arena;
use crate::failure::Result;

/// Enough for two transactions, or for some letters.
const SMALL_HEAP: usize = 4096;

/// Runs a whole call, and clears the copies of secrets that it leaves in its frames.
pub fn enter(work: impl FnOnce() -> Result) -> Result {
    let mut heap = MaybeUninit::<[u8; SMALL_HEAP]>::uninit();
    // SAFETY: nothing else uses those bytes, and a call's result holds nothing from the heap.
    unsafe { arena::lend(heap.as_mut_ptr().cast(), SMALL_HEAP, || fourfold::wipe_after(work)) }
}

/// Runs `work` on ranges that cover `0..count`.
pub fn share(count: usize, _threads: usize, work: &(dyn Fn(Range<usize>) -> Result + Sync)) -> Result {
    let chunk = Batch::chunk_size_for(count, 1);
    (0..count).step_by(chunk).try_for_each(|start| fourfold::wipe_after(|| work(start..count.min(start + chunk))))
}
