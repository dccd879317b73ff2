//! The macros of `field.s` as functions.
use super::{Element, Neon414};
use core::arch::naked_asm;

/// The proof that the core has NEON. Other modules meet it only through a variant's type.
#[derive(Clone, Copy)]
pub struct Routines;

macro_rules! routines {
    ($(fn $name:ident($($argument:ident: $type:ty),*) = $body:literal;)*) => {
        $(
            // The address of the result is in r0, under either ABI.
            #[unsafe(naked)]
            unsafe extern "C" fn $name($($argument: $type),*) -> Element {
                naked_asm!(include_str!("field.s"), $body, "bx lr", "p414_forget; .purgem p414_forget", options(raw))
            }
        )*

        impl Neon414 for Routines {$(
            #[inline(always)]
            fn $name($($argument: $type),*) -> Element {
                // SAFETY: this type is in use, so `select` has found NEON. The routine stays within its arguments.
                unsafe { $name($($argument),*) }
            }
        )*}
    };
}

routines! {
    fn add(x: &Element, y: &Element) = "p414_linear vadd.i32";
    fn sub(x: &Element, y: &Element) = "p414_linear vsub.i32";
    fn carry(x: &Element) = "p414_carry";
    fn mul(x: &Element, y: &Element) = "p414_mul";
    fn squares(x: &Element, n: u32) = "p414_squares";
    fn mul_small(x: &Element, factor: u32) = "p414_mul_small";
    fn choose(yes: &Element, no: &Element, mask: u32) = "p414_choose";
    fn pick(candidates: &[&Element; 8], masks: &[u64; 8]) = "p414_pick";
}
