//! The field on any representation, and the long power that inverts and takes roots in it.
use super::{FOLD, Full, Repr, Stored, full};
use crate::arch::{Lanes, MAX_LANES, WIDE_MULTIPLIER};
use crate::field::Arith;
use crate::field::divsteps::Prime;
use crate::field::size::{Carried, Factor, Loose, Wide};
use core::marker::PhantomData;

/// An element of F_p in each lane of `R`, with limbs of the given size.
#[derive(Clone, Copy)]
pub struct Fp<R: Repr = Full, Size = Carried>(R::Limbs, PhantomData<Size>);

sizes_nest!(Fp);

impl Fp {
    /// `words` is below 2^415.
    pub const fn new(words: Stored) -> Self {
        Self::from_limbs(words)
    }

    /// The residue, in [0, p).
    pub fn value(&self) -> Stored {
        full::canonical(&self.0)
    }

    pub fn zero_mask(&self) -> u64 {
        self.value().iter().fold(0, |bits, word| bits | word).zero_mask()
    }
}

impl<R: Repr, Size> Fp<R, Size> {
    /// The caller vouches for the size.
    #[inline(always)]
    pub const fn from_limbs(limbs: R::Limbs) -> Self {
        Self(limbs, PhantomData)
    }

    #[inline(always)]
    pub fn limbs(&self) -> &R::Limbs {
        &self.0
    }
}

impl<R: Repr> Fp<R> {
    /// One element for each lane.
    #[inline(always)]
    pub fn gather<'a>(element: &dyn Fn(usize) -> &'a Fp) -> Self {
        enter!(R::Lanes, {
            let mut elements = [element(0); MAX_LANES];
            elements[..R::Lanes::COUNT].iter_mut().enumerate().for_each(|(lane, slot)| *slot = element(lane));
            Self::from_limbs(Self::load(|lane| &elements[lane].0).0)
        })
    }

    /// The element of each lane, by its number.
    #[inline(always)]
    pub fn scatter(&self) -> impl Fn(usize) -> Fp + use<R> {
        let words: [[u64; MAX_LANES]; 7] = enter!(R::Lanes, {
            let words = R::to_words(&self.0);
            each_word!(i => words[i].to_array())
        });
        move |lane| Fp::new(each_word!(i => words[i][lane]))
    }

    #[inline(always)]
    pub fn square(&self) -> Self {
        Self::from_limbs(R::square(&self.0))
    }

    /// The product with a public factor below 2^13.
    #[inline(always)]
    pub fn mul_small(&self, factor: u32) -> Self {
        enter!(R::Lanes, Self::from_limbs(R::mul_small(&self.0, factor)))
    }

    /// `self^(2^n) * factor`, for `n` from 1.
    #[inline(never)]
    fn shift_and_mul(&self, n: u32, factor: &Self) -> Self {
        enter!(R::Lanes, Self::from_limbs(R::mul(&R::squares(&self.0, n), &factor.0)))
    }

    /// The power (p - 3)/4 = 2^412 - 5: the inverse of a square root of `self` or, if there is none, of `-self`.
    pub fn inverse_root(&self) -> Self {
        // xN is the power 2^N - 1.
        let x2 = self.shift_and_mul(1, self);
        let mut power = x2.shift_and_mul(1, self);
        let x3 = power;
        for n in [3, 6, 12, 24] {
            power = power.shift_and_mul(n, &power);
        }
        power = power.shift_and_mul(3, &x3);
        for n in [51, 102, 204] {
            power = power.shift_and_mul(n, &power);
        }
        power.shift_and_mul(1, self).shift_and_mul(3, &x2)
    }

    /// The inverse, which is zero for zero.
    pub fn invert(&self) -> Self {
        if WIDE_MULTIPLIER && R::Lanes::COUNT == 1 {
            let inverse = Fp::new(Full::carry(Prime::<414, FOLD, 7>::invert(&self.scatter()(0).value())));
            Self::gather(&|_| &inverse)
        } else {
            self.invert_by_power()
        }
    }

    /// The same as the power p - 2.
    pub fn invert_by_power(&self) -> Self {
        self.inverse_root().shift_and_mul(2, self)
    }
}

