//! Scalar assembly for p = 2^414 - 17, with ADX and without. The formulas are in `p414.s`.
//!
//! Each call chooses its version by a cached flag, so that the generic code above is compiled once for both.
use super::mulx::Bmi2;
use crate::arch::Products414;
use core::arch::naked_asm;
use core::mem::MaybeUninit;

type Words = [u64; 7];

cpufeatures::new!(has_adx, "adx");

#[cfg(test)]
thread_local!(static ADX_HIDDEN: core::cell::Cell<bool> = const { core::cell::Cell::new(false) });

/// Runs `body` as on a CPU that lacks ADX.
#[cfg(test)]
pub fn without_adx(body: impl FnOnce()) {
    ADX_HIDDEN.set(true);
    body();
    ADX_HIDDEN.set(false);
}

#[inline(always)]
fn adx() -> bool {
    #[cfg(test)]
    if ADX_HIDDEN.get() {
        return false;
    }
    has_adx::get()
}

/// Declares functions that run a macro of `p414.s` in the version for this CPU. They need BMI2, and write `out`.
macro_rules! routines {
    ($(fn $name:ident($($argument:ident: $type:ty),*) = $body:literal;)*) => {$(
        #[inline(never)]
        unsafe extern "sysv64" fn $name(out: *mut Words, $($argument: $type),*) {
            // The body keeps to the System V convention, whatever the platform's own is.
            #[unsafe(naked)]
            unsafe extern "sysv64" fn version<const ADX: u8>(out: *mut Words, $($argument: $type),*) {
                naked_asm!(include_str!("p414.s"), concat!($body, " {}"), "p414_forget", ".purgem p414_forget", const ADX)
            }
            // SAFETY: the caller vouches for BMI2 and for `out`, and ADX is used only if it was found.
            unsafe { if adx() { version::<1>(out, $($argument),*) } else { version::<0>(out, $($argument),*) } }
        }
    )*};
}

routines! {
    fn mul(x: &Words, y: &Words) = "p414_mul";
    fn squares(x: &Words, n: u64) = "p414_squares";
}

impl Products414 for Bmi2 {
    #[inline(always)]
    fn mul(x: &Words, y: &Words) -> Words {
        let mut out = MaybeUninit::uninit();
        // SAFETY: `select` has found BMI2, and the routine writes all of `out`.
        unsafe {
            mul(out.as_mut_ptr(), x, y);
            out.assume_init()
        }
    }

    #[inline(always)]
    fn squares(x: &Words, n: u32) -> Words {
        let mut out = MaybeUninit::uninit();
        // SAFETY: `select` has found BMI2, and the routine writes all of `out`.
        unsafe {
            squares(out.as_mut_ptr(), x, n.into());
            out.assume_init()
        }
    }
}
