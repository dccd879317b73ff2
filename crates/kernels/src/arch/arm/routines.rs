//! The macros of `field.s` and `points.s` as functions.
use super::{Element, Entry, Neon, Point, Room, Variant, Visitor};
use crate::arch::Pair;
use core::arch::naked_asm;
use core::mem::MaybeUninit;

/// Declares functions whose bodies are those macros, with the two switches set to 0 or 1.
macro_rules! routines {
    ($interleave:literal, $mix:literal: $(fn $name:ident $arguments:tt { $($line:literal)* })*) => {$(
        // No routine takes a floating-point argument, so either ABI will do.
        #[unsafe(naked)]
        pub unsafe extern "C" fn $name $arguments {
            naked_asm!(
                concat!(".set .Linterleave, ", $interleave, "; .set .Lmix, ", $mix),
                include_str!("field.s"),
                include_str!("points.s"),
                $($line,)*
                "bx lr",
                include_str!("forget.s"),
                options(raw),
            )
        }
    )*};
}

mod common {
    use super::*;

    routines! { 0, 0:
        fn unpack(out: *mut Element, words: &Pair) { "p26_unpack R, r1" "p26_store R, .Lr0" }
        fn pack(out: *mut Pair, x: &Element) { "p26_load R, .Lr1" "p26_pack r0" }
        fn signed(out: *mut Entry, entry: &Entry, unused: u32, negate: u32) { "p26_select 1" }
        fn signed_stored(out: *mut Entry<3>, entry: &[Pair; 3], negate: u32) { "p26_unpack_entry" }
        fn lookup(out: *mut Entry, table: &[Entry; 8], index: u32, negate: u32) { "p26_select 8" }
        fn lookup_stored(out: *mut [Pair; 3], table: *const [Pair; 3], count: usize, index: u32) { "p26_select_stored" }
    }
}

/// Calls a routine that writes its result through its first argument, into the given room or into one of its own.
macro_rules! output {
    ($out:expr => $routine:path $(, $argument:expr)*) => {{
        let out: Room<_> = $out;
        // SAFETY: a variant's type is in use, so `select` has found NEON. The routine writes all of `out`, and reads
        // within its other arguments.
        unsafe {
            $routine(out.as_mut_ptr() $(, $argument)*);
            out.assume_init_ref()
        }
    }};
    ($($call:tt)*) => {{
        let mut out = MaybeUninit::uninit();
        *output!(&mut out => $($call)*)
    }};
}

/// Calls a routine that works on a point in place.
macro_rules! in_place {
    ($call:expr) => {
        // SAFETY: a variant's type is in use, so `select` has found NEON. The routine stays within its arguments.
        unsafe { $call }
    };
}

/// A module for each variant, whose type `Routines` is the proof that the core has NEON.
macro_rules! variants {
    ($($name:ident($interleave:literal, $mix:literal) like $unmixed:ident;)*) => {$(
        mod $name {
            use super::*;

            routines! { $interleave, $mix:
                fn double(point: &mut Point) { "p26_double" }
                fn add(point: &mut Point, entry: &Entry) { "p26_add_entry 0" }
                fn add_affine(point: &mut Point, entry: &Entry<3>) { "p26_add_entry 1" }
                fn entry(out: *mut Entry, point: &Point, two_d: &Element) { "p26_entry" }
            }

            #[derive(Clone, Copy)]
            pub(super) struct Routines;

            impl Neon for Routines {
                type Unmixed = super::$unmixed::Routines;
                type P414 = super::super::p414::routines::Routines;

                methods! {
                    unpack(words: &Pair) -> Element = output!(common::unpack, words);
                    pack(x: &Element) -> Pair = output!(common::pack, x);
                    mul(x: &Element, y: &Element) -> Element = output!(products::$unmixed::mul, x, y);
                    square(x: &Element) -> Element = output!(products::$unmixed::square, x);
                    double(point: &mut Point) -> () = in_place!(double(point));
                    add(point: &mut Point, entry: &Entry) -> () = in_place!(add(point, entry));
                    add_affine(point: &mut Point, entry: &Entry<3>) -> () = in_place!(add_affine(point, entry));
                    entry(point: &Point, two_d: &Element) -> Entry = output!(entry, point, two_d);
                    signed<'a>(out: Room<'a, Entry>, entry: &Entry, negate: u32) -> &'a Entry =
                        output!(out => common::signed, entry, 0, negate);
                    signed_stored<'a>(out: Room<'a, Entry<3>>, entry: &[Pair; 3], negate: u32) -> &'a Entry<3> =
                        output!(out => common::signed_stored, entry, negate);
                    lookup<'a>(out: Room<'a, Entry>, table: &[Entry; 8], index: u32, negate: u32) -> &'a Entry =
                        output!(out => common::lookup, table, index, negate);
                    lookup_stored(table: &[[Pair; 3]], index: u32) -> [Pair; 3] = {
                        assert!(!table.is_empty());
                        output!(common::lookup_stored, table.as_ptr(), table.len(), index)
                    };
                }
            }
        }
    )*};
}

macro_rules! methods {
    ($($name:ident $(<$life:lifetime>)? ($($arguments:tt)*) -> $output:ty = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name $(<$life>)? ($($arguments)*) -> $output {
            $body
        }
    )*};
}

/// Lone products have nothing to mix with.
mod products {
    macro_rules! saving {
        (fn $name:ident $arguments:tt = $kernel:ident) => {
            #[unsafe(naked)]
            pub unsafe extern "C" fn $name $arguments {
                naked_asm!(
                    ".fpu neon",
                    "push {{r4, lr}}; vpush {{d8-d15}}",
                    "bl {kernel}",
                    "vpop {{d8-d15}}; pop {{r4, pc}}",
                    kernel = sym $kernel,
                )
            }
        };
    }

    macro_rules! products {
        ($($name:ident($interleave:literal))*) => {$(
            pub(super) mod $name {
                use super::super::*;

                // The kernels alone, which leave d8 to d15 to their callers.
                routines! { $interleave, 0:
                    fn neon_mul() { "p26_masks" "p26_mul .Lr0, .Lr1, .Lr2" }
                    fn neon_square() { "p26_masks" "p26_square .Lr0, .Lr1" }
                }
                saving!(fn mul(out: *mut Element, x: &Element, y: &Element) = neon_mul);
                saving!(fn square(out: *mut Element, x: &Element) = neon_square);
            }
        )*};
    }
    products!(plain(0) interleave(1));
}

variants! {
    plain(0, 0) like plain;
    interleave(1, 0) like interleave;
    mix(0, 1) like plain;
    interleave_mix(1, 1) like interleave;
}

/// The caller has found NEON.
#[inline]
pub(super) fn visit<V: Visitor>(variant: Variant) -> V::Output {
    match variant {
        Variant::PLAIN => V::neon::<plain::Routines>(),
        Variant::INTERLEAVE => V::neon::<interleave::Routines>(),
        Variant::MIX => V::neon::<mix::Routines>(),
        Variant::INTERLEAVE_MIX => V::neon::<interleave_mix::Routines>(),
    }
}
