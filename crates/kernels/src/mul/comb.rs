//! The mLSB-set comb (Faz-Hernández, Longa and Sánchez, Algorithm 5), for any w and v.
use crate::arch::Lanes;
use crate::ct;
use crate::engine::Engine;
use crate::recode::Digit;
use crate::recode::mlsb::{Mlsb, Shape};

/// The table of a point P.
///
/// Entry u of block b is 2^(eb) (1 + u₀2^d + u₁2^2d + ...) P. If the shape carries, the identity and 2^(wd) P follow
/// the last block.
pub struct Comb<'a, G: Engine> {
    pub shape: Shape,
    pub entries: &'a [G::Stored],
}

impl<G: Engine> Comb<'_, G> {
    /// How many entries are added in a column: one for each block, and at the very end the carry.
    #[inline(always)]
    fn terms(&self, column: usize) -> usize {
        self.shape.v + usize::from(column == 0 && self.shape.carries)
    }

    /// One of those terms, as the entries to choose from and the choice.
    #[inline(always)]
    fn term<const W: usize>(
        &self,
        digits: &Mlsb<G::Lanes, W>,
        column: usize,
        block: usize,
    ) -> (&[G::Stored], Digit<G::Lanes>) {
        let entries = &self.entries[block * self.shape.block_entries()..];
        if block < self.shape.v {
            (&entries[..self.shape.block_entries()], digits.digit(self.shape, block * self.shape.e + column))
        } else {
            (entries, digits.carry(self.shape))
        }
    }

    /// A multiple of P in each lane, in constant time.
    #[inline(always)]
    pub fn mul<const W: usize>(&self, digits: &Mlsb<G::Lanes, W>) -> G::Point {
        let top = self.shape.e - 1;
        let (entries, digit) = self.term(digits, top, 0);
        let mut sum = G::start_stored(entries, digit);
        for column in (0..=top).rev() {
            if column < top {
                G::double(&mut sum);
            }
            for block in usize::from(column == top)..self.terms(column) {
                let (entries, digit) = self.term(digits, column, block);
                G::add_stored_from(&mut sum, entries, digit);
            }
        }
        sum
    }

    /// The same, from one recoded scalar for each lane. They are wiped.
    #[inline(always)]
    pub fn mul_and_wipe<const W: usize>(&self, scalars: &mut [Mlsb<u64, W>]) -> G::Point {
        let mut digits = Mlsb::gather(scalars);
        let product = self.mul(&digits);
        ct::wipe_all(&mut scalars[..G::Lanes::COUNT], Mlsb::BLANK);
        ct::wipe(&mut digits, Mlsb::gather(scalars));
        product
    }

    /// Adds the share of a public multiple of P that belongs before the last `column` doublings.
    #[inline(always)]
    pub fn add_column_vartime<const W: usize>(&self, sum: &mut G::Point, digits: &Mlsb<G::Lanes, W>, column: usize) {
        if column < self.shape.e {
            for block in 0..self.terms(column) {
                let (entries, digit) = self.term(digits, column, block);
                let index = digit.index.to_array();
                G::add_stored(sum, |lane| &entries[index[lane] as usize], digit.negate);
            }
        }
    }
}

/// The points of the table of `point`, in their order.
#[cfg(feature = "alloc")]
#[inline(always)]
pub fn table_points<G: Engine>(point: &G::Point, shape: Shape) -> alloc::vec::Vec<G::Point> {
    // Power i is 2^(ei) P, and row j of block b needs power jv + b.
    let mut powers = alloc::vec![*point];
    let mut power = powers[0];
    for _ in usize::from(!shape.carries)..shape.w * shape.v {
        for _ in 0..shape.e {
            G::double(&mut power);
        }
        powers.push(power);
    }
    let mut points = alloc::vec::Vec::with_capacity(shape.v * shape.block_entries() + 2);
    for block in 0..shape.v {
        let start = points.len();
        points.push(powers[block]);
        for row in 1..shape.w {
            let step = G::entry(&G::addend(&powers[row * shape.v + block]));
            for known in start..points.len() {
                let mut sum = points[known];
                G::add(&mut sum, &step, G::Lanes::splat(0));
                points.push(sum);
            }
        }
    }
    if shape.carries {
        points.extend([G::identity(), power]);
    }
    points
}
