//! Inversion in constant time by the division steps of Bernstein and Yang, for processors with a wide multiplier.
//!
//! The steps take (f, g) from (p, x) to (±1, 0), and keep d x = f and e x = g modulo p. They go in rounds, each of
//! which finds its matrix from the lowest limbs alone.
use super::{FOLD, Full, Repr, Stored};
use crate::arch::Lanes;

/// The steps of a round, and the bits of a limb.
const STEPS: usize = 60;
const MASK: u64 = (1 << STEPS) - 1;
/// With δ starting at 1/2 and 0 ≤ g ≤ f < 2^b, g is zero after (45907 b + 30179) / 19929 steps.
const ROUNDS: usize = ((45907 * 414 + 30179) / 19929usize).div_ceil(STEPS);
/// 2^414 as a multiple of the last limb's weight.
const TOP_SHIFT: usize = 414 - 6 * STEPS;

/// The inverse of 17 modulo 2^64, since 17 (1 - 16 + 16² - ..) = 1.
const FOLD_INVERSE: u64 = (u64::MAX / FOLD as u64).wrapping_neg();

/// Only the last limb is signed.
type Limbs = [i64; 7];

/// Runs a round on the low bits of f and g. Gives 2^60 times its matrix, whose rows have sums of at most 2^60 in size.
#[inline(always)]
fn round(minus_two_delta: &mut u64, f: u64, g: u64) -> [[i64; 2]; 2] {
    let negate_if = |a: u64, mask: u64| (a ^ mask).wrapping_sub(mask);
    let (mut f, mut g) = ([f, 1, 0], [g, 0, 1]);
    for _ in 0..STEPS {
        // An even g is halved. An odd one becomes (g + f)/2 or, if δ is positive, (g - f)/2 while f takes its place.
        let (positive, odd) = (minus_two_delta.bit_mask(63), g[0].bit_mask(0));
        let swap = positive & odd;
        *minus_two_delta = negate_if(*minus_two_delta, swap).wrapping_sub(2);
        g = unroll!(i in [0, 1, 2] => g[i].wrapping_add(negate_if(f[i], positive) & odd));
        f = unroll!(i in [0, 1, 2] => f[i].wrapping_add(g[i] & swap));
        (g[0], f[1], f[2]) = (g[0] >> 1, f[1] << 1, f[2] << 1);
    }
    [f, g].map(|[_, u, v]| [u as i64, v as i64])
}

/// (u x + v y + m p) / 2^60, for the m in \[0, 2^60) that makes it an integer. For f and g, m is zero.
fn combine([u, v]: [i64; 2], [x, y]: &[Limbs; 2]) -> Limbs {
    let term = |i: usize| i128::from(u) * i128::from(x[i]) + i128::from(v) * i128::from(y[i]);
    let m = (term(0) as u64).wrapping_mul(FOLD_INVERSE) & MASK;
    let mut sum = term(0) - i128::from(m) * i128::from(FOLD);
    each_word!(i => {
        sum >>= STEPS;
        sum += if i < 6 { term(i + 1) } else { 0 } + if i == 5 { i128::from(m) << TOP_SHIFT } else { 0 };
        if i < 6 { (sum as u64 & MASK) as i64 } else { sum as i64 }
    })
}

fn to_limbs(words: &Stored) -> Limbs {
    each_word!(i => {
        let below = if i == 0 { 0 } else { words[i.saturating_sub(1)] >> 1 >> (63 - 4 * i) };
        ((words[i] << (4 * i) | below) & MASK) as i64
    })
}

/// In two's complement.
fn to_words(limbs: &Limbs) -> Stored {
    each_word!(i => (limbs[i] >> (4 * i) | limbs.get(i + 1).map_or(0, |above| above << (STEPS - 4 * i))) as u64)
}

/// From a residue in \[0, p) to its inverse as a carried value, or from zero to zero.
pub fn invert(x: &Stored) -> Stored {
    let p = each_word!(i => if i == 6 { (1 << TOP_SHIFT) - 1 } else { MASK as i64 } - if i == 0 { 16 } else { 0 });
    let (mut fg, mut de) = ([p, to_limbs(x)], [[0; 7], [1, 0, 0, 0, 0, 0, 0]]);
    let mut minus_two_delta = u64::MAX;
    for _ in 0..ROUNDS {
        let [first, second] = round(&mut minus_two_delta, fg[0][0] as u64, fg[1][0] as u64);
        fg = [combine(first, &fg), combine(second, &fg)];
        de = [combine(first, &de), combine(second, &de)];
    }
    debug_assert_eq!(fg[1], [0; 7]);
    // Each round adds at most p to the size of d, which is therefore a wide value.
    let d = to_words(&de[0]);
    Full::carry(Full::choose((fg[0][6] as u64).bit_mask(63), &Full::sub(&[0; 7], &d), &d))
}
