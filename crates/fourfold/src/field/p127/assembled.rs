//! The words of [`Portable`], with the products in assembly.
use super::{Portable, Repr};
use crate::arch::{Pair, Products};

#[derive(Clone, Copy)]
pub struct Assembled<M>(M);

type Words = [u64; 2];

impl<M: Products> Repr for Assembled<M> {
    type Lanes = u64;
    type Limbs = Words;

    forward! {
        limbs(limb: impl Fn(usize) -> u64) -> Words = Portable::limbs;
        from_words(words: Words) -> Words = Portable::from_words;
        to_words(a: Words) -> Words = Portable::to_words;
        add(a: Words, b: Words) -> Words = Portable::add;
        sub(a: Words, b: Words) -> Words = Portable::sub;
        negate_if(a: Words, mask: u64) -> Words = Portable::negate_if;
        carry(a: Words) -> Words = Portable::carry;
        mul(a: Words, b: Words) -> Words = Portable::mul;
        square(a: Words) -> Words = M::square_base;
        mul2(a: &Pair, b: &Pair) -> Pair = M::mul;
        square2(a: &Pair) -> Pair = M::square;
    }

    #[cfg(feature = "research-curves")]
    forward!(half(a: Words) -> Words = Portable::half;);
}
