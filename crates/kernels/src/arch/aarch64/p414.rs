//! Scalar assembly for p = 2^414 - 17, in the base instruction set. The formulas are in `p414.s`.
use super::A64;
use crate::arch::Products414;
use core::arch::asm;

/// Runs a macro of `p414.s` on the words `$x`, in place.
macro_rules! p414 {
    ($line:literal, $x:ident, $($operands:tt)*) => {
        asm!(
            include_str!("p414.s"), $line, "p414_forget", ".purgem p414_forget",
            inout("x3") $x[0], inout("x4") $x[1], inout("x5") $x[2], inout("x6") $x[3], inout("x7") $x[4],
            inout("x8") $x[5], inout("x9") $x[6],
            out("x1") _, out("x10") _, out("x11") _, out("x12") _, out("x13") _, out("x14") _, out("x15") _,
            out("x16") _, out("x17") _, out("x20") _, out("x21") _, out("x22") _, out("x23") _, out("x24") _,
            out("x25") _, out("x26") _, out("x27") _, $($operands)*
        )
    };
}

impl Products414 for A64 {
    #[inline(never)]
    fn mul(&(mut x): &[u64; 7], y: &[u64; 7]) -> [u64; 7] {
        // SAFETY: the block reads `y`, and works on the listed registers.
        unsafe { p414!("p414_mul", x, in("x2") y, options(pure, readonly, nostack)) };
        x
    }

    #[inline(never)]
    fn squares(&(mut x): &[u64; 7], n: u32) -> [u64; 7] {
        for _ in 0..n {
            // SAFETY: the block works on the listed registers alone.
            unsafe { p414!("p414_square", x, options(pure, nomem, nostack)) };
        }
        x
    }
}
