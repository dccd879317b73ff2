//! Vector limbs as integers, and the bounds that each representation states.
use core::array::from_fn;
use core::ops::RangeInclusive;
use fourfold_kernels::arch::{Lanes, MAX_LANES, Madd52, Vector};
use fourfold_kernels::field::column::power_of_two;
use fourfold_kernels::field::p127::doubles::E;
use fourfold_kernels::field::p127::{Doubles, Madd, Repr};
use fourfold_testkit::field::Element;
use fourfold_testkit::fourq::FIELD;
use fourfold_testkit::{BigInt, Rng, edges};

#[derive(Clone, Copy, Debug)]
pub enum Size {
    Carried,
    Factor,
    /// Of carried values, one in each lane.
    Product,
    /// Of carried values, four side by side.
    QuadProduct,
    /// Of two products.
    Sum,
    Loose,
    /// One wide term.
    Wide,
    /// Too large for the loose operand of any product.
    Excess,
}

pub trait Bounded: Repr<Limbs = [<Self as Repr>::Lanes; 3]> {
    const WEIGHTS: [u32; 3];

    /// In units of the limb's weight.
    fn range(size: Size, k: usize) -> RangeInclusive<i64>;
    fn encode(units: i64, k: usize) -> u64;
    fn decode(bits: u64, k: usize) -> i64;

    /// In turn, the value is extreme, or all limbs or a random share of them are at an end of their range, or next to it.
    fn corner(size: Size, rng: &mut Rng) -> Self::Limbs {
        if rng.below(3) == 0 {
            let values: [u128; MAX_LANES] = from_fn(|_| edges::field_element(rng));
            let factor = Self::from_words(parts!(i => Self::Lanes::from_fn(|lane| (values[lane] >> (64 * i)) as u64)));
            return if let Size::Factor = size { factor } else { Self::carry(factor) };
        }
        let (share, slack) = (rng.below(5), *rng.pick(&[0, 1, 1 << 24]));
        from_fn(|k| {
            let (low, high) = Self::range(size, k).into_inner();
            let units: [i64; MAX_LANES] = from_fn(|_| {
                let inside = rng.below(slack + 1) as i64;
                if rng.below(4) < share { high - inside } else { low + inside }
            });
            Self::Lanes::from_fn(|lane| Self::encode(units[lane], k))
        })
    }

    /// The value of a lane, whose limbs must have the given size.
    fn value(limbs: &Self::Limbs, lane: usize, size: Size) -> Element {
        let terms = (0..3).map(|k| {
            let units = Self::decode(limbs[k].to_array()[lane], k);
            assert!(Self::range(size, k).contains(&units), "limb {k} is {units:#x}, which is not {size:?}");
            BigInt::from(units) << Self::WEIGHTS[k]
        });
        FIELD.int(terms.sum::<BigInt>())
    }
}

impl<V: Vector> Bounded for Doubles<V> {
    const WEIGHTS: [u32; 3] = [0, 43, 85];

    fn range(size: Size, k: usize) -> RangeInclusive<i64> {
        let one = 1i64 << (E[k + 1] - E[k] - 1);
        let product = (9 + k as i64) * one + (one >> 20);
        let bound = match size {
            Size::Carried => one + (one >> 29),
            Size::Factor => 2 * one,
            Size::Product | Size::QuadProduct => product,
            Size::Sum | Size::Loose => 2 * product,
            Size::Wide => (1 << 53) - 1,
            Size::Excess => 128 * one,
        };
        -bound..=bound
    }

    fn encode(units: i64, k: usize) -> u64 {
        (units as f64 * power_of_two(E[k])).to_bits()
    }

    fn decode(bits: u64, k: usize) -> i64 {
        let units = f64::from_bits(bits) * power_of_two(-E[k]);
        assert_eq!(units.fract(), 0.0, "limb {k} is no multiple of its weight");
        units as i64
    }
}

impl<V: Madd52> Bounded for Madd<V> {
    const WEIGHTS: [u32; 3] = [0, 43, 86];

    fn range(size: Size, k: usize) -> RangeInclusive<i64> {
        let full = 1 << [43, 43, 41][k];
        let bound = match size {
            Size::Carried => full + (1 << 23),
            Size::Factor => 2 * full - 1,
            Size::Product => [43, 25, 16][k] << 43,
            Size::QuadProduct => [25, 16, 9][k] << 43,
            Size::Sum => [86, 50, 32][k] << 43,
            Size::Loose => (96 << 43) - 4 * 96,
            Size::Wide => (1 << 61) - (1 << 20),
            Size::Excess => 300 << 43,
        };
        0..=bound - 1
    }

    fn encode(units: i64, _: usize) -> u64 {
        units as u64
    }

    fn decode(bits: u64, _: usize) -> i64 {
        bits as i64
    }
}

/// Whether `check` notices limbs that are too large. If it did not, passing it would show nothing.
pub fn fails(check: impl FnOnce()) -> bool {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(check)).is_err()
}
