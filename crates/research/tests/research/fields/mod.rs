//! The fields of the research curves against big integers, at the limits of their ranges.
mod reductions;
#[cfg(x86_backends)]
mod x86_64;

use fourfold_kernels::arch::Pair;
use fourfold_kernels::field::{Fp2, p127};
use fourfold_research::field::{Field, p256, p5997};
use fourfold_testkit::field::Element;
use fourfold_testkit::{BigUint, Rng, edges, field as model, power_of_two};
use std::sync::LazyLock;

static P256: LazyLock<model::Field> = LazyLock::new(|| model::Field { p: power_of_two(256) - 189u8, degree: 1 });
static P5997: LazyLock<model::Field> = LazyLock::new(|| model::Field { p: p5997::P.into(), degree: 2 });
static P127: LazyLock<model::Field> = LazyLock::new(|| model::Field { p: p127::P.into(), degree: 2 });

fn pair(halves: [u128; 2]) -> Pair {
    halves.map(|half| [half as u64, (half >> 64) as u64])
}

fn halves(words: &Pair) -> [u128; 2] {
    words.map(|[low, high]| u128::from(high) << 64 | u128::from(low))
}

fn modelled(field: &'static model::Field, words: &Pair) -> Element {
    let [first, second] = halves(words);
    if field.degree == 2 {
        field.element(first, second)
    } else {
        field.element((BigUint::from(second) << 128) + first, 0u8)
    }
}

/// Any 256 bits: around 0, p/2, p and 2^256, and with every word extreme.
fn extremes_256() -> Vec<Pair> {
    let near = [0, 1, 2, 94, 95, 187, 188, 189, 190, 377, 378];
    let ends = near.into_iter().flat_map(|n: u128| [[n, 0], [!n, !0], [!n, !0 >> 1], [n, 1 << 127]]);
    let words = (0..16).map(|choice| [0, 2].map(|i| [0, 1].map(|k| 0u64.wrapping_sub(choice >> (i + k) & 1))));
    let thirds = [[!0 / 3; 2], [!0 / 3 * 2; 2], [!0 / 189; 2]];
    ends.chain(thirds).map(pair).chain(words).collect()
}

/// Parts up to `limit`, in every combination.
fn extremes_127(p: u128, limit: u128) -> Vec<Pair> {
    let parts = [0, 1, 5997, u64::MAX.into(), 1 << 64, p / 2 + 1, p >> 64 << 64, p - 1, p, limit];
    parts.iter().flat_map(|&re| parts.map(|im| pair([re, im]))).collect()
}

/// Every pair of `extremes`, then pairs with extreme or uniform words.
fn pairs(extremes: &[Pair], limit: u128) -> impl Iterator<Item = [Pair; 2]> {
    let mut rng = Rng::new(1);
    let mut half = move || u128::from_le_bytes(edges::scalar(&mut rng).as_chunks().0[0]);
    let mut draw = move || pair([(); 2].map(|()| if limit == !0 { half() } else { (half() >> 1).min(limit) }));
    let all = extremes.iter().flat_map(|&a| extremes.iter().map(move |&b| [a, b]));
    all.chain((0..2000).map(move |_| [draw(), draw()]))
}

