//! The last steps of reducing a product, which only a chosen factor reaches.
use super::{P256, halves, pair};
use fourfold_kernels::integers::U256;
use fourfold_research::field::{Field, p256, p5997};
use fourfold_testkit::{BigUint, Rng, power_of_two};

/// The third fold of a product.
pub fn check_p256_folds<R: p256::Routines>() {
    let words = |x: &BigUint| core::array::from_fn(|i| x.iter_u64_digits().nth(i).unwrap_or(0));
    let integer = |x: U256| fourfold_testkit::integer(p256::Fp::<R>::new(x).to_bytes().as_slice());
    let (p, rng) = (&P256.p, &mut Rng::new(3));
    let folded = |x: &BigUint| x % power_of_two(256) + (x >> 256) * 189u8;
    let mut third_folds = 0;
    // A product with a residue a little above 189 mostly stands at that plus p after two folds: at 2^256 or more.
    for residue in (186..600u32).map(BigUint::from) {
        let a = rng.integer_below(p);
        let b = &residue * a.modinv(p).unwrap() % p;
        third_folds += usize::from(folded(&folded(&(&a * &b))).bits() > 256);
        assert_eq!(integer(R::mul(&words(&a), &words(&b))), residue);

        let root = residue.modpow(&((p + 1u8) >> 2), p);
        assert_eq!(integer(R::square(&words(&root))), &root * &root % p);
        for factor in [3, 0xffff] {
            let part = words(&(&residue * BigUint::from(factor).modinv(p).unwrap() % p));
            assert_eq!(integer(R::mul_small(&part, factor)), residue);
            assert!(factor != 3 || integer(R::triple(&part)) == residue);
        }
    }
    assert!(third_folds > 100);
}

/// Products whose parts are near 0 and p, where the last correction decides.
pub fn check_p5997_corrections<M: p5997::Products>() {
    let (p, rng) = (p5997::P, &mut Rng::new(4));
    let near = [0, 1, 5996, 5997, 5998, 1 << 26, p - 5998, p - 5997, p - 1];
    for expected in near.iter().flat_map(|&re| near.map(|im| pair([re, im]))) {
        let a = p5997::Fp2::<M>::from_limbs(pair([rng.u128() % p, rng.u128() % p]));
        let (product, one) = (p5997::Fp2::from_limbs(expected), p5997::Fp2::from_limbs(pair([1, 0])));
        let (root, exists) = product.sqrt_ratio(&one);
        let in_range = |x: p5997::Fp2<M>| halves(x.limbs()).iter().all(|&part| part <= p);
        for found in [a * (product * a.invert()), Field::choose(exists, root.square(), product)] {
            assert!(in_range(found) && found.canonical() == expected, "{expected:x?}");
        }
        let real_root = product.re().root();
        assert!([product.re(), -product.re()].map(|x| x.to_words()).contains(&real_root.square().to_words()));
    }
}
