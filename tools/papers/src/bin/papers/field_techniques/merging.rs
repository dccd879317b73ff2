//! The merged operations of Sections 4.3 and 5.2, each beside the separate calls that it replaces.

use fourfold_bench::markdown::table;
use fourfold_kernels::arch::x86_64::ScalarRoutines;
use fourfold_kernels::field::{Fp2, p127};
use fourfold_research::field::{Field, p256};
use fourfold_testkit::Rng;

use super::row;
use super::sequence::{Case, SEQUENCES, case, cycles};
use super::variants::opaque;
use crate::timer::Timer;

/// One operation as a call from memory to memory. The last of a group needs none, since the group is one itself.
#[inline(never)]
fn apart<F: Field>(a: &F, b: &F, operation: impl Fn(F, F) -> F) -> F {
    operation(*opaque(a), *opaque(b))
}

fn element<F: Field>(rng: &mut Rng) -> F {
    F::from_stored(&[(); 2].map(|()| [rng.u64() >> 1, rng.u64() >> 1]))
}

/// A name, and the separate and the merged form. Panics unless they give the same values.
fn group<F: Field, const K: usize>(
    name: &'static str,
    separate: impl Fn([&F; 4]) -> [F; K] + 'static,
    merged: impl Fn([&F; 4]) -> [F; K] + 'static,
) -> (&'static str, [Case; 2]) {
    let mut rng = Rng::new(1);
    for _ in 0..100 {
        let operands = [(); 4].map(|()| element::<F>(&mut rng));
        let values = [separate(operands.each_ref()), merged(operands.each_ref())].map(|all| all.map(|x| x.canonical()));
        assert_eq!(values[0], values[1], "{name}");
    }
    let mut seed = || element(&mut rng);
    (name, [case(&mut seed, SEQUENCES[0], separate), case(&mut seed, SEQUENCES[0], merged)])
}

fn sub_twice<F: Field>() -> (&'static str, [Case; 2]) {
    group::<F, 1>("a - 2b", |[a, b, ..]| [apart(a, b, F::sub) - *b], |[a, b, ..]| [a.sub_twice(*b)])
}

pub fn in_prime_field<F: Field>() -> Vec<(&'static str, [Case; 2])> {
    vec![
        sub_twice::<F>(),
        group::<F, 1>("3a", |[a, ..]| [apart(a, a, F::add) + *a], |[a, ..]| [a.triple()]),
        group::<F, 2>(
            "a - b and a - b - 2c",
            |[a, b, c, _]| {
                let difference = apart(a, b, F::sub);
                [apart(&difference, c, F::sub) - *c, difference]
            },
            |[a, b, c, _]| {
                let difference = *a - *b;
                [difference.sub_twice(*c), difference]
            },
        ),
    ]
}

pub fn in_extension<F: Field>() -> Vec<(&'static str, [Case; 2])> {
    vec![
        sub_twice::<F>(),
        group::<F, 1>("3a/2", |[a, ..]| [apart(&apart(a, a, F::add), a, F::add).half()], |[a, ..]| [a.three_halves()]),
        group::<F, 1>("a + b - c", |[a, b, c, _]| [apart(a, b, F::add) - *c], |[a, b, c, _]| [*a + *b - *c]),
        group::<F, 2>("a + b and a - b", |[a, b, ..]| [apart(a, b, F::add), *a - *b], |[a, b, ..]| [*a + *b, *a - *b]),
        group::<F, 2>(
            "a - b and c - d",
            |[a, b, c, d]| [apart(a, b, F::sub), *c - *d],
            |[a, b, c, d]| [*a - *b, *c - *d],
        ),
        group::<F, 2>(
            "2a and 3a",
            |[a, ..]| {
                let twice = apart(a, a, F::add);
                [twice + *a, twice]
            },
            |[a, ..]| [a.triple(), a.twice()],
        ),
    ]
}

pub fn tables<M: ScalarRoutines>(timer: &Timer) -> String {
    let fields =
        [("2^256 - 189", in_prime_field::<p256::Fp<M>>()), ("(2^127 - 1)²", in_extension::<Fp2<p127::Assembled<M>>>())];
    let mut rows = Vec::new();
    for (field, groups) in fields {
        for (name, cases) in groups {
            rows.push([vec![field.into()], row(name, cycles(timer, cases), &[])].concat());
        }
    }
    let header = ["Field", "Operations", "Separate", "Merged", "Saving"];
    table("Longa and Gebotys, Sections 4.3 and 5.2: merged field operations, in cycles", 2, &header, &rows)
}
