//! The assembly for BMI2.
use super::{P127, check, check_p256, check_p5997, extremes_127, halves, pairs};
use fourfold_kernels::arch::x86_64::{ScalarRoutines, Tier, Visitor, select};
use fourfold_kernels::arch::{Eight, Four, Ifma, Pair, Routines};
use fourfold_kernels::field::{Fp2, p127};
use fourfold_kernels::formulas::edwards::{Completed, Edwards};
use fourfold_research::field::{Field, p5997};
use fourfold_testkit::Rng;

/// The routines of whole points, against the portable formulas.
fn check_ted127_routines<M: Routines>() {
    type F = p5997::Fp2;
    struct MinusOne;
    impl Edwards<F> for MinusOne {
        fn two_d() -> F {
            unreachable!("entries come with 2dT")
        }
    }

    let (p, rng) = (p5997::P, &mut Rng::new(2));
    let mut elements = extremes_127(p, p - 5997);
    elements.extend(pairs(&[], p).take(50).flatten());
    let mut draw = || [(); 4].map(|()| elements[rng.below(elements.len())]);
    let values = |found: [Pair; 4]| {
        assert!(found.iter().flat_map(halves).all(|part| part <= p), "{found:x?} is out of range");
        found.map(|words| F::from_limbs(words).canonical())
    };
    let expected = |point: Completed<F>| [point.e, point.f, point.g, point.h].map(|x| x.canonical());
    for _ in 0..5000 {
        let (point, entry) = (draw(), draw());
        let ([e, f, g, h], [sum, difference, t, z]) = (point.map(F::from_limbs), entry.map(Fp2::from_limbs));
        let (mut found, mut formulas) = ([point; 3], [Completed { e, f, g, h }; 3]);
        let addend = formulas[0].addend();
        M::double(&mut found[0]);
        formulas[0].double::<MinusOne>();
        M::add(&mut found[1], &entry);
        formulas[1].set_sum::<MinusOne, 4>(&addend, &[sum, difference, t, z]);
        M::add_affine(&mut found[2], &[entry[0], entry[1], entry[2]]);
        formulas[2].set_sum::<MinusOne, 3>(&addend, &[sum, difference, t]);
        assert_eq!(found.map(values), formulas.map(expected), "{point:x?} and {entry:x?}");

        let mut signed = point;
        signed.iter_mut().zip([0, !0, 0, !0]).for_each(|(words, mask)| M::negate_if(words, mask));
        assert_eq!(values(signed), expected(Completed { e, f: -f, g, h: -h }));
    }
}

#[test]
fn assembly() {
    struct Check;

    impl Visitor for Check {
        type Output = ();

        fn bmi2<M: ScalarRoutines>() {
            check_p256::<M>();
            check_p5997::<p5997::Assembled<M>>();
            check_ted127_routines::<M::P5997>();
            check::<Fp2<p127::Assembled<M>>>(&P127, &extremes_127(p127::P, 1 << 126), p127::P, |x| *x.limbs());
        }

        fn avx2<M: ScalarRoutines, V: Four>() {}
        fn avx512<M: ScalarRoutines, V: Eight>() {}
        fn ifma<M: ScalarRoutines, V: Ifma>() {}
    }

    assert_eq!(select::<Check>(Tier::Bmi2).is_some(), is_x86_feature_detected!("bmi2"));
}
