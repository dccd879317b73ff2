//! The five research curves. Each has a file for what is its own, and the rest is written once over [`Research`].

/// Declares the constants and tables that `cargo xtask generate` writes for a curve with `$points` sub-scalars, whose
/// stored entries have `$coordinates`.
macro_rules! generated {
    ($name:literal, points = $points:literal, coordinates = $coordinates:literal) => {
        pub mod constants {
            include!(concat!("generated/", $name, ".rs"));
        }
        fourfold_kernels::order!(Order, 4, constants::ORDER_HEX);

        type Stored = [fourfold_kernels::arch::Pair; $coordinates];
        static COMB: [Stored; super::COMB_ENTRIES] =
            fourfold_kernels::table::complex_entries(include_bytes!(concat!("generated/", $name, "_comb.bin")));
        static ODD_MULTIPLES: [Stored; $points * super::ODD_MULTIPLES] =
            fourfold_kernels::table::complex_entries(include_bytes!(concat!("generated/", $name, "_odd.bin")));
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
pub mod points;
pub mod ted1271gls;
pub mod ted127_glv4;
pub mod ted256189;
pub mod vartime;

use crate::field::{Element, Field};
use decomposition::Lattice;
use fourfold_kernels::arch::Pair;
use fourfold_kernels::field::order::Order;
use fourfold_kernels::integers::U256;
use fourfold_kernels::recode::mlsb::Shape;
use law::Law;

/// A point outside the kernels: x = X/Z and y = Y/Z, fully reduced. Z is zero only for a Weierstrass curve's identity.
pub type RawPoint = [Pair; 3];
/// x and y, fully reduced. Both are zero for a Weierstrass curve's identity.
pub type Affine = [Pair; 2];

pub const ZERO: Pair = [[0; 2]; 2];
pub const ONE: Pair = [[1, 0], [0; 2]];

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
    pub order: U256,
    pub cofactor: u32,
}

/// One of the five curves.
pub trait Research: Copy + Send + Sync + 'static {
    type Residues: Order<Words = U256>;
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
    /// For [`Sac`](fourfold_kernels::recode::sac::Sac): the first sub-scalar is odd. With endomorphisms, all are positive.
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
