//! Points whose coordinates are the ten interleaved coefficients of the FourQNEON paper, in ARMv7 assembly.
use super::{EdwardsEngine, Engine, PerLane, eight};
use crate::arch::Products;
use crate::arch::arm::{Element, Entry, Neon, Point};
use crate::field::Fp2;
use crate::field::p127::{Assembled, Portable, Repr, Stored};
use crate::formulas::edwards::{A, Completed, Edwards, Extended};
use crate::recode::Digit;
use core::marker::PhantomData;
use core::mem::MaybeUninit;

/// Unpacks two words for each product in F_p². For work outside the loops over points.
#[derive(Clone, Copy)]
pub struct Unpacking<N>(N);

pub type Packed<N> = Assembled<Unpacking<N>>;

impl<N: Neon> Products for Unpacking<N> {
    #[inline(always)]
    fn square_base(x: [u64; 2]) -> [u64; 2] {
        Portable::square(x)
    }

    #[inline]
    fn mul(a: &Stored, b: &Stored) -> Stored {
        N::pack(&N::mul(&N::unpack(a), &N::unpack(b)))
    }

    #[inline]
    fn square(a: &Stored) -> Stored {
        N::pack(&N::square(&N::unpack(a)))
    }
}

/// The curve `C`, with a = -1, over F_p², p = 2^127 - 1, with the routines `N`.
pub struct Coefficients<N, C>(PhantomData<(N, C)>);

type Field<N> = Fp2<Packed<<N as Neon>::Unmixed>>;

const ZERO: Element = Element([[0; 2]; 5]);
const ONE: Element = Element([[1, 0], [0; 2], [0; 2], [0; 2], [0; 2]]);
const IDENTITY: Point = [ZERO, ONE, ONE, ZERO, ZERO];

impl<N: Neon, C: Edwards<Field<N>>> Engine for Coefficients<N, C> {
    type Lanes = u64;
    type Features = u64;
    type Point = Point;
    // The paper's addition starts from a point. Preparing one would save a product in a few additions only.
    type Addend = Point;
    type Entry = Entry;
    type Stored = [Stored; 3];

    #[inline(always)]
    fn identity() -> Self::Point {
        IDENTITY
    }

    #[inline(always)]
    fn addend(point: &Point) -> Point {
        *point
    }

    #[inline(always)]
    fn entry(addend: &Point) -> Entry {
        N::entry(addend, &N::unpack(C::two_d().limbs()))
    }

    #[inline(always)]
    fn set_sum(point: &mut Point, addend: &Point, entry: &Entry) {
        *point = *addend;
        N::add(point, entry)
    }

    #[inline(always)]
    fn double(point: &mut Point) {
        N::double(point)
    }

    #[inline(always)]
    fn add(point: &mut Point, entry: &Entry, negate: u64) {
        N::add(point, N::signed(&mut MaybeUninit::uninit(), entry, negate as u32))
    }

    #[inline(always)]
    fn add_stored<'a>(point: &mut Point, entry: impl Fn(usize) -> &'a [Stored; 3], negate: u64) {
        N::add_affine(point, N::signed_stored(&mut MaybeUninit::uninit(), entry(0), negate as u32))
    }

    #[inline(always)]
    fn start<const K: usize>(table: &[Entry; K], digit: Digit<u64>) -> Point {
        // Adding to the identity carries the coordinates.
        let mut point = IDENTITY;
        Self::add_from(&mut point, table, digit);
        point
    }

    #[inline(always)]
    fn add_from<const K: usize>(point: &mut Point, table: &[Entry; K], digit: Digit<u64>) {
        N::add(point, N::lookup(&mut MaybeUninit::uninit(), eight(table), digit.index as u32, digit.negate as u32))
    }

    #[inline(always)]
    fn double_add_vartime<const K: usize>(point: &mut Point, table: &[Entry; K], digit: Digit<u64>) {
        N::double(point);
        Self::add(point, &table[digit.index as usize], digit.negate)
    }

    #[inline(always)]
    fn start_stored(table: &[[Stored; 3]], digit: Digit<u64>) -> Point {
        Self::load(&Completed::from_stored(&N::lookup_stored(table, digit.index as u32), digit.negate))
    }

    #[inline(always)]
    fn add_stored_from(point: &mut Point, table: &[[Stored; 3]], digit: Digit<u64>) {
        let entry = N::lookup_stored(table, digit.index as u32);
        Self::add_stored(point, |_| &entry, digit.negate)
    }
}

impl<N: Neon, C: Edwards<Field<N>>> EdwardsEngine for Coefficients<N, C> {
    type Field = Field<N>;

    fn load(point: &Completed<Field<N>>) -> Point {
        const { assert!(matches!(C::A, A::MinusOne)) };
        let parts = [&point.e, &point.f, &point.g, &point.h];
        let [e, f, g, h] = unroll!(i in [0, 1, 2, 3] => N::unpack(parts[i].limbs()));
        [N::mul(&e, &f), N::mul(&g, &h), N::mul(&g, &f), e, h]
    }

    fn store([x, y, z, ta, tb]: &Point) -> Extended<Field<N>> {
        let pack = |element| Fp2::from_limbs(N::pack(element));
        Extended { x: pack(x), y: pack(y), z: pack(z), t: pack(&N::mul(ta, tb)) }
    }

    #[inline(always)]
    fn double_completed(point: &Completed<Field<N>>) -> Completed<Field<N>> {
        PerLane::<_, C>::double_completed(point)
    }
}
