//! Four elements as doubles. Sums and differences across lanes are FMAs with constant weights.
use super::{Layout, Order, Quad};
use crate::arch::{Eight, Four, Lanes, Stack, Vector};
use crate::field::p127::doubles::{accumulate, columns, half_square, product};
use crate::field::p127::{Doubles, Repr};

const SAME: Order = [0, 1, 2, 3];
const NEIGHBOURS: Order = [1, 0, 3, 2];

/// What differs between the two vector widths.
pub trait Arrangement: 'static {
    type Row: Vector;

    fn locate(lane: usize) -> (usize, usize);
    fn shuffle(row: Self::Row, order: Order) -> Self::Row;
    /// Swaps the last two elements if `mask` is set.
    fn swap_last_if(row: Self::Row, mask: u64) -> Self::Row;
    /// `a` times `b` in the given order.
    fn mul(a: [Self::Row; 3], b: [Self::Row; 3], order: Order) -> [Self::Row; 3];
    /// The real parts and half the imaginary parts of the squares.
    fn square(a: [Self::Row; 3]) -> [Self::Row; 3];
}

/// A weight for each element, times one for each part.
#[inline(always)]
fn scaled_weights<A: Arrangement>(elements: [f64; 4], parts: [f64; 2]) -> A::Row {
    A::Row::from_fn(|lane| {
        let (element, part) = A::locate(lane);
        (elements[element] * parts[part]).to_bits()
    })
}

#[inline(always)]
fn weights<A: Arrangement>(elements: [f64; 4]) -> A::Row {
    scaled_weights::<A>(elements, [1.0; 2])
}

impl<A: Arrangement> Layout for A {
    type Row = A::Row;
    type Repr = Doubles<A::Row>;

    #[inline(always)]
    fn locate(lane: usize) -> (usize, usize) {
        <A as Arrangement>::locate(lane)
    }

    #[inline(always)]
    fn shuffle(row: A::Row, order: Order) -> A::Row {
        <A as Arrangement>::shuffle(row, order)
    }

    #[inline(always)]
    fn cross(quad: Quad<A>, order: Order) -> Quad<A> {
        A::mul(quad, quad, order)
    }

    #[inline(always)]
    fn double(quad: Quad<A>) -> Quad<A> {
        const WHOLE: [f64; 2] = [1.0, 2.0];
        let shuffle = <A as Arrangement>::shuffle;
        let last = weights::<A>([0.0, 0.0, 0.0, 1.0]);
        let squares = A::square(limbs!(k => shuffle(quad[k], NEIGHBOURS).fma(last, quad[k])));
        let own = scaled_weights::<A>([1.0, -2.0, -1.0, -1.0], WHOLE);
        let near = scaled_weights::<A>([0.0, 1.0, 0.0, 1.0], WHOLE);
        let far = scaled_weights::<A>([1.0, -1.0, 1.0, 1.0], WHOLE);
        Doubles::carry(limbs!(k => {
            let partial = shuffle(squares[k], NEIGHBOURS).fma(near, squares[k].fmul(own));
            shuffle(squares[k], [2, 2, 0, 0]).fma(far, partial)
        }))
    }

    #[inline(always)]
    fn open(quad: Quad<A>) -> Quad<A> {
        let own = weights::<A>([0.0, 0.0, 1.0, -1.0]);
        limbs!(k => quad[k].fma(own, <A as Arrangement>::shuffle(quad[k], [0, 1, 3, 2])))
    }

    #[inline(always)]
    fn times(quad: Quad<A>, entry: Quad<A>, negate: u64) -> Quad<A> {
        let sign = weights::<A>([-0.0, 0.0, 0.0, 0.0]) & A::Row::splat(negate);
        A::mul(quad, limbs!(k => A::swap_last_if(entry[k], negate) ^ sign), SAME)
    }

