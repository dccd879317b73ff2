//! The five research curves. Each has a file for what is its own, and the rest is written once over [`Research`].

/// Declares the constants and tables that `cargo xtask generate` writes for a curve with `$points` sub-scalars, whose
/// stored entries have `$coordinates`.
macro_rules! generated {
    ($name:literal, points = $points:literal, coordinates = $coordinates:literal) => {
        pub mod constants {
            include!(concat!("generated/", $name, ".rs"));
        }
        $crate::field::order::order!(Order, 4, constants::ORDER_HEX);

        type Stored = [$crate::arch::Pair; $coordinates];
        static COMB: [Stored; super::COMB_ENTRIES] =
            $crate::curves::table::complex_entries(include_bytes!(concat!("generated/", $name, "_comb.bin")));
        static ODD_MULTIPLES: [Stored; $points * super::ODD_MULTIPLES] =
            $crate::curves::table::complex_entries(include_bytes!(concat!("generated/", $name, "_odd.bin")));
    };
}

/// The items of [`Research`] that come from `generated!`.
macro_rules! generated_items {
    () => {
        type Residues = Order;
        type Stored = Stored;
        const PARAMETERS: super::Parameters = constants::PARAMETERS;
        const COMB: &'static [Stored] = &COMB;
        const ODD_MULTIPLES: &'static [Stored] = &ODD_MULTIPLES;
    };
}

/// The constants of [`Split`] that come from `generated!`.
macro_rules! lattices {
    ($points:literal) => {
        const POSITIVE: super::Lattice<$points> = constants::POSITIVE;
        const COLUMNS: usize = constants::COLUMNS;
        const SIGNED: super::Lattice<$points> = constants::SIGNED;
        const SIGNED_BITS: usize = constants::SIGNED_BITS;
    };
}

pub mod decomposition;
pub mod encoding;
pub mod jac1271gls;
pub mod jac256189;
pub mod law;
pub mod ted1271gls;
pub mod ted127_glv4;
pub mod ted256189;
pub mod vartime;

use super::{Definition, Encoded};
use crate::Error;
use crate::arch::Pair;
use crate::engine::Group;
use crate::field::order::Order;
use crate::field::{Element, Field};
use crate::recode::mlsb::Shape;
use decomposition::Lattice;
use law::Law;

/// An integer of 256 bits.
pub type Words = [u64; 4];
/// A point outside the kernels: x = X/Z and y = Y/Z, fully reduced. Z is zero only for a Weierstrass curve's identity.
pub type RawPoint = [Pair; 3];
/// x and y, fully reduced. Both are zero for a Weierstrass curve's identity.
pub type Affine = [Pair; 2];

const ZERO: Pair = [[0; 2]; 2];
const ONE: Pair = [[1, 0], [0; 2]];

/// The comb of every curve, for scalars of 241 to 259 bits: 12 doublings and 51 additions.
pub const COMB_SHAPE: Shape = Shape::new(255, 5, 4);
const COMB_ENTRIES: usize = COMB_SHAPE.v * COMB_SHAPE.block_entries();
/// The width of the non-adjacent forms that multiply the generator and its images.
pub const STORED_WIDTH: usize = 8;
pub const ODD_MULTIPLES: usize = 1 << (STORED_WIDTH - 2);

/// The equation of a curve.
#[derive(Clone, Copy)]
pub enum Form {
    /// ax² + y² = 1 + d x²y².
    Edwards { a: Pair, d: Pair },
    /// y² = x³ + ax + b.
    Weierstrass { a: Pair, b: Pair },
}

/// The numbers that define a curve and its subgroup.
#[derive(Clone, Copy)]
pub struct Parameters {
    /// 1 for F_p, and 2 for F_p².
    pub degree: usize,
    pub form: Form,
    pub generator: Affine,
    /// r, the order of the generator.
    pub order: Words,
    pub cofactor: u32,
}

