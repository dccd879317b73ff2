//! The library's algorithms on Ted127-glv4, with the parameters that the library fixes left open.

use fourfold_kernels::integers::U256;
use std::array::from_fn;

use fourfold_kernels::arch::Pair;
use fourfold_kernels::engine::{EdwardsEngine, Engine};
use fourfold_kernels::field::Arith;
use fourfold_kernels::formulas::edwards::{Completed, Extended};
use fourfold_kernels::mul::{comb, interleaved, sign_aligned};
use fourfold_kernels::recode::Odd;
use fourfold_kernels::recode::mlsb::{Mlsb, Shape};
use fourfold_kernels::recode::sac::Sac;
use fourfold_kernels::recode::wnaf::nonzero_digits_vartime;
use fourfold_research::curves::decomposition::magnitude_vartime;
use fourfold_research::curves::ted127_glv4::Ted127Glv4 as Curve;
use fourfold_research::curves::{Affine, Research, Split};
use fourfold_research::field::Field;

use super::engines::{Accumulator, EXTENDED, Element, Setup, Tables};

pub const ORDER_BITS: usize = 251;
pub const GENERATOR: Affine = Curve::PARAMETERS.generator;
const DIGITS: usize = Curve::SIGNED_BITS + 1;

pub fn projective<S: Setup>([x, y]: &Affine) -> [Element<S>; 3] {
    [Field::from_stored(x), Field::from_stored(y), Arith::small(1)]
}

pub fn images<S: Setup>(point: &Affine) -> [Accumulator<S>; 4] {
    Curve::images(projective::<S>(point)).map(|[x, y, z]| S::Engine::load(&Completed { e: x, f: z, g: z, h: y }))
}

#[inline(never)]
pub fn affine<S: Setup>(point: &Accumulator<S>) -> [Element<S>; 2] {
    let Extended { x, y, z, .. } = S::Engine::store(point);
    let inverse = z.invert();
    [x * inverse, y * inverse]
}

/// GLV-SAC. With `VARTIME`, the digits address the table.
#[inline(never)]
pub fn variable_base<S: Setup, const VARTIME: bool>(k: &U256, point: &Affine) -> Accumulator<S> {
    let digits = Sac::new(Curve::POSITIVE.split(k), Curve::COLUMNS);
    sign_aligned::sum::<S::Engine, 4, 8, 4, VARTIME>(&images::<S>(point), &digits, Curve::COLUMNS, |_, _| ())
}

/// The comb of the generator, in entries of `K` coordinates.
pub struct Comb<const K: usize> {
    shape: Shape,
    entries: Vec<[Pair; K]>,
}

impl<const K: usize> Comb<K> {
    pub fn new<S: Setup>(v: usize, w: usize) -> Self {
        let shape = Shape::new(ORDER_BITS, w, v);
        let points = comb::table_points::<S::Engine>(&images::<S>(&GENERATOR)[0], shape);
        Self { shape, entries: points.iter().map(|point| Tables::<S, K>::stored(affine::<S>(point))).collect() }
    }

    #[inline(never)]
    pub fn mul<S: Setup>(&self, k: &U256) -> Accumulator<S> {
        let digits = Mlsb::<_, 5>::new(&Odd::new(k, &Curve::PARAMETERS.order), self.shape);
        comb::Comb::<Tables<S, K>> { shape: self.shape, entries: &self.entries }.mul(&digits)
    }
}

/// The non-adjacent forms of the four sub-scalars.
fn rows(k: &U256, widths: [usize; 4]) -> [[i16; DIGITS]; 4] {
    let parts = Curve::SIGNED.split(k);
    from_fn(|j| {
        let ((magnitude, negative), mut row) = (magnitude_vartime(&parts[j]), [0; DIGITS]);
        nonzero_digits_vartime(&magnitude, widths[j], DIGITS, |position, digit| {
            row[position] = if negative { -digit } else { digit } as i16
        });
        row
    })
}

/// `stored` plus `l` times the point, at width 4.
#[inline(never)]
fn interleave<S: Setup, const K: usize>(
    stored: &[([i16; DIGITS], &[[Pair; K]])],
    l: &U256,
    point: &Affine,
) -> Accumulator<S> {
    let (rows, images) = (rows(l, [4; 4]), images::<S>(point));
    let computed: [_; 4] = from_fn(|j| (&rows[j], interleaved::odd_multiples::<S::Engine, 4>(&images[j])));
    interleaved::sum_of_rows_vartime::<Tables<S, K>, i16>(DIGITS, stored, &computed)
}

/// The usual method for a public scalar.
pub fn variable_base_interleaved<S: Setup>(k: &U256, point: &Affine) -> Accumulator<S> {
    interleave::<S, EXTENDED>(&[], k, point)
}

/// Odd multiples of the generator and its images, each for its own width, in entries of `K` coordinates.
pub struct OddMultiples<const K: usize> {
    widths: [usize; 4],
    entries: [Vec<[Pair; K]>; 4],
}

impl<const K: usize> OddMultiples<K> {
    pub fn new<S: Setup>(widths: [usize; 4]) -> Self {
        let images = images::<S>(&GENERATOR);
        let entries = from_fn(|j| {
            let (mut multiple, mut twice) = (images[j], images[j]);
            S::Engine::double(&mut twice);
            let step = S::Engine::entry(&S::Engine::addend(&twice));
            let next = |_| {
                let entry = Tables::<S, K>::stored(affine::<S>(&multiple));
                S::Engine::add(&mut multiple, &step, 0);
                entry
            };
            (0..1 << (widths[j] - 2)).map(next).collect()
        });
        Self { widths, entries }
    }

    /// kG + lQ.
    pub fn double_mul<S: Setup>(&self, k: &U256, l: &U256, q: &Affine) -> Accumulator<S> {
        let rows = rows(k, self.widths);
        interleave::<S, K>(&from_fn::<_, 4, _>(|j| (rows[j], &self.entries[j][..])), l, q)
    }
}
