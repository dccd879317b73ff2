//! Binds the products of `doubles.s`, which leave their result in registers.
use crate::arch::{Complex, Constants};
use core::arch::asm;
use core::arch::x86_64::__m256i;

macro_rules! routines {
    ($($name:ident($($operand:ident in $register:tt),*) = $routine:ident, $body:literal;)*) => {$(
        /// Keeps to no convention of Rust's, so only the block below calls it.
        #[unsafe(naked)]
        unsafe extern "sysv64" fn $routine() {
            framed_asm!(include_str!("doubles.s"), $body, "doubles_forget", ".purgem doubles_forget")
        }

        /// `V` must be a transparent wrapper of the register.
        #[inline]
        #[target_feature(enable = "avx2,fma")]
        pub(super) unsafe fn $name<V>($($operand: &Complex<V>,)* constants: &Constants) -> Complex<__m256i> {
            let (a, b, c, d, e, f);
            // SAFETY: the routine reads what the references cover, and changes only vector registers and flags.
            unsafe {
                asm!(
                    "call {}", sym $routine, $(in($register) $operand,)* in("rcx") constants,
                    out("ymm0") a, out("ymm1") b, out("ymm2") c, out("ymm3") d, out("ymm4") e, out("ymm5") f,
                    out("ymm6") _, out("ymm7") _, out("ymm8") _, out("ymm9") _, out("ymm10") _, out("ymm11") _,
                    out("ymm12") _, out("ymm13") _, out("ymm14") _, out("ymm15") _,
                    options(readonly),
                );
            }
            [[a, b, c], [d, e, f]]
        }
    )*};
}

routines! {
    mul(x in "rsi", y in "rdx") = mul_doubles, "doubles_mul";
    square(x in "rsi") = square_doubles, "doubles_square";
}
