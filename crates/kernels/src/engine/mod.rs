//! The steps of a scalar multiplication, in the layout that suits a backend.
//!
//! [`PerLane`] runs the plain formulas on any field, with one point in each lane. It is the twin that the other
//! engines are tested against.
mod assembly;
#[cfg(target_arch = "arm")]
pub mod neon;
#[cfg(target_arch = "arm")]
pub mod neon414;
mod per_lane;
pub mod quad;

pub use assembly::Assembly;
pub use per_lane::PerLane;
pub use quad::AcrossLanes;

use crate::arch::Lanes;
use crate::field::Arith;
use crate::formulas::edwards::{Completed, Extended};
use crate::recode::Digit;

/// Doubling, addition and table lookup on one point in each lane, for a curve of any shape.
///
/// Sums must be right for all points that the caller can meet, equal ones and the identity included. Methods run in
/// constant time unless named `_vartime`, and must be called within `enter!(G::Features, ..)`.
pub trait Engine: 'static {
    /// One word for each of the points that are worked on at a time.
    type Lanes: Lanes;
    /// The vectors whose CPU features the methods need.
    type Features: Lanes;
    /// The accumulator.
    type Point: Copy;
    /// A point prepared as the first operand of additions.
    type Addend: Copy;
    /// A point prepared as the second operand of additions.
    type Entry: Copy;
    /// One point of a table that outlives the call, usually affine. All lanes share such a table.
    type Stored: 'static;

    fn identity() -> Self::Point;
    fn addend(point: &Self::Point) -> Self::Addend;
    fn entry(addend: &Self::Addend) -> Self::Entry;
    fn set_sum(point: &mut Self::Point, addend: &Self::Addend, entry: &Self::Entry);
    fn double(point: &mut Self::Point);
    /// Adds the entry, or subtracts it in the lanes of `negate`.
    fn add(point: &mut Self::Point, entry: &Self::Entry, negate: Self::Lanes);
    /// The same with a stored entry for each lane.
    fn add_stored<'a>(point: &mut Self::Point, entry: impl Fn(usize) -> &'a Self::Stored, negate: Self::Lanes);

    /// The signed entry that `digit` names, for a point that will be doubled next: it may be off by one of order 2.
    fn start<const N: usize>(table: &[Self::Entry; N], digit: Digit<Self::Lanes>) -> Self::Point;
    /// Adds or subtracts the entry that `digit` names.
    fn add_from<const N: usize>(point: &mut Self::Point, table: &[Self::Entry; N], digit: Digit<Self::Lanes>);
    /// Doubles first.
    #[inline(always)]
    fn double_add<const N: usize>(point: &mut Self::Point, table: &[Self::Entry; N], digit: Digit<Self::Lanes>) {
        Self::double(point);
        Self::add_from(point, table, digit)
    }
    /// The same for a public digit, which may decide an address.
    #[inline(always)]
    fn double_add_vartime<const N: usize>(
        point: &mut Self::Point,
        table: &[Self::Entry; N],
        digit: Digit<Self::Lanes>,
    ) {
        Self::double_add(point, table, digit)
    }

    /// Exactly the signed entry that `digit` names.
    fn start_stored(table: &[Self::Stored], digit: Digit<Self::Lanes>) -> Self::Point;
    /// Adds or subtracts the entry that `digit` names.
    fn add_stored_from(point: &mut Self::Point, table: &[Self::Stored], digit: Digit<Self::Lanes>);
}

/// An engine for a twisted Edwards curve. A stored entry is ((y + x)/2, (y - x)/2, dxy).
pub trait EdwardsEngine:
    Engine<
        Lanes = <<Self as EdwardsEngine>::Field as Arith>::Lanes,
        Stored = [<<Self as EdwardsEngine>::Field as Arith>::Stored; 3],
    >
{
    /// The coordinates in which points come and go.
    type Field: Arith;

    fn load(point: &Completed<Self::Field>) -> Self::Point;
    fn store(point: &Self::Point) -> Extended<Self::Field>;
    /// Doubles a point that is not worth loading.
    fn double_completed(point: &Completed<Self::Field>) -> Completed<Self::Field>;
}

/// For the engines that look up among eight entries only. Any other length fails to compile.
#[inline(always)]
fn eight<T, const N: usize>(table: &[T; N]) -> &[T; 8] {
    const { assert!(N == 8) };
    &table.as_chunks().0[0]
}
