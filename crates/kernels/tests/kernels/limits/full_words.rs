//! The field of 2^414 - 17 on full words, with words at their limits and values at the bounds of their sizes.
use core::array::from_fn;
use fourfold_kernels::field::p414::{Fp, Full, Repr, Stored};
use fourfold_testkit::field::modulo;
use fourfold_testkit::{BigInt, BigUint, Rng, edges, power_of_two};

/// The bits of a carried, a loose and a wide value.
const CARRIED: usize = 415;
const LOOSE: usize = 418;
const WIDE: usize = 420;

fn p() -> BigUint {
    power_of_two(414) - 17u8
}

/// In two's complement.
fn words(value: &BigInt) -> Stored {
    let digits = modulo(value, &power_of_two(448)).to_u64_digits();
    from_fn(|i| digits.get(i).copied().unwrap_or(0))
}

fn value(words: &Stored) -> BigInt {
    BigInt::from_signed_bytes_le(words.map(u64::to_le_bytes).as_flattened())
}

/// Values around zero, the multiples of p and the powers of two that fit into `bits`, and then ones of extreme words.
fn extremes(bits: usize, count: usize, rng: &mut Rng) -> Vec<BigInt> {
    let limit = BigInt::from(power_of_two(bits));
    let centres = [0, 1, 2, 15].map(|k| p() * BigUint::from(k as u8)).into_iter();
    // Just above this root, the last row of a square carries into its top word.
    let root = power_of_two(13 * 64 + 1).sqrt();
    let centres = centres.chain([64, 207, 384, 414, bits].map(power_of_two)).chain([root]).map(BigInt::from);
    let near = centres.flat_map(|centre| [&centre - 1, &centre + 1, centre]);
    let mut all: Vec<_> = near.filter(|edge| (&BigInt::ZERO..&limit).contains(&edge)).collect();
    all.resize_with(count, || {
        let mut words: Stored = from_fn(|_| {
            let choices = [0, 1, 1 << 63, !0 >> 1, !1, !0, !0, !0, rng.u64(), rng.u64() << 30, !0 / 17];
            *rng.pick(&choices)
        });
        words[6] &= (1 << (bits - 384)) - 1;
        value(&words)
    });
    all
}

/// Also checks the range, on which the next operation relies.
#[track_caller]
fn assert_residue(found: Stored, bits: usize, expected: BigInt) {
    let unsigned = value(&found).to_biguint().filter(|found| found.bits() <= bits as u64);
    assert_eq!(unsigned.map(|found| found % p()), Some(modulo(&expected, &p())), "{found:x?} for {expected:x}");
}

/// A representation with the words and the sizes of [`Full`].
pub fn check<R: Repr<Lanes = u64, Limbs = Stored>>() {
    check_values::<R>();
    let rng = &mut Rng::new(414);
    let loose = extremes(LOOSE, 3000, rng);
    for (a, b) in loose[..100].iter().flat_map(|a| loose[..100].iter().map(move |b| (a, b))) {
        assert_residue(R::mul_wide(&words(a), &words(b)), CARRIED, a * b);
    }
    for (a, b) in loose.iter().zip(loose.iter().rev()) {
        let x = words(a);
        assert_residue(R::mul(&x, &words(b)), CARRIED, a * b);
        assert_residue(R::square_wide(&x), CARRIED, a * a);
        assert_residue(R::squares(&x, 3), CARRIED, a.pow(8));
        assert_residue(R::mul_small(&x, 8191), CARRIED, a * 8191);
    }
    let carried = extremes(CARRIED, 60, rng);
    for (a, b) in carried.iter().flat_map(|a| carried.iter().map(move |b| (a, b))) {
        let (x, y) = (words(a), words(b));
        assert_eq!([R::add(&x, &y), R::sub(&x, &y)], [a + b, a - b].each_ref().map(words));
        assert_residue(R::loosen(R::add(&x, &y)), LOOSE, a + b);
        assert_residue(R::loosen(R::sub(&x, &y)), LOOSE, a - b);
        assert_eq!([R::choose(!0, &x, &y), R::choose(0, &x, &y)], [x, y]);
    }
    for a in extremes(WIDE, 1000, rng).into_iter().flat_map(|a| [-&a, a]) {
        assert_residue(R::carry(words(&a)), CARRIED, a);
    }
    for a in &carried {
        let x = Fp::<R>::from_limbs(words(a));
        let residue = BigInt::from(modulo(a, &p()));
        assert_eq!(x.scatter()(0).value(), words(&residue));
        assert_residue(*(x * x.invert_by_power()).limbs(), CARRIED, u8::from(residue != BigInt::ZERO).into());
    }
    let table: [Stored; 8] = from_fn(|_| from_fn(|_| rng.u64()));
    assert_eq!(from_fn(|index| R::pick(table.each_ref(), &fourfold_kernels::arch::Lanes::index(index as u64))), table);
}

/// Any representation of one lane, on extreme values.
pub fn check_values<R: Repr<Lanes = u64>>() {
    let rng = &mut Rng::new(416);
    for _ in 0..1000 {
        let operands = [(); 2].map(|()| edges::element_414(rng));
        let ([x, y], [a, b]) = (operands.map(R::from_words), operands.each_ref().map(value));
        let (sum, difference) = (R::loosen(R::add(&x, &y)), R::loosen(R::sub(&x, &y)));
        for (found, expected) in [
            (x, a.clone()),
            (R::carry(R::add(&x, &y)), &a + &b),
            (R::carry(R::sub(&x, &y)), &a - &b),
            (R::mul(&x, &y), &a * &b),
            (R::squares(&x, 2), a.pow(4)),
            (R::mul_small(&x, 8191), &a * 8191),
            (R::carry(R::mul_wide(&sum, &difference)), &a * &a - &b * &b),
            (R::carry(R::square_wide(&difference)), (&a - &b).pow(2)),
        ] {
            let found = R::to_words(&found);
            assert_eq!(Fp::new(found).value(), words(&modulo(&expected, &p()).into()), "{operands:x?}");
            assert_residue(found, CARRIED, expected);
        }
    }
}

#[test]
fn plain_rust() {
    check::<Full>();
}

#[test]
fn inverses() {
    let rng = &mut Rng::new(415);
    let powers = (0..CARRIED).map(|n| BigInt::from(power_of_two(n)));
    let sparse = powers.flat_map(|power| [&power - 1, BigInt::from(modulo(&-&power, &p())), power]);
    for a in sparse.chain(extremes(CARRIED, 1000, rng)).chain((0..500).map(|_| rng.integer_below(&p()).into())) {
        let inverse = modulo(&a, &p()).modinv(&p()).unwrap_or_default();
        assert_residue(*Fp::new(words(&a)).invert().limbs(), CARRIED, inverse.into());
    }
}

#[test]
fn only_multiples_of_p_are_zero() {
    for set in 1..128 {
        assert_eq!(Fp::new(from_fn(|i| set >> i & 1)).zero_mask(), 0, "{set:07b}");
    }
    for multiple in 0..3u8 {
        assert_eq!(Fp::new(words(&(p() * multiple).into())).zero_mask(), !0);
    }
}
