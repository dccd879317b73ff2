//! x86-64: feature detection, and the instructions behind each tier.
use super::{ChunkRoutines, Eight, Four, HAS_X86_VECTORS, Ifma, Products414, ResearchRoutines};
use core::arch::asm;

/// Evaluates intrinsics inside an `impl` of a vector type.
macro_rules! simd {
    ($expression:expr) => {
        // SAFETY: the vector type is in use, so `select` has found its CPU features. Loads go through references.
        unsafe { $expression }
    };
}

/// Methods that are one intrinsic. Given a type, they apply it to the lanes as doubles.
macro_rules! intrinsics {
    ($($method:ident($($argument:ident),*) = $intrinsic:ident;)*) => {$(
        #[inline(always)]
        fn $method(self, $($argument: Self),*) -> Self {
            Self(simd!($intrinsic(self.0, $($argument.0),*)))
        }
    )*};
    ($integers:ty as $doubles:ty: $($method:ident($($argument:ident),*) = $intrinsic:ident;)*) => {$(
        #[inline(always)]
        fn $method(self, $($argument: Self),*) -> Self {
            // The casts among the intrinsics do the same, and take the compiler much longer.
            use core::mem::transmute as cast;
            Self(simd!(cast::<$doubles, $integers>($intrinsic(
                cast::<$integers, $doubles>(self.0),
                $(cast::<$integers, $doubles>($argument.0)),*
            ))))
        }
    )*};
}

/// The two functions through which generic code gets some CPU features: for `enter!`, and for `leaf!`.
macro_rules! with_features {
    ($features:literal, $register:ty, $enter:ident, $leaf:ident) => {
        #[target_feature(enable = $features)]
        fn $enter<T>(body: impl FnOnce() -> T) -> T {
            // A function without an aligned local gets spill slots that straddle cache lines. Where the stack happens to
            // start so that one straddles two pages, the whole call is up to a third slower.
            let aligned = core::mem::MaybeUninit::<$register>::uninit();
            #[allow(clippy::pointers_in_nomem_asm_block, reason = "only the address counts")]
            // SAFETY: the template holds no instruction.
            unsafe { core::arch::asm!("/* {0} */", in(reg) &raw const aligned, options(nomem, nostack, preserves_flags)) };
            body()
        }

        #[inline]
        #[target_feature(enable = $features)]
        fn $leaf<T>(body: impl FnOnce() -> T) -> T {
            body()
        }
    };
}

#[macro_use]
mod frames;
#[macro_use]
mod quadratic;

mod avx2;
mod avx512;
mod base;
mod cpu;
mod doubles;
pub(super) mod layouts;
mod mulx;
mod p414;
mod research;

pub(super) use cpu::Feature;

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
            Self::Bmi2 => Feature::Bmi2.is_present(),
            Self::Avx2 => HAS_X86_VECTORS && Feature::Avx2.is_present(),
            Self::Avx512 => HAS_X86_VECTORS && Feature::Avx512.is_present(),
            Self::Ifma => HAS_X86_VECTORS && Feature::Ifma.is_present(),
        }
    }
}

/// The scalar assembly of every prime.
pub trait ScalarRoutines: ChunkRoutines + Products414 + ResearchRoutines {
    /// The version of [`Products414`] for a CPU that lacks ADX, whichever this one is.
    type WithoutAdx: Products414;
}

impl ScalarRoutines for mulx::Bmi2 {
    type WithoutAdx = p414::WithoutAdx;
}

/// Receives the types of one tier.
pub trait Visitor {
    type Output;
    fn bmi2<M: ScalarRoutines>() -> Self::Output;
    fn avx2<M: ScalarRoutines, V: Four>() -> Self::Output;
    fn avx512<M: ScalarRoutines, V: Eight>() -> Self::Output;
    fn ifma<M: ScalarRoutines, V: Ifma>() -> Self::Output;
}

/// Hands the types of `tier` to the visitor, if it is supported.
#[inline]
pub fn select<V: Visitor>(tier: Tier) -> Option<V::Output> {
    match tier {
        _ if !tier.is_supported() => None,
        Tier::Bmi2 => Some(V::bmi2::<mulx::Bmi2>()),
        Tier::Avx2 if const { HAS_X86_VECTORS } => Some(V::avx2::<mulx::Bmi2, avx2::Ymm<false>>()),
        Tier::Avx512 if const { HAS_X86_VECTORS } => Some(V::avx512::<mulx::Bmi2, avx512::Zmm<false>>()),
        Tier::Ifma if const { HAS_X86_VECTORS } => Some(V::ifma::<mulx::Bmi2, avx512::Zmm<true>>()),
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
    mxcsr() & (ROUNDING | EXCEPTION_MASKS) == EXCEPTION_MASKS
}

/// The thread's controls and flags of floating-point arithmetic.
#[inline]
pub(super) fn mxcsr() -> u32 {
    let mut mxcsr = 0u32;
    // SAFETY: every x86-64 CPU has the instruction, which writes the four bytes of `mxcsr`.
    unsafe { asm!("stmxcsr [{0}]", in(reg) &raw mut mxcsr, options(nostack, preserves_flags)) };
    mxcsr
}
