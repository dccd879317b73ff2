//! The sizes of [`Split`]'s limbs under FourQ's formulas, which carry no sum.
//!
//! The formulas run on a field whose limbs are upper bounds. Each of its products runs the real code for the doubles on
//! bounds too, with every rounding error at its worst, and fails if a carry could leave the range in which it is exact.
use crate::limits::limbs::fails;
use core::array::from_fn;
use core::cell::Cell;
use fourfold_kernels::arch::{Ring, TwoFloats};
use fourfold_kernels::engine::{EdwardsEngine, Engine, PerLane};
use fourfold_kernels::field::p127::Repr;
use fourfold_kernels::field::p127::split::products::{self, before};
use fourfold_kernels::field::p127::split::{HEADROOM, Limbs, WIDTHS};
use fourfold_kernels::field::{Arith, Fp, Fp2};
use fourfold_kernels::formulas::edwards::{Completed, Extended};
use fourfold_kernels::fourq::encoding::Compressed;
use fourfold_kernels::fourq::endomorphisms::images;
use fourfold_kernels::fourq::{FourQ, GENERATOR, ops};
use fourfold_kernels::recode::Digit;

/// A double that stands for a number of at most this size, and differs from it by at most this error.
#[derive(Clone, Copy)]
struct Rough {
    size: f64,
    error: f64,
}

/// It covers the rounding of these bounds themselves.
const SLACK: f64 = 1.000_001;

impl Rough {
    fn exact(size: u64) -> Self {
        assert!(size < 1 << 51, "a limb is too large to be converted exactly");
        Self { size: size as f64, error: 0.0 }
    }

    fn rounded(size: f64, error: f64) -> Self {
        Self { size: size * SLACK, error: (error + (size + error) * f64::EPSILON / 2.0) * SLACK }
    }
}

operators!([] Rough {
    Add::add(self, other: Self) { Self::rounded(self.size + other.size, self.error + other.error) }
    Sub::sub(self, other: Self) { core::ops::Add::add(self, other) }
    Mul::mul(self, other: Self) {
        let (size, error) = (self.size * other.size, self.error * (other.size + other.error) + self.size * other.error);
        // A constant is a power of two, and a product with it is exact.
        let is_constant = other.error == 0.0 && other.size <= 4.0 && other.size.log2().fract() == 0.0;
        if is_constant { Self { size, error } } else { Self::rounded(size, error) }
    }
});

impl Ring for Rough {
    fn constant(halves: &'static [f64; 2]) -> Self {
        Self { size: halves[0], error: 0.0 }
    }
}

#[derive(Clone, Copy)]
struct TwoRough([Rough; 2]);

operators!([] TwoRough {
    Add::add(self, other: Self) { Self(from_fn(|i| self.0[i] + other.0[i])) }
    Sub::sub(self, other: Self) { Self(from_fn(|i| self.0[i] - other.0[i])) }
    Mul::mul(self, other: Self) { Self(from_fn(|i| self.0[i] * other.0[i])) }
});

impl Ring for TwoRough {
    fn constant(halves: &'static [f64; 2]) -> Self {
        Self([Rough::constant(halves); 2])
    }
}

impl TwoFloats for TwoRough {
    fn shuffle<const A: usize, const B: usize>(self, other: Self) -> Self {
        Self([A, B].map(|lane| [self, other][lane / 2].0[lane % 2]))
    }
    fn negate_first(vectors: [Self; 3]) -> [Self; 3] {
        vectors
    }
    fn zero() -> Self {
        Self([Rough::exact(0); 2])
    }
}

/// The limbs of a product with these columns.
///
/// Limb k is column k, less its carry, plus the carry before. That is the distance of the column with what comes in from
/// its rounded value, plus that of the carry before from the column before.
fn carried(columns: [Rough; 3]) -> Limbs {
    let (totals, unit) = (products::with_carries(columns), WIDTHS.map(|width| f64::from(width).exp2()));
    from_fn(|k| {
        let (j, i) = (before(k), before(before(k)));
        assert!((totals[k].size + totals[k].error) / unit[k] < 51f64.exp2(), "a carry is too large to be rounded");
        let incoming = 0.5 + totals[j].error / unit[j] + columns[i].size / unit[i] / unit[j];
        ((unit[k] / 2.0 + totals[k].error + incoming) * SLACK) as u64
    })
}

