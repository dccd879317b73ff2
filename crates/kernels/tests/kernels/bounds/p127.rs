//! The vector fields of 2^127 - 1, and all that runs on them.
use super::lanes::Sets;
use super::sets::{Set, completed, edwards, extended, group, limb, operators};
use super::word::ANY;
use crate::limits::affine;
use crate::limits::limbs::{Bounded, Size};
use fourfold_kernels::affine::{ChunkRepr, Slot, pack, unpack};
use fourfold_kernels::arch::Lanes;
use fourfold_kernels::engine::quad::p127::{Halves, Layout, PartsAdjacent, PartsApart, double_add_beside};
use fourfold_kernels::engine::quad::{AcrossLanes, QuadSteps};
use fourfold_kernels::engine::{EdwardsEngine, PerLane};
use fourfold_kernels::field::p127::doubles::E;
use fourfold_kernels::field::p127::{Doubles, Madd, Repr, Stored};
use fourfold_kernels::field::{Arith, Fp2};
use fourfold_kernels::fourq::constants::WEIERSTRASS_A;
use fourfold_kernels::fourq::endomorphisms::Endomorphic;
use fourfold_kernels::fourq::{FourQ, encoding, endomorphisms, map, search, subgroup, weierstrass};

/// Both parts are anything up to p.
const STORED: Stored = [[ANY, ANY >> 1]; 2];

pub fn limbs<R: Bounded<Lanes: Set>>(size: Size) -> R::Limbs {
    limbs!(k => limb(R::range(size, k), R::encode(1, k)))
}

pub fn element<R: Bounded<Lanes: Set>, S>(size: Size) -> Fp2<R, S> {
    Fp2::from_limbs(parts!(_c => limbs::<R>(size)))
}

fn assert_stored(found: &Stored) {
    assert!(found.iter().all(|[_, high]| high >> 63 == 0), "{found:x?} is above p");
}

/// Each line of the table at the top of the representation's file.
fn sizes<R: Bounded<Lanes: Set>>() {
    let (carried, product) = (|| element::<R, _>(Size::Carried), || element::<R, _>(Size::Product));
    operators::<Fp2<R>>(carried(), element(Size::Factor), STORED);
    product().includes(Fp2::mul_loose(&carried(), &carried()));
    element(Size::Sum).includes(product() + product());
    element(Size::Loose).includes(product() - product());
    element(Size::Wide).includes(Fp2::<R>::mul_wide(&element(Size::Factor), &element(Size::Loose)));
    element(Size::Wide).includes(Fp2::<R>::square_wide(&element(Size::Sum)));
    carried().includes(carried().negative_if(R::Lanes::splat(ANY)));
    assert_stored(carried().scatter()(0).limbs());
}

fn fourq<R: Bounded<Lanes: Set>>() {
    let any = || element::<R, _>(Size::Carried);
    edwards::<Fp2<R>, FourQ>(any(), element(Size::Factor), STORED);
    [completed(any()); 4].includes(endomorphisms::images::<R, PerLane<_, FourQ>>(&extended(any())));
    completed(any()).includes(map::elligator(&any()));
    let solution = encoding::solve(&any(), R::Lanes::splat(ANY));
    [any(); 2].includes([solution.x, solution.t]);
    // Only a mask comes out, so this checks the operations on the way.
    subgroup::contains(&extended(any()));

    let mut products = *any().limbs();
    let quotients = search::Quotients::pose(&[any(), any(), any()], &[any(), any(), any()], &mut products);
    [any(); 3].includes([quotients.numerators, quotients.norms, products].map(Fp2::from_limbs));
    let (quotients, mut inverses) =
        (search::Quotients::<R> { numerators: *any().limbs(), norms: *any().limbs() }, *any().limbs());
    quotients.finish(&mut inverses);
    any().includes(Fp2::from_limbs(inverses));

    any().includes(any().plus_products([(&any(), &any()), (&any(), &any()), (&any(), &any())]));
    let doubled = any().re().lucas_doublings(1);
    [any(); 2].includes([Fp2::from_parts(doubled, doubled), Fp2::from_parts(any().norm(), any().re().invert())]);
}

