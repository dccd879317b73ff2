//! The public algorithms of `research::mul`.
use super::formal::{Formal, Step, cost, trace};
use crate::Error;
use crate::fourq::{Point, Scalar};
use crate::research::mul::{Comb, Element, Entry, GlvSac, Group, Integer, OddMultiples, interleaved_vartime};
use core::mem::discriminant;
use fourfold_kernels::formulas::edwards::Completed;
use fourfold_stand_ins::toy::Toy;
use fourfold_stand_ins::toy_curve::{self, Curve, D, F, ORDER, have_columns, multiple, tuples};
use fourfold_testkit::Rng;

fn integer(k: i64) -> Integer {
    i128::from(k).into()
}

/// Tries all sub-scalars up to and beyond those that fit. All that do must make the same calls.
fn check_glv_sac<const M: usize, const ENTRIES: usize>(width: usize, columns: usize) {
    let table = GlvSac::<_, M, ENTRIES>::new(&Formal::<M>::basis());
    let (rounded, mut pattern) = (columns.next_multiple_of(width), None);
    for k in tuples::<M>(-(1 << rounded) - 1..(1 << rounded) + 1) {
        let (result, steps) = trace(|| table.mul(&k.map(integer), columns));
        let mut odd = k;
        odd[0] |= 1;
        if have_columns(&odd, rounded) {
            assert_eq!(result, Ok(Formal(k)));
            assert_eq!(cost(&steps), (rounded - width, rounded / width));
            let calls: Vec<_> = steps.iter().map(discriminant::<Step>).collect();
            assert_eq!(&calls, pattern.get_or_insert_with(|| calls.clone()));
        } else {
            assert_eq!(result, Err(Error::TooFewColumns), "{k:?}");
        }
    }
}

#[test]
fn glv_sac_of_any_dimension_and_width() {
    check_glv_sac::<1, 1>(1, 1);
    check_glv_sac::<1, 8>(4, 7);
    check_glv_sac::<2, 2>(1, 5);
    check_glv_sac::<2, 8>(2, 5);
    check_glv_sac::<2, 32>(3, 6);
    check_glv_sac::<3, 4>(1, 4);
    check_glv_sac::<3, 32>(2, 2);
    check_glv_sac::<4, 8>(1, 3);
    check_glv_sac::<6, 32>(1, 1);
}

#[test]
fn partitioned_glv_sac_with_a_mapped_table() {
    let first = GlvSac::<_, 4, 8>::new(Formal::<8>::basis().first_chunk().unwrap());
    let second = first.map(|point| Formal(core::array::from_fn(|j| point.0[(j + 4) % 8])));
    let rng = &mut Rng::new(2);
    let random = (0..2000).map(|_| [(); 8].map(|()| rng.u64() as i64 >> 32));
    for k in tuples::<8>(-1..2).chain(random) {
        let scalars = k.map(integer);
        let (low, high) = (scalars.first_chunk().unwrap(), scalars.last_chunk().unwrap());
        let (result, steps) = trace(|| GlvSac::partitioned([(&first, low), (&second, high)], 33));
        assert_eq!((result, cost(&steps)), (Ok(Formal(k)), (32, 2 * 33 + 1)));
    }
    let (small, large) = ([1, 0, 0, 0].map(integer), [1, 0, 0, 17].map(integer));
    assert_eq!(GlvSac::partitioned([(&first, &small), (&second, &large)], 5), Err(Error::TooFewColumns));
}

/// A point of the toy curve, with the library's formulas.
#[derive(Clone, Copy)]
struct Projective(Completed<F>);

fn completed(point: [F; 2]) -> Projective {
    Projective(toy_curve::completed(point))
}

fn affine(point: &Projective) -> Option<[F; 2]> {
    toy_curve::affine(&point.0)
}

impl Element for Projective {
    fn negate(&self) -> Self {
        Self(Completed { e: -self.0.e, ..self.0 })
    }

    fn select(mask: u64, yes: &Self, no: &Self) -> Self {
        if mask == 0 { *no } else { *yes }
    }
}

impl Group for Projective {
    fn identity() -> Self {
        Self(Completed::identity())
    }

    fn add(&self, other: &Self) -> Self {
        Self(self.0.extended().add::<Curve>(&other.0.extended()))
    }
}

