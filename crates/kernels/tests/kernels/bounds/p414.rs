//! The vector fields of 2^414 - 17, and all that runs on them.
use super::lanes::Sets;
use super::sets::{Set, completed, edwards, extended, group, limb, operators};
use super::word::ANY;
use crate::limits::p414_lanes::{Bounded, Size};
use fourfold_kernels::arch::{Four, Lanes};
use fourfold_kernels::curve41417::montgomery::{CONSTANT, step};
use fourfold_kernels::curve41417::{Curve41417, Twisted, encoding, isogeny};
use fourfold_kernels::engine::quad::p414::Abreast;
use fourfold_kernels::engine::quad::{AcrossLanes, QuadSteps};
use fourfold_kernels::engine::{EdwardsEngine, PerLane};
use fourfold_kernels::field::p414::{Doubles, Fp, Madd, Repr, Stored};

/// Anything below 2^415.
const STORED: Stored = [ANY, ANY, ANY, ANY, ANY, ANY, ANY >> 33];

pub fn limbs<R: Bounded<Lanes: Set>>(size: Size) -> R::Limbs {
    R::limbs(|k| limb(R::range(size, k), R::encode(1)))
}

fn assert_stored(found: &Stored) {
    assert!(found[6] >> 31 == 0, "{found:x?} has more than 415 bits");
}

/// Curve41417's formulas, with an item in each lane.
pub fn formulas<R: Repr<Limbs: Set>>(carried: R::Limbs, loose: R::Limbs) {
    let (x, factor) = (Fp::<R>::from_limbs(carried), Fp::from_limbs(loose));
    operators(x, factor, STORED);
    loose.includes(R::loosen(R::add(&carried.any(), &carried.any())));
    loose.includes(R::loosen(R::sub(&carried.any(), &carried.any())));
    carried.includes(R::mul_small(&loose.any(), 8191));

    edwards::<Fp<R>, Twisted>(x, factor, STORED);
    edwards::<Fp<R>, Curve41417>(x, factor, STORED);
    completed(x).includes(isogeny::enter(&extended(x)));
    extended(x).includes(isogeny::leave(&extended(x)));
    x.includes(encoding::solve(&x.any()));

    let mut points = [carried; 4].any();
    step::<R>(&mut points, &carried.any(), R::Lanes::splat(ANY));
    [carried; 4].includes(points);
}

fn in_lanes<R: Bounded<Lanes: Set, Limbs: Set>>() {
    let any = limbs::<R>;
    any(Size::Wide).includes(R::mul_wide(&any(Size::Loose), &any(Size::Loose)));
    any(Size::Wide).includes(R::square_wide(&any(Size::Loose)));
    any(Size::Carried).includes(R::carry(any(Size::Sum)));
    assert_stored(Fp::<R>::from_limbs(any(Size::Carried)).scatter()(0).limbs());
    formulas::<R>(any(Size::Carried), any(Size::Loose));
}

fn abreast<R: Bounded<Lanes: Four + Set, Limbs: Set>>() {
    type Across<R> = AcrossLanes<Abreast<R>, PerLane<Fp, Twisted>, Twisted>;
    let any = || limbs::<R>(Size::Carried);
    group::<Across<R>, 8>(any(), any(), [STORED; 3]);
    any().includes(Abreast::<R>::pack([&STORED; 4]));
    any().includes(R::carry(Abreast::<R>::pack([&STORED; 4])));
    Abreast::<R>::unpack(any()).iter().for_each(assert_stored);
    Across::<R>::store(&any());
    for swap in [0, !0] {
        any().includes(Abreast::<R>::ladder_step(&any(), &any(), CONSTANT, swap));
    }
}

#[test]
fn doubles() {
    in_lanes::<Doubles<Sets<1>>>();
}

#[test]
fn integers() {
    in_lanes::<Madd<Sets<1>>>();
}

#[test]
fn one_point_across_a_vector() {
    abreast::<Doubles<Sets<4>>>();
    abreast::<Madd<Sets<4>>>();
}
