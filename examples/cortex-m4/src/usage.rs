//! How much memory the firmware takes.

/// What `cortex-m-rt` fills the stack with at reset.
const PAINT: u32 = 0xcccc_cccc;

// Addresses from the linker script. The stack grows down from its start.
unsafe extern "C" {
    static _stack_start: u32;
    static _stack_end: u32;
    static _flash_start: u8;
    static _flash_end: u8;
}

/// How a piece of work has used the stack.
pub struct Stack {
    /// The bytes from the start of the stack to the deepest word that it has written.
    pub peak: usize,
    /// Whether the deepest thing that it did was to clear the stack, so that none of its frames was out of reach.
    pub is_cleared: bool,
}

/// Looks at what the last piece of work has left, and paints over it for the next.
#[inline(never)]
pub fn stack() -> Stack {
    let (start, mut word) = (&raw const _stack_start, (&raw const _stack_end).cast_mut());
    let in_use: *mut u32;
    // SAFETY: the words between the two symbols are aligned RAM, and were all written at reset. Those below the stack
    // pointer are not in use, since no interrupt is enabled.
    unsafe {
        core::arch::asm!("mov {}, sp", out(reg) in_use, options(nomem, nostack, preserves_flags));
        while word < in_use && word.read_volatile() == PAINT {
            word = word.add(1);
        }
        let is_cleared = (0..32).all(|i| word.add(i).read_volatile() == 0);
        let peak = start.addr() - word.addr();
        while word < in_use {
            word.write_volatile(PAINT);
            word = word.add(1);
        }
        Stack { peak, is_cleared }
    }
}

/// The size of the image.
pub fn flash() -> usize {
    (&raw const _flash_end).addr() - (&raw const _flash_start).addr()
}
