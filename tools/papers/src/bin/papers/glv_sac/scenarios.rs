//! Tables 4, 6 and 7, and the price of constant time. Each variant is checked against the library before it is timed.

use fourfold_kernels::integers::U256;
use std::hint::black_box;

use fourfold::research::ted127_glv4::{Point, Scalar};
use fourfold_bench::markdown::{microseconds, table};
use fourfold_papers::counting::Counts;
use fourfold_research::curves::Affine;
use fourfold_research::field::Field;
use fourfold_testkit::Rng;

use super::basics::{STEPS, products};
use super::engines::{AFFINE, Accumulator, Counting, EXTENDED, Setup};
use super::multiplications::{Comb, ORDER_BITS, OddMultiples, affine, variable_base, variable_base_interleaved};
use crate::timer::Timer;

/// Too many scalars for a branch predictor to learn.
const INPUTS: usize = 512;

/// Scalars k and l, and a point Q.
pub struct Input {
    scalars: [Scalar; 2],
    point: Point,
    k: U256,
    l: U256,
    q: Affine,
}

pub struct Inputs(Vec<Input>);

fn words(bytes: &[u8]) -> U256 {
    std::array::from_fn(|i| u64::from_le_bytes(bytes.as_chunks().0[i]))
}

fn coordinates(point: &Point) -> Affine {
    let bytes = point.to_uncompressed();
    [0, 32].map(|start| words(&bytes[start..])).map(|[a, b, c, d]| [[a, b], [c, d]])
}

type Case<'a> = Box<dyn FnMut() + 'a>;
/// The library's way to a result.
type Operation = fn(&Input) -> Point;

const VARIABLE: Operation = |input| input.point * &input.scalars[0];
const FIXED: Operation = |input| Point::mul_base(&input.scalars[0]);
const DOUBLE: Operation = |input| Point::double_mul_vartime(&input.scalars[0], &input.scalars[1], &input.point);

impl Inputs {
    pub fn new() -> Self {
        let rng = &mut Rng::new(127);
        let input = |_| {
            let [k, l, logarithm] = [(); 3].map(|()| Scalar::from_bytes_mod_order(&rng.array()));
            let point = Point::mul_base(&logarithm);
            Input { k: words(&k.to_bytes()), l: words(&l.to_bytes()), q: coordinates(&point), scalars: [k, l], point }
        };
        Self((0..INPUTS).map(input).collect())
    }

    /// A case that takes the next [`STEPS`] inputs in each call.
    fn case<'a, T>(&'a self, operation: impl Fn(&Input) -> T + 'a) -> Case<'a> {
        let mut inputs = self.0.iter().cycle();
        Box::new(move || inputs.by_ref().take(STEPS).for_each(|input| drop(black_box(operation(input)))))
    }

    fn library(&self, operation: Operation) -> Case<'_> {
        self.case(move |input| operation(input).to_uncompressed())
    }

    /// A variant of `operation`, with or without the conversion to affine coordinates.
    fn variant<'a, S: Setup>(
        &'a self,
        operation: Operation,
        convert: bool,
        variant: impl Fn(&Input) -> Accumulator<S> + 'a,
    ) -> Case<'a> {
        let result = |point| affine::<S>(&point).map(|coordinate| coordinate.canonical());
        for input in &self.0[..STEPS] {
            assert_eq!(result(variant(input)), coordinates(&operation(input)), "a variant differs from the library");
        }
        if convert { self.case(move |input| result(variant(input))) } else { self.case(variant) }
    }

    fn comb<S: Setup, const K: usize>(&self, v: usize, w: usize, convert: bool) -> Case<'_> {
        let comb = Comb::<K>::new::<S>(v, w);
        self.variant::<S>(FIXED, convert, move |input| comb.mul::<S>(&input.k))
    }

    fn double<S: Setup, const K: usize>(&self, widths: [usize; 4]) -> Case<'_> {
        let table = OddMultiples::<K>::new::<S>(widths);
        self.variant::<S>(DOUBLE, true, move |input| table.double_mul::<S>(&input.k, &input.l, &input.q))
    }
}

/// Nanoseconds for one step of each case.
fn time<'a>(timer: &Timer, cases: impl IntoIterator<Item = Case<'a>>) -> Vec<f64> {
    let mut cases: Vec<_> = cases.into_iter().collect();
    let mut cases: Vec<_> = cases.iter_mut().map(|case| case as &mut dyn FnMut()).collect();
    timer.compare(&mut cases).iter().map(|time| time / STEPS as f64).collect()
}

/// The cost of each case in products for each bit of the order.
fn per_bit<'a, S: Setup>(timer: &Timer, cases: impl Iterator<Item = Case<'a>>) -> Vec<String> {
    let times = time(timer, std::iter::once(products::<S>() as Case).chain(cases));
    times[1..].iter().map(|time| format!("{:.2}", time / times[0] / ORDER_BITS as f64)).collect()
}

