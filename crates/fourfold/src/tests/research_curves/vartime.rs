//! `mul_vartime` on the curves of Longa and Gebotys.
use super::{Model, Subject, scalar, xy};
use crate::backend::choice;
use crate::group::{Point, Scalar};
use crate::research::{jac1271gls, jac256189, ted1271gls, ted256189};
use crate::tests::on_every_backend;
use fourfold_kernels::dispatch::Choice;
use fourfold_kernels::integers::U256;
use fourfold_research::curves::{RawPoint, Research};
use fourfold_testkit::{BigUint, Rng, research};

/// The paper's method alone, without the complete law behind it.
type Kernel = fn(&U256, &RawPoint) -> Option<RawPoint>;

fn check<C: Subject<Order = <C as Research>::Residues>>(
    model: &Model,
    mul: fn(&Point<C>, &Scalar<C>) -> Point<C>,
    kernel: fn(Choice) -> Kernel,
) {
    let mut rng = Rng::new(6);
    let (k, p) = (scalar::<C>(rng.array()), Point::mul_base(&scalar::<C>(rng.array())));
    // Near 0 and r, and near the scalars whose second half is 0 or ±1 on the GLS curves.
    let lambda = (2u8..).map(|base| BigUint::from(base).modpow(&(&model.order >> 2), &model.order));
    let lambda = lambda.take(20).find(|root| root * root % &model.order + 1u8 == model.order);
    assert!(lambda.is_some() || model.glv.is_none());
    let mut bytes = lambda.unwrap_or_default().to_bytes_le();
    bytes.resize(32, 0);
    let centres = [Scalar::ZERO, scalar(bytes.try_into().unwrap())];
    let near = centres.iter().flat_map(|centre| (0..36).map(move |offset| centre + Scalar::from(offset)));
    let crafted: Vec<_> = near.flat_map(|k| [-&k, k]).map(|k| (xy(p * &k), k)).collect();

    on_every_backend(|_| {
        for case in model.vectors.section("mul") {
            let point = Point::from_bytes(&case.bytes("P")).unwrap();
            assert_eq!(xy(mul(&point, &scalar(case.array("k")))), case.array("out"), "{case}");
        }
        for case in model.vectors.section("mul_base") {
            assert_eq!(xy(mul(&Point::GENERATOR, &scalar(case.array("k")))), case.array("out"), "{case}");
        }
        for (expected, k) in &crafted {
            assert_eq!(xy(mul(&p, k)), *expected, "{:?}", k.0);
        }
        for k in [Scalar::ZERO, Scalar::from(1), Scalar::from(2), Scalar::from(3), k.clone()] {
            assert_eq!(xy(mul(&Point::IDENTITY, &k)), xy(Point::<C>::IDENTITY));
            assert_eq!(xy(mul(&(p + -p), &k)), xy(Point::<C>::IDENTITY));
        }
        assert_eq!(kernel(choice())(&k.0, &p.0.0).map(Point::<C>::from_raw).map(xy), Some(xy(p * &k)));
        assert_eq!(kernel(choice())(&k.0, &C::IDENTITY), None);
    });
}

#[test]
fn jac256189() {
    check(&research::JAC256189, jac256189::Point::mul_vartime, jac256189::Jac256189::vartime_kernel)
}

#[test]
fn ted256189() {
    check(&research::TED256189, ted256189::Point::mul_vartime, ted256189::Ted256189::vartime_kernel)
}

#[test]
fn jac1271gls() {
    check(&research::JAC1271GLS, jac1271gls::Point::mul_vartime, jac1271gls::Jac1271Gls::vartime_kernel)
}

#[test]
fn ted1271gls() {
    check(&research::TED1271GLS, ted1271gls::Point::mul_vartime, ted1271gls::Ted1271Gls::vartime_kernel)
}

/// r is 13 modulo 32, so the last digit of r - 26 is -13, and the last step adds -13P to itself.
#[test]
fn equal_operands_fall_back_to_the_complete_law() {
    use ted256189::{Point, Scalar, Ted256189};
    let k = -Scalar::from(26);
    assert_eq!(Ted256189::vartime_kernel(choice())(&k.0, &Point::GENERATOR.0.0), None);
    assert_eq!(xy(Point::GENERATOR.mul_vartime(&k)), xy(Point::mul_base(&k)));
}
