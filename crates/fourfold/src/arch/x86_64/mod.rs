//! x86-64: feature detection, and the instructions behind each tier.
use super::VECTOR_TIERS;
use super::{Eight, Four, Ifma, Products414, Routines};
use core::arch::asm;

/// Evaluates intrinsics inside an `impl` of a vector type.
macro_rules! simd {
    ($expression:expr) => {
        // SAFETY: the vector type is in use, so `select` has found its CPU features. Loads go through references.
        unsafe { $expression }
    };
}

/// Methods that are one intrinsic. With casts, they apply it to the lanes as doubles.
macro_rules! intrinsics {
    ($($method:ident($($argument:ident),*) = $intrinsic:ident;)*) => {$(
        #[inline(always)]
        fn $method(self, $($argument: Self),*) -> Self {
            Self(simd!($intrinsic(self.0, $($argument.0),*)))
        }
    )*};
    ($to:ident, $from:ident: $($method:ident($($argument:ident),*) = $intrinsic:ident;)*) => {$(
        #[inline(always)]
        fn $method(self, $($argument: Self),*) -> Self {
            Self(simd!($from($intrinsic($to(self.0), $($to($argument.0)),*))))
        }
    )*};
}

#[macro_use]
mod quadratic;

mod avx2;
mod avx512;
mod doubles;
mod mulx;
#[cfg(feature = "research-curves")]
mod p256;
mod p414;
#[cfg(feature = "research-curves")]
mod p5997;

#[cfg(test)]
pub use p414::without_adx;

cpufeatures::new!(has_bmi2, "sse4.1", "bmi2");
cpufeatures::new!(has_avx2, "bmi2", "avx", "avx2", "fma");
cpufeatures::new!(has_avx512, "bmi2", "avx", "avx2", "fma", "avx512f");
cpufeatures::new!(
    has_ifma,
    "bmi2",
    "avx",
    "avx2",
    "fma",
    "avx512f",
    "avx512bw",
    "avx512vl",
    "avx512ifma",
    "avx512vbmi"
);

/// A set of CPU features. Each includes the ones before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tier {
    Bmi2,
    Avx2,
    Avx512,
    Ifma,
}

impl Tier {
    /// Whether this build has it, and the CPU and the operating system support it.
    #[inline]
    pub fn is_supported(self) -> bool {
        match self {
            Self::Bmi2 => has_bmi2::get(),
            Self::Avx2 => VECTOR_TIERS > 0 && has_avx2::get(),
            Self::Avx512 => VECTOR_TIERS > 1 && has_avx512::get(),
            Self::Ifma => VECTOR_TIERS > 2 && has_ifma::get(),
        }
    }
}

/// The scalar assembly of every prime in this build.
#[cfg(feature = "research-curves")]
pub trait Scalar: Routines + Products414 + super::Research {}
#[cfg(not(feature = "research-curves"))]
pub trait Scalar: Routines + Products414 {}

impl Scalar for mulx::Bmi2 {}

/// Receives the types of one tier.
pub trait Visitor {
    type Output;
    fn bmi2<M: Scalar>() -> Self::Output;
    fn avx2<M: Scalar, V: Four>() -> Self::Output;
    fn avx512<M: Scalar, V: Eight>() -> Self::Output;
    fn ifma<M: Scalar, V: Ifma>() -> Self::Output;
}

/// Hands the types of `tier` to the visitor, if it is supported.
#[inline]
pub fn select<V: Visitor>(tier: Tier) -> Option<V::Output> {
    match tier {
        _ if !tier.is_supported() => None,
        Tier::Bmi2 => Some(V::bmi2::<mulx::Bmi2>()),
        Tier::Avx2 if const { VECTOR_TIERS > 0 } => Some(V::avx2::<mulx::Bmi2, avx2::Ymm<false>>()),
        Tier::Avx512 if const { VECTOR_TIERS > 1 } => Some(V::avx512::<mulx::Bmi2, avx512::Zmm<false>>()),
        Tier::Ifma if const { VECTOR_TIERS > 2 } => Some(V::ifma::<mulx::Bmi2, avx512::Zmm<true>>()),
        _ => None,
    }
}

/// Whether this thread rounds to nearest and traps no floating-point exception, as the kernels on doubles need.
///
/// Flushing subnormals to zero does not matter to them, since they meet none.
#[inline]
pub fn floats_are_default() -> bool {
    const ROUNDING: u32 = 0x6000;
    const EXCEPTION_MASKS: u32 = 0x1f80;
    let mut mxcsr = 0u32;
    // SAFETY: every x86-64 CPU has the instruction, which writes the four bytes of `mxcsr`.
    unsafe { asm!("stmxcsr [{0}]", in(reg) &raw mut mxcsr, options(nostack, preserves_flags)) };
    mxcsr & (ROUNDING | EXCEPTION_MASKS) == EXCEPTION_MASKS
}

/// Runs `body` as a C caller would that has set the floating-point control register to `mxcsr`.
#[cfg(test)]
pub fn with_mxcsr(mxcsr: u32, mut body: &mut dyn FnMut()) {
    extern "sysv64" fn call(body: &mut &mut dyn FnMut()) {
        body()
    }
    // SAFETY: the block restores MXCSR and the stack pointer, and calls `call` by its convention.
    unsafe {
        asm!(
            "sub rsp, 16", "stmxcsr [rsp]", "mov [rsp + 4], esi", "ldmxcsr [rsp + 4]",
            "call {call}",
            "ldmxcsr [rsp]", "add rsp, 16",
            call = sym call, in("rdi") &raw mut body, in("esi") mxcsr, clobber_abi("sysv64"),
        );
    }
}
