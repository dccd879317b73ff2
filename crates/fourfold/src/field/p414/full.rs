//! Seven full 64-bit words in plain Rust. The last has 34 spare bits.
//!
//! | Value | Range |
//! |---|---|
//! | carried | \[0, 2^415) |
//! | loose | \[0, 2^418) |
//! | wide | (-2^420, 2^420), in two's complement |
use super::{FOLD, Repr, Stored, TOP_BITS};
use crate::arch::{Lanes, mul_add64};

#[derive(Clone, Copy)]
pub struct Full;

const TOP_MASK: u64 = (1 << TOP_BITS) - 1;

/// 2^`shift` p.
const fn multiple_of_p(shift: u32) -> Stored {
    [((FOLD as u64) << shift).wrapping_neg(), !0, !0, !0, !0, !0, (1 << (TOP_BITS + shift)) - 1]
}

/// `a + b + carry`, modulo 2^448.
#[inline(always)]
fn add(a: &Stored, b: &Stored, carry: u64) -> Stored {
    let mut sum = u128::from(carry) << 64;
    each_word!(i => {
        sum = (sum >> 64) + u128::from(a[i]) + u128::from(b[i]);
        sum as u64
    })
}

/// From any words to a value below 2^414 + 2^39.
#[inline(always)]
fn fold(mut a: Stored) -> Stored {
    let excess = a[6] >> TOP_BITS;
    a[6] &= TOP_MASK;
    add(&a, &[0; 7], (excess << 4) + excess)
}

/// From a product below 2^840 to a carried value.
#[inline(always)]
fn reduce(wide: [u64; 14]) -> Stored {
    let high = each_word!(i => wide[6 + i] >> TOP_BITS | wide[7 + i] << (64 - TOP_BITS));
    mul_add(&high, FOLD, each_word!(i => if i < 6 { wide[i] } else { wide[6] & TOP_MASK }))
}

/// `a * factor + sum`, which is below 2^448, as a carried value.
#[inline(always)]
fn mul_add(a: &Stored, factor: u32, mut sum: Stored) -> Stored {
    let mut carry = 0;
    each_word!(i => (sum[i], carry) = mul_add64(a[i], factor.into(), sum[i], carry));
    debug_assert_eq!(carry, 0);
    fold(sum)
}

/// From a value below 2^415 to its residue in \[0, p).
pub fn canonical(a: &Stored) -> Stored {
    // After the fold the value is below 2p, and at least p exactly if adding 17 carries into bit 414.
    let a = fold(*a);
    let over = add(&a, &[0; 7], FOLD.into())[6].bit_mask(TOP_BITS);
    let mut residue = add(&a, &[0; 7], u64::from(FOLD) & over);
    residue[6] &= TOP_MASK;
    residue
}

impl Repr for Full {
    type Lanes = u64;
    type Limbs = Stored;

    #[inline(always)]
    fn from_words(words: Stored) -> Stored {
        words
    }

    #[inline(always)]
    fn to_words(a: &Stored) -> Stored {
        *a
    }

    #[inline(always)]
    fn add(a: &Stored, b: &Stored) -> Stored {
        add(a, b, 0)
    }

    #[inline(always)]
    fn sub(a: &Stored, b: &Stored) -> Stored {
        add(a, &each_word!(i => !b[i]), 1)
    }

    #[inline(always)]
    fn loosen(a: Stored) -> Stored {
        add(&a, &multiple_of_p(2), 0)
    }

    #[inline(always)]
    fn carry(a: Stored) -> Stored {
        fold(add(&a, &multiple_of_p(7), 0))
    }

    fn mul(a: &Stored, b: &Stored) -> Stored {
        let mut wide = [0; 14];
        each_word!(i => {
            let mut carry = 0;
            each_word!(j => (wide[i + j], carry) = mul_add64(a[i], b[j], wide[i + j], carry));
            wide[i + 7] = carry;
        });
        reduce(wide)
    }

    fn square(a: &Stored) -> Stored {
        // Row i is word i times itself and twice the words above it.
        let twice = add(a, a, 0);
        let mut wide = [0; 14];
        each_word!(i => {
            let mut carry = 0;
            each_word!(j => if j >= i {
                let factor = if j == i { a[j] } else if j == i + 1 { a[j] << 1 } else { twice[j] };
                (wide[i + j], carry) = mul_add64(a[i], factor, wide[i + j], carry);
            });
            wide[i + 7] = carry;
        });
        reduce(wide)
    }

    #[inline(always)]
    fn mul_small(a: &Stored, factor: u32) -> Stored {
        mul_add(a, factor, [0; 7])
    }

    #[inline(always)]
    fn choose(mask: u64, yes: &Stored, no: &Stored) -> Stored {
        each_word!(i => u64::choose(mask, yes[i], no[i]))
    }

    #[inline(always)]
    fn pick(candidates: [&Stored; 8], index: &[u64; 8]) -> Stored {
        each_word!(i => u64::pick(unroll!(j in [0, 1, 2, 3, 4, 5, 6, 7] => candidates[j][i]), index))
    }
}
