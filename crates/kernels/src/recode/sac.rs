//! The GLV-SAC recoding (Faz-Hernández, Longa and Sánchez, Algorithms 1 and 3), a word at a time.
//!
//! The first sub-scalar becomes digits ±1. The others become digits 0 or ±1, with the sign of the first in each column.
//! If M marks the negative columns, a row with nonzero digits b has the value (b xor M) - M. So the paper's loop over
//! the digits is one addition: b = (k + M) xor M. In two's complement that serves negative sub-scalars too.
use super::{Digit, bits_at, ones};
use crate::arch::Lanes;

/// `M` sub-scalars in each lane, as rows of `W` words. Row 0 marks the negative columns, and the others their nonzero
/// digits.
#[derive(Clone, Copy)]
pub struct Sac<L, const M: usize, const W: usize>([[L; W]; M]);

impl<L: Lanes, const M: usize, const W: usize> Sac<L, M, W> {
    /// For wiping.
    #[inline(always)]
    pub fn blank() -> Self {
        Self([[L::splat(0); W]; M])
    }

    /// `k[0]` must be odd, and |2 k\[j\] - k\[0\]| below 2^`columns` for every j.
    ///
    /// The sub-scalars are in two's complement. With all 64 `W` columns, `k[0]` has no sign bit and is positive.
    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "the index serves two rows")]
    pub fn new(mut k: [[L; W]; M], columns: usize) -> Self {
        for i in 0..W {
            // The signs are the bits of k/2, inverted but for the top one.
            k[0][i] = bits_at(&k[0], 64 * i + 1) ^ L::splat(ones(columns - 1, i));
        }
        for j in 1..M {
            let mut carry = L::splat(0);
            for i in 0..W {
                let (word, negative) = (k[j][i], k[0][i]);
                let sum = word.wrapping_add(negative).wrapping_add(carry);
                carry = ((word & negative) | ((word | negative) & sum.inverted())) >> 63;
                k[j][i] = sum ^ negative;
            }
        }
        Self(k)
    }

    /// The bits of a row from `column` up. Only windows whose width does not divide 64 reach into the next word.
    #[inline(always)]
    fn bits(&self, row: usize, column: usize, width: usize) -> L {
        match W {
            1 => self.0[row][0] >> column as u32,
            _ if width.is_power_of_two() => self.0[row][column / 64] >> (column % 64) as u32,
            _ => bits_at(&self.0[row], column),
        }
    }

    /// The `width` columns from `column` up, which is a multiple of `width`, with the sign of the highest.
    ///
    /// For one column, bit j - 1 of the index says whether row j is nonzero. In general, let n mark the columns of the
    /// other sign. Row j has the value c - n for its field c of `width` bits in the index. Row 0 has the value 2u + 1
    /// for the field u above those, which is the complement of n.
    #[inline(always)]
    pub fn digit(&self, column: usize, width: usize) -> Digit<L> {
        let signs = self.bits(0, column, width);
        let (negate, lower) = (signs.bit_mask(width as u32 - 1), L::splat((1 << (width - 1)) - 1));
        let other = (signs ^ negate) & lower;
        let mut index = other ^ lower;
        for j in (1..M).rev() {
            index = (index << width as u32) | ((self.bits(j, column, width) ^ other) & L::splat((1 << width) - 1));
        }
        Digit { index, negate }
    }
}