fn both_carried(columns: [TwoRough; 3]) -> [Limbs; 2] {
    from_fn(|c| carried(columns.map(|column| column.0[c])))
}

fn side_by_side(x: &[Limbs; 2]) -> [TwoRough; 3] {
    from_fn(|k| TwoRough(x.map(|part| Rough::exact(part[k]))))
}

thread_local! {
    /// Bit by bit, whether the next elements are taken for zero. Public code branches on that.
    static ZEROS: Cell<u64> = const { Cell::new(0) };
}

/// Each limb is the largest magnitude that one of [`Split`](fourfold_kernels::field::p127::Split) can have.
#[derive(Clone, Copy)]
struct Sizes;

impl Repr for Sizes {
    type Lanes = u64;
    type Limbs = Limbs;

    fn limbs(limb: impl Fn(usize) -> u64) -> Limbs {
        from_fn(limb)
    }
    fn from_words(_: [u64; 2]) -> Limbs {
        WIDTHS.map(|width| 1 << width)
    }
    fn to_words(a: Limbs) -> [u64; 2] {
        assert!((0..3).all(|k| a[k] <= ((1 << WIDTHS[k]) - 1) << HEADROOM), "a limb may stay negative");
        [!ZEROS.replace(ZEROS.get() >> 1) & 1, 0]
    }
    fn add(a: Limbs, b: Limbs) -> Limbs {
        from_fn(|k| a[k] + b[k])
    }
    fn sub(a: Limbs, b: Limbs) -> Limbs {
        Self::add(a, b)
    }
    fn negate_if(a: Limbs, _: u64) -> Limbs {
        a
    }
    fn negative_if(a: Limbs, _: u64) -> Limbs {
        a
    }
    fn carry(a: Limbs) -> Limbs {
        assert!(a.iter().all(|&limb| limb < 1 << 62));
        from_fn(|k| (1 << (WIDTHS[k] - 1)) + (a[before(k)] >> WIDTHS[before(k)]) + 1)
    }
    fn carry_in_formula(a: Limbs) -> Limbs {
        a
    }
    fn choose(_: u64, yes: Limbs, no: Limbs) -> Limbs {
        from_fn(|k| yes[k].max(no[k]))
    }
    fn mul(a: Limbs, b: Limbs) -> Limbs {
        carried(products::columns(a.map(Rough::exact), b.map(Rough::exact)))
    }
    fn square(a: Limbs) -> Limbs {
        carried(products::columns_of_square(a.map(Rough::exact)))
    }
    fn mul2(a: &[Limbs; 2], b: &[Limbs; 2]) -> [Limbs; 2] {
        both_carried(products::complex_columns(side_by_side(a), side_by_side(b)))
    }
    fn square2(a: &[Limbs; 2]) -> [Limbs; 2] {
        both_carried(products::complex_columns_of_square(side_by_side(a)))
    }
    fn pick_in_vectors<'a>(coordinate: impl Fn(usize, usize) -> &'a [Limbs; 2], _: u64) -> Option<[[Limbs; 2]; 4]> {
        Some(from_fn(|i| (0..8).map(|j| *coordinate(j, i)).reduce(larger).unwrap()))
    }
}

type Points = PerLane<Fp2<Sizes>, FourQ>;
type Point = Completed<Fp2<Sizes>>;

fn larger(a: [Limbs; 2], b: [Limbs; 2]) -> [Limbs; 2] {
    from_fn(|c| Sizes::choose(0, a[c], b[c]))
}

