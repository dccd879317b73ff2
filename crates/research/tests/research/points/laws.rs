//! The complete law.
use super::toy::{Affine, F, Model, Short, ZERO, affine, projective};
use fourfold_kernels::arch::Lanes;
use fourfold_kernels::engine::Engine;
use fourfold_kernels::field::Fp2;
use fourfold_kernels::field::p127::{Doubles, Madd, Repr};
use fourfold_kernels::mul::variable::windowed;
use fourfold_kernels::recode::{Digit, Odd};
use fourfold_research::jacobian::Jacobians;
use fourfold_research::weierstrass::{Jacobian, Weierstrass};

fn load(p: Affine, z: i64) -> Jacobian<F> {
    let (Jacobian { x, y, z: unit }, t) = (Jacobian::from_projective(projective(p, 1)), F::new(z));
    Jacobian { x: x * t * t, y: y * t * t * t, z: unit * t }
}

/// Also checks that the identity keeps the form that later steps rely on.
fn read(p: &Jacobian<F>) -> Affine {
    assert!(p.z != ZERO || (p.y != ZERO && p.y * p.y == p.x * p.x * p.x));
    let point = affine(p.to_projective());
    assert_eq!(p.to_affine(p.z.invert()), point.unwrap_or([ZERO; 2]));
    point
}

fn every_pair<C: Model + Weierstrass<F>>(order: usize) {
    type G<C> = Jacobians<F, C>;
    let points = C::points();
    assert_eq!(points.len(), order);
    let stored: Vec<_> = points.iter().map(|p| p.unwrap_or([ZERO; 2]).map(|coordinate| coordinate.0)).collect();
    for (&p, z) in points.iter().flat_map(|p| [1, 2, 58].map(|z| (p, z))) {
        let first = load(p, z);
        assert_eq!(read(&Jacobian::from_projective(projective(p, z))), p);
        assert_eq!(read(&first.double::<C>()), C::add(p, p));
        for count in 0..5 {
            let mut power = first;
            power.double_repeatedly::<C>(count);
            assert_eq!(read(&power), C::mul(1 << count, p));
        }
        for (index, &q) in points.iter().enumerate() {
            let second = load(q, 1 + index as i64 % 58);
            assert_eq!(first.equal_mask(&second) != 0, p == q);
            assert_eq!(read(&first.add::<C>(&second)), C::add(p, q));
            for (negate, q) in [(0, q), (u64::MAX, C::negative(q))] {
                let mut sums = [first; 3];
                G::<C>::add(&mut sums[0], &G::<C>::entry(&second), negate);
                G::<C>::add_stored(&mut sums[1], |_| &stored[index], negate);
                G::<C>::add_stored_from(&mut sums[2], &stored, Digit { index: index as u64, negate });
                assert_eq!(sums.each_ref().map(read), [C::add(p, q); 3], "{p:?} + {q:?}");
            }
        }
    }
}

/// The curves have no, one and three points of order 2.
#[test]
fn the_law_is_right_for_every_pair_of_points() {
    every_pair::<Short<1, 1>>(71);
    every_pair::<Short<1, 5>>(50);
    every_pair::<Short<1, 6>>(48);
    every_pair::<Short<2, 1>>(67);
    every_pair::<Short<2, 9>>(64);
}

#[test]
fn signed_windows_give_every_multiple_of_every_point() {
    type C = Short<2, 19>;
    for p in C::points() {
        for k in (1..256).step_by(2) {
            let scalar = Odd { words: [k], negate: (k >> 1).bit_mask(0) };
            let mut found = load(p, 7);
            windowed::<Jacobians<F, C>, 8, 1>(&mut found, &[scalar], 8);
            assert_eq!(read(&found), C::mul(if scalar.negate == 0 { k as i64 } else { -(k as i64) }, p));
        }
    }
}

/// Any point lies on one of these curves, since the law does not use b.
enum Twist {}

impl<R: Repr> Weierstrass<Fp2<R>> for Twist {
    fn times_mu(x: Fp2<R>) -> Fp2<R> {
        fourfold_research::field::times_mu(x)
    }
}

fn lanes_agree<R: Repr>() {
    let p = Jacobian::from_affine(Fp2::new(3, 1 << 126), Fp2::new(5 << 100, 7));
    let (twice, identity) = (p.double::<Twist>(), Jacobian::identity());
    let points = [p, p.negative(), twice, p.add::<Twist>(&twice).add::<Twist>(&twice.negative()), identity];
    let gather = |first: usize| {
        let point = |lane: usize| &points[(first + lane) % 5];
        let [x, y, z] = [0, 1, 2].map(|i| Fp2::<R>::gather(|lane| [&point(lane).x, &point(lane).y, &point(lane).z][i]));
        Jacobian { x, y, z }
    };
    for (i, j) in (0..25).map(|n| (n / 5, n % 5)) {
        let mut sum = gather(i);
        Jacobians::<_, Twist>::add(&mut sum, &Jacobians::<_, Twist>::entry(&gather(j)), R::Lanes::splat(0));
        Jacobians::<_, Twist>::double(&mut sum);
        for lane in 0..R::Lanes::COUNT {
            let [x, y, z] = [sum.x, sum.y, sum.z].map(|coordinate| coordinate.scatter()(lane));
            let expected = points[(i + lane) % 5].add::<Twist>(&points[(j + lane) % 5]).double::<Twist>();
            assert_ne!(Jacobian { x, y, z }.equal_mask(&expected) & !y.zero_mask(), 0, "{i} + {j} in lane {lane}");
        }
    }
}

#[test]
fn each_lane_takes_its_own_case() {
    lanes_agree::<Doubles<fourfold_stand_ins::soft::Soft<4>>>();
    lanes_agree::<Madd<fourfold_stand_ins::soft::Soft<8>>>();
}
