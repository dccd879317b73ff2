//! The paper's formulas: right, or with Z = 0 exactly in the known cases.
use super::toy::{Affine, F, Model, ONE, Short, Twisted, ZERO, affine, projective};
use core::iter::successors;
use fourfold_kernels::formulas::edwards::{Edwards, Extended};
use fourfold_research::longa_gebotys::{Cached, Dedicated, Method, Mixed, mul_vartime};

fn entry<S: Method<Field = F>>(p: Affine, z: i64) -> Option<S::Entry> {
    S::odd_multiples::<1>(projective(p, z)).map(|[entry]| entry)
}

/// `fails` says for which P and Q the addition has no answer.
fn every_pair<S: Method<Field = F>, C: Model>(fails: impl Fn(Affine, Affine) -> bool, merges: bool) {
    let sum = |p, q| C::add(p, q).filter(|_| !fails(p, q));
    // A table starts with a doubling, so the Jacobian ones hold no point of order 2.
    let points: Vec<_> = C::points().into_iter().filter(|&p| !merges || C::add(p, p).is_some()).collect();
    assert!(points.len() > 40);
    for (&p, &q) in points.iter().flat_map(|p| points.iter().map(move |q| (p, q))) {
        let (first, second) = (S::start(&entry::<S>(p, 5).unwrap()), entry::<S>(q, 17).unwrap());
        let mut found = [first; 4];
        S::add(&mut found[0], &second);
        S::add(&mut found[1], &S::negative(&second));
        S::double_add(&mut found[2], &second);
        S::double_repeatedly(&mut found[3], 1);
        let found = found.map(|point| affine(S::finish(&point)));
        assert_eq!(found[3], C::add(p, p));
        for (found, p, q) in [(found[0], p, q), (found[1], p, C::negative(q))] {
            // The dedicated law has answers where the model's unified one has none.
            if merges || C::add(p, q).is_some() {
                assert_eq!(found, sum(p, q), "{p:?} + {q:?}");
            }
        }
        if merges {
            assert_eq!(found[2], sum(sum(p, q), p), "2 {p:?} + {q:?}");
        } else if C::add(C::add(p, p), q).is_some() {
            assert_eq!(found[2], sum(C::add(p, p), q), "2 {p:?} + {q:?}");
        }
    }
}

#[test]
fn jacobian_steps_fail_only_for_equal_points_and_the_identity() {
    let fails = |p: Affine, q: Affine| p.is_none() || q.is_none() || p == q;
    every_pair::<Cached<F, Short<1, 1>>, Short<1, 1>>(fails, true);
    every_pair::<Cached<F, Short<1, 5>>, Short<1, 5>>(fails, true);
    every_pair::<Mixed<F, Short<2, 1>>, Short<2, 1>>(fails, true);
    every_pair::<Mixed<F, Short<2, 9>>, Short<2, 9>>(fails, true);
}

fn every_edwards_pair<C: Model + Edwards<F>>() {
    // P - Q has x = 0 or y = 0 exactly when a denominator of the dedicated law vanishes together with its numerator.
    let fails = |p: Affine, q: Affine| C::add(p, C::negative(q)).is_some_and(|[x, y]| x * y == ZERO);
    every_pair::<Dedicated<F, C>, C>(fails, false);
    let points = C::points();
    for (&p, &q) in points.iter().flat_map(|p| points.iter().map(move |q| (p, q))) {
        let ([x, y], [a, b, c, d]) = (p.unwrap(), entry::<Dedicated<F, C>>(q, 1).unwrap());
        let first = Extended { x, y, z: ONE, t: x * y };
        let sums = [Dedicated::<F, C>::sum(&first, &[a, b, c]), Dedicated::<F, C>::sum(&first, &[a, b, c, d])];
        assert_eq!(Dedicated::<F, C>::finish(&sums[0]), Dedicated::<F, C>::finish(&sums[1]));
    }
}

/// The first two have their points at infinity where ted256189 and ted1271gls have. The third has none.
#[test]
fn edwards_steps_fail_only_for_differences_on_the_axes() {
    every_edwards_pair::<Twisted<-1, 9>>();
    every_edwards_pair::<Twisted<2, 13>>();
    every_edwards_pair::<Twisted<3, 2>>();
}

/// Tries every point with each pair of scalars, and negation as ψ. Most of the runs must have an answer.
fn every_multiple<S: Method<Field = F>, C: Model, const M: usize, const N: usize>(scalars: &[[i64; M]]) {
    let psi = |[x, y, z]: [F; 3]| if C::IDENTITY.is_none() { [x, -y, z] } else { [-x, y, z] };
    let (mut answers, mut refusals) = (0, 0);
    for p in C::points() {
        let multiples: Vec<_> = successors(Some(C::IDENTITY), |&sum| Some(C::add(sum, p))).take(201).collect();
        for k in scalars {
            let total = k[0] - k.get(1).unwrap_or(&0);
            let multiple = multiples[total.unsigned_abs() as usize];
            let expected = if total < 0 { C::negative(multiple) } else { multiple };
            let signed = k.map(|k| ([k.unsigned_abs(), 0, 0, 0], k < 0));
            match mul_vartime::<S, M, N>(projective(p, 11), &signed, psi) {
                // The Edwards model stops at the first multiple at infinity.
                Some(_) if expected.is_none() && C::IDENTITY.is_some() => (),
                Some(found) => {
                    assert!(expected.is_some() && affine(found) == expected, "{k:?} times {p:?}");
                    answers += 1;
                }
                None => refusals += 1,
            }
        }
    }
    assert!(answers > refusals && refusals > 0, "{answers} answers and {refusals} refusals");
}

#[test]
fn a_multiple_is_right_or_refused() {
    let single: Vec<_> = (-200..=200).map(|k| [k]).collect();
    every_multiple::<Cached<F, Short<1, 1>>, Short<1, 1>, 1, 8>(&single);
    every_multiple::<Cached<F, Short<1, 5>>, Short<1, 5>, 1, 3>(&single);
    every_multiple::<Mixed<F, Short<1, 5>>, Short<1, 5>, 1, 7>(&single);
    every_multiple::<Dedicated<F, Twisted<-1, 9>>, Twisted<-1, 9>, 1, 8>(&single);
    let pairs: Vec<_> = (-20..=20).flat_map(|k| (-9..=9).map(move |l| [k, l])).collect();
    every_multiple::<Mixed<F, Short<2, 1>>, Short<2, 1>, 2, 7>(&pairs);
    every_multiple::<Cached<F, Short<2, 1>>, Short<2, 1>, 2, 2>(&pairs);
    every_multiple::<Dedicated<F, Twisted<3, 2>>, Twisted<3, 2>, 2, 3>(&pairs);
}
