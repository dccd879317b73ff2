//! Curve41417's vector fields, and the steps that are built on their limbs.
use super::limbs::fails;
use super::model_double;
use core::array::from_fn;
use core::ops::RangeInclusive;
use fourfold_kernels::arch::{Four, Lanes, MAX_LANES, Madd52, Vector};
use fourfold_kernels::curve41417::montgomery::{CONSTANT, step};
use fourfold_kernels::engine::quad::QuadSteps;
use fourfold_kernels::engine::quad::p414::Abreast;
use fourfold_kernels::field::p414::{Doubles, Limbwise, Madd};
use fourfold_testkit::curve41417::FIELD;
use fourfold_testkit::field::Element;
use fourfold_testkit::{BigInt, Rng, edges, integer};

const TRIALS: usize = 180;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    Carried,
    Loose,
    /// One wide term.
    Wide,
    /// As many wide terms as a carry takes.
    Sum,
    /// Too large for a factor.
    Excess,
}
use Size::*;

/// The bounds that a representation states.
pub trait Bounded: Limbwise {
    const WIDTH: usize;

    fn range(size: Size, k: usize) -> RangeInclusive<i128>;
    fn encode(limb: i128) -> u64;
    fn decode(bits: u64) -> i128;
}

impl<V: Vector> Bounded for Doubles<V> {
    const WIDTH: usize = 46;

    fn range(size: Size, _: usize) -> RangeInclusive<i128> {
        let carried = (1 << 45) + (1 << 18);
        let bound = [carried, 2 * carried, 43 << 45, 256 << 45, 16 << 45][size as usize];
        -bound..=bound
    }

    fn encode(limb: i128) -> u64 {
        (limb as f64).to_bits()
    }

    fn decode(bits: u64) -> i128 {
        assert_eq!(f64::from_bits(bits).fract(), 0.0);
        f64::from_bits(bits) as i128
    }
}

impl<V: Madd52> Bounded for Madd<V> {
    const WIDTH: usize = 52;

    fn range(size: Size, k: usize) -> RangeInclusive<i128> {
        match size {
            Carried | Loose => 0..=(1 << if k < 7 { 52 } else { 51 }) - 1,
            Wide => 0..=(1 << 61) - 1,
            Sum => -(3 << 61)..=(4 << 61) - 1,
            Excess => 0..=1 << 52,
        }
    }

    fn encode(limb: i128) -> u64 {
        limb as u64
    }

    fn decode(bits: u64) -> i128 {
        (bits as i64).into()
    }
}

/// In turn, the value is extreme, or all limbs or a random share of them are at an end of their range, next to it, or
/// next to zero.
fn corner<R: Bounded>(size: Size, rng: &mut Rng) -> R::Limbs {
    if rng.below(3) == 0 {
        let values: [_; MAX_LANES] = from_fn(|_| edges::element_414(rng));
        return R::from_words(from_fn(|i| R::Lanes::from_fn(|lane| values[lane][i])));
    }
    let (share, slack, zeros) = (rng.below(5), *rng.pick(&[0, 1, 1 << 24, 1 << 44]), rng.below(4) == 0);
    let limbs: [[i128; MAX_LANES]; 9] = from_fn(|k| {
        let (low, high) = R::range(size, k).into_inner();
        from_fn(|_| {
            let inside = i128::from(rng.u64() % (slack + 1));
            if rng.below(4) < share { high - inside } else { inside + if zeros { 0 } else { low } }
        })
    });
    R::limbs(|k| R::Lanes::from_fn(|lane| R::encode(limbs[k][lane])))
}

/// The value of each lane, whose limbs must have the given size.
fn values<R: Bounded>(limbs: &R::Limbs, size: Size) -> Vec<Element> {
    let term = |lane: usize, k: usize| {
        let limb = R::decode(limbs[k].to_array()[lane]);
        assert!(R::range(size, k).contains(&limb), "limb {k} is {limb:#x}, which is not {size:?}");
        BigInt::from(limb) << (k * R::WIDTH)
    };
    let value = |lane| FIELD.int((0..414usize.div_ceil(R::WIDTH)).map(|k| term(lane, k)).sum::<BigInt>());
    (0..R::Lanes::COUNT).map(value).collect()
}

fn drawn<R: Bounded>(size: Size, rng: &mut Rng) -> (R::Limbs, Vec<Element>) {
    let limbs = corner::<R>(size, rng);
    (limbs, values::<R>(&limbs, size))
}

/// Compares each lane of `$found`, which has the size `$size`.
macro_rules! expect {
    ($found:expr, $size:expr, $lane:ident => $expected:expr) => {
        let expected: Vec<Element> = (0..R::Lanes::COUNT).map(|$lane| $expected).collect();
        assert_eq!(values::<R>(&enter!(R::Lanes, $found), $size), expected);
    };
}

fn wide_products<R: Bounded>(size: Size, rng: &mut Rng) {
    let [(a, x), (b, y)] = [(); 2].map(|()| drawn::<R>(size, rng));
    expect!(R::mul_wide(&a, &b), Wide, i => &x[i] * &y[i]);
    expect!(R::square_wide(&a), Wide, i => x[i].square());
    expect!(R::mul_small(&a, 8191), Carried, i => &x[i] * 8191);
}

