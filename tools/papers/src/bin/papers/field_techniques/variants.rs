//! The field of 2^256 - 189 with Longa and Gebotys's techniques turned off. Each variant `V` gives the field
//! `p256::Fp<V>`, and takes its products from the routines `M`.
//!
//! The small operations are assembly, since a compiler would add and remove branches as it pleased.
#![allow(unsafe_code)]

use fourfold_kernels::integers::U256;
use std::arch::asm;

use fourfold_research::field::p256::Routines;

/// The words `r0` to `r3` after some lines of assembly. They start as `$a`. `t` is scratch, and so are `b0` to `b3`,
/// which start as `$b` if that is given.
macro_rules! words {
    (@ $a:ident, [$($line:expr),*], $($operands:tt)*) => {{
        let [mut r0, mut r1, mut r2, mut r3] = *$a;
        // SAFETY: every x86-64 CPU has the instructions, and they write only the registers named here.
        unsafe {
            asm!(
                "/* {t} {b0} {b1} {b2} {b3} */", $($line,)*
                r0 = inout(reg) r0, r1 = inout(reg) r1, r2 = inout(reg) r2, r3 = inout(reg) r3, t = out(reg) _,
                $($operands)*, options(pure, readonly, nostack),
            );
        }
        [r0, r1, r2, r3]
    }};
    ($a:ident; $($line:expr),*) => {
        words!(@ $a, [$($line),*], b0 = out(reg) _, b1 = out(reg) _, b2 = out(reg) _, b3 = out(reg) _)
    };
    ($a:ident, $b:ident $(, $name:ident = $value:expr)?; $($line:expr),*) => {
        words!(
            @ $a, [$($line),*], b0 = inout(reg) $b[0] => _, b1 = inout(reg) $b[1] => _, b2 = inout(reg) $b[2] => _,
            b3 = inout(reg) $b[3] => _ $(, $name = in(reg) $value)?
        )
    };
}

/// Lines that several operations share. Modulo 2^256, to subtract p is to add 189.
macro_rules! step {
    (add b) => {
        "add {r0}, {b0}; adc {r1}, {b1}; adc {r2}, {b2}; adc {r3}, {b3}"
    };
    (sub b) => {
        "sub {r0}, {b0}; sbb {r1}, {b1}; sbb {r2}, {b2}; sbb {r3}, {b3}"
    };
    (add $word:literal) => {
        concat!("add {r0}, ", $word, "; adc {r1}, 0; adc {r2}, 0; adc {r3}, 0")
    };
    (sub $word:literal) => {
        concat!("sub {r0}, ", $word, "; sbb {r1}, 0; sbb {r2}, 0; sbb {r3}, 0")
    };
    (b = r - p) => {
        "mov {b0}, {r0}; mov {b1}, {r1}; mov {b2}, {r2}; mov {b3}, {r3}
         add {b0}, 189; adc {b1}, 0; adc {b2}, 0; adc {b3}, 0"
    };
    ($move:literal b) => {
        concat!($move, " {r0}, {b0};", $move, " {r1}, {b1};", $move, " {r2}, {b2};", $move, " {r3}, {b3}")
    };
}

/// Incomplete reduction with conditional branches: Algorithms 3.1(b), 3.2 and 3.3(b). A second branch, almost never
/// taken, lets both operands be any words.
#[derive(Clone, Copy)]
pub struct Branching<M>(M);

impl<M: Routines> Routines for Branching<M> {
    #[inline(always)]
    fn add(a: &U256, b: &U256) -> U256 {
        words!(a, b; step!(add b), "jnc 3f; 2:", step!(add "189"), "jc 2b; 3:")
    }

    #[inline(always)]
    fn sub(a: &U256, b: &U256) -> U256 {
        words!(a, b; step!(sub b), "jnc 3f; 2:", step!(sub "189"), "jc 2b; 3:")
    }

    #[inline(always)]
    fn half(a: &U256) -> U256 {
        words!(
            a;
            "test {r0}, 1; jz 2f; add {r0}, -189; adc {r1}, -1; adc {r2}, -1; adc {r3}, -1",
            "2: rcr {r3}, 1; rcr {r2}, 1; rcr {r1}, 1; rcr {r0}, 1"
        )
    }

    #[inline(always)]
    fn mul_small(a: &U256, factor: u32) -> U256 {
        M::mul_small(a, factor)
    }

    #[inline(always)]
    fn mul(a: &U256, b: &U256) -> U256 {
        M::mul(a, b)
    }

    #[inline(always)]
    fn square(a: &U256) -> U256 {
        M::square(a)
    }

