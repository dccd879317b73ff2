//! 32-bit ARM: the NEON routines in the four variants of the FourQNEON paper, and the choice between them.
//!
//! The routines are built only where NEON can be found at run time, or the `neon` feature vouches for it.
use super::Pair;
use core::mem::MaybeUninit;

#[cfg(any(target_os = "linux", target_os = "android"))]
pub mod cores;
#[cfg(any(target_os = "linux", target_os = "android"))]
mod linux;
pub mod p414;
#[cfg(arm_backends)]
pub mod p5997;
#[cfg(all(arm_backends, target_endian = "little"))]
mod routines;

#[cfg(any(target_os = "linux", target_os = "android"))]
use linux as system;

/// With no system to ask, the routines are built only on the word of the `neon` feature.
#[cfg(not(any(target_os = "linux", target_os = "android")))]
mod system {
    pub fn has_neon() -> bool {
        cfg!(feature = "neon")
    }

    pub fn variant() -> super::Variant {
        super::Variant::PLAIN
    }
}

/// An element of F_p²: five signed limbs in radix 2^26, each a real and an imaginary coefficient.
///
/// It is *carried* if limbs 0 to 3 are in \[0, 2^26), and limb 4 is within 2^10 of \[0, 2^23).
#[derive(Clone, Copy)]
#[repr(C, align(8))]
pub struct Element(pub [[i32; 2]; 5]);

/// X, Y and Z, which are carried, and two factors of T.
pub type Point = [Element; 5];
/// Y + X, 2dT, Y - X and 2Z. With `K` = 3 it is affine: 2Z is 1, and left out.
pub type Entry<const K: usize = 4> = [Element; K];

/// Room for a result. Returned by value within a loop, it would be copied.
pub type Room<'a, T> = &'a mut MaybeUninit<T>;

/// The routines of one variant. All run in constant time. A mask is all ones or all zeros.
pub trait Neon: Copy + 'static {
    /// The variant that differs at most in that it does not mix, and so has the same lone products.
    type Unmixed: Neon;
    /// The routines for the other prime, which all variants share.
    type P414: p414::Neon414;

    /// From parts in \[0, p\] to a carried element.
    fn unpack(words: &Pair) -> Element;
    /// From a carried element to parts in \[0, p\].
    fn pack(x: &Element) -> Pair;
    /// From limbs in \[-2^28, 2^28) to a carried element.
    fn mul(x: &Element, y: &Element) -> Element;
    /// From limbs in \[-2^27, 2^27) to a carried element.
    fn square(x: &Element) -> Element;

    fn double(point: &mut Point);
    fn add(point: &mut Point, entry: &Entry);
    fn add_affine(point: &mut Point, entry: &Entry<3>);
    fn entry(point: &Point, two_d: &Element) -> Entry;

    /// The entry, or that of the negative point if the mask is set.
    fn signed<'a>(out: Room<'a, Entry>, entry: &Entry, negate: u32) -> &'a Entry;
    /// The same for an entry of a constant table.
    fn signed_stored<'a>(out: Room<'a, Entry<3>>, entry: &[Pair; 3], negate: u32) -> &'a Entry<3>;
    /// The same for `table[index]`, having read every entry.
    fn lookup<'a>(out: Room<'a, Entry>, table: &[Entry; 8], index: u32, negate: u32) -> &'a Entry;
    /// `table[index]`, having read every entry.
    fn lookup_stored(table: &[[Pair; 3]], index: u32) -> [Pair; 3];
}

/// The paper's two switches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variant {
    /// Loads and stores go between the multiplications.
    pub interleave: bool,
    /// The ARM core adds while NEON multiplies.
    pub mix: bool,
}

impl Variant {
    pub const PLAIN: Self = Self { interleave: false, mix: false };
    pub const INTERLEAVE: Self = Self { interleave: true, mix: false };
    pub const MIX: Self = Self { interleave: false, mix: true };
    pub const INTERLEAVE_MIX: Self = Self { interleave: true, mix: true };

    /// The one that the features fix at build time, or else the one for this core.
    #[inline]
    pub fn preferred() -> Self {
        if cfg!(feature = "neon") {
            Self { interleave: cfg!(feature = "neon-interleave"), mix: cfg!(feature = "neon-mix") }
        } else {
            system::variant()
        }
    }
}

/// Receives the type of one variant.
pub trait Visitor {
    type Output;
    fn neon<N: Neon>() -> Self::Output;
}

/// Whether [`select`] succeeds.
#[inline]
pub fn has_neon() -> bool {
    cfg!(target_endian = "little") && system::has_neon()
}

/// Hands the type of `variant` to the visitor, if the core has NEON.
#[inline]
pub fn select<V: Visitor>(variant: Variant) -> Option<V::Output> {
    #[cfg(all(arm_backends, target_endian = "little"))]
    if has_neon() {
        return Some(routines::visit::<V>(variant));
    }
    let _ = variant;
    None
}
