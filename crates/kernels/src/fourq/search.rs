//! Looks among many points C ± Q for one whose encoding starts with a small number.
//!
//! That takes only the real part of y. With t = xy, the sum and the difference of C = (x, y) and Q = (u, v) have
//!
//! ```text
//! y(C ± Q) = (t(C) ∓ t(Q)) / (xv ∓ yu)
//! ```
//!
//! so both share two products in F_p². The real part of n / d is (n_re d_re + n_im d_im) / |d|², and all the norms share one
//! inversion in F_p. A point costs 11 products in F_p: 3 for its denominator, 2 for its numerator, 2 for its norm, and 4 to divide.
//!
//! A denominator is zero only if C = ±Q, for points of the subgroup. Then every y comes out as zero, on every backend, so
//! the caller must check what is found.
use super::encoding::Affine;
use super::ops::invert_lanes;
use crate::arch::Lanes;
use crate::ct;
use crate::field::p127::{OneLane, Repr};
use crate::field::size::{Loose, Wide};
use crate::field::{Arith, Fp, Fp2};
use alloc::vec::Vec;

/// How many points Q there are.
pub const OFFSETS: usize = 64;

/// Two quotients in F_p that wait for their inversion: those of C + Q and of C - Q.
pub struct Quotients<R: Repr> {
    /// Each times the product of all the norms before its own.
    pub numerators: [R::Limbs; 2],
    pub norms: [R::Limbs; 2],
}

#[inline(always)]
fn times<R: Repr>(a: R::Limbs, b: R::Limbs) -> R::Limbs {
    step!(R::Lanes, R::carry_in_formula(R::mul(a, b)))
}

impl<R: Repr> Quotients<R> {
    /// Takes x, y and t of both points, and multiplies the norms into `products`.
    #[inline(always)]
    pub fn pose([x, y, t]: &[Fp2<R>; 3], [u, v, w]: &[Fp2<R>; 3], products: &mut [R::Limbs; 2]) -> Self {
        let [xv, yu] = [Fp2::mul_loose(x, v), Fp2::mul_loose(y, u)];
        let [t, w] = [Fp2::<R, Loose>::from(*t), Fp2::from(*w)];
        let terms = parts!(i => [[t, w], [xv, yu]][i]);
        let [(a, b), (c, d)] = parts!(sign => {
            let [above, below] = parts!(i => {
                let [first, second] = parts!(j => Fp2::<R, Wide>::from(terms[i][j]));
                *Fp2::<R>::carry(if sign == 0 { first - second } else { first + second }).limbs()
            });
            let [numerator, norm] = step!(R::Lanes, [
                R::carry_in_formula(R::add(R::mul(above[0], below[0]), R::mul(above[1], below[1]))),
                R::carry_in_formula(R::add(R::square_wide(below[0]), R::square_wide(below[1]))),
            ]);
            let before = products[sign];
            products[sign] = times::<R>(before, norm);
            (times::<R>(numerator, before), norm)
        });
        Self { numerators: [a, c], norms: [b, d] }
    }

    /// The low word of each quotient. `inverses` are those of the products up to these norms, and then of those before them.
    #[inline(always)]
    pub fn finish(&self, inverses: &mut [R::Limbs; 2]) -> [R::Lanes; 2] {
        parts!(sign => {
            let quotient = times::<R>(self.numerators[sign], inverses[sign]);
            inverses[sign] = times::<R>(self.norms[sign], inverses[sign]);
            R::to_words(quotient)[0]
        })
    }
}

/// The lowest four bytes, read with the first as the most significant.
#[inline(always)]
fn score<L: Lanes>(word: L) -> L {
    let [a, b, c, d] = unroll!(i in [0, 1, 2, 3] => (word >> (8 * i as u32) & L::splat(0xff)) << (24 - 8 * i as u32));
    (a | b) | (c | d)
}

/// x, y and t of a point for each lane.
#[inline(always)]
fn gather<'a, R: Repr>(point: impl Fn(usize) -> &'a Affine) -> [Fp2<R>; 3] {
    let [x, y] = parts!(i => Fp2::gather(|lane| &point(lane)[i]));
    [x, y, x * y]
}

/// The number of the first point whose first four bytes, big-endian, are at most `threshold`. Which one that is counts as public.
///
/// For each centre C in turn, the points are C + Q for each offset Q, and then C - Q for each.
#[inline(never)]
pub fn first_at_most<R: Repr, S: OneLane>(
    centres: &[Affine],
    offsets: &[Affine; OFFSETS],
    threshold: u32,
) -> Option<usize> {
    // The threshold minus each score. Affine points give nothing away about their logarithms, so nothing here is wiped.
    let mut margins = alloc::vec![0u64; 2 * OFFSETS * centres.len()];
    enter!(R::Lanes, {
        let (lanes, runs) = (R::Lanes::COUNT, const { OFFSETS / R::Lanes::COUNT });
        let mut columns = Vec::with_capacity(runs);
        for run in 0..runs {
            columns.push(gather::<R>(|lane| &offsets[run * lanes + lane]));
        }
        let (mut waiting, mut products) = (Vec::with_capacity(centres.len() * runs), [R::constant([1, 0]); 2]);
        for centre in centres {
            let centre = gather::<R>(|_| centre);
            for column in &columns {
                waiting.push(Quotients::pose(&centre, column, &mut products));
            }
        }
        let [sums, differences] = parts!(sign => Fp::<R>(products[sign]));
        let inverse = invert_lanes::<R, S>(sums * differences);
        let mut inverses = [(inverse * differences).0, (inverse * sums).0];
        for (i, quotients) in waiting.iter().enumerate().rev() {
            let (words, first) = (quotients.finish(&mut inverses), i / runs * 2 * OFFSETS + i % runs * lanes);
            parts!(sign => {
                let margin = R::Lanes::splat(threshold.into()).wrapping_sub(score(words[sign]));
                margins[first + sign * OFFSETS..][..lanes].copy_from_slice(&margin.to_array()[..lanes]);
            });
        }
    });
    first_not_negative(&margins)
}

#[inline(never)]
fn first_not_negative(margins: &[u64]) -> Option<usize> {
    let is_hit =
        |margin: u64| ct::declassify(!margin >> 63, "a signature shows its R, and with it all the points before");
    is_hit(margins.iter().fold(u64::MAX, |all, margin| all & margin)).then_some(())?;
    margins.iter().position(|&margin| is_hit(margin))
}
