//! The sixteen signed limbs. A sum of products may wrap on the way, but not where it is shifted down or multiplied.
use super::form::Form;
use super::lanes::Sets;
use super::p414::formulas;
use super::sets::Set;
use super::word::Word;
use crate::karatsuba::{CARRIED, LOOSE, Range, WIDE};
use core::array::from_fn;
use core::ops::BitAndAssign;
use fourfold_kernels::field::p414::Repr;
use fourfold_kernels::field::p414::karatsuba::product::{self, Limb};
use fourfold_kernels::field::p414::karatsuba::{Carry, carry_chains, carry_limbs};

/// Integers, which a word holds modulo 2^`BITS`. Their form is never rounded.
#[derive(Clone, Copy)]
pub struct Signed<const BITS: i32>(Word);

impl<const BITS: i32> Signed<BITS> {
    fn between(range: [f64; 2]) -> Self {
        Self(Word::doubles(Form::any(range, 0)))
    }

    fn constant(value: u32) -> Self {
        Self(Word::constant(f64::from(value).to_bits()))
    }

    /// The range of a word that is read as a number.
    fn range(self) -> [f64; 2] {
        let ([low, high], limit) = (self.0.form().range(), 2f64.powi(BITS - 1));
        assert!(-limit <= low && high < limit, "an integer may not fit {BITS} bits: {low:e} to {high:e}");
        [low, high]
    }
}

operators!([const BITS: i32] Signed<BITS> {
    Add::add(self, other: Self) { Self(Word::doubles(self.0.form().plus(&other.0.form()))) }
    Sub::sub(self, other: Self) { Self(Word::doubles(self.0.form().plus(&other.0.form().negative()))) }
    Shl<usize>::shl(self, bits: usize) { Self(self.0.times(Self::constant(1 << bits).0)) }
    Shr<usize>::shr(self, bits: usize) { Self::between(self.range().map(|end| (end / f64::from(1 << bits)).floor())) }
});

impl<const BITS: i32, M: Into<i64>> BitAndAssign<M> for Signed<BITS> {
    fn bitand_assign(&mut self, mask: M) {
        *self = Self::between([0.0, mask.into() as f64]);
    }
}

impl Carry<i32> for Signed<32> {}
impl Carry<i64> for Signed<64> {}

impl Limb for Signed<32> {
    type Column = Signed<64>;

    #[inline(never)]
    fn times(self, other: Self) -> Signed<64> {
        for factor in [self, other] {
            factor.range();
        }
        Signed(self.0.times(other.0))
    }
}

impl Set for Signed<32> {
    fn zip(self, other: Self, function: &dyn Fn(Word, Word) -> Word) -> Self {
        Self(function(self.0, other.0))
    }
}

pub type Limbs = [Signed<32>; 16];

pub fn limbs(range: Range) -> Limbs {
    from_fn(|k| Signed::between(range(k).map(f64::from)))
}

#[inline(never)]
fn carried(columns: [Signed<64>; 16]) -> Limbs {
    carry_chains(columns).map(|column| Signed(column.0))
}

/// `Karatsuba` with its own products and carries. Its conversions are not generic, so they are taken at their word.
#[derive(Clone, Copy)]
pub struct Sixteen;

impl Repr for Sixteen {
    type Lanes = Sets<1>;
    type Limbs = Limbs;

    fn from_words(words: [Sets<1>; 7]) -> Limbs {
        limbs(if words.iter().all(|word| word.0[0].known() == Some(0)) { |_| [0; 2] } else { CARRIED })
    }
    fn to_words(_: &Limbs) -> [Sets<1>; 7] {
        unreachable!("no formula leaves the limbs")
    }
    #[inline(never)]
    fn add(a: &Limbs, b: &Limbs) -> Limbs {
        from_fn(|k| a[k] + b[k])
    }
    #[inline(never)]
    fn sub(a: &Limbs, b: &Limbs) -> Limbs {
        from_fn(|k| a[k] - b[k])
    }
    #[inline(never)]
    fn carry(a: Limbs) -> Limbs {
        carry_limbs(a)
    }
    // With one unknown for each limb, the products are multiplied out.
    #[inline(never)]
    fn mul(a: &Limbs, b: &Limbs) -> Limbs {
        carried(product::product(&a.any(), &b.any()))
    }
    #[inline(never)]
    fn square(a: &Limbs) -> Limbs {
        carried(product::square(&a.any()))
    }
    fn mul_small(a: &Limbs, factor: u32) -> Limbs {
        carried(a.map(|limb| limb.times(Signed::constant(factor))))
    }
    fn choose(_: Sets<1>, yes: &Limbs, no: &Limbs) -> Limbs {
        yes.zip(*no, &Word::union)
    }
    fn pick(candidates: [&Limbs; 8], _: &()) -> Limbs {
        candidates.into_iter().fold(*candidates[0], |found, candidate| found.zip(*candidate, &Word::union))
    }
}

#[test]
fn sixteen_limbs() {
    let (carried, loose) = (limbs(CARRIED), limbs(LOOSE));
    carried.includes(Sixteen::mul(&loose, &loose));
    carried.includes(Sixteen::square(&loose));
    carried.includes(Sixteen::carry(limbs(WIDE)));
    formulas::<Sixteen>(carried, loose);
}
