//! The macros of `field.s` and `points.s` as functions.
use super::{Element, Entry, Neon414, Point, StoredEntry};
use core::arch::naked_asm;

/// The proof that the core has NEON. Other modules meet it only through a variant's type.
#[derive(Clone, Copy)]
pub struct Routines;

/// The address of a result is in r0, under either ABI.
macro_rules! routines {
    ($(fn $name:ident $arguments:tt -> $output:ty = $body:literal;)*) => {$(
        #[unsafe(naked)]
        unsafe extern "C" fn $name $arguments -> $output {
            naked_asm!(
                include_str!("field.s"),
                include_str!("points.s"),
                $body,
                "bx lr",
                "p414_forget_points; .purgem p414_forget_points; p414_forget; .purgem p414_forget",
                options(raw),
            )
        }
    )*};
}

/// Words by value.
#[repr(C)]
struct Found<T>(T);

routines! {
    fn lookup(table: *const Entry, count: usize, index: u32) -> Found<Entry> = "p414_lookup";
    fn lookup_stored(table: *const StoredEntry, count: usize, index: u32) -> Found<StoredEntry> = "p414_lookup_stored";
}

macro_rules! methods {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $output:ty = $body:literal;)*) => {
        routines!($(fn $name($($argument: $type),*) -> $output = $body;)*);

        impl Neon414 for Routines {
            $(
                #[inline(always)]
                fn $name($($argument: $type),*) -> $output {
                    // SAFETY: this type is in use, so `select` has found NEON. The routine stays within its arguments.
                    unsafe { $name($($argument),*) }
                }
            )*

            #[inline(always)]
            fn lookup(table: &[Entry], index: u32) -> Entry {
                assert!(!table.is_empty());
                // SAFETY: as above, and the routine reads as many entries as it is told, from 1.
                unsafe { lookup(table.as_ptr(), table.len(), index).0 }
            }

            #[inline(always)]
            fn lookup_stored(table: &[StoredEntry], index: u32) -> StoredEntry {
                assert!(!table.is_empty());
                // SAFETY: as above.
                unsafe { lookup_stored(table.as_ptr(), table.len(), index).0 }
            }
        }
    };
}

methods! {
    fn add(x: &Element, y: &Element) -> Element = "p414_linear vadd.i32";
    fn sub(x: &Element, y: &Element) -> Element = "p414_linear vsub.i32";
    fn carry(x: &Element) -> Element = "p414_carry";
    fn mul(x: &Element, y: &Element) -> Element = "p414_mul";
    fn squares(x: &Element, n: u32) -> Element = "p414_squares";
    fn mul_small(x: &Element, factor: u32) -> Element = "p414_mul_small";
    fn choose(yes: &Element, no: &Element, mask: u32) -> Element = "p414_choose";
    fn pick(candidates: &[&Element; 8], masks: &[u64; 8]) -> Element = "p414_pick";
    fn double(point: &mut Point) -> () = "p414_double";
    fn add_entry(point: &mut Point, entry: &Entry, negate: u32) -> () = "p414_add_entry 0";
    fn add_affine(point: &mut Point, entry: &Entry<3>, negate: u32) -> () = "p414_add_entry 1";
}