impl PartialEq for Projective {
    fn eq(&self, other: &Self) -> bool {
        affine(self) == affine(other)
    }
}

/// (x, y) for `K` = 2, or ((y + x)/2, (y - x)/2, dxy).
#[derive(Clone, Copy)]
struct Tabled<const K: usize>([F; K]);

fn extend([x, y]: [F; 2]) -> [F; 3] {
    toy_curve::stored(D, [x, y]).map(Toy)
}

impl<const K: usize> Element for Tabled<K> {
    fn negate(&self) -> Self {
        let own = &self.0[..];
        Self(core::array::from_fn(|i| if K == 2 { [-own[0], own[1]][i] } else { [own[1], own[0], -own[2]][i] }))
    }

    fn select(mask: u64, yes: &Self, no: &Self) -> Self {
        if mask == 0 { *no } else { *yes }
    }
}

impl<const K: usize> Entry<Projective> for Tabled<K> {
    fn from_point(point: &Projective) -> Self {
        let point = affine(point).unwrap();
        Self(core::array::from_fn(|i| if K == 2 { point[i] } else { extend(point)[i] }))
    }

    fn add_to(&self, point: &Projective) -> Projective {
        let entry = self.0[..].try_into().unwrap_or_else(|_| extend([self.0[0], self.0[1]]));
        let mut sum = *point;
        sum.0.set_sum::<Curve, 3>(&point.0.addend(), &entry);
        sum
    }
}

#[test]
fn combs_with_affine_and_extended_tables() {
    let generator = completed(multiple(1));
    for (w, v) in (2..=9).flat_map(|w| (1..=5).map(move |v| (w, v))).chain([(2, 64)]) {
        let plain = Comb::<_, Tabled<2>>::new(&generator, &integer(ORDER), w, v).unwrap();
        let extended = Comb::<_, Tabled<3>>::new(&generator, &integer(ORDER), w, v).unwrap();
        for k in 0..ORDER {
            for result in [plain.mul(&integer(k)), extended.mul(&integer(k))] {
                assert_eq!(affine(&result.unwrap()), Some(multiple(k)), "{k} for w = {w}, v = {v}");
            }
        }
    }
}

#[test]
fn combs_cost_what_the_paper_says_for_every_scalar() {
    const ORDER: i64 = 4093;
    for (w, v) in [(2, 1), (2, 3), (3, 2), (3, 3), (5, 1), (4, 2), (16, 1)] {
        let comb = Comb::<Formal<1, ORDER>>::new(&Formal([1]), &integer(ORDER), w, v).unwrap();
        let (e, carry, mut pattern) = (12usize.div_ceil(w * v), usize::from(12 % (w * v) == 0), None);
        assert_eq!(comb.entries().len(), (v << (w - 1)) + 2 * carry);
        for k in (0..ORDER).step_by(if w == 16 { 1000 } else { 1 }) {
            let (result, steps) = trace(|| comb.mul(&integer(k)));
            assert_eq!((result, cost(&steps)), (Ok(Formal([k])), (e - 1, e * v - 1 + carry)));
            let calls: Vec<_> = steps.iter().map(discriminant::<Step>).collect();
            assert_eq!(&calls, pattern.get_or_insert_with(|| calls.clone()));
        }
    }
}

#[test]
fn interleaved_forms_of_any_width_and_sign() {
    let [p, q] = Formal::<2>::basis();
    for widths in [[2, 3], [4, 8], [16, 5]] {
        let [fixed, variable] = [(p, widths[0]), (q, widths[1])].map(|(p, w)| OddMultiples::<_>::new(&p, w).unwrap());
        for [k, l] in tuples(-65..66).chain([[(1 << 15) - 1, 1 << 40], [-(1 << 15) - 1, -1 << 40]]) {
            assert_eq!(interleaved_vartime(&[(&fixed, &integer(k))], &[(&variable, &integer(l))]), Formal([k, l]));
        }
    }
    assert_eq!(interleaved_vartime::<_, Formal<2>, Formal<2>>(&[], &[]), Formal([0, 0]));

    let fixed = OddMultiples::<_, Tabled<2>>::new(&completed(multiple(1)), 5).unwrap();
    let variable = OddMultiples::<_>::new(&completed(multiple(20)), 4).unwrap();
    for [k, l] in tuples(-ORDER / 2..ORDER / 2 + 1) {
        let sum = interleaved_vartime(&[(&fixed, &integer(k))], &[(&variable, &integer(l))]);
        assert_eq!(affine(&sum), Some(multiple(k + 20 * l)));
    }
}

