//! The NEON point routines against big integers, with limbs at their bounds.
use super::*;
use fourfold_kernels::arch::arm::p414::{Element, Neon414, Point};
use fourfold_kernels::arch::arm::{Neon, Variant, Visitor, has_neon, select};

const UNCARRIED: Range = |k| [-1, 1].map(|sign| sign * ((2 << bits(k)) + (1 << 15)));

#[track_caller]
fn assert_point(found: Point, expected: [BigInt; 4]) {
    for (found, expected) in found.map(Limbs::from).into_iter().zip(expected) {
        assert!((0..16).all(|k| found[k].0.abs() <= UNCARRIED(k)[1]), "{found:?}");
        assert!(is_carried_form(Karatsuba::carry(found), expected), "{found:?}");
    }
}

fn formulas<N: Neon414>() {
    let mut entries = samples(CARRIED, 7);
    let repeated = pairs(UNCARRIED, 0).step_by(3).map(|(a, b)| [a, b, a, b]);
    let others: Vec<_> = samples(UNCARRIED, 8).take(400).collect();
    for (n, point) in repeated.chain(others.as_chunks().0.iter().copied()).enumerate() {
        let entry: [Limbs; 4] = from_fn(|_| entries.next().unwrap());
        let [e, f, g, h] = point.each_ref().map(value);
        let (x, y, z, t) = (&e * &f, &g * &h, f * g, e * h);
        let (point, own) = (point.map(Element::from), entry.map(Element::from));

        let mut double = point;
        N::double(&mut double);
        let (xx, yy) = (x.pow(2), y.pow(2));
        assert_point(double, [&x * &y * 2, z.pow(2) * 2 + &xx - &yy, &yy - &xx, yy + xx]);

        let [mut sum, mut difference, mut dt, two_z] = entry.each_ref().map(value);
        let negate = (n as u32 % 2).wrapping_neg();
        if negate != 0 {
            (sum, difference, dt) = (difference, sum, -dt);
        }
        let (a, b, c) = ((&y - &x) * difference, (y + x) * sum, t * dt);
        let expected = |d: BigInt| [&b - &a, &d - &c, d + &c, &b + &a];
        let (mut projective, mut affine) = (point, point);
        N::add_entry(&mut projective, &own, negate);
        assert_point(projective, expected(&z * two_z));
        N::add_affine(&mut affine, &[own[0], own[1], own[2]], negate);
        assert_point(affine, expected(z));
    }
}

fn lookups<N: Neon414>() {
    let rng = &mut Rng::new(9);
    let table: [[Element; 4]; 16] = from_fn(|_| from_fn(|_| Element(from_fn(|_| from_fn(|_| rng.u64() as i32)))));
    let stored: [[[u64; 7]; 3]; 16] = from_fn(|_| from_fn(|_| from_fn(|_| rng.u64())));
    for (count, index) in [1, 8, 16].into_iter().flat_map(|count| (0..count).map(move |index| (count, index))) {
        assert_eq!(N::lookup(&table[..count], index as u32).map(Limbs::from), table[index].map(Limbs::from));
        assert_eq!(N::lookup_stored(&stored[..count], index as u32), stored[index]);
    }
}

#[test]
fn routines_hold_at_the_bounds() {
    struct Test;
    impl Visitor for Test {
        type Output = ();
        fn neon<N: Neon>() {
            formulas::<N::P414>();
            lookups::<N::P414>()
        }
    }
    assert_eq!(select::<Test>(Variant::PLAIN).is_some(), has_neon());
}
