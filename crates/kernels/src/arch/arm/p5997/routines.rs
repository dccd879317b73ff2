//! The macros of `field.s`, `linear.s` and `baselines.s` as functions.
use crate::arch::{Pair, Products};
use core::arch::naked_asm;

/// A result. It is larger than a register and holds no floating-point value, so under either ABI its address is in r0.
#[repr(C)]
pub struct Returned<T>(pub T);

/// Declares a function whose body is those macros.
macro_rules! routine {
    ($visibility:vis fn $name:ident $arguments:tt -> $output:ty { $($line:literal)* }) => {
        #[unsafe(naked)]
        $visibility unsafe extern "C" fn $name $arguments -> Returned<$output> {
            naked_asm!(
                include_str!("streams.s"),
                include_str!("field.s"),
                include_str!("linear.s"),
                include_str!("baselines.s"),
                "p5997_enter",
                $($line,)*
                "p5997_leave",
                include_str!("forget.s"),
                options(raw),
            )
        }
    };
}

routine! { fn square_base(x: &[u64; 2]) -> [u64; 2] { "p5997_square_base" } }
routine! { pub fn lookup_three(table: *const [Pair; 3], count: usize, index: u32) -> [Pair; 3] { "p5997_lookup 3" } }
routine! { pub fn lookup_four(table: *const [Pair; 4], count: usize, index: u32) -> [Pair; 4] { "p5997_lookup 4" } }

#[inline(always)]
pub fn sum(x: &Pair, y: &Pair) -> Pair {
    routine! { fn raw(x: &Pair, y: &Pair) -> Pair { "p5997_linear adds, adcs, adc, 1" } }
    // SAFETY: the routine has only basic instructions, and stays within its arguments.
    unsafe { raw(x, y) }.0
}

#[inline(always)]
pub fn difference(x: &Pair, y: &Pair) -> Pair {
    routine! { fn raw(x: &Pair, y: &Pair) -> Pair { "p5997_linear subs, sbcs, sbc, 0" } }
    // SAFETY: the routine has only basic instructions, and stays within its arguments.
    unsafe { raw(x, y) }.0
}

/// A module for each choice of units, whose type `Routines` is the proof that the core has NEON.
macro_rules! units {
    ($($(#[$condition:meta])? $name:ident = $mul:literal, $square:literal;)*) => {$(
        $(#[$condition])?
        pub(super) mod $name {
            use super::*;

            routine!(fn mul(x: &Pair, y: &Pair) -> Pair { $mul });
            routine!(fn square(x: &Pair) -> Pair { $square });

            #[derive(Clone, Copy)]
            pub struct Routines;

            impl Products for Routines {
                #[inline(always)]
                fn square_base(x: [u64; 2]) -> [u64; 2] {
                    // SAFETY: a core with NEON has UMAAL. The routine stays within its arguments.
                    unsafe { square_base(&x) }.0
                }

                #[inline(always)]
                fn mul(x: &Pair, y: &Pair) -> Pair {
                    // SAFETY: this type is in use, so `select` has found NEON. The routine stays within its arguments.
                    unsafe { mul(x, y) }.0
                }

                #[inline(always)]
                fn square(x: &Pair) -> Pair {
                    // SAFETY: the same.
                    unsafe { square(x) }.0
                }
            }
        }
    )*};
}

units! {
    both = "p5997_mul", "p5997_square";
    arm = "p5997_mul_on_arm", "p5997_square_on_arm";
    neon = "p5997_mul_on_neon", "p5997_square_on_neon";
}

/// Algorithms 8 to 10 on their own, for operands of any size. Each gives `None` if the core has no NEON.
pub mod primitives {
    use super::*;

    pub type Half = [u32; 4];
    pub type Wide = [u32; 8];

    macro_rules! checked {
        ($(fn $name:ident($($argument:ident: $type:ty),*) -> $output:ty { $($line:literal)* })*) => {$(
            pub fn $name($($argument: $type),*) -> Option<$output> {
                routine!(fn raw($($argument: $type),*) -> $output { $($line)* });
                // SAFETY: the core has NEON. The routine stays within its arguments.
                crate::arch::arm::has_neon().then(|| unsafe { raw($($argument),*) }.0)
            }
        )*};
    }

    checked! {
        fn double_mul(x: &[Half; 2], y: &[Half; 2]) -> [Wide; 2] {
            "vld1.32 {d0-d1}, [r1]!; vld1.32 {d4-d5}, [r2]!; ldm r2, {r9-r12}; ldm r1, {r0-r3}"
            "p5997_double_mul"
            "ldr lr, [sp, #.Lout]; vst2.32 {d0-d3}, [lr]!; stm lr, {r4-r11}"
        }
        fn triple_mul(x: &[Half; 3], y: &[Half; 3]) -> [Wide; 3] {
            "add r3, r1, #32; add r4, r2, #32"
            "p5997_triple_mul \"emit ldm r4, {r9-r12}; emit ldm r3, {r0-r3}\""
            "ldr lr, [sp, #.Lout]; vldmia sp, {d16-d23}; vstmia lr!, {d16-d23}; stm lr, {r4-r11}"
        }
        fn double_red(x: &[Wide; 2]) -> [Half; 2] {
            "ldm r1!, {r4-r11}; vld2.32 {d0-d3}, [r1]"
            "p5997_double_red"
        }
    }
}