impl Element for Point {
    fn negate(&self) -> Self {
        -*self
    }

    fn select(mask: u64, yes: &Self, no: &Self) -> Self {
        if mask == 0 { *no } else { *yes }
    }
}

impl Group for Point {
    fn identity() -> Self {
        Self::IDENTITY
    }

    fn add(&self, other: &Self) -> Self {
        *self + *other
    }
}

#[test]
fn the_longest_scalars_on_a_real_curve() {
    use fourfold_testkit::{BigUint, fourq};
    let scalar = |bytes: &[u8]| {
        let mut reduced = (BigUint::from_bytes_le(bytes) % &*fourq::ORDER).to_bytes_le();
        reduced.resize(32, 0);
        Scalar::from_bytes_mod_order(&reduced.try_into().unwrap())
    };
    let (rng, p) = (&mut Rng::new(3), Point::GENERATOR);
    let q = p * &scalar(&rng.bytes(32));
    let table = GlvSac::<_, 2, 32>::new(&[p, q]);
    let multiples = [p, q].map(|point| OddMultiples::<_>::new(&point, 6).unwrap());
    // An odd multiple of the order serves as well, and this one has all 528 bits.
    let order = (&*fourq::ORDER * ((BigUint::from(1u8) << 282u32) + 1u8)).to_bytes_le();
    let comb = Comb::<_>::new(&p, &Integer::from_le_bytes(&order).unwrap(), 4, 3).unwrap();
    for bytes in [[vec![0xff; 66], vec![0xff; 66]], [rng.bytes(66), rng.bytes(66)], [rng.bytes(8), rng.bytes(65)]] {
        let [k, l] = bytes.each_ref().map(|bytes| Integer::from_le_bytes(bytes).unwrap());
        let (kp, lq) = (p * &scalar(&bytes[0]), q * &scalar(&bytes[1]));
        assert_eq!(table.mul(&[k.clone(), -l.clone()], 530), Ok(kp - lq));
        assert_eq!(interleaved_vartime(&[(&multiples[0], &-k)], &[(&multiples[1], &l)]), lq - kp);
        let bytes = [&bytes[1][..65], &[0x80]].concat();
        assert_eq!(comb.mul(&Integer::from_le_bytes(&bytes).unwrap()), Ok(p * &scalar(&bytes)));
    }
}

#[test]
fn refusals_name_their_cause() {
    type G = Formal<1, 251>;
    let comb = |order, w, v| Comb::<G>::new(&Formal([1]), &integer(order), w, v);
    let table = GlvSac::<G, 1, 1>::new(&[Formal([1])]);
    let refusals = [
        (comb(251, 1, 1).err(), "w must be"),
        (comb(251, 17, 1).err(), "w must be"),
        (comb(251, 2, 0).err(), "v must be"),
        (comb(251, 2, usize::MAX).err(), "v must be"),
        (comb(0, 2, 1).err(), "odd and positive"),
        (comb(502, 2, 1).err(), "odd and positive"),
        (comb(-251, 2, 1).err(), "odd and positive"),
        (comb(241, 2, 1).err(), "outside the prime-order subgroup"),
        (comb(251, 2, 1).unwrap().mul(&integer(251)).err(), "not below the group order"),
        (comb(251, 2, 1).unwrap().mul(&integer(-1)).err(), "not below the group order"),
        (table.mul(&[integer(1)], 0).err(), "from 1 to 530 columns"),
        (table.mul(&[integer(1)], usize::MAX).err(), "from 1 to 530 columns"),
        (table.mul(&[integer(16)], 4).err(), "do not fit"),
        (OddMultiples::<G>::new(&Formal([1]), 1).err(), "width must be"),
        (OddMultiples::<G>::new(&Formal([1]), 17).err(), "width must be"),
        (Integer::from_le_bytes(&[0; 67]).err(), "at most 66 bytes"),
    ];
    for (error, cause) in refusals {
        assert!(error.is_some_and(|error| error.to_string().contains(cause)), "{error:?}, not {cause}");
    }
    assert_eq!(format!("{:?}", integer(12345)), "Integer(..)");
}
