//! The NEON routines against the big-integer model, with limbs at their bounds, and the choice of variant.
use core::array::from_fn;
use core::hint::black_box;
use core::mem::MaybeUninit;
use fourfold_kernels::arch::Pair;
use fourfold_kernels::arch::arm::cores::Cores;
use fourfold_kernels::arch::arm::{Element, Entry, Neon, Point, Variant, Visitor, select};
use fourfold_kernels::{Backend, Error};
use fourfold_testkit::edges::{self, P};
use fourfold_testkit::field::{Element as Model, modulo};
use fourfold_testkit::fourq::{FIELD, fp2};
use fourfold_testkit::{BigInt, Rng};

const VARIANTS: [(&str, Variant); 4] = [
    ("neon-plain", Variant::PLAIN),
    ("neon-interleave", Variant::INTERLEAVE),
    ("neon-mix", Variant::MIX),
    ("neon-interleave-mix", Variant::INTERLEAVE_MIX),
];

/// Makes each function a test that runs on every variant, if the core has NEON.
macro_rules! on_every_variant {
    ($(fn $name:ident<$neon:ident>($rng:ident) $body:block)*) => {$(
        #[test]
        fn $name() {
            struct Test;
            impl Visitor for Test {
                type Output = ();
                fn neon<$neon: Neon>() {
                    let $rng = &mut Rng::new(26);
                    $body
                }
            }
            for (name, variant) in VARIANTS {
                println!("variant {name}");
                assert_eq!(select::<Test>(variant).is_some(), has_capability(NEON));
            }
        }
    )*};
}

const NEON: u32 = 1 << 12;
const VFPV4: u32 = 1 << 16;

/// Asks the kernel by another way than the library does.
fn has_capability(bit: u32) -> bool {
    const AT_HWCAP: u32 = 16;
    let vector = std::fs::read("/proc/self/auxv").unwrap();
    let words: Vec<_> = vector.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
    words.chunks(2).any(|pair| pair[0] == AT_HWCAP && pair[1] & bit != 0)
}

/// The least and the greatest value of each limb.
#[derive(Clone, Copy)]
struct Bounds([[i32; 2]; 5]);

const CARRIED: Bounds = {
    let low = [0, (1 << 26) - 1];
    Bounds([low, low, low, low, [-(1 << 10), (1 << 23) + (1 << 10)]])
};

impl Bounds {
    fn signed(bits: u32) -> Self {
        Self([[-(1 << bits), (1 << bits) - 1]; 5])
    }

    /// For a sum of `plus` carried elements, less `minus` others.
    fn lazy(plus: i32, minus: i32) -> Self {
        Self(CARRIED.0.map(|[low, high]| [plus * low - minus * high, plus * high - minus * low]))
    }

    /// Each part has all limbs at one bound, or each limb at either, or each anywhere.
    fn sample(self, rng: &mut Rng) -> Element {
        let kinds = [rng.below(4), rng.below(4)];
        Element(self.0.map(|ends| {
            kinds.map(|kind| match kind {
                0 | 1 => ends[kind],
                2 => *rng.pick(&ends),
                _ => ends[0] + rng.below((ends[1] - ends[0] + 1) as usize) as i32,
            })
        }))
    }

    /// Compares an element with its value, and with these bounds.
    #[track_caller]
    fn check(self, found: &Element, expected: &Model) {
        assert_eq!(&value(found), expected);
        let within = |(limb, [low, high]): (&[i32; 2], [i32; 2])| limb.iter().all(|part| (low..=high).contains(part));
        assert!(found.0.iter().zip(self.0).all(within), "{:?}", found.0);
    }
}

fn room<T>() -> MaybeUninit<T> {
    MaybeUninit::uninit()
}

fn value(x: &Element) -> Model {
    let part = |c: usize| modulo(&x.0.iter().rfold(BigInt::ZERO, |sum, limb| (sum << 26) + limb[c]), &FIELD.p);
    FIELD.element(part(0), part(1))
}

fn stored(rng: &mut Rng) -> (Pair, Model) {
    let parts: [u128; 2] = from_fn(|_| {
        let (bit, edge) = (1 << rng.below(127), edges::field_element(rng));
        *rng.pick(&[0, P, bit, bit - 1, P - bit, edge, edge, edge])
    });
    (parts.map(|part| [part as u64, (part >> 64) as u64]), fp2(parts[0], parts[1]))
}

/// The bounds of the coordinates of a point, and of an entry.
fn point_bounds() -> [Bounds; 5] {
    [CARRIED, CARRIED, CARRIED, Bounds::lazy(1, 2), Bounds::lazy(2, 0)]
}

