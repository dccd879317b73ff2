//! What the CPU has and the system has switched on, from CPUID and XCR0. It needs no operating system.
use core::arch::asm;
use core::arch::x86_64::__cpuid_count;
use core::sync::atomic::{AtomicU16, Ordering::Relaxed};

/// Features, in the groups that this crate uses together.
#[derive(Clone, Copy)]
pub enum Feature {
    /// With BMI1 and SSE4.1.
    Bmi2,
    Adx,
    Avx,
    /// With FMA, F16C and [`Self::Bmi2`].
    Avx2,
    /// The registers of AVX-512, whatever else there is.
    Zmm,
    /// AVX-512F, with [`Self::Avx2`].
    Avx512,
    /// With that, and BW, VL and VBMI.
    Ifma,
    /// Not a feature, but a warning: the timing of IFMA may depend on MXCSR.
    UnsteadyIfma,
}

impl Feature {
    #[inline(always)]
    pub fn is_present(self) -> bool {
        const ASKED: u16 = 1 << 15;
        static FOUND: AtomicU16 = AtomicU16::new(0);
        #[cold]
        #[inline(never)]
        fn ask() -> u16 {
            let found = Report::of_this_cpu().features() | ASKED;
            FOUND.store(found, Relaxed);
            found
        }
        let found = FOUND.load(Relaxed);
        (if found == 0 { ask() } else { found }) >> self as u16 & 1 == 1
    }
}

/// The registers that matter, of CPUID's leaves 1 and 7.
#[derive(Default)]
struct Report {
    is_intel: bool,
    /// The family and the model, without the stepping.
    model: u32,
    leaf_1_ecx: u32,
    leaf_7_ebx: u32,
    leaf_7_ecx: u32,
    leaf_7_2_edx: u32,
    /// XCR0: the kinds of register that the system saves when it switches threads.
    saved: u32,
}

const SAVES_YMM: u32 = 0b110;
const SAVES_ZMM: u32 = 0b1110_0110;

fn has(register: u32, bits: &[u32]) -> bool {
    bits.iter().all(|bit| register >> bit & 1 == 1)
}

impl Report {
    #[allow(unused_unsafe, reason = "older compilers need it")]
    fn of_this_cpu() -> Self {
        // An enclave may not ask.
        if cfg!(target_env = "sgx") {
            return Self::default();
        }
        // SAFETY: every x86-64 CPU has the instruction, and answers for any leaf.
        let leaf = |number, part| unsafe { __cpuid_count(number, part) };
        let (first, leaf_1, leaf_7) = (leaf(0, 0), leaf(1, 0), leaf(7, 0));
        let leaf_1_ecx = leaf_1.ecx;
        if first.eax < 7 {
            return Self { leaf_1_ecx, saved: saved_registers(leaf_1_ecx), ..Self::default() };
        }
        Self {
            is_intel: first.ebx == u32::from_le_bytes(*b"Genu"),
            model: leaf_1.eax >> 4,
            leaf_1_ecx,
            leaf_7_ebx: leaf_7.ebx,
            leaf_7_ecx: leaf_7.ecx,
            leaf_7_2_edx: if leaf_7.eax >= 2 { leaf(7, 2).edx } else { 0 },
            saved: saved_registers(leaf_1_ecx),
        }
    }

    /// One bit for each [`Feature`]. The numbers are those of Intel's manual, under CPUID.
    fn features(&self) -> u16 {
        let reports_avx = has(self.leaf_1_ecx, &[28]);
        // Skylakes that lack AVX may report BMI2 and not have it (Intel's erratum SKL052).
        let is_credible = reports_avx || !(self.is_intel && matches!(self.model, 0x406e | 0x506e));
        let bmi2 = is_credible && has(self.leaf_1_ecx, &[19]) && has(self.leaf_7_ebx, &[3, 8]);
        let adx = has(self.leaf_7_ebx, &[19]);
        let avx = reports_avx && self.saved & SAVES_YMM == SAVES_YMM;
        let avx2 = bmi2 && avx && has(self.leaf_1_ecx, &[12, 29]) && has(self.leaf_7_ebx, &[5]);
        let zmm = avx && self.saved & SAVES_ZMM == SAVES_ZMM && has(self.leaf_7_ebx, &[16]);
        let ifma = avx2 && zmm && has(self.leaf_7_ebx, &[21, 30, 31]) && has(self.leaf_7_ecx, &[1]);
        let unsteady = ifma && self.is_intel && !has(self.leaf_7_2_edx, &[5]);
        [bmi2, adx, avx, avx2, zmm, avx2 && zmm, ifma, unsteady]
            .iter()
            .rfold(0, |bits, &has| bits << 1 | u16::from(has))
    }
}

fn saved_registers(leaf_1_ecx: u32) -> u32 {
    const OSXSAVE: u32 = 27;
    if !has(leaf_1_ecx, &[OSXSAVE]) {
        return 0;
    }
    let saved: u32;
    // SAFETY: that bit says that the instruction is there.
    unsafe { asm!("xgetbv", in("ecx") 0, out("eax") saved, out("edx") _, options(nomem, nostack, preserves_flags)) };
    #[cfg(target_os = "macos")]
    let saved = if macos::has_avx512() { saved | SAVES_ZMM } else { saved & SAVES_YMM };
    saved
}

/// macOS switches AVX-512 on for a thread when that first uses it, so XCR0 does not tell.
#[cfg(target_os = "macos")]
mod macos {
    use core::ffi::CStr;
    use core::ptr::null_mut;

    /// The start of the value, and zeros if there is none.
    fn setting(name: &CStr) -> [u8; 32] {
        let (mut value, mut length) = ([0; 32], 32);
        // SAFETY: the call writes at most `length` bytes, and sets nothing.
        unsafe { libc::sysctlbyname(name.as_ptr(), value.as_mut_ptr().cast(), &mut length, null_mut(), 0) };
        value
    }

    /// Before macOS 12.2, a signal could spoil the mask registers. The kernel of macOS 13 is release 22.
    pub fn has_avx512() -> bool {
        setting(c"hw.optional.avx512f")[0] == 1 && setting(c"kern.osrelease")[..2] >= b"22"[..]
    }
}
