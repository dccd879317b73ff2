//! A field that counts its operations, for comparison with the papers. It does not run in constant time.
mod research;

use core::cell::Cell;
use core::fmt;
use fourfold_kernels::field::Arith;

/// Field operations. Carries, lookups and conditional negations are not counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub products: usize,
    pub squares: usize,
    /// Products with a small constant.
    pub small: usize,
    /// Sums, differences and negations.
    pub sums: usize,
}

std::thread_local!(static COUNTS: Cell<Counts> = Cell::default());

impl Counts {
    /// The result of `work`, and what it cost this thread. Calls do not nest.
    pub fn of<T>(work: impl FnOnce() -> T) -> (T, Self) {
        COUNTS.take();
        (work(), COUNTS.take())
    }

    /// Adds one to a counter.
    pub fn record(counter: fn(&mut Self) -> &mut usize) {
        let mut counts = COUNTS.get();
        *counter(&mut counts) += 1;
        COUNTS.set(counts);
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}m", self.products)?;
        [(self.squares, 's'), (self.small, 'c'), (self.sums, 'a')]
            .iter()
            .filter(|(count, _)| *count > 0)
            .try_for_each(|(count, unit)| write!(f, " + {count}{unit}"))
    }
}

/// An element of the one-lane field `F`. It is always carried.
#[derive(Clone, Copy)]
pub struct Counting<F>(pub F);

impl<F: Arith<Lanes = u64>> Counting<F> {
    fn from_factor(factor: F::Factor) -> Self {
        Self(F::carry(factor.into()))
    }

    #[inline(never)]
    fn counted(counter: fn(&mut Counts) -> &mut usize, operation: fn(F, F) -> F, a: F, b: F) -> Self {
        Counts::record(counter);
        Self(operation(a, b))
    }

    pub fn square(&self) -> Self {
        Self::counted(|counts| &mut counts.squares, F::mul, self.0, self.0)
    }

    /// The product with a constant that real code would multiply by cheaply.
    pub fn times_small(&self, constant: F) -> Self {
        Self::counted(|counts| &mut counts.small, F::mul, self.0, constant)
    }
}

operators!([F: Arith<Lanes = u64>] Counting<F> {
    Add::add(self, other: Self) { Self::counted(|counts| &mut counts.sums, F::add, self.0, other.0) }
    Sub::sub(self, other: Self) { Self::counted(|counts| &mut counts.sums, F::sub, self.0, other.0) }
    Neg::neg(self) { Self::small(0) - self }
    Mul::mul(self, other: Self) { Self::counted(|counts| &mut counts.products, F::mul, self.0, other.0) }
});

impl<F: Arith<Lanes = u64>> Arith for Counting<F> {
    type Lanes = u64;
    type Stored = F::Stored;
    type Factor = Self;
    type Loose = Self;
    type Wide = Self;

    fn small(value: u32) -> Self {
        Self(F::small(value))
    }

    fn mul_loose(a: &Self, b: &Self) -> Self {
        *a * *b
    }

    fn mul_wide(a: &Self, b: &Self) -> Self {
        *a * *b
    }

    fn square_wide(a: &Self) -> Self {
        a.square()
    }

    fn carry(a: Self) -> Self {
        a
    }

    fn load<'a>(element: impl Fn(usize) -> &'a F::Stored) -> Self {
        Self::from_factor(F::load(element))
    }

    fn negate_if(a: Self, mask: u64) -> Self {
        Self::from_factor(F::negate_if(a.0.into(), mask))
    }

    fn swap_if(a: Self, b: Self, mask: u64) -> [Self; 2] {
        if mask == 0 { [a, b] } else { [b, a] }
    }

    fn pick(table: &[[Self; 4]; 8], index: u64) -> [Self; 4] {
        table[index as usize]
    }
}