fn entry_bounds() -> [Bounds; 4] {
    [Bounds::lazy(2, 1), Bounds::lazy(1, 1), Bounds::lazy(2, 1), Bounds::lazy(2, 0)]
}

#[track_caller]
fn check_point(found: &Point, [e, f, g, h]: [Model; 4]) {
    for ((found, bounds), expected) in found.iter().zip(point_bounds()).zip([&e * &f, &g * &h, &g * &f, e, h]) {
        bounds.check(found, &expected);
    }
}

#[track_caller]
fn check_signed(found: &[Element], mut expected: Vec<Model>, negate: u32) {
    if negate != 0 {
        expected.swap(0, 2);
        expected[1] = -&expected[1];
    }
    assert_eq!(found.iter().map(value).collect::<Vec<_>>(), expected);
}

on_every_variant! {
    fn products_hold_at_their_bounds<N>(rng) {
        for _ in 0..400 {
            let [x, y, z] = [28, 28, 27].map(|bits| Bounds::signed(bits).sample(rng));
            CARRIED.check(&N::mul(&x, &y), &(value(&x) * value(&y)));
            CARRIED.check(&N::square(&z), &value(&z).square());
        }
    }

    fn products_hold_for_extreme_values<N>(rng) {
        for _ in 0..400 {
            let [(a, x), (b, y)] = from_fn(|_| stored(rng));
            CARRIED.check(&N::mul(&N::unpack(&a), &N::unpack(&b)), &(&x * y));
            CARRIED.check(&N::square(&N::unpack(&a)), &x.square());
        }
    }

    fn products_fail_just_beyond_their_bounds<N>(rng) {
        let (x, y) = (Element([[1 << 28; 2]; 5]), CARRIED.sample(rng));
        assert_ne!(value(&N::mul(&x, &y)), value(&x) * value(&y));
        let z = Element([[1 << 27, -(1 << 27) - 1]; 5]);
        assert_ne!(value(&N::square(&z)), value(&z).square());
    }

    fn conversions_keep_the_value<N>(rng) {
        for _ in 0..400 {
            let (words, expected) = stored(rng);
            CARRIED.check(&N::unpack(&words), &expected);

            let x = CARRIED.sample(rng);
            let [re, im] = N::pack(&x).map(|[low, high]| u128::from(high) << 64 | u128::from(low));
            assert!(re <= P && im <= P);
            assert_eq!(fp2(re, im), value(&x));
        }
    }

    // The formulas are polynomials, so the coordinates need not be those of a point on the curve.
    fn point_formulas_hold_at_their_bounds<N>(rng) {
        for _ in 0..100 {
            let point = point_bounds().map(|bounds| bounds.sample(rng));
            let entry = entry_bounds().map(|bounds| bounds.sample(rng));
            let [x, y, z, ta, tb] = point.each_ref().map(value);
            let [sum, t, difference, two_z] = entry.each_ref().map(value);

            let mut found = point;
            N::double(&mut found);
            let (g, h) = (y.square() - x.square(), y.square() + x.square());
            check_point(&found, [(&x + &x) * &y, (&z + &z) * &z - &g, g, h]);

            let (a, b, c) = ((&y - &x) * difference, (&y + &x) * sum, &ta * &tb * t);
            let completed = |d: &Model| [&b - &a, d - &c, d + &c, &b + &a];
            found = point;
            N::add(&mut found, &entry);
            check_point(&found, completed(&(&z * two_z)));
            found = point;
            N::add_affine(&mut found, &[entry[0], entry[1], entry[2]]);
            check_point(&found, completed(&z));

            let two_d = CARRIED.sample(rng);
            let expected = [&y + &x, ta * tb * value(&two_d), &y - &x, &z + &z];
            for ((found, bounds), expected) in N::entry(&point, &two_d).iter().zip(entry_bounds()).zip(expected) {
                bounds.check(found, &expected);
            }
        }
    }

    fn lookups_find_every_entry_with_either_sign<N>(rng) {
        let table: [Entry; 8] = from_fn(|_| entry_bounds().map(|bounds| bounds.sample(rng)));
        let constants: [[_; 3]; 16] = from_fn(|_| from_fn(|_| stored(rng)));
        let words = constants.each_ref().map(|entry| entry.each_ref().map(|coordinate| coordinate.0));
        for negate in [0, u32::MAX] {
            for (index, entry) in (0..).zip(&table) {
                let expected = entry.each_ref().map(value);
                check_signed(N::lookup(&mut room(), &table, index, negate), expected.to_vec(), negate);
                check_signed(N::signed(&mut room(), entry, negate), expected.to_vec(), negate);
            }
            for (words, entry) in words.iter().zip(&constants) {
                let expected = [0, 2, 1].map(|i| entry[i].1.clone());
                check_signed(N::signed_stored(&mut room(), words, negate), expected.to_vec(), negate);
            }
        }
        for count in [1, 2, 16] {
            for index in 0..count {
                assert_eq!(N::lookup_stored(&words[..count], index as u32), words[index]);
            }
        }
    }

    // The compiler keeps eight doubles in d8 to d15 across the calls, where the target has those registers.
    fn routines_keep_the_callers_registers<N>(rng) {
        let (mut point, words) = ([CARRIED.sample(rng); 5], [stored(rng).0; 3]);
        let kept = unroll!(i in [0, 1, 2, 3, 4, 5, 6, 7] => black_box(i as f64) + 1.0);
        let entry = N::entry(&point, &N::unpack(&N::pack(&N::square(&N::mul(&point[0], &point[1])))));
        N::double(&mut point);
        N::add(&mut point, N::signed(&mut room(), N::lookup(&mut room(), &[entry; 8], 3, 0), 0));
        N::add_affine(&mut point, N::signed_stored(&mut room(), &N::lookup_stored(&[words; 2], 1), 0));
        let scale = black_box(2.0);
        let found = unroll!(i in [0, 1, 2, 3, 4, 5, 6, 7] => kept[i] * scale);
        assert_eq!(found, [2.0, 4.0, 6.0, 8.0, 10.0, 12.0, 14.0, 16.0]);
    }
}

