//! F_p and F_p² for Ted127-glv4's prime p = 2^127 - 5997, as a representation behind the types of [`p127`].
//!
//! An element of F_p is two words in [0, p]. Products also take factors that are only incompletely reduced, with parts
//! below 2^127.
use core::marker::PhantomData;
use fourfold_kernels::arch::{Lanes, Pair, Products as _, ResearchRoutines, mul_add64};
use fourfold_kernels::field::divsteps::Prime;
use fourfold_kernels::field::p127::{self, Repr};

pub type Fp2<M = Portable> = p127::Fp2<TwoWords<M>>;

pub(super) const OFFSET: u32 = 5997;
const LOW_BITS: u128 = u128::MAX >> 1;
pub const P: u128 = (1 << 127) - OFFSET as u128;

/// Products in constant time, from parts below 2^127 to parts in [0, p].
pub trait Products: Copy + 'static {
    fn mul(a: &Pair, b: &Pair) -> Pair;
    fn square(a: &Pair) -> Pair;

    /// A square in F_p, for the long chains of powers.
    #[inline(always)]
    fn square_base(a: [u64; 2]) -> [u64; 2] {
        reduce(product(join(a), join(a)))
    }
}

/// The products in plain Rust.
#[derive(Clone, Copy)]
pub struct Portable;

/// The products in the assembly of `M`.
#[derive(Clone, Copy)]
pub struct Assembled<M>(M);

/// The representation that multiplies with `M`.
#[derive(Clone, Copy)]
pub struct TwoWords<M>(PhantomData<M>);

#[inline(always)]
fn split(x: u128) -> [u64; 2] {
    [x as u64, (x >> 64) as u64]
}

#[inline(always)]
fn join([low, high]: [u64; 2]) -> u128 {
    u128::from(high) << 64 | u128::from(low)
}

/// The mask of bit 127.
#[inline(always)]
fn top_mask(x: u128) -> u64 {
    split(x)[1].bit_mask(63)
}

/// From [-p, p], in two's complement, to [0, p]. Only p itself gives p.
#[inline(always)]
fn lift(x: u128) -> u128 {
    x.wrapping_sub((top_mask(x) & u64::from(OFFSET)).into()) & LOW_BITS
}

/// The low and the high half of `a b`.
#[inline(always)]
fn product(a: u128, b: u128) -> [u128; 2] {
    let ([a0, a1], [b0, b1]) = (split(a), split(b));
    let (r0, carry) = mul_add64(a0, b0, 0, 0);
    let (r1, r2) = mul_add64(a0, b1, carry, 0);
    let (r1, carry) = mul_add64(a1, b0, r1, 0);
    let (r2, r3) = mul_add64(a1, b1, r2, carry);
    [join([r0, r1]), join([r2, r3])]
}

/// `a - b`, modulo 2^256.
#[inline(always)]
fn difference(a: [u128; 2], b: [u128; 2]) -> [u128; 2] {
    let ([a0, a1], [b0, b1]) = (split(a[0]), split(b[0]));
    let borrow = |x: u128| x >> 127;
    let first = u128::from(a0).wrapping_sub(b0.into());
    let second = u128::from(a1).wrapping_sub(b1.into()).wrapping_sub(borrow(first));
    [join([first as u64, second as u64]), a[1].wrapping_sub(b[1]).wrapping_sub(borrow(second))]
}

/// From any 256 bits to [0, p).
#[inline(always)]
fn reduce([low, high]: [u128; 2]) -> [u64; 2] {
    let ([l0, l1], [h0, h1]) = (split(low), split(high));
    let (r0, carry) = mul_add64(h0, (2 * OFFSET).into(), l0, 0);
    let (r1, r2) = mul_add64(h1, (2 * OFFSET).into(), l1, carry);
    // The bits from 127 on are below 2^15.
    let excess = ((r2 << 1 | r1 >> 63) as u32).wrapping_mul(OFFSET);
    split(lift((join([r0, r1]) & LOW_BITS).wrapping_add(excess.into()).wrapping_sub(P)))
}

