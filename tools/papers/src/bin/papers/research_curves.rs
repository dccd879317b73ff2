//! The five research curves beside FourQ, through the public types.

use std::hint::black_box;

use fourfold::fourq::FourQ;
use fourfold::group::{Curve, Point, Scalar};
use fourfold::research::{jac1271gls, jac256189, ted127_glv4, ted1271gls, ted256189};
use fourfold::{Backend, Batch};
use fourfold_bench::markdown::{microseconds, table};
use fourfold_testkit::Rng;

use crate::timer::Timer;

const OPERATIONS: [&str; 4] = ["Variable-base", "Fixed-base", "Double-base", "Decode and check"];
/// The items of a batch. Single calls take them in turn, so that the CPU cannot learn their branches.
const ITEMS: usize = 128;

/// One case for each of [`OPERATIONS`].
type Cases = [Box<dyn FnMut()>; 4];

struct Subject {
    name: &'static str,
    single: Cases,
    batch: Cases,
}

fn subject<C: Curve<ScalarBytes = [u8; 32]>>() -> Subject {
    let mut rng = Rng::new(1);
    let [k, l] =
        [(); 2].map(|()| &*Vec::leak((0..ITEMS).map(|_| Scalar::from_bytes_mod_order(&rng.array())).collect()));
    let q: &[Point<C>] = Batch::new().mul_base(l).leak();
    let bytes = &*Batch::new().to_bytes(q).leak();
    fn each<T>(operation: impl Fn(usize) -> T + 'static) -> Box<dyn FnMut()> {
        let mut next = (0..ITEMS).cycle();
        Box::new(move || _ = black_box(operation(next.next().expect("an endless cycle"))))
    }
    let affine = |points: Vec<Point<C>>| Batch::new().to_uncompressed(&points);
    Subject {
        name: C::NAME,
        single: [
            each(move |i| (q[i] * &k[i]).to_uncompressed()),
            each(move |i| Point::mul_base(&k[i]).to_uncompressed()),
            each(move |i| Point::double_mul_vartime(&k[i], &l[i], &q[i]).to_uncompressed_vartime()),
            each(move |i| Point::<C>::from_bytes(bytes[i].as_ref())),
        ],
        batch: [
            each(move |_| Batch::new().mul(k, q).map(affine)),
            each(move |_| affine(Batch::new().mul_base(k))),
            each(move |_| Batch::new().double_mul_vartime(k, l, q).map(affine)),
            each(move |_| Batch::new().decode_subgroup::<C>(bytes)),
        ],
    }
}

/// Nanoseconds for each curve and operation.
fn times(timer: &Timer, subjects: &mut [Subject], cases: fn(&mut Subject) -> &mut Cases) -> Vec<[f64; 4]> {
    let mut cases: Vec<_> = subjects.iter_mut().flat_map(cases).map(|case| &mut **case as &mut dyn FnMut()).collect();
    timer.compare(&mut cases).as_chunks().0.to_vec()
}

fn operations(title: &str, subjects: &[Subject], times: &[[f64; 4]], items: usize) -> String {
    let row = |(subject, times): (&Subject, &[f64; 4])| {
        [subject.name.into()].into_iter().chain(times.map(|ns| microseconds(ns / items as f64))).collect()
    };
    let rows: Vec<_> = subjects.iter().zip(times).map(row).collect();
    table(title, 1, &[&["Curve"][..], &OPERATIONS].concat(), &rows)
}

fn ratios(backend: Backend, subjects: &[Subject], times: &[[f64; 4]]) -> String {
    let row = |(subject, [ns, ..]): (&Subject, &[f64; 4])| {
        vec![subject.name.into(), microseconds(*ns), format!("{:.2}", ns / times[0][0])]
    };
    let title = format!("Constant-time variable-base with an affine result, on `{backend}`");
    let rows: Vec<_> = subjects.iter().zip(times).map(row).collect();
    table(&title, 1, &["Curve", "µs", "Times FourQ"], &rows)
}

pub fn tables(timer: &Timer) -> String {
    let mut subjects = [
        subject::<FourQ>(),
        subject::<ted127_glv4::Ted127Glv4>(),
        subject::<ted1271gls::Ted1271Gls>(),
        subject::<jac1271gls::Jac1271Gls>(),
        subject::<ted256189::Ted256189>(),
        subject::<jac256189::Jac256189>(),
    ];
    let active = Backend::active();
    let scalar = Backend::from_name("bmi2").unwrap_or(active);
    scalar.activate();
    let single = times(timer, &mut subjects, |subject| &mut subject.single);
    active.activate();
    let batch = times(timer, &mut subjects, |subject| &mut subject.batch);
    [
        "\n## The research curves\n".into(),
        ratios(scalar, &subjects, &single),
        operations(&format!("Single calls on `{scalar}`, in µs"), &subjects, &single, 1),
        operations(&format!("Batches of {ITEMS} on `{active}`, in µs for each item"), &subjects, &batch, ITEMS),
    ]
    .concat()
}