    #[inline(always)]
    fn close(quad: Quad<A>) -> Quad<A> {
        let own = weights::<A>([1.0, -1.0, -1.0, 1.0]);
        Doubles::carry(limbs!(k => quad[k].fma(own, <A as Arrangement>::shuffle(quad[k], NEIGHBOURS))))
    }
}

/// Four lanes: the real parts fill one register, and the imaginary parts another.
pub struct Split<V>(V);

#[inline(always)]
fn to_parts<V: Copy>(quad: [Stack<V>; 3]) -> [[V; 3]; 2] {
    parts!(c => limbs!(k => quad[k].0[c]))
}

#[inline(always)]
fn from_parts<V: Copy>([re, im]: [[V; 3]; 2]) -> [Stack<V>; 3] {
    limbs!(k => Stack([re[k], im[k]]))
}

impl<V: Four> Arrangement for Split<V> {
    type Row = Stack<V>;

    #[inline(always)]
    fn locate(lane: usize) -> (usize, usize) {
        (lane % 4, lane / 4)
    }

    #[inline(always)]
    fn shuffle(row: Stack<V>, order: Order) -> Stack<V> {
        Stack(parts!(c => row.0[c].shuffle(|lane| order[lane])))
    }

    #[inline(always)]
    fn swap_last_if(row: Stack<V>, mask: u64) -> Stack<V> {
        let mask = V::splat(mask) & V::from_fn(|lane| if lane < 2 { 0 } else { !0 });
        Stack(parts!(c => row.0[c].swap_where(mask)))
    }

    #[inline(always)]
    fn mul(a: [Stack<V>; 3], b: [Stack<V>; 3], order: Order) -> [Stack<V>; 3] {
        let b = limbs!(k => <Self as Arrangement>::shuffle(b[k], order));
        from_parts(Doubles::mul2(&to_parts(a), &to_parts(b)))
    }

    #[inline(always)]
    fn square(a: [Stack<V>; 3]) -> [Stack<V>; 3] {
        from_parts(half_square(&to_parts(a)))
    }
}

/// Eight lanes: the real and the imaginary part of each element are neighbours.
pub struct Paired<V>(V);

impl<V: Eight> Arrangement for Paired<V> {
    type Row = V;

    #[inline(always)]
    fn locate(lane: usize) -> (usize, usize) {
        (lane / 2, lane % 2)
    }

    #[inline(always)]
    fn shuffle(row: V, order: Order) -> V {
        row.shuffle(|lane| 2 * order[lane / 2] + lane % 2)
    }

    #[inline(always)]
    fn swap_last_if(row: V, mask: u64) -> V {
        let flip = V::splat(mask) & V::from_fn(|lane| if lane < 4 { 0 } else { 2 });
        row.permute(V::from_fn(|lane| lane as u64) ^ flip)
    }

    /// (a, b)(c, c) + (-b, a)(d, d).
    #[inline(always)]
    fn mul(x: [V; 3], y: [V; 3], order: Order) -> [V; 3] {
        let [re, im] = parts!(c => limbs!(k => y[k].shuffle(|lane| 2 * order[lane / 2] + c)));
        let signs = scaled_weights::<Self>([1.0; 4], [-1.0, 1.0]);
        let turned = limbs!(k => x[k].shuffle(|lane| lane ^ 1).fmul(signs));
        accumulate::<V, false>(columns::<V, false>(x, re), turned, im)
    }

    /// (a + b, b)(a - b, a).
    #[inline(always)]
    fn square(x: [V; 3]) -> [V; 3] {
        let real = scaled_weights::<Self>([1.0; 4], [1.0, 0.0]);
        let swapped = limbs!(k => x[k].shuffle(|lane| lane ^ 1));
        let difference = limbs!(k => swapped[k].fnma(real, x[k].shuffle(|lane| lane & !1)));
        product::<V, true>(limbs!(k => swapped[k].fma(real, x[k])), difference)
    }
}
