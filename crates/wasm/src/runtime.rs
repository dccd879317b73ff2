//! The heap, which lasts for one call, and what else `std` would provide.
use core::alloc::{GlobalAlloc, Layout};
use core::arch::wasm32;
use core::ptr;
use core::sync::atomic::{AtomicPtr, AtomicUsize, Ordering::Relaxed};

const PAGE: usize = 1 << 16;
const ALIGN: usize = 64;

// The linker puts the stack first, from address 0, then the data, and then the heap.
unsafe extern "C" {
    safe static __stack_high: u8;
    safe static __heap_base: u8;
}

fn heap_base() -> usize {
    (&raw const __heap_base).addr()
}

/// Blocks whose sizes are powers of two, with a list of the free ones for each size. The module has one thread.
struct Heap {
    /// No byte beyond this many has been handed out since [`wipe_heap`].
    used: AtomicUsize,
    /// A free block starts with the address of the next.
    free: [AtomicPtr<u8>; usize::BITS as usize],
}

#[global_allocator]
static HEAP: Heap = Heap { used: AtomicUsize::new(0), free: [const { AtomicPtr::new(ptr::null_mut()) }; _] };

/// The logarithm of the size of a block.
fn class(layout: Layout) -> usize {
    layout.size().max(ALIGN).next_power_of_two().ilog2() as usize
}

impl Heap {
    fn extend(&self, size: usize) -> Option<usize> {
        let start = (heap_base() + self.used.load(Relaxed)).next_multiple_of(ALIGN);
        let end = start.checked_add(size)?;
        let missing = end.div_ceil(PAGE).saturating_sub(wasm32::memory_size::<0>());
        if missing > 0 && wasm32::memory_grow::<0>(missing) == usize::MAX {
            return None;
        }
        self.used.store(end - heap_base(), Relaxed);
        Some(start)
    }
}

// SAFETY: a block is aligned, lies within the memory, and is either new or taken off the list of its size.
unsafe impl GlobalAlloc for Heap {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.align() > ALIGN {
            return ptr::null_mut();
        }
        let list = &self.free[class(layout)];
        let block = list.load(Relaxed);
        if block.is_null() {
            return self.extend(1 << class(layout)).map_or(block, ptr::with_exposed_provenance_mut);
        }
        // SAFETY: `dealloc` has written the link.
        list.store(unsafe { block.cast::<*mut u8>().read() }, Relaxed);
        block
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the block is no longer in use, and has the room and the alignment for an address.
        unsafe { block.cast::<*mut u8>().write(self.free[class(layout)].swap(block, Relaxed)) }
    }
}

/// Zeroes the heap and empties it. Returns the end of the stack, which only JavaScript can wipe whole.
#[unsafe(no_mangle)]
extern "C" fn wipe_heap() -> usize {
    HEAP.free.iter().for_each(|list| list.store(ptr::null_mut(), Relaxed));
    // SAFETY: these bytes belong to the heap, and no value outlives the call that made it.
    unsafe { ptr::with_exposed_provenance_mut::<u8>(heap_base()).write_bytes(0, HEAP.used.swap(0, Relaxed)) };
    (&raw const __stack_high).addr()
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    wasm32::unreachable()
}
