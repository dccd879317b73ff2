//! NEON for p = 2^414 - 17. One version serves every variant.
#[cfg(all(arm_backends, target_endian = "little"))]
pub(super) mod routines;

/// Sixteen signed limbs in radix 2^25.875, of which pair `k` holds the limbs `k` and `k + 8`.
#[derive(Clone, Copy)]
#[repr(C, align(8))]
pub struct Element(pub [[i32; 2]; 8]);

/// E, F, G and H. Each limb of b bits is at most 2^(b + 1) + 2^15 in magnitude, which products still take.
pub type Point = [Element; 4];
/// Y + X, Y - X, 2dT and 2Z, all carried. With `K` = 3 it is affine: 2Z is 1, and left out.
pub type Entry<const K: usize = 4> = [Element; K];
/// An affine entry in words.
pub type StoredEntry = [[u64; 7]; 3];

/// Routines in constant time, with the bounds of the portable field on these limbs. A mask is all ones or all zeros.
pub trait Neon414: Copy + 'static {
    fn add(x: &Element, y: &Element) -> Element;
    fn sub(x: &Element, y: &Element) -> Element;
    fn carry(x: &Element) -> Element;
    fn mul(x: &Element, y: &Element) -> Element;
    /// `x^(2^n)`, for a public `n` from 1.
    fn squares(x: &Element, n: u32) -> Element;
    fn mul_small(x: &Element, factor: u32) -> Element;
    fn choose(yes: &Element, no: &Element, mask: u32) -> Element;
    /// The candidate whose mask is set.
    fn pick(candidates: &[&Element; 8], masks: &[u64; 8]) -> Element;

    fn double(point: &mut Point);
    /// Adds the entry, or subtracts it if the mask is set.
    fn add_entry(point: &mut Point, entry: &Entry, negate: u32);
    fn add_affine(point: &mut Point, entry: &Entry<3>, negate: u32);
    /// `table[index]`, having read every entry.
    fn lookup(table: &[Entry], index: u32) -> Entry;
    fn lookup_stored(table: &[StoredEntry], index: u32) -> StoredEntry;
}
