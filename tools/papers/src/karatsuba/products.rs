//! Products of sixteen limbs with no to three levels of Karatsuba, in plain Rust.
//!
//! All end in the library's carries. The first factor is loose and the second carried, as in the point formulas.
use std::array::from_fn;
use std::num::Wrapping;

use fourfold_kernels::field::p414::karatsuba::product::{
    Limb, half_product, halves, quarters, reduce_and_refine, refine, times_17,
};
use fourfold_kernels::field::p414::karatsuba::{Limbs, carry_columns};
use fourfold_kernels::field::p414::{Karatsuba, Repr};

type Word = Wrapping<i32>;
type Column = Wrapping<i64>;
type Half = [Column; 15];

/// A name, and the product of elements of type `T`.
pub type Variant<T> = (&'static str, fn(&T, &T) -> T);

/// The library's is `two-levels-reduced`.
pub const VARIANTS: [Variant<Limbs>; 6] = [
    ("schoolbook", schoolbook),
    ("one-level", |f, g| levels(f, g, schoolbook_half, refine_and_reduce)),
    ("one-level-reduced", |f, g| levels(f, g, schoolbook_half, reduce_and_refine::<Word>)),
    ("two-levels", |f, g| levels(f, g, half_product, refine_and_reduce)),
    ("two-levels-reduced", Karatsuba::mul),
    ("three-levels-reduced", |f, g| levels(f, g, twice_split_half, reduce_and_refine::<Word>)),
];

/// Runs `$body` for each value of `$index`, with no loop that the compiler could leave rolled.
macro_rules! each {
    ($index:ident < 8, $body:expr) => { each!($index in [0 1 2 3 4 5 6 7], $body) };
    ($index:ident < 15, $body:expr) => { each!($index in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14], $body) };
    ($index:ident < 16, $body:expr) => { each!($index in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15], $body) };
    ($index:ident in [$($value:literal)*], $body:expr) => { [$({ let $index: usize = $value; $body }),*] };
}

/// 256 products and no other work on columns, since the factors take the 17 and the 2 of the terms that need them.
fn schoolbook(f: &Limbs, g: &Limbs) -> Limbs {
    let (f, g) = ([*f, f.map(|limb| limb + limb)], [*g, g.map(times_17)]);
    carry_columns(each!(k < 16, {
        let mut column = Wrapping(0);
        each!(i < 16, {
            let j = (16 + k - i) % 16;
            column += f[usize::from(i % 8 + j % 8 >= 8)][i].times(g[usize::from(i > k)][j]);
        });
        column
    }))
}

/// The top level, from a way to multiply halves and a way to join their products.
#[inline(always)]
fn levels(
    f: &Limbs,
    g: &Limbs,
    multiply: impl Fn(&[Word; 8], &[Word; 8]) -> Half,
    join: impl Fn(&Half, &Half, &Half) -> [Column; 16],
) -> Limbs {
    let (f, g) = (halves(f), halves(g));
    carry_columns(join(&multiply(&f[0], &g[0]), &multiply(&f[1], &g[1]), &multiply(&f[2], &g[2])))
}

#[inline(never)]
fn schoolbook_half(f: &[Word; 8], g: &[Word; 8]) -> Half {
    each!(k < 15, {
        let mut column = Wrapping(0);
        each!(i < 8, column += g.get(k.wrapping_sub(i)).map_or(Wrapping(0), |&g| f[i].times(g)));
        column << (k / 8)
    })
}

/// Refined Karatsuba on quarters too.
#[inline(never)]
fn twice_split_half(f: &[Word; 8], g: &[Word; 8]) -> Half {
    #[inline(always)]
    fn quarter([a, b, c, d]: [Word; 4], [e, f, g, h]: [Word; 4]) -> [Column; 7] {
        let pair = |a: Word, b: Word, c: Word, d: Word| [a.times(c), a.times(d) + b.times(c), b.times(d)];
        let (low, high, sums) = (pair(a, b, e, f), pair(c, d, g, h), pair(a + c, b + d, e + g, f + h));
        let overlap = low[2] - high[0];
        let middle = [overlap - low[0] + sums[0], sums[1] - low[1] - high[1], sums[2] - high[2] - overlap];
        [low[0], low[1], middle[0], middle[1], middle[2], high[1], high[2]]
    }
    let (f, g) = (quarters(f), quarters(g));
    refine::<Word>([quarter(f[0], g[0]), quarter(f[1], g[1]), quarter(f[2], g[2])])
}

/// Refined Karatsuba gives 31 columns, which are then reduced: 67 additions where the library has 60.
#[inline(always)]
fn refine_and_reduce(low: &Half, high: &Half, sums: &Half) -> [Column; 16] {
    let pairs = each!(k < 8, {
        let upper = |half: &Half| half.get(8 + k).copied().unwrap_or_default();
        let overlap = upper(low) - high[k];
        let parts = [low[k], overlap - low[k] + sums[k], upper(sums) - upper(high) - overlap, upper(high)];
        [parts[0] + times_17(parts[2]), parts[1] + times_17(parts[3])]
    });
    each!(k < 16, pairs[k % 8][k / 8])
}

/// Two carried elements that look random, and differ for each seed.
pub fn operands(seed: u32) -> [Limbs; 2] {
    let start =
        Karatsuba::from_words(from_fn(|i| (u64::from(seed) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (6 * i)));
    [1, 2].map(|n| Karatsuba::squares(&start, n))
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use fourfold_testkit::{BigInt, Rng, power_of_two};

    fn value(a: &Limbs) -> BigInt {
        (0..16).map(|k| BigInt::from(a[k].0) << (26 * k - k / 8)).sum()
    }

    /// Checks products against big integers, with every limb at an end of its range, and then anywhere.
    pub fn check<T: From<Limbs> + Into<Limbs>>((name, product): Variant<T>) {
        let (p, rng) = (BigInt::from(power_of_two(414) - 17u8), &mut Rng::new(17));
        let carried = |k: usize| -(1 << 12)..=(1 << (26 - k % 8 / 7)) - 1 + (1 << 12);
        let signs = |pattern: u64| from_fn::<_, 16, _>(|k| pattern >> k & 1 == 1);
        let extremes = [0, 0xffff, 0xff, 0xf0f0].into_iter().flat_map(|f| [(f, 0xffff), (f, 0xff00), (f, 0xf0f0)]);
        let extremes = extremes.chain((0..100).map(|_| (rng.u64(), rng.u64()))).map(|(f, g)| {
            let loose = |k: usize| 2 * carried(k).end() * if signs(f)[k] { 1 } else { -1 };
            let end = |k: usize| if signs(g)[k] { *carried(k).end() } else { *carried(k).start() };
            [from_fn(|k| Wrapping(loose(k))), from_fn(|k| Wrapping(end(k)))]
        });
        for [f, g] in extremes.chain((0..50).map(operands)) {
            let found: Limbs = product(&f.into(), &g.into()).into();
            assert_eq!((value(&found) - value(&f) * value(&g)) % &p, BigInt::ZERO, "{name}: {f:?} {g:?}");
            assert!((0..16).all(|k| carried(k).contains(&found[k].0)), "{name}: {f:?} {g:?}");
        }
    }

    #[test]
    fn every_variant_multiplies() {
        VARIANTS.into_iter().for_each(check);
    }
}
