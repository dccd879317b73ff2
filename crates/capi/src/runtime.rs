//! What the compiler expects of a system, and the freestanding library brings itself.
use core::arch::asm;

// A probe makes a stack grow page by page. UEFI's are whole from the start, so this one has nothing to do.
#[cfg(target_os = "uefi")]
core::arch::global_asm!(concat!(env!("FOURFOLD_STACK_PROBE"), ": ret"));

/// No input leads here. There is nobody to unwind to, so this raises an invalid-opcode exception.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    // SAFETY: the instruction does not return.
    unsafe { asm!("ud2", options(noreturn, nomem, nostack)) }
}
