//! Clears what finished calls have left behind: the stack below the caller, and the registers that a callee may change.
//!
//! The assembly moves the stack pointer down as it writes, so it touches guard pages in order, and a signal handler
//! never meets its work. Each routine may clear up to 192 bytes more than it was asked to.

/// Zeroes `bytes` of the stack below the function that this is inlined into, and the scratch registers.
#[inline(always)]
pub fn clear_stack_and_registers(bytes: usize) {
    processor::clear(bytes)
}

#[cfg(x86_backends)]
mod processor {
    use crate::arch::x86_64::Feature;

    /// The CPU decides which registers to clear, and not the backend: the C library's `memcpy` uses the widest.
    #[inline(always)]
    pub fn clear(bytes: usize) {
        // SAFETY: the routine follows its convention, and uses only the instructions that the flags vouch for.
        unsafe { routine(bytes, Feature::Avx.is_present(), Feature::Zmm.is_present()) }
    }

    /// With this convention Windows saves and restores its caller's xmm6 to xmm15 around the call.
    #[unsafe(naked)]
    unsafe extern "sysv64" fn routine(bytes: usize, avx: bool, avx512: bool) {
        framed_asm!(include_str!("x86_64/leftovers.s"))
    }
}

#[cfg(aarch64_backends)]
mod processor {
    use core::arch::naked_asm;

    #[inline(always)]
    pub fn clear(bytes: usize) {
        // SAFETY: the routine follows its convention.
        unsafe { routine(bytes) };
        #[cfg(target_os = "linux")]
        // SAFETY: on Linux x18 is one more scratch register. Other systems reserve it.
        unsafe {
            core::arch::asm!("mov x18, xzr", out("x18") _, options(nomem, nostack, preserves_flags))
        };
    }

    #[unsafe(naked)]
    unsafe extern "C" fn routine(bytes: usize) {
        naked_asm!(include_str!("aarch64/leftovers.s"), options(raw))
    }
}

#[cfg(target_arch = "arm")]
mod processor {
    use core::arch::naked_asm;

    #[inline(always)]
    pub fn clear(bytes: usize) {
        clear_vectors();
        // SAFETY: the routine follows its convention.
        unsafe { routine(bytes) }
    }

    /// The instructions are those that every ARM and Thumb core has.
    #[unsafe(naked)]
    unsafe extern "C" fn routine(bytes: usize) {
        naked_asm!(
            "mov r12, sp; movs r1, #0; movs r2, #0; movs r3, #0",
            "2: .rept 8; push {{r1, r2, r3}}; .endr",
            "subs r0, #96; bhi 2b",
            "mov sp, r12; mov r12, r1; movs r0, #0; bx lr",
        )
    }

    /// A callee may change d0 to d7, and on a core with NEON also d16 to d31.
    #[inline(always)]
    fn clear_vectors() {
        #[cfg(arm_backends)]
        if crate::arch::arm::has_neon() {
            #[unsafe(naked)]
            unsafe extern "C" fn routine() {
                naked_asm!(
                    ".fpu neon",
                    ".irp n, 0, 1, 2, 3, 8, 9, 10, 11, 12, 13, 14, 15; vmov.i32 q\\n, #0; .endr",
                    "bx lr",
                )
            }
            // SAFETY: the core has NEON, and the routine follows its convention.
            return unsafe { routine() };
        }
        #[cfg(target_abi = "eabihf")]
        // SAFETY: this ABI has the registers, and the block declares them as changed.
        unsafe {
            core::arch::asm!(
                "vmov d0, r0, r0", "vmov d1, r0, r0", "vmov d2, r0, r0", "vmov d3, r0, r0",
                "vmov d4, r0, r0", "vmov d5, r0, r0", "vmov d6, r0, r0", "vmov d7, r0, r0",
                in("r0") 0, clobber_abi("C"), options(nomem, nostack, preserves_flags),
            )
        };
    }
}

#[cfg(target_arch = "x86")]
mod processor {
    use core::arch::asm;

    #[inline(always)]
    pub fn clear(bytes: usize) {
        // SAFETY: the block restores the stack pointer, and declares the registers that it changes.
        unsafe {
            asm!(
                "mov edx, esp", "xor eax, eax",
                "2:", ".rept 16", "push eax", ".endr", "sub ecx, 64", "ja 2b",
                "mov esp, edx", "xor ecx, ecx", "xor edx, edx",
                inout("ecx") bytes => _, out("eax") _, out("edx") _,
            )
        };
        #[cfg(target_feature = "sse")]
        // SAFETY: the target has the registers, and the block declares them as changed.
        unsafe {
            asm!(
                ".irp n, 0, 1, 2, 3, 4, 5, 6, 7",
                "xorps xmm\\n, xmm\\n",
                ".endr",
                clobber_abi("C"),
                options(nomem, nostack, preserves_flags),
            )
        };
    }
}

/// Elsewhere the registers are out of reach, and an array of zeros takes the place of the finished frames.
#[cfg(not(any(x86_backends, aarch64_backends, target_arch = "arm", target_arch = "x86")))]
mod processor {
    #[inline(always)]
    pub fn clear(bytes: usize) {
        match bytes.div_ceil(1024) {
            0..=1 => zeros::<{ 1 << 10 }>(),
            2..=4 => zeros::<{ 4 << 10 }>(),
            5..=8 => zeros::<{ 8 << 10 }>(),
            9..=16 => zeros::<{ 16 << 10 }>(),
            _ => in_steps(bytes),
        }
    }

    #[inline(never)]
    fn in_steps(bytes: usize) {
        let mut frame = [0u8; 32 << 10];
        if bytes > frame.len() {
            in_steps(bytes - frame.len());
        }
        core::hint::black_box(&mut frame);
    }

    #[inline(never)]
    fn zeros<const BYTES: usize>() {
        core::hint::black_box(&mut [0u8; BYTES]);
    }
}