#[test]
fn neon_is_the_default_exactly_where_the_core_has_it() {
    let has_neon = has_capability(NEON);
    assert_eq!(Backend::active().name(), if has_neon { "neon" } else { "portable" });
    for name in VARIANTS.map(|(name, _)| name).into_iter().chain(["neon"]) {
        let expected = if has_neon { Ok(name) } else { Err(Error::UnsupportedBackend) };
        assert_eq!(Backend::from_name(name).map(Backend::name), expected);
    }
}

#[test]
fn the_preferred_variant_is_that_of_the_features_or_of_this_core() {
    let mut cores = Cores::default();
    cores.read(&std::fs::read("/proc/cpuinfo").unwrap_or_default());
    let fixed = Variant { interleave: cfg!(feature = "neon-interleave"), mix: cfg!(feature = "neon-mix") };
    let expected = if cfg!(feature = "neon") { fixed } else { cores.variant(has_capability(VFPV4)) };
    println!("{expected:?}");
    assert_eq!(Variant::preferred(), expected);
}

#[test]
fn each_core_gets_the_variant_of_the_paper() {
    let cases: [(&[(u32, u32)], _); 9] = [
        (&[(0x41, 0xc07); 4], Variant::INTERLEAVE),
        (&[(0x41, 0xc08)], Variant::INTERLEAVE_MIX),
        (&[(0x41, 0xc09); 2], Variant::INTERLEAVE_MIX),
        (&[(0x41, 0xc0f)], Variant::PLAIN),
        (&[(0x41, 0xd03)], Variant::PLAIN),
        (&[(0x51, 0x06f)], Variant::PLAIN),
        (&[(0x51, 0xc07)], Variant::PLAIN),
        (&[(0x41, 0xc07), (0x41, 0xc0f)], Variant::PLAIN),
        (&[(0x41, 0xc0f), (0x41, 0xc07), (0x41, 0xc07)], Variant::PLAIN),
    ];
    for (listed, expected) in cases {
        let describe = |(implementer, part): &(u32, u32)| {
            format!(
                "processor\t: 0\nFeatures\t: half thumb fastmult vfp edsp neon vfpv3 tls vfpd32\n\
                 CPU implementer\t: {implementer:#04x}\nCPU architecture: 7\nCPU variant\t: 0x0\n\
                 CPU part\t: {part:#05x}\nCPU revision\t: 5\n\n"
            )
        };
        let text: String = listed.iter().map(describe).collect();
        for size in [1, 7, text.len()] {
            let mut cores = Cores::default();
            text.as_bytes().chunks(size).for_each(|piece| cores.read(piece));
            assert_eq!([cores.variant(false), cores.variant(true)], [expected; 2], "{listed:x?}");
        }
    }
    assert_eq!(Cores::default().variant(false), Variant::INTERLEAVE_MIX);
    assert_eq!(Cores::default().variant(true), Variant::PLAIN);
}
