//! The ARMv7 arithmetic modulo 2^127 - 5997 against big integers, with every carry at its limit.
use core::array::from_fn;
use fourfold_kernels::arch::arm::has_neon;
use fourfold_kernels::arch::arm::p5997::primitives::{Half, Wide, double_mul, double_red, triple_mul};
use fourfold_kernels::arch::arm::p5997::{Units, Visitor, select};
use fourfold_kernels::arch::{Pair, Routines};
use fourfold_testkit::field::{Element, Field};
use fourfold_testkit::{BigUint, Rng, power_of_two};
use std::sync::LazyLock;

const P: u128 = (1 << 127) - 5997;
static FIELD: LazyLock<Field> = LazyLock::new(|| Field { p: P.into(), degree: 2 });

fn words<const N: usize>(value: &BigUint) -> [u32; N] {
    let digits = value.to_u32_digits();
    assert!(digits.len() <= N);
    from_fn(|i| digits.get(i).copied().unwrap_or(0))
}

/// All ones, or words that are each extreme or uniform.
fn extreme<const N: usize>(rng: &mut Rng) -> [u32; N] {
    let all_ones = rng.below(8) == 0;
    from_fn(|_| {
        let any = rng.u128() as u32;
        if all_ones { !0 } else { *rng.pick(&[0, 1, 1 << 31, !0 >> 1, !1, !0, !0, any]) }
    })
}

fn check_products<const N: usize>(products: fn(&[Half; N], &[Half; N]) -> Option<[Wide; N]>) {
    let rng = &mut Rng::new(8);
    for _ in 0..3000 {
        let [x, y]: [[Half; N]; 2] = from_fn(|_| from_fn(|_| extreme(rng)));
        let expected = from_fn(|i| words(&(BigUint::from_slice(&x[i]) * BigUint::from_slice(&y[i]))));
        assert_eq!(products(&x, &y), has_neon().then_some(expected), "{x:x?} and {y:x?}");
    }
}

#[test]
fn double_product() {
    check_products(double_mul);
}

#[test]
fn triple_product() {
    check_products(triple_mul);
}

#[test]
fn double_reduction() {
    let (rng, p) = (&mut Rng::new(10), BigUint::from(P));
    // The last subtraction decides around 0, and borrows across words around their ends.
    let ends = [0, 32, 64, 96].map(|bits| &p + power_of_two(bits));
    let residues: Vec<_> =
        ends.iter().flat_map(|end| [0u32, 1, 2, 5997, 5998, 11_995].map(|less| end - less)).collect();
    let mut draw = || {
        let any = BigUint::from_slice(&extreme::<8>(rng));
        let aimed = &any / &p * &p + rng.pick(&residues) % &p;
        if aimed.bits() <= 256 && rng.below(2) == 0 { aimed } else { any }
    };
    for _ in 0..3000 {
        let x = [draw(), draw()];
        let expected = x.each_ref().map(|x| words(&(x % &p)));
        assert_eq!(double_red(&x.each_ref().map(words)), has_neon().then_some(expected), "{x:x?}");
    }
}

/// A part below 2^127.
fn part(rng: &mut Rng) -> u128 {
    let any = extreme::<4>(rng).iter().fold(0, |high, &low| high << 32 | u128::from(low)) & u128::MAX >> 1;
    let special = *rng.pick(&[0, 1, 5997, P / 2, P / 2 + 1, P - 1, P, P + 1]);
    *rng.pick(&[special, any])
}

/// An element with parts up to `limit`, and its value.
fn element(rng: &mut Rng, limit: u128) -> (Pair, Element) {
    let parts: [_; 2] = from_fn(|_| part(rng).min(limit));
    (parts.map(|x| [x as u64, (x >> 64) as u64]), FIELD.element(parts[0], parts[1]))
}

/// The value of an element whose parts must be at most p.
#[track_caller]
fn value(words: Pair) -> Element {
    let [re, im] = words.map(|[low, high]| u128::from(high) << 64 | u128::from(low));
    assert!(re <= P && im <= P, "{words:x?}");
    FIELD.element(re, im)
}

/// Makes each function a test that runs on the given units, if the core has NEON.
macro_rules! on_units {
    ($(fn $name:ident<$routines:ident>($rng:ident, $units:expr) $body:block)*) => {$(
        #[test]
        fn $name() {
            struct Test;
            impl Visitor for Test {
                type Output = ();
                fn routines<$routines: Routines>() {
                    let $rng = &mut Rng::new(13);
                    $body
                }
            }
            for units in $units {
                println!("{units:?}");
                assert_eq!(select::<Test>(units).is_some(), has_neon());
            }
        }
    )*};
}

on_units! {
    fn products_and_squares<M>(rng, [Units::Both, Units::Arm, Units::Neon]) {
        for _ in 0..1500 {
            let [(a, x), (b, y)] = from_fn(|_| element(rng, u128::MAX));
            assert_eq!(value(M::mul(&a, &b)), &x * &y, "{a:x?} and {b:x?}");
            assert_eq!(value(M::square(&a)), x.square(), "{a:x?}");
            assert_eq!(value([M::square_base(a[0]), [0; 2]]), FIELD.element(x.re, 0u8).square(), "{a:x?}");
        }
    }

    // The formulas are polynomials, so the coordinates need not be those of a point on the curve. With F = G = 1 and
    // an entry of ones, the extreme values reach the sums unchanged.
    fn point_formulas<M>(rng, [Units::Both]) {
        for round in 0..600 {
            let mut drawn: [_; 8] = from_fn(|_| element(rng, P));
            if round % 2 == 0 {
                [1, 2, 4, 5, 6].into_iter().for_each(|i| drawn[i] = ([[1, 0], [0; 2]], FIELD.int(1)));
            }
            let [point, entry]: [[Pair; 4]; 2] = [0, 4].map(|first| from_fn(|i| drawn[first + i].0));
            let [e, f, g, h, plus, minus, two_dt, two_z] = drawn.map(|(_, value)| value);
            let (x, y, z) = (&e * &f, &g * &h, &g * &f);

            let mut found = [point; 4];
            M::double(&mut found[0]);
            M::add(&mut found[1], &entry);
            M::add_affine(&mut found[2], &[entry[0], entry[1], entry[2]]);
            found[3].iter_mut().zip([0, !0, 0, !0]).for_each(|(words, mask)| M::negate_if(words, mask));

            let (a, b, c) = ((&y - &x) * minus, (&y + &x) * plus, &e * &h * two_dt);
            let sum = |d: &Element| [&b - &a, d - &c, d + &c, &b + &a];
            let (xx, yy) = (x.square(), y.square());
            let double = [&x * &y * 2, z.square() * 2 - &yy + &xx, &yy - &xx, &yy + &xx];
            let expected = [double, sum(&(&z * two_z)), sum(&z), [e, -&f, g, -&h]];
            assert_eq!(found.map(|point| point.map(value)), expected, "{point:x?} and {entry:x?}");
        }
    }

    fn lookups_find_every_entry<M>(rng, [Units::Both]) {
        let table: [[Pair; 4]; 16] = from_fn(|_| from_fn(|_| element(rng, P).0));
        let affine = table.map(|[entry @ .., _]| entry);
        for count in [1, 8, 16] {
            for index in 0..count {
                assert_eq!(M::lookup(&table[..count], index as u64), table[index]);
                assert_eq!(M::lookup(&affine[..count], index as u64), affine[index]);
            }
        }
    }
}
