//! How much stack a call takes, for tests under emulators, where the kernel cannot read it for them.
use core::hint::black_box;

const PAINTED: usize = 128 << 10;
const PAINT: u8 = 0xa5;

/// Paints the stack below the caller, and gives the lowest painted address.
#[inline(never)]
fn paint() -> usize {
    black_box(&mut [PAINT; PAINTED]).as_ptr().expose_provenance()
}

/// How far down `operation` overwrites the paint.
#[inline(never)]
pub fn stack_used(operation: &dyn Fn()) -> usize {
    let bottom = paint();
    black_box(operation)();
    // SAFETY: this thread's stack is mapped down to `bottom`. The reads are volatile, since Rust holds nothing there.
    let byte = |i: usize| unsafe { core::ptr::with_exposed_provenance::<u8>(bottom + i).read_volatile() };
    PAINTED - (0..PAINTED).take_while(|&i| byte(i) == PAINT).count()
}
