//! Arithmetic modulo the group order, against big integers.
use fourfold::Error;
use fourfold::fourq::Scalar;
use fourfold_testkit::fourq::ORDER;
use fourfold_testkit::{BigUint, Rng, bytes, edges, integer};
use zeroize::Zeroize;

fn inputs() -> Vec<[u8; 32]> {
    let rng = &mut Rng::new(1);
    edges::scalars(&ORDER).into_iter().chain((0..30).flat_map(|_| [edges::scalar(rng), rng.array()])).collect()
}

fn reduced(value: BigUint) -> [u8; 32] {
    bytes(&(value % &*ORDER))
}

#[test]
fn decoding() {
    for input in inputs() {
        assert_eq!(Scalar::from_bytes_mod_order(&input).to_bytes(), reduced(integer(&input)));
        let canonical = if integer(&input) < *ORDER { Ok(input) } else { Err(Error::ScalarRange) };
        assert_eq!(Scalar::from_canonical_bytes(&input).map(|k| k.to_bytes()), canonical);
    }
    assert_eq!(Scalar::from(u64::MAX).to_bytes(), reduced(u64::MAX.into()));
}

#[test]
fn every_operation_on_every_pair() {
    let inputs = inputs();
    for (first, second) in inputs.iter().flat_map(|first| inputs.iter().map(move |second| (first, second))) {
        let [a, b] = [first, second].map(Scalar::from_bytes_mod_order);
        let [x, y] = [first, second].map(|input| integer(input) % &*ORDER);
        let wide = [*first, *second].concat();
        let found = [&a + &b, &a - &b, &a * &b, -&a, Scalar::from_wide_bytes(wide[..].try_into().unwrap())];
        let expected = [&x + &y, &x + &*ORDER - &y, &x * &y, &*ORDER - &x, integer(&wide)];
        assert_eq!(found.map(|k| k.to_bytes()), expected.map(reduced), "{x:#x}, {y:#x}");
        assert_eq!(a == b, x == y, "{x:#x}, {y:#x}");
    }
}

#[test]
fn inversion() {
    for input in inputs() {
        let expected = integer(&input).modinv(&ORDER).map(reduced).ok_or(Error::ZeroScalar);
        assert_eq!(Scalar::from_bytes_mod_order(&input).invert().map(|k| k.to_bytes()), expected);
    }
}

#[test]
fn operators_keep_their_order_on_values_and_in_place() {
    let n = Scalar::from;
    assert_eq!([n(7) - n(2), n(7) - &n(2), &n(7) - n(2), n(2) + n(3), -(n(2) - n(7))], [5; 5].map(n));
    let mut k = n(7);
    k -= n(2);
    k *= &n(3);
    k += Scalar::ONE;
    assert_eq!(k, n(16));
    k.zeroize();
    assert_eq!(k.to_bytes(), [0; 32]);
}
