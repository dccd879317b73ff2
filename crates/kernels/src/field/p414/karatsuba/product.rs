//! Two levels of reduced refined Karatsuba, step by step as in section 4 of "Curve41417: Karatsuba revisited".
use core::num::Wrapping;
use core::ops::{Add, Shl, Sub};

/// A 32-bit limb. The tests count operations with a type of their own.
pub trait Limb: Copy + Add<Output = Self> {
    /// A sum of products, in 64 bits.
    type Column: Copy + Add<Output = Self::Column> + Sub<Output = Self::Column> + Shl<usize, Output = Self::Column>;

    fn times(self, other: Self) -> Self::Column;
}

impl Limb for Wrapping<i32> {
    type Column = Wrapping<i64>;

    #[inline(always)]
    fn times(self, other: Self) -> Wrapping<i64> {
        Wrapping(i64::from(self.0) * i64::from(other.0))
    }
}

/// The product of two halves. Column 8 has the weight 2^207.
pub type Half<L> = [<L as Limb>::Column; 15];

#[inline(always)]
pub fn times_17<C: Copy + Add<Output = C> + Shl<usize, Output = C>>(column: C) -> C {
    (column << 4) + column
}

/// The two quarters of a half, and their sum.
#[inline(always)]
pub fn quarters<L: Limb>(f: &[L; 8]) -> [[L; 4]; 3] {
    let [low, high] = parts!(c => unroll!(k in [0, 1, 2, 3] => f[4 * c + k]));
    [low, high, unroll!(k in [0, 1, 2, 3] => low[k] + high[k])]
}

/// The two halves of an element, and their sum.
#[inline(always)]
pub fn halves<L: Limb>(f: &[L; 16]) -> [[L; 8]; 3] {
    let [low, high] = parts!(c => unroll!(k in [0, 1, 2, 3, 4, 5, 6, 7] => f[8 * c + k]));
    [low, high, unroll!(k in [0, 1, 2, 3, 4, 5, 6, 7] => low[k] + high[k])]
}

/// Section 4.3.
#[inline(always)]
fn quarter_product<L: Limb>(f: [L; 4], g: [L; 4]) -> [L::Column; 7] {
    [
        f[0].times(g[0]),
        f[0].times(g[1]) + f[1].times(g[0]),
        f[0].times(g[2]) + f[1].times(g[1]) + f[2].times(g[0]),
        f[0].times(g[3]) + f[1].times(g[2]) + f[2].times(g[1]) + f[3].times(g[0]),
        f[1].times(g[3]) + f[2].times(g[2]) + f[3].times(g[1]),
        f[2].times(g[3]) + f[3].times(g[2]),
        f[3].times(g[3]),
    ]
}

#[inline(always)]
fn quarter_square<L: Limb>(f: [L; 4]) -> [L::Column; 7] {
    let twice = unroll!(k in [0, 1, 2] => f[k] + f[k]);
    [
        f[0].times(f[0]),
        twice[0].times(f[1]),
        twice[0].times(f[2]) + f[1].times(f[1]),
        twice[0].times(f[3]) + twice[1].times(f[2]),
        twice[1].times(f[3]) + f[2].times(f[2]),
        twice[2].times(f[3]),
        f[3].times(f[3]),
    ]
}

/// Section 4.4: (1 - 2^104)(low - 2^104 high) + 2^104 sums.
#[inline(always)]
pub fn refine<L: Limb>([low, high, sums]: [[L::Column; 7]; 3]) -> Half<L> {
    let overlap = unroll!(k in [0, 1, 2] => low[4 + k] - high[k]);
    unroll!(k in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14] => match k {
        0..4 => low[k],
        4..7 => overlap[k - 4] - low[k - 4] + sums[k - 4],
        7 => sums[3] - low[3] - high[3],
        8..11 => (sums[k - 4] - high[k - 4] - overlap[k - 8]) << 1,
        _ => high[k - 8] << 1,
    })
}

#[inline(never)]
pub fn half_product<L: Limb>(f: &[L; 8], g: &[L; 8]) -> Half<L> {
    let (f, g) = (quarters(f), quarters(g));
    refine::<L>(unroll!(i in [0, 1, 2] => quarter_product(f[i], g[i])))
}

#[inline(never)]
fn half_square<L: Limb>(f: &[L; 8]) -> Half<L> {
    let f = quarters(f);
    refine::<L>(unroll!(i in [0, 1, 2] => quarter_square(f[i])))
}

/// Section 4.5: (1 - 2^207)(low - 2^207 high) + 2^207 sums, where the second factor is reduced first.
#[inline(always)]
pub fn reduce_and_refine<L: Limb>(low: &Half<L>, high: &Half<L>, sums: &Half<L>) -> [L::Column; 16] {
    let pairs = unroll!(k in [0, 1, 2, 3, 4, 5, 6, 7] => if k < 7 {
        let (lower, upper) = (low[k] - times_17(high[8 + k]), low[8 + k] - high[k]);
        [lower + times_17(sums[8 + k] - upper), upper - lower + sums[k]]
    } else {
        [low[7] + times_17(high[7]), sums[7] - low[7] - high[7]]
    });
    each_limb!(k => pairs[k % 8][k / 8])
}

#[inline(always)]
pub fn product<L: Limb>(f: &[L; 16], g: &[L; 16]) -> [L::Column; 16] {
    let (f, g) = (halves(f), halves(g));
    reduce_and_refine::<L>(&half_product(&f[0], &g[0]), &half_product(&f[1], &g[1]), &half_product(&f[2], &g[2]))
}

#[inline(always)]
pub fn square<L: Limb>(f: &[L; 16]) -> [L::Column; 16] {
    let f = halves(f);
    reduce_and_refine::<L>(&half_square(&f[0]), &half_square(&f[1]), &half_square(&f[2]))
}
