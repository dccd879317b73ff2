//! The modes in which a processor promises that the time of its arithmetic does not depend on the operands.

/// While it lives, the thread is in that mode. It restores what was set before.
pub struct SteadyTiming(Option<processor::Saved>);

impl SteadyTiming {
    /// Only work on vectors needs the mode of x86-64.
    #[inline(always)]
    pub fn begin(may_use_vectors: bool) -> Self {
        Self(processor::begin(may_use_vectors))
    }

    /// Whether the thread is in the mode, or `None` if this processor has no use for one.
    pub fn is_on() -> Option<bool> {
        processor::is_on()
    }
}

impl Drop for SteadyTiming {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some(saved) = self.0 {
            processor::restore(saved)
        }
    }
}

/// Arm promises data-independent timing only while PSTATE.DIT is set.
#[cfg(aarch64_backends)]
mod processor {
    use core::arch::asm;

    cpufeatures::new!(has_dit, "dit");

    pub type Saved = u64;
    const DIT: u64 = 1 << 24;

    // The register goes by its number, which needs no feature of the assembler.
    #[inline(always)]
    fn state() -> Option<u64> {
        has_dit::get().then(|| {
            let state;
            // SAFETY: the core has the register.
            unsafe { asm!("mrs {}, s3_3_c4_c2_5", out(reg) state, options(nomem, nostack, preserves_flags)) };
            state
        })
    }

    #[inline(always)]
    pub fn restore(state: u64) {
        // SAFETY: a state comes only from a core that has the register. It changes nothing but timing.
        unsafe { asm!("msr s3_3_c4_c2_5, {}", in(reg) state, options(nostack, preserves_flags)) }
    }

    #[inline(always)]
    pub fn begin(_: bool) -> Option<u64> {
        state().filter(|state| state & DIT == 0).inspect(|_| restore(DIT))
    }

    pub fn is_on() -> Option<bool> {
        state().map(|state| state & DIT != 0)
    }
}

/// On some of Intel's CPUs an IFMA product may retire a cycle late for certain operands, unless MXCSR is 0x1fbf. That is its
/// default with every flag of an exception raised, so setting it changes no result.
#[cfg(x86_backends)]
mod processor {
    use crate::arch::x86_64::{Feature, mxcsr};
    use core::arch::asm;

    pub type Saved = u32;
    const FLAGS: u32 = 0x3f;
    const STEADY: u32 = 0x1fbf;

    /// Intel asks for a fence on each side.
    #[inline(never)]
    fn set_flags(flags: u32) {
        let value = mxcsr() & !FLAGS | flags;
        // SAFETY: only the flags change, and the block does not promise to keep those.
        unsafe { asm!("lfence", "ldmxcsr [{}]", "lfence", in(reg) &raw const value, options(nostack)) }
    }

    #[inline(always)]
    pub fn begin(may_use_vectors: bool) -> Option<u32> {
        (may_use_vectors && Feature::UnsteadyIfma.is_present())
            .then(mxcsr)
            .filter(|state| state & FLAGS != FLAGS)
            .inspect(|_| set_flags(FLAGS))
    }

    #[inline(always)]
    pub fn restore(state: u32) {
        set_flags(state & FLAGS)
    }

    pub fn is_on() -> Option<bool> {
        Feature::UnsteadyIfma.is_present().then(|| mxcsr() == STEADY)
    }
}

#[cfg(not(any(x86_backends, aarch64_backends)))]
mod processor {
    pub type Saved = core::convert::Infallible;

    #[inline(always)]
    pub fn begin(_: bool) -> Option<Saved> {
        None
    }

    pub fn restore(_: Saved) {}

    pub fn is_on() -> Option<bool> {
        None
    }
}
