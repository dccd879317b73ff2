//! F_p for p = 2^256 - 189, with Longa and Gebotys's incomplete reduction: any four words are an element.
//!
//! Their additions need one operand below p. These fold the rare second carry as well, so every result is a valid
//! operand anywhere.

/// Four words, given by an expression in their position.
macro_rules! each_word {
    ($i:ident => $word:expr) => { unroll!($i in [0, 1, 2, 3] => $word) };
}

mod portable;

pub use fourfold_kernels::arch::Routines256 as Routines;
pub use portable::Portable;

use super::{Field, Merged};
use core::marker::PhantomData;
use fourfold_kernels::arch::{Lanes, Pair, WIDE_MULTIPLIER};
use fourfold_kernels::field::Arith;
use fourfold_kernels::field::divsteps::Prime;
use fourfold_kernels::integers::U256;

/// 2^256 modulo p.
const OFFSET: u32 = 189;

#[derive(Clone, Copy)]
pub struct Fp<R = Portable>(U256, PhantomData<R>);

impl<R: Routines> Fp<R> {
    #[inline(always)]
    pub const fn new(words: U256) -> Self {
        Self(words, PhantomData)
    }

    /// From the low and the high half.
    #[inline(always)]
    pub const fn from_limbs([[a, b], [c, d]]: Pair) -> Self {
        Self::new([a, b, c, d])
    }

    /// `self^(2^n) * factor`.
    #[inline(never)]
    fn shift_and_mul(self, n: u32, factor: Self) -> Self {
        (0..n).fold(self, |power, _| power.square()) * factor
    }

    /// The power (p - 3)/4 = 2^254 - 48: the inverse of a square root of `self` or, if there is none, of `-self`.
    fn inverse_root(self) -> Self {
        // The exponent is 248 ones, then 010000.
        let mut ones = self;
        for n in [1, 3, 7, 15] {
            ones = ones.shift_and_mul(n, ones).shift_and_mul(1, self);
        }
        for n in [31, 62, 124] {
            ones = ones.shift_and_mul(n, ones);
        }
        ones.shift_and_mul(2, self).shift_and_mul(4, Self::small(1))
    }
}

operators!([R: Routines] Fp<R> {
    Add::add(self, other: Self) { Self::new(R::add(&self.0, &other.0)) }
    Sub::sub(self, other: Self) { Self::new(R::sub(&self.0, &other.0)) }
    Neg::neg(self) { Self::small(0) - self }
    Mul::mul(self, other: Self) { Self::mul_loose(&self, &other) }
});

impl<R: Routines> Arith for Fp<R> {
    type Lanes = u64;
    type Stored = Pair;
    type Factor = Self;
    type Loose = Self;
    type Wide = Self;

    #[inline(always)]
    fn small(value: u32) -> Self {
        Self::new([value.into(), 0, 0, 0])
    }

    #[inline(always)]
    fn mul_loose(a: &Self, b: &Self) -> Self {
        Self::new(R::mul(&a.0, &b.0))
    }

    #[inline(always)]
    fn mul_wide(a: &Self, b: &Self) -> Self {
        Self::mul_loose(a, b)
    }

    #[inline(always)]
    fn square_wide(a: &Self) -> Self {
        Self::new(R::square(&a.0))
    }

    #[inline(always)]
    fn carry(a: Self) -> Self {
        a
    }

    #[inline(always)]
    fn load<'a>(element: impl Fn(usize) -> &'a Pair) -> Self {
        Self::from_limbs(*element(0))
    }

    #[inline(always)]
    fn negate_if(a: Self, mask: u64) -> Self {
        Self::choose(mask, -a, a)
    }

    #[inline(always)]
    fn swap_if(a: Self, b: Self, mask: u64) -> [Self; 2] {
        [Self::choose(mask, b, a), Self::choose(mask, a, b)]
    }

    #[inline(always)]
    fn pick(table: &[[Self; 4]; 8], index: u64) -> [Self; 4] {
        let index = index.index();
        unroll!(i in [0, 1, 2, 3] => Self::new(each_word!(k => {
            u64::pick(unroll!(j in [0, 1, 2, 3, 4, 5, 6, 7] => table[j][i].0[k]), &index)
        })))
    }
}

impl<R: Routines> Merged for Fp<R> {
    #[inline(always)]
    fn half(self) -> Self {
        Self::new(R::half(&self.0))
    }

    #[inline(always)]
    fn square(&self) -> Self {
        Self::square_wide(self)
    }

    #[inline(always)]
    fn mul_small(self, factor: u32) -> Self {
        Self::new(R::mul_small(&self.0, factor))
    }

    #[inline(always)]
    fn triple(self) -> Self {
        Self::new(R::triple(&self.0))
    }

    #[inline(always)]
    fn sub_twice(self, other: Self) -> Self {
        Self::new(R::sub_twice(&self.0, &other.0))
    }
}

impl<R: Routines> Field for Fp<R> {
    fn from_canonical(words: &Pair) -> (Self, u64) {
        let element = Self::from_limbs(*words);
        let valid = !portable::canonical(&element.0).1;
        (Self::choose(valid, element, Self::small(0)), valid)
    }

    fn canonical(&self) -> Pair {
        let ([a, b, c, d], _) = portable::canonical(&self.0);
        [[a, b], [c, d]]
    }

    #[inline(always)]
    fn choose(mask: u64, yes: Self, no: Self) -> Self {
        Self::new(each_word!(i => u64::choose(mask, yes.0[i], no.0[i])))
    }

    fn sign_mask(&self) -> u64 {
        self.canonical()[0][0].bit_mask(0)
    }

    #[inline(always)]
    fn conjugate(&self) -> Self {
        *self
    }

    fn invert(&self) -> Self {
        if !WIDE_MULTIPLIER {
            return self.inverse_root().shift_and_mul(2, *self);
        }
        let [[a, b], [c, d]] = self.canonical();
        let [a, b, c, d, top] = Prime::<256, OFFSET, 5>::invert(&[a, b, c, d, 0]);
        // The top word is signed, and below 16 in size.
        Self::new([a, b, c, d]) + Self::small((top as u32).wrapping_add(16).wrapping_mul(OFFSET))
            - Self::small(16 * OFFSET)
    }

    fn root_candidate(&self, divisor: &Self) -> Self {
        *self * (*self * *divisor).inverse_root()
    }
}