/// `limit` is the largest half of an element, as `raw` shows it.
fn check<F: Field>(field: &'static model::Field, extremes: &[Pair], limit: u128, raw: fn(F) -> Pair) {
    let both = |words: &Pair| (F::from_stored(words), modelled(field, words));
    let (half, value) = (field.int(2).inverse(), |x: F| modelled(field, &x.canonical()));
    for (count, words) in pairs(extremes, limit).enumerate() {
        let [(a, x), (b, y)] = words.each_ref().map(both);
        let same = |name: &str, found: F, expected: Element| {
            assert_eq!(found.to_bytes()[..], expected.to_bytes(), "{name} of {words:x?}");
            assert!(halves(&raw(found)).iter().all(|&half| half <= limit), "{name} of {words:x?} is out of range");
        };
        same("sum", a + b, &x + &y);
        same("difference", a - b, &x - &y);
        same("product", a * b, &x * &y);
        same("sub_twice", a.sub_twice(b), &x - &y * 2);
        same("square", b.square(), y.square());
        same("half", b.half(), &y * &half);
        same("triple", b.triple(), &y * 3);
        same("mul_small", b.mul_small(0xffff), &y * 0xffff);
        same("twice", b.twice(), &y * 2);
        same("three_halves", b.three_halves(), &y * 3 * &half);
        if count < extremes.len() || count >= extremes.len().pow(2) {
            same("product with the inverse", b.invert() * b, field.int(u8::from(!y.is_zero())));
        }
        if count >= extremes.len() && count % 97 != 0 {
            continue;
        }
        same("negative", -b, -&y);
        same("conjugate", b.conjugate(), y.conjugate());
        same("inverse", b.invert(), if y.is_zero() { y.clone() } else { y.inverse() });
        for (mask, chosen, signed) in [(0, &y, y.clone()), (!0, &x, -&y)] {
            same("choice", F::choose(mask, a, b), chosen.clone());
            same("swap", F::carry(F::swap_if(a.into(), b.into(), mask)[1].into()), chosen.clone());
            same("negate_if", F::carry(F::negate_if(b.into(), mask).into()), signed);
        }
        assert_eq!((b.zero_mask(), b.sign_mask()), (mask(y.is_zero()), mask(y.leading_part().bit(0))), "{y:?}");
        for (top, bottom) in [(b, a), (b, F::small(1)), (-b.square() * a, -a), (a, b)] {
            let (root, exists) = top.sqrt_ratio(&bottom);
            let (top, bottom) = (value(top), value(bottom));
            assert_eq!(exists, mask(!bottom.is_zero() && (&top * &bottom).is_square()), "{top:?} / {bottom:?}");
            assert!(exists == 0 || value(root).square() * bottom == top);
        }
    }

    for words in extremes_256().iter().chain(extremes).chain(&extremes_127(limit, limit.wrapping_add(1))) {
        let bytes: Vec<u8> = words.as_flattened().iter().flat_map(|word| word.to_le_bytes()).collect();
        let (element, valid) = F::from_bytes(bytes[..].try_into().unwrap());
        let canonical = modelled(field, words).to_bytes() == bytes;
        assert_eq!((element.canonical(), valid), (if canonical { *words } else { [[0; 2]; 2] }, mask(canonical)));
    }

    let table = core::array::from_fn(|j| core::array::from_fn(|i| F::load(|_| &extremes[4 * j + i])));
    for (index, row) in (0..8).zip(extremes.chunks(4)) {
        for (found, words) in F::pick(&table, index).into_iter().zip(row) {
            assert_eq!(value(F::carry(found.into())), modelled(field, words));
        }
    }
}

fn mask(condition: bool) -> u64 {
    u64::from(condition).wrapping_neg()
}

pub fn check_p256<R: p256::Routines>() {
    reductions::check_p256_folds::<R>();
    check::<p256::Fp<R>>(&P256, &extremes_256(), !0, |x| x.canonical());
}

pub fn check_p5997<M: p5997::Products>() {
    reductions::check_p5997_corrections::<M>();
    let (p, incomplete) = (p5997::P, p127::P);
    check::<p5997::Fp2<M>>(&P5997, &extremes_127(p, p - 5997), p, |x| *x.limbs());
    for [a, b] in pairs(&extremes_127(p, incomplete), incomplete) {
        let (x, y) = (modelled(&P5997, &a), modelled(&P5997, &b));
        for (found, expected) in [(M::mul(&a, &b), &x * &y), (M::square(&b), y.square())] {
            let in_range = halves(&found).iter().all(|&part| part <= p);
            assert!(in_range && modelled(&P5997, &found) == expected, "{found:x?} for {a:x?} and {b:x?}");
        }
    }
}

#[test]
fn portable_p256() {
    check_p256::<p256::Portable>();
}

#[test]
fn portable_p5997() {
    check_p5997::<p5997::Portable>();
}

#[test]
fn portable_p127() {
    let extremes = extremes_127(p127::P, 1 << 126);
    check::<Fp2>(&P127, &extremes, p127::P, |x| *x.limbs());
    for words in &extremes {
        let found: Fp2 = Fp2::from_stored(words);
        assert_eq!(
            fourfold_research::field::times_mu(found).to_bytes()[..],
            (modelled(&P127, words) * P127.element(2u8, 1u8)).to_bytes()
        );
    }
}
