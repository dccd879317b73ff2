//! The products of [`crate::karatsuba::products`] on ARMv7 NEON, but for that with three levels.
#![allow(unsafe_code)]

use std::arch::naked_asm;

use fourfold_kernels::arch::arm::has_neon;
use fourfold_kernels::arch::arm::p414::Element;

use crate::karatsuba::products::Variant;

macro_rules! variants {
    ($($name:literal = $steps:literal;)*) => {
        /// Empty if the core has no NEON. The library's is `two-levels-reduced`.
        pub fn variants() -> Vec<Variant<Element>> {
            if !has_neon() {
                return Vec::new();
            }
            vec![$(($name, |f, g| {
                // The address of the result is in r0.
                #[unsafe(naked)]
                unsafe extern "C" fn product(f: &Element, g: &Element) -> Element {
                    naked_asm!(
                        include_str!("../../../../../crates/kernels/src/arch/arm/p414/field.s"),
                        include_str!("neon.s"),
                        concat!("other_mul ", $steps),
                        "bx lr",
                        "other_forget; .purgem other_forget; p414_forget; .purgem p414_forget",
                        options(raw),
                    )
                }
                // SAFETY: the core has NEON, and the routine stays within its arguments.
                unsafe { product(f, g) }
            })),*]
        }
    };
}

variants! {
    "schoolbook" = "other_schoolbook";
    "one-level" = "other_middle, other_outer, other_refine_and_reduce";
    "one-level-reduced" = "other_middle, other_outer, p414_reduce_and_refine";
    "two-levels" = "p414_middle, p414_outer, other_refine_and_reduce";
    "two-levels-reduced" = "p414_middle, p414_outer, p414_reduce_and_refine";
}

#[test]
fn every_neon_variant_multiplies() {
    assert_eq!(variants().is_empty(), !has_neon());
    variants().into_iter().for_each(crate::karatsuba::products::tests::check);
}
