//! NEON for p = 2^414 - 17. One version serves every variant.
#[cfg(all(arm_backends, target_endian = "little"))]
pub(super) mod routines;

/// Sixteen signed limbs in radix 2^25.875, of which pair `k` holds the limbs `k` and `k + 8`.
#[derive(Clone, Copy)]
#[repr(C, align(8))]
pub struct Element(pub [[i32; 2]; 8]);

/// Routines in constant time, with the bounds and the results of the portable field on these limbs.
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
}
