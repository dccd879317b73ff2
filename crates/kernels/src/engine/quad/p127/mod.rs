//! Four elements of F_p², p = 2^127 - 1, as three limbs of eight lanes.
mod doubles;
mod madd;

pub use doubles::{PartsAdjacent, PartsApart};
pub use madd::Halves;

use super::{Order, QuadSteps, Storable};
use crate::arch::Lanes;
use crate::engine::eight;
use crate::field::Fp2;
use crate::field::p127::{OneLane, Repr, Stored};

pub type Quad<L> = [<L as Layout>::Row; 3];

/// Where the parts of four elements lie in the lanes, and those of the [`QuadSteps`] that depend on it.
pub trait Layout: 'static {
    type Row: Lanes;
    type Repr: Repr<Lanes = Self::Row, Limbs = Quad<Self>>;

    /// The element and the part (0 real, 1 imaginary) that a lane holds.
    fn locate(lane: usize) -> (usize, usize);
    fn shuffle(row: Self::Row, order: Order) -> Self::Row;
    fn cross(quad: Quad<Self>, order: Order) -> Quad<Self>;
    fn double(quad: Quad<Self>) -> Quad<Self>;
    fn open(quad: Quad<Self>) -> Quad<Self>;
    fn times(quad: Quad<Self>, entry: Quad<Self>, negate: u64) -> Quad<Self>;
    fn close(quad: Quad<Self>) -> Quad<Self>;
}

impl<R: OneLane> Storable for Fp2<R> {
    #[inline(always)]
    fn stored(&self) -> Stored {
        *self.limbs()
    }
}

/// QuadSteps that are those of the layout.
macro_rules! steps {
    ($($name:ident($($argument:ident: $type:ty),*) = $target:expr;)*) => {$(
        #[inline(always)]
        fn $name($($argument: $type),*) -> Quad<L> {
            step!(L::Row, $target($($argument),*))
        }
    )*};
}

impl<L: Layout> QuadSteps for L {
    type Features = L::Row;
    type Quad = Quad<L>;
    type Stored = Stored;

    steps! {
        carry(quad: Quad<L>) = L::Repr::carry;
        cross(quad: Quad<L>, order: Order) = <L as Layout>::cross;
        double(quad: Quad<L>) = <L as Layout>::double;
        open(quad: Quad<L>) = <L as Layout>::open;
        times(quad: Quad<L>, entry: Quad<L>, negate: u64) = <L as Layout>::times;
        close(quad: Quad<L>) = <L as Layout>::close;
    }

    #[inline(always)]
    fn pack(elements: [&Stored; 4]) -> Quad<L> {
        L::Repr::from_words(parts!(word => L::Row::from_fn(|lane| {
            let (element, part) = L::locate(lane);
            elements[element][part][word]
        })))
    }

    #[inline(always)]
    fn unpack(quad: Quad<L>) -> [Stored; 4] {
        let words = L::Repr::to_words(quad);
        let [low, high] = parts!(word => words[word].to_array());
        let mut elements = [[[0; 2]; 2]; 4];
        for lane in 0..8 {
            let (element, part) = L::locate(lane);
            elements[element][part] = [low[lane], high[lane]];
        }
        elements
    }

    #[inline(always)]
    fn reorder(quad: Quad<L>, order: Order) -> Quad<L> {
        limbs!(k => L::shuffle(quad[k], order))
    }

    #[inline(always)]
    fn pick<const N: usize>(table: &[Quad<L>; N], index: u64) -> Quad<L> {
        let (table, index) = (eight(table), L::Row::splat(index).index());
        limbs!(k => L::Row::pick(unroll!(j in [0, 1, 2, 3, 4, 5, 6, 7] => table[j][k]), &index))
    }

    #[inline(always)]
    fn without_first(entry: Quad<L>, swap: u64) -> Quad<L> {
        let (swap, kept) = (L::Row::splat(swap), L::Row::from_fn(|lane| if L::locate(lane).0 == 0 { 0 } else { !0 }));
        limbs!(k => L::Row::choose(swap, L::shuffle(entry[k], [0, 1, 3, 2]), entry[k]) & kept)
    }
}
