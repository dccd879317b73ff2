//! A field so small that tests can try every point of a curve. It does not run in constant time.
use fourfold_kernels::field::Arith;
use fourfold_research::field::{Invert, Merged, Select};

/// A residue modulo the prime `P`, which is below 2^32.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Toy<const P: u64>(pub u64);

impl<const P: u64> Toy<P> {
    pub const fn new(value: i64) -> Self {
        Self(value.rem_euclid(P as i64) as u64)
    }

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..P).map(Self)
    }

    /// The power P - 2, which is zero for zero.
    pub fn invert(self) -> Self {
        (0..32).rev().fold(Self(1), |power, bit| power * power * if (P - 2) >> bit & 1 == 1 { self } else { Self(1) })
    }
}

operators!([const P: u64] Toy<P> {
    Add::add(self, other: Self) { Self((self.0 + other.0) % P) }
    Sub::sub(self, other: Self) { Self((self.0 + P - other.0) % P) }
    Neg::neg(self) { Self(0) - self }
    Mul::mul(self, other: Self) { Self(self.0 * other.0 % P) }
});

impl<const P: u64> Arith for Toy<P> {
    type Lanes = u64;
    type Stored = u64;
    type Factor = Self;
    type Loose = Self;
    type Wide = Self;

    fn small(value: u32) -> Self {
        Self::new(value.into())
    }

    fn mul_loose(a: &Self, b: &Self) -> Self {
        *a * *b
    }

    fn mul_wide(a: &Self, b: &Self) -> Self {
        *a * *b
    }

    fn square_wide(a: &Self) -> Self {
        *a * *a
    }

    fn carry(a: Self) -> Self {
        a
    }

    fn load<'a>(element: impl Fn(usize) -> &'a u64) -> Self {
        Self(*element(0))
    }

    fn negate_if(a: Self, mask: u64) -> Self {
        if mask == 0 { a } else { -a }
    }

    fn swap_if(a: Self, b: Self, mask: u64) -> [Self; 2] {
        if mask == 0 { [a, b] } else { [b, a] }
    }

    fn pick(table: &[[Self; 4]; 8], index: u64) -> [Self; 4] {
        table[index as usize]
    }
}

impl<const P: u64> Merged for Toy<P> {
    fn half(self) -> Self {
        self * Self(P.div_ceil(2))
    }
}

impl<const P: u64> Select for Toy<P> {
    fn is_zero(&self) -> u64 {
        if self.0 == 0 { u64::MAX } else { 0 }
    }

    fn select(mask: u64, yes: Self, no: Self) -> Self {
        if mask == 0 { no } else { yes }
    }
}

impl<const P: u64> Invert for Toy<P> {
    fn inverse(&self) -> Self {
        self.invert()
    }
}