pub fn table_4<S: Setup>(timer: &Timer, inputs: &Inputs) -> String {
    let (rows, cases): (Vec<_>, Vec<_>) = [
        (("Variable-base (the library)", Some(92)), inputs.library(VARIABLE)),
        (("Fixed-base, v = 4, w = 5, 6 KiB (the library)", Some(52)), inputs.library(FIXED)),
        (("Fixed-base, v = 4, w = 6, 12 KiB", Some(49)), inputs.comb::<S, EXTENDED>(4, 6, true)),
        (("Fixed-base, v = 8, w = 6, 24 KiB", Some(46)), inputs.comb::<S, EXTENDED>(8, 6, true)),
        (("Double-base, width 3, 768 bytes", Some(130)), inputs.double::<S, EXTENDED>([3; 4])),
        (("Double-base, width 5, 3 KiB", Some(118)), inputs.double::<S, EXTENDED>([5; 4])),
        (("Double-base, width 7, 12 KiB", Some(111)), inputs.double::<S, EXTENDED>([7; 4])),
        (("Double-base, width 8, 24 KiB (the library)", None::<u32>), inputs.library(DOUBLE)),
    ]
    .into_iter()
    .unzip();
    let times = time(timer, cases);
    let row = |(&(name, cycles), &time): (&(&str, Option<u32>), &f64)| {
        let [cycles, ratio] = match cycles.zip(rows[0].1) {
            Some((cycles, first)) => [format!("{cycles},000"), format!("{:.2}", f64::from(cycles) / f64::from(first))],
            None => ["-", "-"].map(String::from),
        };
        vec![name.into(), cycles, microseconds(time), ratio, format!("{:.2}", time / times[0])]
    };
    let header = ["Multiplication", "Paper, cycles", "Ours, µs", "Paper, relative", "Ours, relative"];
    let rows: Vec<_> = rows.iter().zip(&times).map(row).collect();
    table("GLV-SAC, Table 4: multiplications, to affine coordinates", 1, &header, &rows)
}

pub fn protection<S: Setup>(timer: &Timer, inputs: &Inputs) -> String {
    let variants = [variable_base::<S, false>, variable_base::<S, true>, variable_base_interleaved::<S>];
    let names =
        ["GLV-SAC in constant time", "GLV-SAC, addressing the table by the digits", "Interleaved wNAF, width 4"];
    let times = time(timer, variants.map(|f| inputs.variant::<S>(VARIABLE, true, move |input| f(&input.k, &input.q))));
    let row = |(name, &time): (&str, &f64)| {
        vec![name.into(), microseconds(time), format!("{:+.1}%", 100.0 * (times[0] / time - 1.0))]
    };
    let rows: Vec<_> = names.into_iter().zip(&times).map(row).collect();
    let header = ["Variable-base method", "µs", "Constant time adds"];
    table("GLV-SAC: the price of constant time, which the paper puts below 10%", 1, &header, &rows)
}

/// v, w, and the paper's estimates for affine and for extended tables.
const COMBS: [(usize, usize, [f64; 2]); 15] = [
    (1, 6, [3.08, 2.94]),
    (2, 5, [2.83, 2.60]),
    (4, 4, [2.93, 2.60]),
    (2, 6, [2.49, 2.35]),
    (4, 5, [2.47, 2.24]),
    (8, 4, [2.70, 2.38]),
    (2, 7, [2.43, 2.40]),
    (4, 6, [2.21, 2.07]),
    (8, 5, [2.30, 2.07]),
    (4, 7, [2.18, 2.15]),
    (8, 6, [2.07, 1.93]),
    (16, 5, [2.21, 1.98]),
    (8, 7, [2.06, 2.04]),
    (16, 6, [1.98, 1.85]),
    (32, 5, [2.16, 1.93]),
];

pub fn table_6<S: Setup>(timer: &Timer, inputs: &Inputs) -> String {
    let both = |&(v, w, _): &_| [inputs.comb::<S, AFFINE>(v, w, false), inputs.comb::<S, EXTENDED>(v, w, false)];
    let ours = per_bit::<S>(timer, COMBS.iter().flat_map(both));
    let row = |(&(v, w, paper), ours): (&(usize, usize, [f64; 2]), &[String])| {
        let (comb, e) = (Comb::<EXTENDED>::new::<S>(v, w), ORDER_BITS.div_ceil(w * v));
        let [affine, extended] = paper.map(|cost| format!("{cost:.2}"));
        vec![
            format!("{v}, {w}"),
            (v << (w - 1)).to_string(),
            format!("{}m + {}s", 4 * (e - 1) + 7 * (e * v - 1), 3 * (e - 1)),
            Counts::of(|| comb.mul::<Counting>(&inputs.0[0].k)).1.to_string(),
            affine,
            ours[0].clone(),
            extended,
            ours[1].clone(),
        ]
    };
    let header = ["v, w", "Points", "Count, paper", "Ours", "Affine, paper", "Ours", "Extended, paper", "Ours"];
    let rows: Vec<_> = COMBS.iter().zip(ours.chunks(2)).map(row).collect();
    table("GLV-SAC, Table 6: combs. Counts for extended tables, and time in products for each bit", 1, &header, &rows)
}

/// For widths w from 2 up, the paper's estimates for affine and for extended tables.
const WIDTHS: [[f64; 2]; 7] =
    [[7.14, 7.03], [6.53, 6.38], [6.15, 6.00], [5.84, 5.74], [5.61, 5.48], [5.46, 5.35], [5.39, 5.22]];

pub fn table_7<S: Setup>(timer: &Timer, inputs: &Inputs) -> String {
    // Both tables take the same room.
    let both = |w| [inputs.double::<S, AFFINE>([w, w, w + 1, w + 1]), inputs.double::<S, EXTENDED>([w; 4])];
    let ours = per_bit::<S>(timer, (2..).take(WIDTHS.len()).flat_map(both));
    let row = |((w, paper), ours): ((usize, [f64; 2]), &[String])| {
        let [affine, extended] = paper.map(|cost| format!("{cost:.2}"));
        vec![w.to_string(), (96 << w).to_string(), affine, ours[0].clone(), extended, ours[1].clone()]
    };
    let header = ["w", "Bytes", "Affine w/w/w+1/w+1, paper", "Ours", "Extended w/w/w/w, paper", "Ours"];
    let rows: Vec<_> = (2..).zip(WIDTHS).zip(ours.chunks(2)).map(row).collect();
    table("GLV-SAC, Table 7: double-base, in products for each bit", 1, &header, &rows)
}
