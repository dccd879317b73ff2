//! One point at a time, with the four products of each step side by side in a vector.
//!
//! A doubling and an addition are two layers of four products each. The orders and signs below leave one factor of
//! every product where it is, and keep each sum and difference between neighbours:
//!
//! ```text
//! point         (G, -F, -E, H) x (H, G, -F, G)  =  (Y, -Z, X, Y)
//! double        (Y, Z, X, X + Y)^2              -> (H, -F, G, -E)
//!               (H, -F, G, -E) x (-E, G, H, -F) =  (-T, -Z, Y, X)
//! open          -> (-T, -Z, Y + X, Y - X), the addend
//! times         addend x (-2dT, -2Z, Y + X, Y - X), the entry  =  (C, D, B, A)
//! close         -> (C + D, C - D, A - B, A + B) =  (G, -F, -E, H), a point again
//! ```
mod doubles;
mod madd;

pub use doubles::{Paired, Split};
pub use madd::Halves;

use super::{Engine, Group, eight};
use crate::arch::Lanes;
use crate::ct;
use crate::field::Fp2;
use crate::field::p127::{OneLane, P, Repr, Stored};
use crate::model::edwards::{A, Completed, Edwards, Extended};
use crate::recode::Digit;
use core::marker::PhantomData;

/// Four elements of F_p², as three limbs of eight lanes.
pub type Quad<L> = [<L as Layout>::Row; 3];
/// Position `j` takes element `order[j]`.
pub type Order = [usize; 4];

/// Where the parts of four elements lie in the lanes, and the steps that depend on it.
pub trait Layout: 'static {
    type Row: Lanes;
    type Repr: Repr<Lanes = Self::Row, Limbs = Quad<Self>>;

    /// The element and the part (0 real, 1 imaginary) that a lane holds.
    fn locate(lane: usize) -> (usize, usize);
    fn shuffle(row: Self::Row, order: Order) -> Self::Row;
    /// Carried elements times themselves in another order. The result is loose.
    fn cross(quad: Quad<Self>, order: Order) -> Quad<Self>;
    /// From a loose (Y, ±Z, X, Y) to the carried (H, -F, G, -E) of its double.
    fn double(quad: Quad<Self>) -> Quad<Self>;
    /// From a product (a, b, Y, X) to a loose (a, b, Y + X, Y - X).
    fn open(quad: Quad<Self>) -> Quad<Self>;
    /// The wide product with the factors (a, b, c, d), or with (-a, b, d, c) if `negate` is set.
    fn times(quad: Quad<Self>, entry: Quad<Self>, negate: u64) -> Quad<Self>;
    /// From a wide (C, D, B, A) to the carried (C + D, C - D, A - B, A + B).
    fn close(quad: Quad<Self>) -> Quad<Self>;
}

/// The curve `C` in the layout `L`. Work that has no four products at a time goes to the scalar engine `S`.
pub struct Quads<L, S, C>(PhantomData<(L, S, C)>);

const TO_PROJECTIVE: Order = [3, 0, 1, 0];
const TO_EXTENDED: Order = [3, 2, 0, 1];
/// Between the order of a point and that in which a doubling ends.
const POINT_TO_DOUBLED: Order = [3, 1, 0, 2];
const DOUBLED_TO_POINT: Order = [2, 1, 3, 0];
const MINUS_ONE: Fp2 = Fp2::new(P - 1, 0);

/// Four stored elements as factors.
#[inline(always)]
fn pack<L: Layout>(elements: [&Stored; 4]) -> Quad<L> {
    L::Repr::from_words(parts!(word => L::Row::from_fn(|lane| {
        let (element, part) = L::locate(lane);
        elements[element][part][word]
    })))
}

#[inline(always)]
fn reorder<L: Layout>(quad: Quad<L>, order: Order) -> Quad<L> {
    limbs!(k => L::shuffle(quad[k], order))
}

#[inline(always)]
fn extend<L: Layout>(point: &Quad<L>) -> Quad<L> {
    L::cross(reorder::<L>(*point, POINT_TO_DOUBLED), TO_EXTENDED)
}

#[inline(always)]
fn add<L: Layout>(point: &Quad<L>, entry: Quad<L>, negate: u64) -> Quad<L> {
    L::close(L::times(L::open(extend::<L>(point)), entry, negate))
}

#[inline(always)]
fn addend_of_double<L: Layout>(point: &Quad<L>) -> Quad<L> {
    L::open(L::cross(L::double(L::cross(*point, TO_PROJECTIVE)), TO_EXTENDED))
}

#[inline(always)]
fn add_stored<L: Layout>(point: &Quad<L>, [sum, difference, t]: &[Stored; 3], negate: u64) -> Quad<L> {
    // In this order the stored coordinates are the entry of the negative point.
    enter!(L::Row, add::<L>(point, pack::<L>([t, MINUS_ONE.limbs(), difference, sum]), !negate))
}

#[inline(always)]
fn pick<L: Layout>(table: &[Quad<L>; 8], index: u64) -> Quad<L> {
    let index = L::Row::splat(index).index();
    limbs!(k => L::Row::pick(unroll!(j in [0, 1, 2, 3, 4, 5, 6, 7] => table[j][k]), &index))
}

