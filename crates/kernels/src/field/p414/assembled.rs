//! The words and sizes of [`Full`], with the products in assembly.
use super::{Full, Repr, Stored};
use crate::arch::Products414;

#[derive(Clone, Copy)]
pub struct Assembled<M>(M);

impl<M: Products414> Repr for Assembled<M> {
    type Lanes = u64;
    type Limbs = Stored;

    forward! {
        from_words(words: Stored) -> Stored = Full::from_words;
        to_words(a: &Stored) -> Stored = Full::to_words;
        add(a: &Stored, b: &Stored) -> Stored = Full::add;
        sub(a: &Stored, b: &Stored) -> Stored = Full::sub;
        loosen(a: Stored) -> Stored = Full::loosen;
        carry(a: Stored) -> Stored = Full::carry;
        mul(a: &Stored, b: &Stored) -> Stored = M::mul;
        squares(a: &Stored, n: u32) -> Stored = M::squares;
        mul_small(a: &Stored, factor: u32) -> Stored = Full::mul_small;
        choose(mask: u64, yes: &Stored, no: &Stored) -> Stored = Full::choose;
        pick(candidates: [&Stored; 8], index: &[u64; 8]) -> Stored = Full::pick;
    }

    #[inline(always)]
    fn square(a: &Stored) -> Stored {
        M::squares(a, 1)
    }
}