/// Every division that a chunk poses, and every step that follows one.
fn chunks<R: Bounded<Lanes: Set> + ChunkRepr>() {
    let (any, factor) = (|| element::<R, _>(Size::Carried), || element::<R, _>(Size::Factor));
    let slot = || Slot { x: any(), y: any(), ..Slot::blank() };
    for again in [false, true] {
        let mut slot = slot();
        [any(); 3].includes([affine::add(&mut slot, &[factor(), factor()], &any(), again), slot.x, slot.y]);
    }

    let mut double = slot();
    double.aim_along_tangent(WEIERSTRASS_A);
    any().includes(affine::divide(&mut double, *any().limbs(), false));
    double.forget_run();
    double.move_x();
    double.move_y();

    let [mut moved, mut set] = [slot(), slot()];
    weierstrass::depart(&mut moved, &completed(any()));
    any().includes(affine::divide(&mut moved, *any().limbs(), false));
    weierstrass::arrive(&mut moved);
    set.set(&[factor(), factor()]);
    [[any(); 2]; 3].includes([double, moved, set].map(|slot| [slot.x, slot.y]));
    completed(any()).includes(weierstrass::to_edwards(&slot()));
    [factor(); 2].includes(unpack::<R>(pack([&any(), &any()]), R::Lanes::splat(ANY)));
}

fn research<R: Bounded<Lanes: Set>>() {
    use fourfold_research::curves::Split;
    use fourfold_research::curves::jac1271gls::Jac1271Gls;
    use fourfold_research::curves::ted1271gls::Ted1271Gls;
    use fourfold_research::jacobian::Jacobians;
    use fourfold_research::weierstrass::Jacobian;

    let (carried, factor) = (element::<R, _>(Size::Carried), element(Size::Factor));
    edwards::<Fp2<R>, Ted1271Gls>(carried, factor, STORED);
    let point = Jacobian { x: carried, y: carried, z: carried };
    group::<Jacobians<Fp2<R>, Jac1271Gls>, 8>(point, [factor; 4], [STORED; 2]);
    point.includes(Jacobian::from_projective([carried; 3].any()));
    [carried; 3].includes(point.any().to_projective());
    for images in [Ted1271Gls::images, Jac1271Gls::images] {
        [[carried; 3]; 2].includes(images([carried; 3].any()));
    }
}

fn in_lanes<R: Bounded<Lanes: Set> + ChunkRepr>() {
    sizes::<R>();
    fourq::<R>();
    chunks::<R>();
    research::<R>();
}

fn quads<L: Layout<Row: Set, Repr: Bounded>>() {
    type Across<L> = AcrossLanes<L, PerLane<Fp2, FourQ>, FourQ>;
    let any = limbs::<L::Repr>;
    group::<Across<L>, 8>(any(Size::Carried), any(Size::Carried), [STORED; 3]);
    any(Size::QuadProduct).includes(<L as QuadSteps>::cross(any(Size::Carried), [3, 2, 0, 1]));
    any(Size::Carried).includes(L::carry(L::pack([&STORED; 4])));
    L::unpack(any(Size::Carried)).iter().for_each(assert_stored);
    Across::<L>::store(&any(Size::Carried));
    [any(Size::Carried); 4].includes(Across::<L>::images_of_loaded(&any(Size::Carried)));
    // A fixed-base multiplication brings its entries from other vectors, as factors.
    for negate in [0, u64::MAX] {
        any(Size::Carried).includes(double_add_beside::<L>(any(Size::Carried), &any(Size::Factor), negate, |_| ()));
    }
    any(Size::Carried).includes(<L as QuadSteps>::close(L::without_first(any(Size::Factor), 0)));
}

/// A product in F_p² of doubles whose sizes multiply to `size`.
pub fn product_of_size(size: i64) {
    type R = Doubles<Sets<1>>;
    let any = |size: i64| {
        let half = |k: usize| size << (E[k + 1] - E[k] - 1);
        parts!(_c => limbs!(k => limb(-half(k)..=half(k), R::encode(1, k))))
    };
    [limbs::<R>(Size::Wide); 2].includes(R::mul2(&any(1), &any(size)));
}

#[test]
fn doubles() {
    product_of_size(170);
    in_lanes::<Doubles<Sets<1>>>();
}

#[test]
fn integers() {
    in_lanes::<Madd<Sets<1>>>();
}

#[test]
fn one_point_across_a_vector() {
    quads::<PartsApart<Sets<4>>>();
    quads::<PartsAdjacent<Sets<8>>>();
    quads::<Halves<Sets<8>>>();
}