fn carried_operands<R: Bounded>(rng: &mut Rng) {
    let [(a, x), (b, y)] = [(); 2].map(|()| drawn::<R>(Carried, rng));
    expect!(R::mul(&a, &b), Carried, i => &x[i] * &y[i]);
    expect!(R::square(&a), Carried, i => x[i].square());
    expect!(R::loosen(R::add(&a, &b)), Loose, i => &x[i] + &y[i]);
    expect!(R::loosen(R::sub(&a, &b)), Loose, i => &x[i] - &y[i]);
    let (sum, z) = drawn::<R>(Sum, rng);
    expect!(R::carry(sum), Carried, i => z[i].clone());

    let number = |words: &[R::Lanes; 7], i: usize| {
        let number = integer(words.map(|word| word.to_array()[i].to_le_bytes()).as_flattened());
        assert!(number.bits() <= 415);
        FIELD.int(number)
    };
    let words = enter!(R::Lanes, R::to_words(&a));
    assert!((0..R::Lanes::COUNT).all(|i| number(&words, i) == x[i]));
    let top = |i: usize| R::Lanes::splat(if i < 6 { !0 } else { (1 << 31) - 1 });
    for words in [words, from_fn(|i| words[i] ^ top(i)), from_fn(top)] {
        expect!(R::from_words(words), Carried, i => number(&words, i));
    }
}

/// From (X₂, Z₂, X₃, Z₃) to that of the next bit.
fn model_ladder([x2, z2, x3, z3]: [&Element; 4], u: &Element) -> [Element; 4] {
    let (s, d, c) = ((x2 + z2).square(), (x2 - z2).square(), FIELD.int(CONSTANT));
    let (x, z) = ((x2 * x3 - z2 * z3).square() * 4, (x3 * z2 - x2 * z3).square() * u * 4);
    [&c * &s * &d, (&s - &d) * ((c + 1) * d - s), x, z]
}

fn ladder_in_lanes<R: Bounded>(rng: &mut Rng) {
    let (operands, (u, u_values)) = ([(); 4].map(|()| drawn::<R>(Carried, rng)), drawn::<R>(Carried, rng));
    let (mut points, bits) = (operands.each_ref().map(|operand| operand.0), rng.u64());
    enter!(R::Lanes, step::<R>(&mut points, &u, R::Lanes::from_fn(|lane| bits.bit_mask(lane as u32))));
    let expected =
        |i: usize| model_ladder(from_fn(|j| &operands[j ^ (2 * (bits as usize >> i & 1))].1[i]), &u_values[i]);
    let expected: Vec<_> = (0..R::Lanes::COUNT).map(expected).collect();
    for (j, &found) in points.iter().enumerate() {
        expect!(found, Carried, i => expected[i][j].clone());
    }
}

pub fn check<R: Bounded>() {
    let rng = &mut Rng::new(6);
    for _ in 0..TRIALS {
        wide_products::<R>(Loose, rng);
        carried_operands::<R>(rng);
        ladder_in_lanes::<R>(rng);
    }
    assert!(fails(|| (0..TRIALS).for_each(|_| wide_products::<R>(Excess, rng))));
}

pub fn check_abreast<R: Bounded<Lanes: Four>>() {
    let (rng, product) = (&mut Rng::new(7), if R::FULL { Wide } else { Carried });
    for _ in 0..TRIALS {
        let quad = Abreast::<R>::reorder(corner::<R>(product, rng), [0, 1, 2, 0]);
        let [y, z, x, _] = values::<R>(&quad, product).try_into().unwrap();
        let [e, f, g, h] = model_double(&[x, y, z]);
        let double = [h, -f, g, -e];
        expect!(Abreast::<R>::double(quad), Carried, i => double[i].clone());

        let ((quad, first), (entry, second), mask) =
            (drawn::<R>(product, rng), drawn::<R>(Carried, rng), rng.u64().bit_mask(0));
        let ([t, z, y, x], [t2, z2, sum, difference]) = (first.try_into().unwrap(), second.try_into().unwrap());
        let [t2, sum, difference]: [Element; 3] =
            if mask == 0 { [t2, sum, difference] } else { [-t2, difference, sum] };
        let (a, b, c, d) = ((&y - &x) * difference, (y + x) * sum, t * t2, z * z2);
        let sum = [&c + &d, c - d, &a - &b, a + b];
        expect!(Abreast::<R>::close(Abreast::<R>::times(Abreast::<R>::open(quad), entry, mask)), Carried, i => sum[i].clone());

        let ((points, x), (factors, u)) = (drawn::<R>(Carried, rng), drawn::<R>(Carried, rng));
        expect!(Abreast::<R>::cross(points, [3, 2, 0, 1]), product, i => &x[i] * &x[[3, 2, 0, 1][i]]);
        let next = model_ladder(from_fn(|j| &x[j ^ (mask as usize & 2)]), &FIELD.int(1));
        expect!(Abreast::<R>::ladder_step(&points, &factors, CONSTANT, mask), Carried, i => &next[i] * &u[i]);
    }
}

#[test]
fn software_lanes() {
    use fourfold_stand_ins::soft::Soft;
    check::<Doubles<Soft<4>>>();
    check::<Madd<Soft<4>>>();
    check_abreast::<Doubles<Soft<4>>>();
    check_abreast::<Madd<Soft<4>>>();
}