/// From a residue in [0, p) to its inverse, by division steps.
pub(super) fn invert([low, high]: [u64; 2]) -> [u64; 2] {
    let [low, high, top] = Prime::<127, OFFSET, 3>::invert(&[low, high, 0]);
    reduce([join([low, high]), lift(join([top, top.bit_mask(63)]))])
}

impl Products for Portable {
    /// Algorithm 6 of Faz-Hernández, Longa and Sánchez: three products and two reductions.
    fn mul(a: &Pair, b: &Pair) -> Pair {
        let ([a0, a1], [b0, b1]) = (a.map(join), b.map(join));
        let (t0, t1) = (product(a0, b0), product(a1, b1));
        let [low, high] = difference(t0, t1);
        let im = difference(difference(product(a0.wrapping_add(a1), b0.wrapping_add(b1)), t0), t1);
        [reduce([low, lift(high)]), reduce(im)]
    }

    /// Their Algorithm 7, which reduces none of its sums. A negative difference gains 2p = 2^128 - 2 `OFFSET`.
    fn square(a: &Pair) -> Pair {
        let [a0, a1] = a.map(join);
        let difference = a0.wrapping_sub(a1);
        let difference = difference.wrapping_sub((top_mask(difference) & u64::from(2 * OFFSET)).into());
        [reduce(product(a0.wrapping_add(a1), difference)), reduce(product(a0 << 1, a1))]
    }
}

impl<M: ResearchRoutines> Products for Assembled<M> {
    forward! {
        mul(a: &Pair, b: &Pair) -> Pair = M::P5997::mul;
        square(a: &Pair) -> Pair = M::P5997::square;
        square_base(a: [u64; 2]) -> [u64; 2] = M::P5997::square_base;
    }
}

/// The products that `arch::arm::p5997` hands out.
#[cfg(arm_backends)]
#[derive(Clone, Copy)]
pub struct Arm<M>(M);

#[cfg(arm_backends)]
impl<M: fourfold_kernels::arch::Products> Products for Arm<M> {
    forward! {
        mul(a: &Pair, b: &Pair) -> Pair = M::mul;
        square(a: &Pair) -> Pair = M::square;
        square_base(a: [u64; 2]) -> [u64; 2] = M::square_base;
    }
}

impl<M: Products> Repr for TwoWords<M> {
    type Lanes = u64;
    type Limbs = [u64; 2];

    const OFFSET: u32 = OFFSET;

    #[inline(always)]
    fn limbs(limb: impl Fn(usize) -> u64) -> [u64; 2] {
        [limb(0), limb(1)]
    }

    #[inline(always)]
    fn from_words(words: [u64; 2]) -> [u64; 2] {
        words
    }

    #[inline(always)]
    fn to_words(a: [u64; 2]) -> [u64; 2] {
        Self::sub(a, split(P))
    }

    #[inline(always)]
    fn add(a: [u64; 2], b: [u64; 2]) -> [u64; 2] {
        split(lift(join(a).wrapping_add(join(b)).wrapping_sub(P)))
    }

    #[inline(always)]
    fn sub(a: [u64; 2], b: [u64; 2]) -> [u64; 2] {
        split(lift(join(a).wrapping_sub(join(b))))
    }

    #[inline(always)]
    fn negate_if(a: [u64; 2], mask: u64) -> [u64; 2] {
        let negative = split(P.wrapping_sub(join(a)));
        parts!(k => u64::choose(mask, negative[k], a[k]))
    }

    #[inline(always)]
    fn carry(a: [u64; 2]) -> [u64; 2] {
        a
    }

    #[inline(always)]
    fn mul(a: [u64; 2], b: [u64; 2]) -> [u64; 2] {
        reduce(product(join(a), join(b)))
    }

    #[inline(always)]
    fn square(a: [u64; 2]) -> [u64; 2] {
        M::square_base(a)
    }

    #[inline(always)]
    fn half(a: [u64; 2]) -> [u64; 2] {
        split(join(a).wrapping_add(P & join([a[0].bit_mask(0); 2])) >> 1)
    }

    #[inline(always)]
    fn mul2(a: &Pair, b: &Pair) -> Pair {
        M::mul(a, b)
    }

    #[inline(always)]
    fn square2(a: &Pair) -> Pair {
        M::square(a)
    }
}
