//! FourQ (Costello and Longa): -x² + y² = 1 + d x²y² over F_p², p = 2^127 - 1, with 392 N points.
#[path = "generated/constants.rs"]
pub mod constants;
pub mod decomposition;
pub mod encoding;
pub mod endomorphisms;
pub mod map;
pub mod subgroup;
pub mod tables;
pub mod weierstrass;

use crate::integers::U256;
mod backends;
#[cfg(feature = "alloc")]
pub mod chunks;
mod kernels;
pub mod ops;
pub mod parts;
#[cfg(feature = "alloc")]
pub mod search;

pub use kernels::FourQKernels;

use crate::Error;
use crate::curve::{Definition, Encoded};
use crate::dispatch::{Choice, Depth};
use crate::field::Fp2;
use crate::field::order::Integer;
use crate::field::p127::Repr;
use crate::formulas::edwards::{Edwards, Extended};

/// A point outside the kernels.
pub type RawPoint = Extended<Fp2>;

pub const ORDER_BITS: usize = 246;
pub const COFACTOR: u32 = 392;
/// The points of small order form Z/56 x Z/7, so this much of the cofactor is enough to clear them.
pub const SMALL_EXPONENT: u32 = 56;

const ZERO: Fp2 = Fp2::new(0, 0);
const ONE: Fp2 = Fp2::new(1, 0);
pub const IDENTITY: RawPoint = Extended { x: ZERO, y: ONE, z: ONE, t: ZERO };
pub const GENERATOR: RawPoint = {
    let [x, y, t] = constants::GENERATOR;
    Extended { x, y, z: ONE, t }
};

crate::order!(Order, 4, constants::ORDER_HEX);

/// The curve FourQ.
#[derive(Clone, Copy, Debug)]
pub enum FourQ {}

impl<R: Repr> Edwards<Fp2<R>> for FourQ {
    #[inline(always)]
    fn two_d() -> Fp2<R> {
        Fp2::splat(constants::TWO_D)
    }
}

impl Definition for FourQ {
    type Order = Order;
    type Raw = RawPoint;
    type Affine = encoding::Affine;
    type Partial = encoding::Compressed;
    type Kernels = dyn FourQKernels;

    const IDENTITY: RawPoint = IDENTITY;
    const GENERATOR: RawPoint = GENERATOR;
    const BLANK: Self::Affine = [ZERO; 2];
    /// A lone multiplication has the endomorphisms, which save most of the doublings that a sum would share.
    #[cfg(feature = "alloc")]
    const FEW_TERMS: usize = 2;
    const BASE_DEPTH: Depth = Depth::FourQBase;
    const MUL_DEPTH: Depth = Depth::FourQMul;
    const BATCH_DEPTH: Depth = Depth::FourQBatch;

    #[inline(always)]
    fn kernels(choice: Choice) -> &'static Self::Kernels {
        backends::select(choice)
    }

    fn parse(bytes: &[u8]) -> Result<Encoded<RawPoint, Self::Partial>, Error> {
        encoding::parse(bytes)
    }

    fn write_compressed(point: &Self::Affine, out: &mut [u8]) {
        out.copy_from_slice(&encoding::compress(point))
    }

    fn write_uncompressed(point: &Self::Affine, out: &mut [u8]) {
        out.copy_from_slice(&encoding::uncompressed(point))
    }

    fn add(a: &RawPoint, b: &RawPoint) -> RawPoint {
        a.add::<Self>(b).extended()
    }

    fn double(point: &RawPoint) -> RawPoint {
        point.double::<Self>().extended()
    }

    fn negative(point: &RawPoint) -> RawPoint {
        point.negative()
    }

    fn equal_mask(a: &RawPoint, b: &RawPoint) -> u64 {
        a.equal_mask(b, Fp2::zero_mask)
    }

    fn identity_mask(point: &RawPoint) -> u64 {
        point.identity_mask(Fp2::zero_mask)
    }
}

/// The words of 32 little-endian bytes.
#[inline]
pub fn words(bytes: &[u8; 32]) -> U256 {
    U256::read(bytes)
}