    #[inline(always)]
    fn triple(a: &U256) -> U256 {
        Self::add(&Self::add(a, a), a)
    }
}

/// Complete reduction, from residues below p to one below p: Algorithms 3.1(a), 3.2 and 3.3(a).
#[derive(Clone, Copy)]
pub struct Complete<M, const BRANCHES: bool>(M);

impl<M: Routines, const BRANCHES: bool> Complete<M, BRANCHES> {
    #[inline(always)]
    fn reduce(a: &U256) -> U256 {
        if BRANCHES {
            words!(a; step!(b = r - p), "jnc 2f", step!("mov" b), "2:")
        } else {
            words!(a; step!(b = r - p), step!("cmovc" b))
        }
    }
}

impl<M: Routines, const BRANCHES: bool> Routines for Complete<M, BRANCHES> {
    #[inline(always)]
    fn add(a: &U256, b: &U256) -> U256 {
        if BRANCHES {
            words!(
                a, b;
                step!(add b), "jnc 2f", step!(add "189"), "jmp 3f",
                "2:", step!(b = r - p), "jnc 3f", step!("mov" b), "3:"
            )
        } else {
            words!(a, b; step!(add b), "sbb {t}, {t}", step!(b = r - p), "sbb {t}, 0", step!("cmovnz" b))
        }
    }

    #[inline(always)]
    fn sub(a: &U256, b: &U256) -> U256 {
        if BRANCHES {
            words!(a, b; step!(sub b), "jnc 2f", step!(sub "189"), "2:")
        } else {
            words!(a, b; step!(sub b), "sbb {t}, {t}; and {t}, 189", step!(sub "{t}"))
        }
    }

    #[inline(always)]
    fn half(a: &U256) -> U256 {
        Self::reduce(&if BRANCHES { Branching::<M>::half(a) } else { M::half(a) })
    }

    #[inline(always)]
    fn mul_small(a: &U256, factor: u32) -> U256 {
        Self::reduce(&M::mul_small(a, factor))
    }

    #[inline(always)]
    fn mul(a: &U256, b: &U256) -> U256 {
        Self::reduce(&M::mul(a, b))
    }

    #[inline(always)]
    fn square(a: &U256) -> U256 {
        Self::reduce(&M::square(a))
    }

    #[inline(always)]
    fn triple(a: &U256) -> U256 {
        Self::add(&Self::add(a, a), a)
    }
}

/// Nothing merged: each operation of `M` is a call from memory to memory, and 3a and a - 2b are two each.
#[derive(Clone, Copy)]
pub struct Separate<M>(M);

macro_rules! calls {
    ($($name:ident($($argument:ident: $type:ty),*);)*) => {$(
        #[inline(never)]
        fn $name($($argument: $type),*) -> U256 {
            // Without the barrier, the compiler may pass the words of an operand in registers.
            M::$name($(opaque($argument)),*)
        }
    )*};
}

impl<M: Routines> Routines for Separate<M> {
    calls! {
        add(a: &U256, b: &U256);
        sub(a: &U256, b: &U256);
        half(a: &U256);
        mul(a: &U256, b: &U256);
        square(a: &U256);
    }

    #[inline(never)]
    fn mul_small(a: &U256, factor: u32) -> U256 {
        M::mul_small(opaque(a), factor)
    }

    #[inline(always)]
    fn triple(a: &U256) -> U256 {
        Self::add(&Self::add(a, a), a)
    }
}

/// The same reference, which the compiler can no longer trace. Unlike `black_box`, this costs no store and load.
#[inline(always)]
pub fn opaque<T>(reference: &T) -> &T {
    let mut pointer: *const T = reference;
    // SAFETY: the template holds no instruction, so the pointer is still that of the reference.
    unsafe {
        asm!("/* {} */", inout(reg) pointer, options(readonly, nostack, preserves_flags));
        &*pointer
    }
}

/// Figure 3.1(a): Algorithm 3.1(b) with a conditional move. One operand is below p.
#[inline(always)]
pub fn add_by_move(a: &U256, b: &U256) -> U256 {
    words!(a, b, c = 189u64; "xor {t:e}, {t:e}", step!(add b), "cmovc {t}, {c}", step!(add "{t}"))
}

/// Figure 3.1(b): the same with a table, which the carry indexes.
#[inline(always)]
pub fn add_by_table(a: &U256, b: &U256) -> U256 {
    words!(a, b, table = &[0u64, 189]; "xor {t:e}, {t:e}", step!(add b), "adc {t}, 0", step!(add "[{table} + 8 * {t}]"))
}
