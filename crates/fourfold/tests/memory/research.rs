//! Single calls on the research curves take no heap.
#![cfg(feature = "research-curves")]
use allocation_counter::measure;
use fourfold::group::{Curve, CurvePoint, Point, Scalar};
use fourfold::research::{jac1271gls, jac256189, ted127_glv4, ted1271gls, ted256189};
use std::hint::black_box;

fn allocations<C: Curve<ScalarBytes = [u8; 32]>>() -> u64 {
    let counts = measure(|| {
        let k = Scalar::<C>::from_bytes_mod_order(&black_box([7; 32]));
        let p = Point::mul_base(&k) * k.invert().unwrap();
        let q = Point::double_mul_vartime(&k, &k, &p).double() + p;
        let any = CurvePoint::<C>::from_bytes(q.to_uncompressed_vartime().as_ref()).unwrap();
        _ = black_box((Point::<C>::from_bytes(q.to_bytes().as_ref()).unwrap() == q, any.is_small_order()));
    });
    counts.count_total
}

#[test]
fn single_operations_allocate_nothing() {
    assert_eq!(measure(|| drop(black_box(Box::new(1)))).count_total, 1, "the counter sees an allocation");
    super::on_every_backend(|backend| {
        let counts = [
            allocations::<ted127_glv4::Ted127Glv4>(),
            allocations::<jac256189::Jac256189>(),
            allocations::<ted256189::Ted256189>(),
            allocations::<jac1271gls::Jac1271Gls>(),
            allocations::<ted1271gls::Ted1271Gls>(),
        ];
        assert_eq!(counts, [0; 5], "{backend}");
        let vartime = measure(|| {
            _ = black_box(jac256189::Point::GENERATOR.mul_vartime(&black_box(12345).into()));
            _ = black_box(ted256189::Point::GENERATOR.mul_vartime(&black_box(12345).into()));
            _ = black_box(jac1271gls::Point::GENERATOR.mul_vartime(&black_box(12345).into()));
            _ = black_box(ted1271gls::Point::GENERATOR.mul_vartime(&black_box(12345).into()));
        });
        assert_eq!(vartime.count_total, 0, "{backend}");
    });
}