impl<L, R, S, C> Group for Quads<L, S, C>
where
    L: Layout,
    R: OneLane,
    S: Engine<Field = Fp2<R>>,
    C: Edwards<Fp2>,
{
    type Lanes = u64;
    type Features = L::Row;
    type Point = Quad<L>;
    type Addend = Quad<L>;
    type Entry = Quad<L>;
    type Stored = [Stored; 3];

    #[inline(always)]
    fn identity() -> Self::Point {
        Self::load(&Completed::identity())
    }

    #[inline(always)]
    fn addend(point: &Quad<L>) -> Quad<L> {
        enter!(L::Row, L::open(extend::<L>(point)))
    }

    #[inline(always)]
    fn entry(addend: &Quad<L>) -> Quad<L> {
        enter!(L::Row, {
            let (two_d, one, two) = (C::two_d(), Fp2::new(1, 0), Fp2::new(2, 0));
            L::Repr::carry(L::times(*addend, pack::<L>([two_d.limbs(), two.limbs(), one.limbs(), one.limbs()]), 0))
        })
    }

    #[inline(always)]
    fn set_sum(point: &mut Quad<L>, addend: &Quad<L>, entry: &Quad<L>) {
        enter!(L::Row, *point = L::close(L::times(*addend, *entry, 0)))
    }

    #[inline(always)]
    fn double(point: &mut Quad<L>) {
        enter!(L::Row, *point = reorder::<L>(L::double(L::cross(*point, TO_PROJECTIVE)), DOUBLED_TO_POINT))
    }

    #[inline(always)]
    fn add(point: &mut Quad<L>, entry: &Quad<L>, negate: u64) {
        enter!(L::Row, *point = add::<L>(point, *entry, negate))
    }

    #[inline(always)]
    fn add_stored<'a>(point: &mut Quad<L>, entry: impl Fn(usize) -> &'a [Stored; 3], negate: u64) {
        // Only a copy goes out of line, so that the caller's loop can keep the point in registers.
        *point = add_stored::<L>(&{ *point }, entry(0), negate)
    }

    #[inline(always)]
    fn start<const N: usize>(table: &[Quad<L>; N], digit: Digit<u64>) -> Quad<L> {
        // Closing (0, -2Z, Y + X, Y - X) gives the point (-x, -y).
        let (entry, negate) = (pick::<L>(eight(table), digit.index), L::Row::splat(digit.negate));
        let kept = L::Row::from_fn(|lane| if L::locate(lane).0 == 0 { 0 } else { !0 });
        L::close(limbs!(k => L::Row::choose(negate, L::shuffle(entry[k], [0, 1, 3, 2]), entry[k]) & kept))
    }

    #[inline(always)]
    fn add_from<const N: usize>(point: &mut Quad<L>, table: &[Quad<L>; N], digit: Digit<u64>) {
        Self::add(point, &pick::<L>(eight(table), digit.index), digit.negate)
    }

    #[inline(always)]
    fn double_add<const N: usize>(point: &mut Quad<L>, table: &[Quad<L>; N], digit: Digit<u64>) {
        // Looked up before the doubling, the entry would crowd it out of the registers.
        *point = L::close(L::times(addend_of_double::<L>(point), pick::<L>(eight(table), digit.index), digit.negate))
    }

    #[inline(always)]
    fn double_add_vartime<const N: usize>(point: &mut Quad<L>, table: &[Quad<L>; N], digit: Digit<u64>) {
        *point = L::close(L::times(addend_of_double::<L>(point), table[digit.index as usize], digit.negate))
    }

    #[inline(always)]
    fn start_stored(table: &[[Stored; 3]], digit: Digit<u64>) -> Quad<L> {
        Self::load(&Completed::from_stored(&ct::lookup(table, digit.index), digit.negate))
    }

    #[inline(always)]
    fn add_stored_from(point: &mut Quad<L>, table: &[[Stored; 3]], digit: Digit<u64>) {
        let entry = ct::lookup(table, digit.index);
        Self::add_stored(point, |_| &entry, digit.negate)
    }
}

impl<L, R, S, C> Engine for Quads<L, S, C>
where
    L: Layout,
    R: OneLane,
    S: Engine<Field = Fp2<R>>,
    C: Edwards<Fp2>,
{
    type Field = Fp2<R>;

    #[inline(always)]
    fn load(&Completed { e, f, g, h }: &Completed<Fp2<R>>) -> Quad<L> {
        const { assert!(matches!(C::A, A::MinusOne)) };
        enter!(L::Row, L::Repr::carry(pack::<L>([g.limbs(), (-f).limbs(), (-e).limbs(), h.limbs()])))
    }

    #[inline(always)]
    fn store(point: &Quad<L>) -> Extended<Fp2<R>> {
        let point = *point;
        let [low, high] = enter!(L::Row, {
            let words = L::Repr::to_words(L::Repr::carry(extend::<L>(&point)));
            parts!(word => words[word].to_array())
        });
        let mut elements = [[[0; 2]; 2]; 4];
        for lane in 0..8 {
            let (element, part) = L::locate(lane);
            elements[element][part] = [low[lane], high[lane]];
        }
        let [t, z, y, x] = elements.map(Fp2::<R>::from_limbs);
        Extended { x, y, z: -z, t: -t }
    }

    #[inline(always)]
    fn double_completed(point: &Completed<Fp2<R>>) -> Completed<Fp2<R>> {
        S::double_completed(point)
    }
}
