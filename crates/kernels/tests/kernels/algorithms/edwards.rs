//! Every pair of points on every twisted Edwards curve over two small fields.
use fourfold_kernels::engine::{Engine, PerLane};
use fourfold_kernels::formulas::edwards::{A, Completed, Edwards};
use fourfold_kernels::recode::Digit;
use fourfold_stand_ins::toy::Toy;
use fourfold_stand_ins::toy_curve::{Affine, affine, affine_sum, completed, stored};
use std::cell::Cell;

thread_local!(static A_AND_D: Cell<[u64; 2]> = const { Cell::new([0; 2]) });

/// The curve in [`A_AND_D`], with the formulas for a = `KIND`, or for any a if that is zero.
struct Current<const KIND: i64>;

impl<const P: u64, const KIND: i64> Edwards<Toy<P>> for Current<KIND> {
    const A: A = match KIND {
        -1 => A::MinusOne,
        1 => A::One,
        _ => A::Other,
    };

    fn two_d() -> Toy<P> {
        Toy(2) * Toy(A_AND_D.get()[1])
    }

    fn times_a(x: Toy<P>) -> Toy<P> {
        x * Toy(A_AND_D.get()[0])
    }
}

/// Returns how many sums are exceptions, where the formulas must give Z = 0.
fn check_curve<const P: u64, const KIND: i64>(a: Toy<P>, d: Toy<P>) -> usize {
    type E<const P: u64, const KIND: i64> = PerLane<Toy<P>, Current<KIND>>;
    A_AND_D.set([a.0, d.0]);
    let on_curve = |&[x, y]: &Affine<P>| a * x * x + y * y == Toy(1) + d * x * x * y * y;
    let points: Vec<_> = Toy::all().flat_map(|x| Toy::all().map(move |y| [x, y])).filter(on_curve).collect();
    let mut exceptions = 0;
    for (&p, &q) in points.iter().flat_map(|p| points.iter().map(move |q| (p, q))) {
        let check = |expected: Option<Affine<P>>, step: &dyn Fn(&mut Completed<Toy<P>>)| {
            let mut point = completed(p);
            step(&mut point);
            assert_eq!(affine(&point), expected, "a = {a:?}, d = {d:?}, {p:?}, {q:?}");
            let extended = point.extended();
            assert_eq!(extended.x * extended.y, extended.t * extended.z);
        };
        let (sum, minus_q) = (affine_sum([a, d], p, q), [-q[0], q[1]]);
        assert!(sum.as_ref().is_none_or(on_curve));
        exceptions += usize::from(sum.is_none());
        let (entry, stored) = (E::<P, KIND>::entry(&completed(q).addend()), stored(d, q));
        for (negate, q) in [(0, q), (u64::MAX, minus_q)] {
            let digit = Digit { index: 0, negate };
            check(affine_sum([a, d], p, q), &|point| E::<P, KIND>::add(point, &entry, negate));
            check(affine_sum([a, d], p, q), &|point| E::<P, KIND>::add_stored(point, |_| &stored, negate));
            check(Some(q), &|point| *point = E::<P, KIND>::start(&[entry], digit));
            check(Some(q), &|point| *point = E::<P, KIND>::start_stored(&[stored], digit));
        }
        check(sum, &|point| *point = point.extended().add::<Current<KIND>>(&completed(q).extended()));
        if p == q {
            check(sum, &E::<P, KIND>::double);
            check(sum, &|point| *point = point.extended().double::<Current<KIND>>());
            check(Some(minus_q), &|point| *point = point.extended().negative().completed());
        }
    }
    exceptions
}

fn check_curves<const P: u64, const KIND: i64>() {
    let units = Toy::<P>::all().skip(1);
    let is_square = |value| Toy::all().any(|root| root * root == value);
    let mut exceptions = 0;
    for a in units.clone().filter(|&a| KIND == 0 || a == Toy::new(KIND)) {
        for d in units.clone().filter(|&d| d != a) {
            let found = check_curve::<P, KIND>(a, d);
            assert!(found == 0 || !is_square(a) || is_square(d), "the law is complete for a = {a:?}, d = {d:?}");
            exceptions += found;
        }
    }
    assert!(exceptions > 0);
}

// -1 is a square modulo 17, and not modulo 19.

#[test]
fn a_is_minus_one() {
    check_curves::<17, -1>();
    check_curves::<19, -1>();
}

#[test]
fn a_is_one() {
    check_curves::<17, 1>();
    check_curves::<19, 1>();
}

#[test]
fn any_a() {
    check_curves::<17, 0>();
    check_curves::<19, 0>();
}