/// Every point that one step makes of such a point and such an entry, or that comes from outside.
fn successors(point: &Point, entry: &<Points as Engine>::Entry) -> Vec<Point> {
    let (stored, digit) = ([[[[0; 2]; 2]; 3]], Digit { index: 0, negate: 0 });
    let outside = Fp2::gather(|_| &GENERATOR.x);
    let outside = Extended { x: outside, y: outside, z: outside, t: outside };
    let mut all = vec![Points::identity(), Points::start(&[*entry; 8], digit), Points::start_stored(&stored, digit)];
    for extended in [outside, Points::store(point)] {
        all.push(extended.completed());
        all.extend(images::<Sizes, Points>(&extended));
    }
    let steps: [&dyn Fn(&mut Point); 6] = [
        &Points::double,
        &|point| Points::add(point, entry, 0),
        &|point| Points::add_from(point, &[*entry; 8], digit),
        &|point| Points::add_stored(point, |_| &stored[0], 0),
        &|point| Points::add_stored_from(point, &stored, digit),
        &|point| Points::set_sum(point, &Points::addend(point), entry),
    ];
    all.extend(steps.map(|step| {
        let mut next = *point;
        step(&mut next);
        next
    }));
    all
}

/// The bounds stop growing, so they hold for every algorithm that is written on an [`Engine`].
#[test]
fn points_stay_bounded() {
    let (mut point, mut entry) = ([[[0; 3]; 2]; 4], [[[0; 3]; 2]; 4]);
    for _ in 0..200 {
        let ([e, f, g, h], before) = (point.map(Fp2::from_limbs), (point, entry));
        let known = Completed { e, f, g, h };
        for Completed { e, f, g, h } in successors(&known, &entry.map(Fp2::from_limbs)) {
            point = from_fn(|i| larger(point[i], *[e, f, g, h][i].limbs()));
        }
        let made = Points::entry(&Points::addend(&known));
        entry = from_fn(|i| larger(entry[i], *made[i].limbs()));
        if before == (point, entry) {
            let Extended { x, y, z, t } = Points::store(&known);
            let _ = [x, y, z, t].map(|coordinate| coordinate.scatter());
            // The package's test of the real products goes up to this size.
            let mut limbs = point.as_flattened().iter();
            return assert!(limbs.all(|limbs| (0..3).all(|k| limbs[k] <= 8 << (WIDTHS[k] - 1))), "{point:x?}");
        }
    }
    panic!("the bounds keep growing");
}

/// These go from words to words, by the same steps for all values, but for their tests of zero.
#[test]
fn every_other_operation_stays_bounded() {
    let (compressed, mut points) = (Compressed { y: GENERATOR.y, sign: 0 }, [GENERATOR; 3]);
    ops::decompress::<Sizes>(&[compressed], &mut [Ok(GENERATOR)]);
    ops::in_subgroup::<Sizes>(&[GENERATOR], &mut [0]);
    ops::elligator::<Sizes>(&[GENERATOR.x], &mut points[..1]);
    ops::to_affine::<Sizes, 32>(&points, &mut [[GENERATOR.x; 2]; 3], ops::invert_lanes::<Sizes, Sizes>);
    let affine = [GENERATOR.x, GENERATOR.y];
    fourfold_kernels::fourq::search::first_at_most::<Sizes, Sizes>(&[affine; 8], &[affine; _], 0);
    ops::affine::<Sizes>(&GENERATOR, Fp::invert);
    let decoded = (0..64).filter(|&zeros| {
        ZEROS.set(zeros);
        ops::mul_compressed::<Sizes, Points>(&[1; 4], &compressed).is_ok()
    });
    assert!((1..64).contains(&decoded.count()));
}

#[test]
fn a_formula_with_too_many_sums_is_refused() {
    let x = Fp2::<Sizes>::gather(|_| &GENERATOR.x);
    let sum_of = |terms: usize| (1..terms).fold(x, |sum, _| sum.plus_products([(&x, &x)]));
    assert!(!fails(|| _ = sum_of(4) * sum_of(4)));
    assert!(fails(|| _ = sum_of(10) * sum_of(10)));
    assert!(fails(|| _ = Fp2::<Sizes>::square_wide(&sum_of(7).into())));
}
