//! Longa and Gebotys's point operations and whole multiplications: their Tables 1, 4, 7 and 8, and Section 6.

mod counts;
#[cfg(target_arch = "x86_64")]
mod techniques;

use fourfold_kernels::integers::U256;
use std::hint::black_box;

use fourfold::group::{Curve, Point, Scalar};
use fourfold::research::{jac1271gls, jac256189, ted1271gls, ted256189};
use fourfold_bench::markdown::{count, table};
use fourfold_research::curves::{RawPoint, Research};
use fourfold_testkit::Rng;

use crate::timer::Timer;

pub fn tables(timer: &Timer) -> String {
    let tables = counts::tables();
    #[cfg(target_arch = "x86_64")]
    let tables = tables + &techniques::tables(timer);
    tables + &multiplications(timer)
}

type Case = Box<dyn FnMut()>;

/// So many that a branch predictor cannot learn their digits.
const SCALARS: usize = 1024;

fn cycles(timer: &Timer, cases: &mut [Case]) -> Vec<f64> {
    timer.cycles(&mut cases.iter_mut().map(|case| &mut **case as &mut dyn FnMut()).collect::<Vec<_>>())
}

fn percent(off: f64, on: f64) -> String {
    format!("{}%", (100.0 * (1.0 - on / off)).round() as i32)
}

/// A case that takes the inputs in turn.
fn in_turn<T: 'static, U>(inputs: Vec<T>, operation: impl Fn(&T) -> U + 'static) -> Case {
    let mut next = 0;
    Box::new(move || {
        next = (next + 1) % inputs.len();
        black_box(operation(&inputs[next]));
    })
}

fn scalars<C: Curve<ScalarBytes = [u8; 32]>>() -> Vec<Scalar<C>> {
    let mut rng = Rng::new(1);
    (0..SCALARS).map(|_| Scalar::from_bytes_mod_order(&rng.array())).collect()
}

fn words<C: Curve<ScalarBytes = [u8; 32]>>() -> Vec<U256> {
    let words = |bytes: [u8; 32]| std::array::from_fn(|i| u64::from_le_bytes(bytes.as_chunks().0[i]));
    scalars::<C>().iter().map(|k| words(k.to_bytes())).collect()
}

fn generator<C: Research>() -> RawPoint {
    let [x, y] = C::PARAMETERS.generator;
    [x, y, [[1, 0], [0; 2]]]
}

/// In variable and in constant time, each to affine coordinates.
fn pair<C: Curve<ScalarBytes = [u8; 32]>>(mul_vartime: fn(&Point<C>, &Scalar<C>) -> Point<C>) -> [Case; 2] {
    let point = Point::<C>::GENERATOR.double();
    [
        in_turn(scalars(), move |k| mul_vartime(&point, k).to_uncompressed_vartime()),
        in_turn(scalars(), move |k| (point * k).to_uncompressed()),
    ]
}

fn multiplications(timer: &Timer) -> String {
    let mut cases = [
        pair(ted1271gls::Point::mul_vartime),
        pair(jac1271gls::Point::mul_vartime),
        pair(ted256189::Point::mul_vartime),
        pair(jac256189::Point::mul_vartime),
    ];
    let ours = cycles(timer, cases.as_flattened_mut());
    let paper = [
        ("ted1271gls", [588, 229, 230, 211]),
        ("jac1271gls", [644, 252, 255, 238]),
        ("ted256189", [982, 281, 289, 232]),
        ("jac256189", [1168, 337, 343, 274]),
    ];
    let figures = |i: usize| {
        let ours = [ours[2 * i], ours[2 * i + 1]].map(|cycles| cycles / 1000.0);
        ours.into_iter().chain(paper[i].1.map(f64::from))
    };
    let thousands = |i: usize| (paper[i].0, figures(i).map(|figure| count(figure.round() as usize)).collect());
    let saving = |name, i: usize| (name, figures(i + 2).zip(figures(i)).map(|(off, on)| percent(off, on)).collect());
    let rows: Vec<_> = (0..4)
        .map(thousands)
        .chain([saving("GLS saves, Edwards", 0), saving("GLS saves, Jacobian", 1)])
        .map(|(name, cells): (&str, Vec<String>)| [vec![name.into()], cells].concat())
        .collect();
    let header = ["Curve", "`mul_vartime`", "Constant time", "Paper: Atom", "Core 2", "Xeon", "Opteron"];
    table("Longa and Gebotys, Table 8: a multiplication, in thousands of cycles", 1, &header, &rows)
}
