//! Scalar assembly for p = 2^414 - 17, with ADX and without. The formulas are in `p414.s`.
//!
//! Each call chooses its version by a cached flag, so that the generic code above is compiled once for both.
use super::Feature;
use super::mulx::Bmi2;
use crate::arch::Products414;
use crate::integers::U448;
use core::mem::MaybeUninit;
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// 1 if the CPU has ADX, and 0 if not, once a product has asked. Asking [`Feature`] would make each save registers.
static FOUND_ADX: AtomicU8 = AtomicU8::new(u8::MAX);

/// The products with BMI2 alone, so that a CPU with ADX can test them. Only code that has found BMI2 may name it.
#[derive(Clone, Copy)]
pub struct WithoutAdx;

/// Declares functions that run a macro of `p414.s`. They need BMI2, and write `out`. With `MAY_USE_ADX`, they take the
/// version for ADX if the CPU has it.
macro_rules! routines {
    ($(fn $name:ident($($argument:ident: $type:ty),*) = $body:literal;)*) => {$(
        #[inline(always)]
        unsafe fn $name<const MAY_USE_ADX: bool>(out: *mut U448, $($argument: $type),*) {
            // The body keeps to the System V convention, whatever the platform's own is.
            #[unsafe(naked)]
            unsafe extern "sysv64" fn version<const ADX: u8>(out: *mut U448, $($argument: $type),*) {
                framed_asm!(include_str!("p414.s"), concat!($body, " {}"), "p414_forget", ".purgem p414_forget"; const ADX)
            }
            // With the same convention as the versions, this ends in a jump.
            #[inline(never)]
            unsafe extern "sysv64" fn best(out: *mut U448, $($argument: $type),*) {
                // SAFETY: the caller vouches for BMI2 and for `out`, and ADX is used only if it was found.
                unsafe {
                    match FOUND_ADX.load(Relaxed) {
                        1 => version::<1>(out, $($argument),*),
                        0 => version::<0>(out, $($argument),*),
                        _ => first(out, $($argument),*),
                    }
                }
            }
            #[inline(never)]
            unsafe extern "sysv64" fn first(out: *mut U448, $($argument: $type),*) {
                FOUND_ADX.store(Feature::Adx.is_present().into(), Relaxed);
                // SAFETY: the caller vouches for BMI2 and for `out`.
                unsafe { best(out, $($argument),*) }
            }
            // SAFETY: the caller vouches for BMI2 and for `out`.
            unsafe { if MAY_USE_ADX { best(out, $($argument),*) } else { version::<0>(out, $($argument),*) } }
        }
    )*};
}

routines! {
    fn mul(x: &U448, y: &U448) = "p414_mul";
    fn squares(x: &U448, n: u64) = "p414_squares";
}

macro_rules! products {
    ($($type:ty: $may_use_adx:literal),*) => {$(
        impl Products414 for $type {
            #[inline(always)]
            fn mul(x: &U448, y: &U448) -> U448 {
                let mut out = MaybeUninit::uninit();
                // SAFETY: the type is in use, so the CPU has BMI2. The routine writes all of `out`.
                unsafe {
                    mul::<$may_use_adx>(out.as_mut_ptr(), x, y);
                    out.assume_init()
                }
            }

            #[inline(always)]
            fn squares(x: &U448, n: u32) -> U448 {
                let mut out = MaybeUninit::uninit();
                // SAFETY: as for `mul`.
                unsafe {
                    squares::<$may_use_adx>(out.as_mut_ptr(), x, n.into());
                    out.assume_init()
                }
            }
        }
    )*};
}

products!(Bmi2: true, WithoutAdx: false);
