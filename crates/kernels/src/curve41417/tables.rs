//! Multiples of the point of the twisted curve that the isogeny takes to the generator, as affine entries
//! ((y + x)/2, (y - x)/2, (d - 1)xy). `cargo xtask generate` writes the files.
use super::ORDER_BITS;
use crate::field::p414::Stored;
use crate::recode::mlsb::Shape;
use crate::table::entries;

/// For secret scalars, with 20 doublings and 83 additions: 10.5 KiB.
pub const COMB_SHAPE: Shape = Shape::new(ORDER_BITS, 5, 4);
pub static COMB: [[Stored; 3]; 64] = entries(include_bytes!("generated/comb.bin"));

/// The odd multiples below 128, for public scalars: 10.5 KiB.
pub const ODD_MULTIPLES_WIDTH: usize = 8;
pub static ODD_MULTIPLES: [[Stored; 3]; 64] = entries(include_bytes!("generated/odd_multiples.bin"));
