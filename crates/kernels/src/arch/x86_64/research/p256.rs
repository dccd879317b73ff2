//! Scalar assembly for p = 2^256 - 189 with BMI2. The products are in `p256.s`.
//!
//! Operands and results stay in registers, so neighbouring operations merge: no store and load lies between them.
use crate::arch::Routines256;
use crate::arch::x86_64::mulx::Bmi2;
use crate::integers::U256;
use core::arch::asm;

/// Declares the macros of `p256.s` as functions. They follow its convention, so only assembly may call them.
macro_rules! products {
    ($($name:ident = $body:literal;)*) => {$(
        #[unsafe(naked)]
        unsafe extern "sysv64" fn $name() {
            framed_asm!(include_str!("p256.s"), $body, "p256_forget", ".purgem p256_forget")
        }
    )*};
}

products! {
    mul = "p256_mul";
    square = "p256_square";
}

/// The result of a routine on A, and on the operands that follow.
macro_rules! call {
    ($routine:ident, $a:ident, $($operands:tt)*) => {{
        let (r0, r1, r2, r3);
        // SAFETY: this type is in use, so `select` has found BMI2. The routine changes only the registers named here.
        unsafe {
            asm!(
                "call {}", sym $routine,
                inout("rax") $a[0] => _, inout("rcx") $a[1] => _, inout("rsi") $a[2] => _, inout("rdi") $a[3] => _,
                out("r8") r0, out("r9") r1, out("r10") r2, out("r11") r3, out("rdx") _, $($operands)*,
                options(pure, nomem),
            );
        }
        [r0, r1, r2, r3]
    }};
}

/// The words `r0` to `r3` after some lines of assembly. They start as `$a`, and `t` is scratch.
macro_rules! in_place {
    ($a:ident, $($line:expr),* $(; b = $b:ident)? $(; rdx = $factor:expr)? $(; scratch = $($scratch:ident),*)?) => {{
        let [mut r0, mut r1, mut r2, mut r3] = *$a;
        // SAFETY: this type is in use, so `select` has found BMI2. The block works on registers alone.
        unsafe {
            asm!(
                $($line,)*
                r0 = inout(reg) r0, r1 = inout(reg) r1, r2 = inout(reg) r2, r3 = inout(reg) r3, t = out(reg) _,
                $(b0 = in(reg) $b[0], b1 = in(reg) $b[1], b2 = in(reg) $b[2], b3 = in(reg) $b[3],)?
                $($($scratch = out(reg) _,)*)?
                $(in("rdx") $factor,)?
                options(pure, nomem, nostack),
            );
        }
        [r0, r1, r2, r3]
    }};
}

/// Lines that several operations share. After a fold of `t` has carried, one more stays in the lowest word.
macro_rules! step {
    (add b) => {
        "add {r0}, {b0}; adc {r1}, {b1}; adc {r2}, {b2}; adc {r3}, {b3}"
    };
    (sub b) => {
        "sub {r0}, {b0}; sbb {r1}, {b1}; sbb {r2}, {b2}; sbb {r3}, {b3}"
    };
    (add t) => {
        "add {r0}, {t}; adc {r1}, 0; adc {r2}, 0; adc {r3}, 0; lea {t}, [{r0} + 189]; cmovc {r0}, {t}"
    };
    (sub t) => {
        "sub {r0}, {t}; sbb {r1}, 0; sbb {r2}, 0; sbb {r3}, 0; lea {t}, [{r0} - 189]; cmovc {r0}, {t}"
    };
}

impl Routines256 for Bmi2 {
    #[inline(always)]
    fn add(a: &U256, b: &U256) -> U256 {
        in_place!(a, step!(add b), "sbb {t}, {t}; and {t}, 189", step!(add t); b = b)
    }

    #[inline(always)]
    fn sub(a: &U256, b: &U256) -> U256 {
        in_place!(a, step!(sub b), "sbb {t}, {t}; and {t}, 189", step!(sub t); b = b)
    }

    #[inline(always)]
    fn half(a: &U256) -> U256 {
        in_place!(
            a,
            "bt {r0}, 0; sbb {odd}, {odd}; mov {t}, -189; and {t}, {odd}",
            "add {r0}, {t}; adc {r1}, {odd}; adc {r2}, {odd}; adc {r3}, {odd}",
            "rcr {r3}, 1; rcr {r2}, 1; rcr {r1}, 1; rcr {r0}, 1";
            scratch = odd
        )
    }

    #[inline(always)]
    fn mul_small(a: &U256, factor: u32) -> U256 {
        in_place!(
            a,
            "mulx {u}, {r0}, {r0}; mulx {t}, {r1}, {r1}; add {r1}, {u}",
            "mulx {u}, {r2}, {r2}; adc {r2}, {t}",
            "mulx {t}, {r3}, {r3}; adc {r3}, {u}; adc {t}, 0; imul {t}, {t}, 189",
            step!(add t);
            rdx = u64::from(factor); scratch = u
        )
    }

    #[inline(always)]
    fn mul(a: &U256, b: &U256) -> U256 {
        call!(mul, a, inout("r12") b[0] => _, inout("r13") b[1] => _, inout("r14") b[2] => _, inout("r15") b[3] => _)
    }

    #[inline(always)]
    fn square(a: &U256) -> U256 {
        call!(square, a, out("r12") _, out("r13") _, out("r14") _, out("r15") _)
    }

    #[inline(always)]
    fn triple(a: &U256) -> U256 {
        in_place!(a, step!(add b), "sbb {t}, {t}", step!(add b), "sbb {t}, 0; imul {t}, {t}, -189", step!(add t); b = a)
    }

    #[inline(always)]
    fn sub_twice(a: &U256, b: &U256) -> U256 {
        in_place!(a, step!(sub b), "sbb {t}, {t}", step!(sub b), "sbb {t}, 0; imul {t}, {t}, -189", step!(sub t); b = b)
    }
}
