//! The mLSB-set recoding (Faz-Hernández, Longa and Sánchez, Algorithm 4), a word at a time as in [`super::sac`].
use super::{Digit, Odd, add, bits_at, ones};
use crate::arch::Lanes;

/// How a comb lays out the digits: `w` rows, each of `v` blocks of `e` columns.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub w: usize,
    pub v: usize,
    pub e: usize,
    /// Whether the digits can leave a carry, of weight 2^(wd).
    pub carries: bool,
}

impl Shape {
    /// For scalars of `bits` bits.
    pub const fn new(bits: usize, w: usize, v: usize) -> Self {
        let e = bits.div_ceil(w * v);
        Self { w, v, e, carries: w * v * e == bits }
    }

    /// The length of a row.
    pub const fn d(&self) -> usize {
        self.v * self.e
    }

    /// The words that the digits and their carry need.
    pub const fn words(&self) -> usize {
        (self.w * self.d() + self.carries as usize).div_ceil(64)
    }

    /// The table entries of one block.
    pub const fn block_entries(&self) -> usize {
        1 << (self.w - 1)
    }
}

/// A scalar in each lane, in `W` words: at least [`Shape::words`]. Row 0 marks the negative columns, and the other rows
/// their nonzero digits.
#[derive(Clone, Copy)]
pub struct Mlsb<L, const W: usize> {
    bits: [L; W],
    negate: L,
}

impl<const W: usize> Mlsb<u64, W> {
    pub const BLANK: Self = Self { bits: [0; W], negate: 0 };

    /// Of a secret `k` below the odd `order`.
    #[inline(always)]
    pub fn of<const N: usize>(k: &[u64; N], order: &[u64; N], shape: Shape) -> Self {
        let mut odd = Odd::new(k, order);
        let digits = Self::new(&odd, shape);
        crate::ct::wipe(&mut odd, Odd::BLANK);
        digits
    }

    #[inline(always)]
    pub fn new<const N: usize>(k: &Odd<N>, shape: Shape) -> Self {
        assert!(shape.words() <= W);
        let d = shape.d();
        let mut negative = [0; W];
        for i in 0..d.div_ceil(64) {
            let signs = !bits_at(&k.words, 64 * i + 1) & ones(d - 1, i);
            for position in (0..shape.w).map(|row| row * d + 64 * i) {
                let placed = u128::from(signs) << (position % 64);
                negative[position / 64] |= placed as u64;
                if let Some(next) = negative.get_mut(position / 64 + 1) {
                    *next |= (placed >> 64) as u64;
                }
            }
        }
        let sum = add(&core::array::from_fn(|i| bits_at(&k.words, 64 * i) & !ones(d, i)), &negative, 0);
        Self { bits: core::array::from_fn(|i| sum[i] ^ (negative[i] & !ones(d, i))), negate: k.negate }
    }
}

impl<L: Lanes, const W: usize> Mlsb<L, W> {
    /// One recoded scalar for each lane.
    #[inline(always)]
    pub fn gather(scalars: &[Mlsb<u64, W>]) -> Self {
        let mut bits = [L::splat(0); W];
        for (i, word) in bits.iter_mut().enumerate() {
            *word = L::from_fn(|lane| scalars[lane].bits[i]);
        }
        Self { bits, negate: L::from_fn(|lane| scalars[lane].negate) }
    }

    #[inline(always)]
    fn bit(&self, position: usize) -> L {
        (self.bits[position / 64] >> (position % 64) as u32) & L::splat(1)
    }

    /// Column `column` of the `d`. Bit j - 1 of the index says whether row j is nonzero there.
    #[inline(always)]
    pub fn digit(&self, shape: Shape, column: usize) -> Digit<L> {
        let mut index = L::splat(0);
        for row in 1..shape.w {
            index = index | (self.bit(row * shape.d() + column) << (row as u32 - 1));
        }
        Digit { index, negate: (self.bit(column) ^ self.negate).bit_mask(0) }
    }

    /// The carry, 0 or 1, as an index.
    #[inline(always)]
    pub fn carry(&self, shape: Shape) -> Digit<L> {
        Digit { index: self.bit(shape.w * shape.d()), negate: self.negate }
    }
}
