//! Both limb sizes against big integers, whichever of them this processor uses.
use fourfold_kernels::field::p127::P;
use fourfold_kernels::field::p127::portable::{narrow, wide};
use fourfold_testkit::{BigUint, Rng, edges};

/// The usual edge values, and all whose 32-bit limbs are extreme.
fn extremes() -> Vec<u128> {
    let limb = |choice: u32, i: u32| [0, 1, 0x8000_0000, 0xffff_ffff][(choice >> (2 * i) & 3) as usize] << (32 * i);
    let patterns = (0..256).map(|choice| (0..4).map(|i| limb(choice, i)).sum::<u128>() & P);
    patterns.chain(edges::field_elements().iter().copied()).collect()
}

/// Checks that `found` is in [0, p] and congruent to the sum of the products.
#[track_caller]
fn check(found: u128, products: &[[u128; 2]]) {
    let expected = products.iter().map(|&[a, b]| BigUint::from(a) * b).sum::<BigUint>() % P;
    assert!(found <= P && BigUint::from(found % P) == expected, "{found:#x} for {products:#x?}");
}

#[test]
fn prime_field_matches_big_integers() {
    let (extremes, mut rng) = (extremes(), Rng::new(1));
    let pairs = extremes.iter().flat_map(|&a| extremes.iter().map(move |&b| [a, b]));
    for [a, b] in pairs.chain((0..20_000).map(|_| [(); 2].map(|()| edges::field_element(&mut rng)))) {
        for (sub, mul, square) in [
            (narrow::sub(a, b), narrow::mul(a, b), narrow::square(a)),
            (wide::sub(a, b), wide::mul(a, b), wide::square(a)),
        ] {
            check(sub, &[[a, 1], [P - b, 1]]);
            check(mul, &[[a, b]]);
            check(square, &[[a, a]]);
        }
    }
}

#[test]
fn extension_field_matches_big_integers() {
    let (extremes, mut rng) = (extremes(), Rng::new(2));
    // Every combination of these reaches the largest and the smallest value of the shared product and of the others.
    let corners = (0..256).map(|choice| [0, 2, 4, 6].map(|shift| [0, 1, P - 1, P][choice >> shift & 3]));
    let mut draw = || if rng.below(2) == 0 { *rng.pick(&extremes) } else { edges::field_element(&mut rng) };
    for [a, b, c, d] in corners.chain((0..100_000).map(|_| [(); 4].map(|()| draw()))) {
        for [re, im] in [narrow::mul2([a, b], [c, d]), wide::mul2([a, b], [c, d])] {
            check(re, &[[a, c], [P - b, d]]);
            check(im, &[[a, d], [b, c]]);
        }
    }
}
