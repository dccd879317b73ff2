//! One folder for each curve.
pub mod curve41417;
pub mod fourq;
#[cfg(feature = "research-curves")]
pub mod research;
pub mod table;

use crate::Error;
use crate::field::order::Order;

/// A scalar of the curve `C`.
pub(crate) type WordsOf<C> = <<C as Definition>::Order as Order>::Words;

/// What the group types need to know of a curve, apart from its kernels. Only `parse` runs in variable time.
pub(crate) trait Definition: Copy + Send + Sync + 'static {
    type Order: Order;
    /// A point outside the kernels.
    type Raw: Copy + Send + Sync;
    type Affine: Copy;
    /// A compressed point that has been read as far as it can be without a square root.
    type Partial;

    const IDENTITY: Self::Raw;
    const GENERATOR: Self::Raw;
    /// Any value, to fill and wipe with.
    const BLANK: Self::Affine;
    /// Up to this many terms, a sum of multiples is fastest as separate multiplications.
    #[cfg(feature = "alloc")]
    const FEW_TERMS: usize = 1;

    fn parse(bytes: &[u8]) -> Result<Encoded<Self::Raw, Self::Partial>, Error>;
    fn write_compressed(point: &Self::Affine, out: &mut [u8]);
    fn write_uncompressed(point: &Self::Affine, out: &mut [u8]);

    /// Unless the curve's law is complete, this and `double` get only points of the subgroup.
    fn add(a: &Self::Raw, b: &Self::Raw) -> Self::Raw;
    fn double(point: &Self::Raw) -> Self::Raw;
    fn negative(point: &Self::Raw) -> Self::Raw;
    fn equal_mask(a: &Self::Raw, b: &Self::Raw) -> u64;
    fn identity_mask(point: &Self::Raw) -> u64;
}

/// The two forms in which a point arrives.
#[derive(Clone, Copy)]
pub enum Encoded<Raw, Partial> {
    Whole(Raw),
    Compressed(Partial),
}