/// One of the five curves.
pub trait Research: Copy + Send + Sync + 'static {
    type Residues: Order<Words = Words>;
    /// The field in plain Rust.
    type Base: Field + Element;
    /// An entry of the generator's tables.
    type Stored: Sync + 'static;
    /// The group law in plain Rust.
    type Plain: Law<Element = Self::Base, Lanes = u64, Stored = Self::Stored>;

    const PARAMETERS: Parameters;
    /// The generator's table of [`COMB_SHAPE`].
    const COMB: &'static [Self::Stored];
    /// The first odd multiples of each of the generator's [`Split::images`].
    const ODD_MULTIPLES: &'static [Self::Stored];
}

/// A curve on which \[k\]P is a sum of `M` shorter multiples. Without endomorphisms, `M` is 1.
pub trait Split<const M: usize>: Research {
    /// For [`Sac`](crate::recode::sac::Sac): the first sub-scalar is odd. With endomorphisms, all are positive.
    const POSITIVE: Lattice<M>;
    /// The sign-aligned columns that hold those.
    const COLUMNS: usize;
    /// The shortest sub-scalars, of either sign.
    const SIGNED: Lattice<M>;
    /// The bits that hold their absolute values.
    const SIGNED_BITS: usize;

    /// The points that the sub-scalars multiply, for a point (X : Y : Z) of the subgroup. The first is that point.
    fn images<F: Element>(point: [F; 3]) -> [[F; 3]; M];
}

fn elements<C: Research>(point: &RawPoint) -> [C::Base; 3] {
    point.each_ref().map(C::Base::from_stored)
}

fn load<C: Research>(point: &RawPoint) -> <C::Plain as Group>::Point {
    C::Plain::from_projective(elements::<C>(point))
}

fn store<C: Research>(point: &<C::Plain as Group>::Point) -> RawPoint {
    C::Plain::to_projective(point).each_ref().map(Field::canonical)
}

impl<C: Research> Definition for C {
    type Order = C::Residues;
    type Raw = RawPoint;
    type Affine = Affine;
    type Partial = encoding::Compressed;

    const IDENTITY: RawPoint = [ZERO, ONE, if let Form::Edwards { .. } = C::PARAMETERS.form { ONE } else { ZERO }];
    const GENERATOR: RawPoint = [C::PARAMETERS.generator[0], C::PARAMETERS.generator[1], ONE];
    const BLANK: Affine = [ZERO; 2];

    fn parse(bytes: &[u8]) -> Result<Encoded<RawPoint, Self::Partial>, Error> {
        encoding::parse::<C>(bytes)
    }

    fn write_compressed(point: &Affine, out: &mut [u8]) {
        encoding::write_compressed::<C>(point, out)
    }

    fn write_uncompressed(point: &Affine, out: &mut [u8]) {
        encoding::write_uncompressed::<C>(point, out)
    }

    fn add(a: &RawPoint, b: &RawPoint) -> RawPoint {
        let mut sum = load::<C>(a);
        C::Plain::add(&mut sum, &C::Plain::entry(&C::Plain::addend(&load::<C>(b))), 0);
        store::<C>(&sum)
    }

    fn double(point: &RawPoint) -> RawPoint {
        let mut point = load::<C>(point);
        C::Plain::double(&mut point);
        store::<C>(&point)
    }

    fn negative(point: &RawPoint) -> RawPoint {
        let (mut point, signed) = (*point, 1 - encoding::kept::<C>());
        point[signed] = (-C::Base::from_stored(&point[signed])).canonical();
        point
    }

    /// (0 : 0 : 0) would pass the cross-multiplication with any point, so it is made to equal none.
    fn equal_mask(a: &RawPoint, b: &RawPoint) -> u64 {
        let ([x1, y1, z1], [x2, y2, z2]) = (elements::<C>(a), elements::<C>(b));
        let broken = (y1.zero_mask() & z1.zero_mask()) | (y2.zero_mask() & z2.zero_mask());
        (x1 * z2 - x2 * z1).zero_mask() & (y1 * z2 - y2 * z1).zero_mask() & !broken
    }

    /// An addition that met an exception gives (0 : 0 : 0), which does not pass for the identity.
    fn identity_mask(point: &RawPoint) -> u64 {
        let [x, y, z] = elements::<C>(point);
        let other = if let Form::Edwards { .. } = C::PARAMETERS.form { y - z } else { z };
        x.zero_mask() & other.zero_mask() & !y.zero_mask()
    }
}
