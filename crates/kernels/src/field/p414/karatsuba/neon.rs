//! The limbs and sizes of [`Karatsuba`], vectorised for ARMv7 NEON as in section 5 of the paper.
use super::{Karatsuba, Limbs, Repr, Stored};
use crate::arch::arm::p414::{Element, Neon414};
use core::num::Wrapping;

#[derive(Clone, Copy)]
pub struct Vectorised<N>(N);

impl From<Limbs> for Element {
    #[inline(always)]
    fn from(a: Limbs) -> Self {
        Self(unroll!(k in [0, 1, 2, 3, 4, 5, 6, 7] => [a[k].0, a[k + 8].0]))
    }
}

impl From<Element> for Limbs {
    #[inline(always)]
    fn from(a: Element) -> Self {
        each_limb!(k => Wrapping(a.0[k % 8][k / 8]))
    }
}

impl<N: Neon414> Repr for Vectorised<N> {
    type Lanes = u64;
    type Limbs = Element;

    forward! {
        add(a: &Element, b: &Element) -> Element = N::add;
        sub(a: &Element, b: &Element) -> Element = N::sub;
        mul(a: &Element, b: &Element) -> Element = N::mul;
        squares(a: &Element, n: u32) -> Element = N::squares;
        mul_small(a: &Element, factor: u32) -> Element = N::mul_small;
    }

    #[inline(always)]
    fn from_words(words: Stored) -> Element {
        Karatsuba::from_words(words).into()
    }

    fn to_words(a: &Element) -> Stored {
        Karatsuba::to_words(&(*a).into())
    }

    #[inline(always)]
    fn carry(a: Element) -> Element {
        N::carry(&a)
    }

    #[inline(always)]
    fn square(a: &Element) -> Element {
        N::squares(a, 1)
    }

    #[inline(always)]
    fn choose(mask: u64, yes: &Element, no: &Element) -> Element {
        N::choose(yes, no, mask as u32)
    }

    #[inline(always)]
    fn pick(candidates: [&Element; 8], index: &[u64; 8]) -> Element {
        N::pick(&candidates, index)
    }
}