operators!([R: Repr] Fp<R> {
    Add::add(self, other: Self) { enter!(R::Lanes, Self::from_limbs(R::carry(R::add(&self.0, &other.0)))) }
    Sub::sub(self, other: Self) { enter!(R::Lanes, Self::from_limbs(R::carry(R::sub(&self.0, &other.0)))) }
    Neg::neg(self) { Self::small(0) - self }
    Mul::mul(self, other: Self) { Self::from_limbs(R::mul(&self.0, &other.0)) }
});

operators!([R: Repr] Fp<R, Loose> {
    Add::add(self, other: Self) { step!(R::Lanes, Self::from_limbs(R::loosen(R::add(&self.0, &other.0)))) }
    Sub::sub(self, other: Self) { step!(R::Lanes, Self::from_limbs(R::loosen(R::sub(&self.0, &other.0)))) }
});

operators!([R: Repr] Fp<R, Wide> {
    Add::add(self, other: Self) { step!(R::Lanes, Self::from_limbs(R::add(&self.0, &other.0))) }
    Sub::sub(self, other: Self) { step!(R::Lanes, Self::from_limbs(R::sub(&self.0, &other.0))) }
});

impl<R: Repr> Arith for Fp<R> {
    type Lanes = R::Lanes;
    type Stored = Stored;
    type Factor = Fp<R, Factor>;
    type Loose = Fp<R, Loose>;
    type Wide = Fp<R, Wide>;

    #[inline(always)]
    fn small(value: u32) -> Self {
        enter!(R::Lanes, {
            Self::from_limbs(R::from_words(each_word!(i => R::Lanes::splat(if i == 0 { value.into() } else { 0 }))))
        })
    }

    #[inline(always)]
    fn mul_loose(a: &Self, b: &Self) -> Self::Loose {
        Fp::from_limbs(R::mul(&a.0, &b.0))
    }

    #[inline(always)]
    fn mul_wide(a: &Self::Factor, b: &Self::Loose) -> Self::Wide {
        Fp::from_limbs(R::mul_wide(&a.0, &b.0))
    }

    #[inline(always)]
    fn square_wide(a: &Self::Loose) -> Self::Wide {
        Fp::from_limbs(R::square_wide(&a.0))
    }

    #[inline(always)]
    fn carry(a: Self::Wide) -> Self {
        step!(R::Lanes, Self::from_limbs(R::carry(a.0)))
    }

    #[inline(always)]
    fn load<'a>(element: impl Fn(usize) -> &'a Stored) -> Self::Factor {
        from_words(each_word!(i => R::Lanes::from_fn(|lane| element(lane)[i])))
    }

    #[inline(always)]
    fn lookup<'a>(count: usize, element: impl Fn(usize) -> &'a Stored, index: R::Lanes) -> Self::Factor {
        from_words(crate::ct::lookup_in_lanes(count, |j| element(j), index))
    }

    #[inline(always)]
    fn negate_if(a: Self::Factor, mask: R::Lanes) -> Self::Factor {
        step!(R::Lanes, {
            let zero = R::from_words([R::Lanes::splat(0); 7]);
            Fp::from_limbs(R::choose(mask, &R::loosen(R::sub(&zero, &a.0)), &a.0))
        })
    }

    #[inline(always)]
    fn swap_if(a: Self::Factor, b: Self::Factor, mask: R::Lanes) -> [Self::Factor; 2] {
        step!(R::Lanes, [Fp::from_limbs(R::choose(mask, &b.0, &a.0)), Fp::from_limbs(R::choose(mask, &a.0, &b.0))])
    }

    #[inline(always)]
    fn pick(table: &[[Self::Factor; 4]; 8], index: R::Lanes) -> [Self::Factor; 4] {
        let index = index.index();
        unroll!(i in [0, 1, 2, 3] => pick(unroll!(j in [0, 1, 2, 3, 4, 5, 6, 7] => &table[j][i].0), &index))
    }
}

#[inline(always)]
fn from_words<R: Repr>(words: [R::Lanes; 7]) -> Fp<R, Factor> {
    step!(R::Lanes, Fp::from_limbs(R::from_words(words)))
}

#[inline(always)]
fn pick<R: Repr>(candidates: [&R::Limbs; 8], index: &<R::Lanes as Lanes>::Index) -> Fp<R, Factor> {
    step!(R::Lanes, Fp::from_limbs(R::pick(candidates, index)))
}
