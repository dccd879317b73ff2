//! The heap of the freestanding library: memory that each call brings with it.
//!
//! The allocator must find the arena of the call that asks, and there is no storage for each thread. So an arena's record lies
//! in its call's frame, and is listed while the call runs. Stacks do not overlap, so the nearest record above the stack pointer
//! is the caller's own.
use core::alloc::{GlobalAlloc, Layout};
use core::arch::asm;
use core::cell::Cell;
use core::ptr;

/// Blocks are stacked. One that is freed early gives its room back when those above it have gone.
struct Arena {
    top: Cell<*mut u8>,
    end: usize,
    last: Cell<*mut Header>,
}

/// Lies just before its block.
struct Header {
    top_before: *mut u8,
    previous: *mut Header,
    is_free: bool,
}

/// The addresses of the records among [`VACATED`] places, and after those, zeros. A batch takes two places, so 256 calls can run at once.
static mut LISTED: [usize; PLACES] = [0; PLACES];
const PLACES: usize = 512;
const VACATED: usize = 1;

fn places() -> impl Iterator<Item = *mut usize> + Clone {
    (0..PLACES).map(|i| (&raw mut LISTED).cast::<usize>().wrapping_add(i))
}

/// Rust's target for UEFI assumes one processor, and compiles atomic operations to plain ones. So this is assembly.
fn claim(place: *mut usize, address: usize) -> bool {
    let seen = read(place).min(VACATED);
    let found: usize;
    // SAFETY: the place is in `LISTED`, whose words are only ever read and written whole.
    unsafe {
        asm!("lock cmpxchg [{}], {}", in(reg) place, in(reg) address, inout("rax") seen => found, options(nostack))
    };
    found == seen
}

fn read(place: *mut usize) -> usize {
    // SAFETY: as in `claim`.
    unsafe { place.read_volatile() }
}

/// Runs `work` with these bytes as its heap.
///
/// # Safety
/// They must be valid and otherwise unused, and nothing that `work` allocates may outlive it.
#[inline(never)]
pub unsafe fn lend<T>(start: *mut u8, length: usize, work: impl FnOnce() -> T) -> T {
    let arena = Arena { top: Cell::new(start), end: start.addr() + length, last: Cell::new(ptr::null_mut()) };
    let address = (&raw const arena).expose_provenance();
    let place = places().cycle().find(|&place| read(place) <= VACATED && claim(place, address)).unwrap_or_default();
    let result = work();
    // SAFETY: as in `claim`.
    unsafe {
        asm!("mov qword ptr [{}], {} /* {} */", in(reg) place, const VACATED, in(reg) address, options(nostack, preserves_flags))
    };
    result
}

/// It has a frame of its own, which lies below every record of this stack.
#[inline(never)]
fn current<'a>() -> Option<&'a Arena> {
    let here: usize;
    // SAFETY: this only reads a register.
    unsafe { asm!("mov {}, rsp", out(reg) here, options(nomem, nostack, preserves_flags)) };
    let nearest = places().map(read).take_while(|&address| address != 0).filter(|&address| address >= here).min()?;
    // SAFETY: each export allocates only inside `lend`, so this is the record of its innermost one.
    Some(unsafe { &*ptr::with_exposed_provenance(nearest) })
}

struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

// SAFETY: a block and its header lie between the arena's top and its end, and the top passes them until they are freed.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Some(arena) = current() else { return ptr::null_mut() };
        let top = arena.top.get();
        let start =
            (top.addr() + size_of::<Header>() + layout.align().max(8) - 1) & layout.align().max(8).wrapping_neg();
        if start > arena.end || layout.size() > arena.end - start {
            return ptr::null_mut();
        }
        let block = top.with_addr(start);
        let header = block.cast::<Header>().wrapping_sub(1);
        // SAFETY: there is room for it, and it is aligned.
        unsafe { header.write(Header { top_before: top, previous: arena.last.replace(header), is_free: false }) };
        arena.top.set(block.wrapping_add(layout.size()));
        block
    }

    /// The block may belong to an outer arena of the same call.
    unsafe fn dealloc(&self, block: *mut u8, _: Layout) {
        // SAFETY: `alloc` has written each of these headers, and they stay until the top has gone below them.
        unsafe {
            (*block.cast::<Header>().sub(1)).is_free = true;
            let Some(arena) = current() else { return };
            while let Some(last) = arena.last.get().as_ref().filter(|last| last.is_free) {
                arena.top.set(last.top_before);
                arena.last.set(last.previous);
            }
        }
    }
}
