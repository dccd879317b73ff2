//! Table 3: the steps of a multiplication.

use std::hint::black_box;

use fourfold_bench::markdown::{count, table};
use fourfold_kernels::engine::Engine;
use fourfold_kernels::recode::sac::Sac;
use fourfold_research::curves::Split;
use fourfold_research::curves::ted127_glv4::{Ted127Glv4 as Curve, phi, psi};
use fourfold_research::field::Field;

use super::engines::{EXTENDED, Setup, Tables};
use super::multiplications::{GENERATOR, affine, images, projective};
use crate::timer::Timer;

/// The steps in one call of a case.
pub const STEPS: usize = 32;

/// A case whose steps take turns on eight values in memory, so that neighbours overlap as they do in a formula.
fn repeat<T: Copy + 'static>(value: T, step: impl Fn(&mut T) + 'static) -> Box<dyn FnMut()> {
    let mut values = [value; 8];
    Box::new(move || (0..STEPS).for_each(|i| step(black_box(&mut values[i % 8]))))
}

/// The product in F_p², which is the unit of Tables 6 and 7.
pub fn products<S: Setup>() -> Box<dyn FnMut()> {
    let [x, y, _] = projective::<S>(&GENERATOR);
    repeat([x, y], |[x, y]| *x = *x * *y)
}

pub fn table_3<S: Setup>(timer: &Timer) -> String {
    let (coordinates @ [x, y, _], [point, other, ..]) = (projective::<S>(&GENERATOR), images::<S>(&GENERATOR));
    let entry = S::Engine::entry(&S::Engine::addend(&other));
    let stored = Tables::<S, EXTENDED>::stored(affine::<S>(&other));
    let k = [0x0123_4567_89ab_cdef, 2, 3, 4];
    let recode = |(parts, digits): &mut (_, [_; Curve::COLUMNS])| {
        let columns = Sac::<u64, 4, 4>::new(*parts, Curve::COLUMNS);
        *digits = std::array::from_fn(|column| Some(columns.digit(column, 1)));
    };
    let mut cases = [
        ("Product in F_p²", 75, products::<S>()),
        ("Square", 56, repeat(x, |x| *x = x.square())),
        ("Sum", 12, repeat([x, y], |[x, y]| *x = *x + *y)),
        ("Difference", 12, repeat([x, y], |[x, y]| *x = *x - *y)),
        ("Inverse", 5890, repeat(x, |x| *x = x.invert())),
        ("Doubling", 525, repeat(point, S::Engine::double)),
        ("Addition", 665, repeat((point, entry), |(point, entry)| S::Engine::add(point, entry, 0))),
        ("Mixed addition", 606, repeat((point, stored), |(point, entry)| S::Engine::add_stored(point, |_| entry, 0))),
        ("Φ", 712, repeat(coordinates, |point| *point = phi(*point))),
        ("Ψ", 119, repeat(coordinates, |point| *point = psi(*point))),
        (
            "Lookup among 8 points",
            79,
            repeat(([[GENERATOR[0]; 4]; 8], 5, None), |(table, index, found)| *found = Some(S::lookup(table, *index))),
        ),
        ("GLV-SAC recoding", 482, repeat((Curve::POSITIVE.split(&k), [None; Curve::COLUMNS]), recode)),
        ("Decomposition", 290, repeat((k, None), |(k, parts)| *parts = Some(Curve::POSITIVE.split(k)))),
    ];
    let times = timer.compare(&mut cases.each_mut().map(|case| &mut *case.2 as &mut dyn FnMut()));
    let rows = cases.iter().zip(&times).map(|((name, cycles, _), time)| {
        vec![
            name.to_string(),
            count(*cycles),
            format!("{:.1}", time / STEPS as f64),
            format!("{:.2}", *cycles as f64 / cases[0].1 as f64),
            format!("{:.2}", time / times[0]),
        ]
    });
    let header = ["Operation", "Paper, cycles", "Ours, ns", "Paper, products", "Ours, products"];
    table(&format!("GLV-SAC, Table 3: basic operations on `{}`", S::NAME), 1, &header, &rows.collect::<Vec<_>>())
}
