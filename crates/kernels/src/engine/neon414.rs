//! Doublings, additions and lookups on Curve41417's twisted curve, in ARMv7 assembly that copies and carries no sum.
use super::{EdwardsEngine, Engine, PerLane};
use crate::arch::arm::p414::{Entry, Neon414, Point, StoredEntry};
use crate::field::p414::karatsuba::neon::Vectorised;
use crate::field::p414::{Fp, Repr};
use crate::formulas::edwards::{A, Addend, Completed, Edwards, Extended, negate_if};
use crate::recode::Digit;
use core::marker::PhantomData;

/// The curve `C`, with a = -1, on the routines `N`.
pub struct InPlace<N, C>(PhantomData<(N, C)>);

type Field<N> = Fp<Vectorised<N>>;

/// For products alone, which need no carries.
#[inline(always)]
fn factors<N: Neon414>(point: &Point) -> Completed<Field<N>> {
    let [e, f, g, h] = point.map(Fp::from_limbs);
    Completed { e, f, g, h }
}

#[inline(never)]
fn add_stored<N: Neon414>(point: &mut Point, entry: &StoredEntry, negate: u64) {
    N::add_affine(point, &unroll!(i in [0, 1, 2] => Vectorised::<N>::from_words(entry[i])), negate as u32)
}

impl<N: Neon414, C: Edwards<Field<N>>> Engine for InPlace<N, C> {
    type Lanes = u64;
    type Features = u64;
    type Point = Point;
    type Addend = Addend<Field<N>>;
    type Entry = Entry;
    type Stored = StoredEntry;

    fn identity() -> Point {
        Self::load(&Completed::identity())
    }

    fn addend(point: &Point) -> Self::Addend {
        factors(point).addend()
    }

    fn entry(addend: &Self::Addend) -> Entry {
        addend.entry::<C>().map(|coordinate| *coordinate.limbs())
    }

    fn set_sum(point: &mut Point, addend: &Self::Addend, entry: &Entry) {
        let mut sum = factors(point);
        sum.set_sum::<C, 4>(addend, &entry.map(Fp::from_limbs));
        *point = Self::load(&sum)
    }

    #[inline(always)]
    fn double(point: &mut Point) {
        N::double(point)
    }

    #[inline(always)]
    fn add(point: &mut Point, entry: &Entry, negate: u64) {
        N::add_entry(point, entry, negate as u32)
    }

    #[inline(always)]
    fn add_stored<'a>(point: &mut Point, entry: impl Fn(usize) -> &'a StoredEntry, negate: u64) {
        add_stored::<N>(point, entry(0), negate)
    }

    fn start<const K: usize>(table: &[Entry; K], digit: Digit<u64>) -> Point {
        let entry = N::lookup(table, digit.index as u32).map(Fp::from_limbs);
        Self::load(&Completed::from_entry(&negate_if::<Field<N>, 4>(entry, digit.negate)))
    }

    #[inline(always)]
    fn add_from<const K: usize>(point: &mut Point, table: &[Entry; K], digit: Digit<u64>) {
        Self::add(point, &N::lookup(table, digit.index as u32), digit.negate)
    }

    fn start_stored(table: &[StoredEntry], digit: Digit<u64>) -> Point {
        Self::load(&Completed::from_stored(&N::lookup_stored(table, digit.index as u32), digit.negate))
    }

    #[inline(always)]
    fn add_stored_from(point: &mut Point, table: &[StoredEntry], digit: Digit<u64>) {
        add_stored::<N>(point, &N::lookup_stored(table, digit.index as u32), digit.negate)
    }
}

impl<N: Neon414, C: Edwards<Field<N>>> EdwardsEngine for InPlace<N, C> {
    type Field = Field<N>;

    #[inline(always)]
    fn load(Completed { e, f, g, h }: &Completed<Field<N>>) -> Point {
        const { assert!(matches!(C::A, A::MinusOne)) };
        [*e.limbs(), *f.limbs(), *g.limbs(), *h.limbs()]
    }

    fn store(point: &Point) -> Extended<Field<N>> {
        factors(point).extended()
    }

    #[inline(always)]
    fn double_completed(point: &Completed<Field<N>>) -> Completed<Field<N>> {
        PerLane::<_, C>::double_completed(point)
    }
}
