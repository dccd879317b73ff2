//! AArch64: scalar assembly, and NEON. Both are in the base instruction set, so every core runs both.
//!
//! Targets that forbid the vector registers, such as kernels, get none of this.
#![cfg(all(target_feature = "neon", target_pointer_width = "64"))]

mod neon;
mod p414;
mod scalar;

pub use neon::Two;
pub use scalar::A64;

use core::arch::asm;
use core::sync::atomic::{AtomicU32, Ordering};

/// Whether batches should run in NEON lanes, which pays where the integer multiplier is slow.
///
/// That is so on the Neoverse N1. Small cores qualify too, but share their chips with big ones that do not.
#[inline]
pub fn lanes_are_faster() -> bool {
    const MAKER_AND_PART: u32 = 0xff00_fff0;
    const NEOVERSE_N1: u32 = 0x4100_d0c0;
    const UNREAD: u32 = u32::MAX;
    static CORE: AtomicU32 = AtomicU32::new(UNREAD);
    if CORE.load(Ordering::Relaxed) == UNREAD {
        CORE.store(identity().unwrap_or(0) & MAKER_AND_PART, Ordering::Relaxed);
    }
    CORE.load(Ordering::Relaxed) == NEOVERSE_N1
}

/// The core's identity register. It is privileged, but Linux answers in its place.
fn identity() -> Option<u32> {
    #[cfg(target_os = "linux")]
    {
        const HWCAP_CPUID: u64 = 1 << 11;
        // SAFETY: the call only reads the process's auxiliary vector.
        if unsafe { libc::getauxval(libc::AT_HWCAP) } & HWCAP_CPUID != 0 {
            let identity: u64;
            // SAFETY: the capability says that the kernel emulates this read.
            unsafe { asm!("mrs {}, midr_el1", out(reg) identity, options(nomem, nostack, preserves_flags)) };
            return Some(identity as u32);
        }
    }
    None
}

/// Whether this thread rounds to nearest and traps no floating-point exception, as the kernels on doubles need.
#[inline]
pub fn floats_are_default() -> bool {
    const ROUNDING: u64 = 0xc0_0000;
    const TRAPS: u64 = 0x9f00;
    let control: u64;
    // SAFETY: any code may read this register.
    unsafe { asm!("mrs {}, fpcr", out(reg) control, options(nomem, nostack, preserves_flags)) };
    control & (ROUNDING | TRAPS) == 0
}
