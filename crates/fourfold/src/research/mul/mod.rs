//! The multiplications of Faz-Hernández, Longa and Sánchez, on a group that you define.
//!
//! | Scenario | Method | Constant time |
//! |---|---|---|
//! | Variable-base | [`GlvSac`]: any dimension; basic, windowed or partitioned; sub-scalars of either sign | yes |
//! | Fixed-base | `Comb`: the mLSB-set comb, for any w and v | yes |
//! | Double-base | `interleaved_vartime`: width-w non-adjacent forms | no |
//!
//! The last two need the feature `alloc`. All run the same code as the library's own curves. Implement [`Element`] and
//! [`Group`] for your points and, if tables should hold them in another form, [`Entry`] for that form.
//! `docs/algorithms.md` works through an example.
//!
//! "Constant time" means that no scalar decides which of your methods is called, or on which address. The methods
//! themselves are yours to make safe. A multiplication clears as much stack as those of the library's curves take, which
//! is too little if your points or methods need more.
mod adapter;
#[cfg(feature = "alloc")]
mod comb;
mod glv_sac;
mod integer;
#[cfg(feature = "alloc")]
mod wnaf;

#[cfg(feature = "alloc")]
pub use comb::Comb;
pub use glv_sac::GlvSac;
pub use integer::Integer;
#[cfg(feature = "alloc")]
pub use wnaf::{OddMultiples, interleaved_vartime};

fn require(holds: bool, rule: &'static str) -> Result<(), crate::Error> {
    if holds { Ok(()) } else { Err(crate::Error::Parameter { rule }) }
}

/// A point in any form.
pub trait Element: Copy + 'static {
    /// The negative.
    fn negate(&self) -> Self;
    /// `yes` if `mask` is all ones, and `no` if it is zero. The mask is secret: combine words with it, and do not branch.
    fn select(mask: u64, yes: &Self, no: &Self) -> Self;
}

/// A point of a commutative group.
///
/// The law must have no exception among the multiples of the points that you pass in. Sums of equal points, of
/// opposite points and with the identity all occur.
pub trait Group: Element {
    /// The neutral element.
    fn identity() -> Self;
    /// The sum.
    fn add(&self, other: &Self) -> Self;
    /// The sum with itself.
    fn double(&self) -> Self {
        self.add(self)
    }
}

/// The form in which a table holds the points of `G`, such as (x, y) or (y + x, y - x, 2dxy). It must be able to hold
/// the identity. Every group is such a form of itself.
pub trait Entry<G: Group>: Element {
    /// Prepares a point.
    fn from_point(point: &G) -> Self;
    /// The sum of `point` and this one.
    fn add_to(&self, point: &G) -> G;
    /// The point again.
    fn to_point(&self) -> G {
        self.add_to(&G::identity())
    }
}

impl<G: Group> Entry<G> for G {
    fn from_point(point: &G) -> G {
        *point
    }

    fn add_to(&self, point: &G) -> G {
        point.add(self)
    }

    fn to_point(&self) -> G {
        *self
    }
}
