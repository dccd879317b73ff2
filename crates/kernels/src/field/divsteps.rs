//! Inversion in constant time by the division steps of Bernstein and Yang, for processors with a wide multiplier.
//!
//! The steps take (f, g) from (p, x) to (±1, 0), and keep d x = f and e x = g modulo p. They go in rounds, each of
//! which finds its matrix from the lowest limbs alone.
use crate::arch::Lanes;
use core::array::from_fn;

/// The steps of a round, and the bits of a limb.
const STEPS: usize = 60;
const MASK: u64 = (1 << STEPS) - 1;

/// p = 2^`BITS` - `OFFSET`, which takes `N` limbs.
pub struct Prime<const BITS: usize, const OFFSET: u32, const N: usize>;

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

/// Of limbs, only the last is signed.
impl<const BITS: usize, const OFFSET: u32, const N: usize> Prime<BITS, OFFSET, N> {
    /// With δ starting at 1/2 and 0 ≤ g ≤ f < 2^b, g is zero after (45907 b + 30179) / 19929 steps.
    const ROUNDS: usize = ((45907 * BITS + 30179) / 19929).div_ceil(STEPS);
    /// 2^`BITS` as a multiple of the last limb's weight.
    const TOP_SHIFT: usize = BITS - (N - 1) * STEPS;
    /// Modulo 2^64, by Newton's method.
    const OFFSET_INVERSE: u64 = {
        let mut inverse = 1u64;
        while inverse.wrapping_mul(OFFSET as u64) != 1 {
            inverse = inverse.wrapping_mul(2u64.wrapping_sub(inverse.wrapping_mul(OFFSET as u64)));
        }
        inverse
    };

    /// (u x + v y + m p) / 2^60, for the m in \[0, 2^60) that makes it an integer. For f and g, m is zero.
    fn combine([u, v]: [i64; 2], [x, y]: &[[i64; N]; 2]) -> [i64; N] {
        let term = |i: usize| i128::from(u) * i128::from(x[i]) + i128::from(v) * i128::from(y[i]);
        let m = (term(0) as u64).wrapping_mul(Self::OFFSET_INVERSE) & MASK;
        let mut sum = term(0) - i128::from(m) * i128::from(OFFSET);
        let mut limbs = [0; N];
        for i in 1..N {
            sum = (sum >> STEPS) + term(i) + if i == N - 1 { i128::from(m) << Self::TOP_SHIFT } else { 0 };
            limbs[i - 1] = (sum as u64 & MASK) as i64;
        }
        limbs[N - 1] = (sum >> STEPS) as i64;
        limbs
    }

    /// From the words of a residue in \[0, p) to those of its inverse, or from zero to zero.
    ///
    /// The result is in two's complement, and not reduced: each round adds at most p to its size.
    pub fn invert(x: &[u64; N]) -> [u64; N] {
        let below = |i: usize| if i == 0 { 0 } else { x[i - 1] >> (64 - 4 * i) };
        let g = from_fn(|i| ((x[i] << (4 * i) | below(i)) & MASK) as i64);
        let mut p = [MASK as i64; N];
        (p[0], p[N - 1]) = ((1 << STEPS) - i64::from(OFFSET), (1 << Self::TOP_SHIFT) - 1);
        let (mut fg, mut de) = ([p, g], [[0; N], from_fn(|i| i64::from(i == 0))]);
        let mut minus_two_delta = u64::MAX;
        for _ in 0..Self::ROUNDS {
            let [first, second] = round(&mut minus_two_delta, fg[0][0] as u64, fg[1][0] as u64);
            fg = [Self::combine(first, &fg), Self::combine(second, &fg)];
            de = [Self::combine(first, &de), Self::combine(second, &de)];
        }
        debug_assert_eq!(fg[1], [0; N]);
        let sign = (fg[0][N - 1] as u64).bit_mask(63) | 1;
        let d = Self::combine([(sign << STEPS) as i64, 0], &de);
        from_fn(|i| (d[i] >> (4 * i) | d.get(i + 1).map_or(0, |above| above << (STEPS - 4 * i))) as u64)
    }
}
