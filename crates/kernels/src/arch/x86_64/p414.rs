//! Scalar assembly for p = 2^414 - 17, with ADX and without. The formulas are in `p414.s`.
//!
//! Each call chooses its version by a cached flag, so that the generic code above is compiled once for both.
use super::mulx::Bmi2;
use crate::arch::Products414;
use crate::integers::U448;
use core::arch::naked_asm;
use core::mem::MaybeUninit;

cpufeatures::new!(has_adx, "adx");

/// The products with ADX if `ADX` is 1, and with BMI2 alone if it is 0. Only code that has found those may name it.
#[derive(Clone, Copy)]
pub struct Version<const ADX: u8>;

/// Declares functions that run a macro of `p414.s`, and write `out`.
macro_rules! routines {
    ($(fn $name:ident($($argument:ident: $type:ty),*) = $body:literal;)*) => {$(
        // The body keeps to the System V convention, whatever the platform's own is.
        #[unsafe(naked)]
        unsafe extern "sysv64" fn $name<const ADX: u8>(out: *mut U448, $($argument: $type),*) {
            naked_asm!(include_str!("p414.s"), concat!($body, " {}"), "p414_forget", ".purgem p414_forget", const ADX)
        }
    )*};
}

routines! {
    fn mul(x: &U448, y: &U448) = "p414_mul";
    fn squares(x: &U448, n: u64) = "p414_squares";
}

impl<const ADX: u8> Products414 for Version<ADX> {
    #[inline(always)]
    fn mul(x: &U448, y: &U448) -> U448 {
        let mut out = MaybeUninit::uninit();
        // SAFETY: the type is in use, so the CPU has its instructions. The routine writes all of `out`.
        unsafe {
            mul::<ADX>(out.as_mut_ptr(), x, y);
            out.assume_init()
        }
    }

    #[inline(always)]
    fn squares(x: &U448, n: u32) -> U448 {
        let mut out = MaybeUninit::uninit();
        // SAFETY: as for `mul`.
        unsafe {
            squares::<ADX>(out.as_mut_ptr(), x, n.into());
            out.assume_init()
        }
    }
}

impl Products414 for Bmi2 {
    #[inline(never)]
    fn mul(x: &U448, y: &U448) -> U448 {
        if has_adx::get() { Version::<1>::mul(x, y) } else { Version::<0>::mul(x, y) }
    }

    #[inline(never)]
    fn squares(x: &U448, n: u32) -> U448 {
        if has_adx::get() { Version::<1>::squares(x, n) } else { Version::<0>::squares(x, n) }
    }
}
