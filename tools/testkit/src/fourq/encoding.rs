//! Points as 32 or 64 bytes.

use super::{CURVE, Refusal};
use crate::edwards::Point;
use crate::encoding::{self, Encoding};

fn strict() -> Encoding<'static> {
    Encoding { sign_bit: 126, ..Encoding::of(&CURVE) }
}

/// y, with the sign of x in bit 255.
pub fn compress(p: &Point) -> [u8; 32] {
    strict().compress(p).try_into().expect("an element of 32 bytes")
}

/// x, then y.
pub fn uncompressed(p: &Point) -> [u8; 64] {
    encoding::uncompressed(p).try_into().expect("two elements of 32 bytes")
}

/// Accepts exactly the outputs of `compress` and `uncompressed`.
pub fn decode(bytes: &[u8]) -> Result<Point, Refusal> {
    strict().decode(bytes)
}

/// Also accepts p in place of 0, as FourQlib does.
pub fn decode_lenient(bytes: &[u8]) -> Result<Point, Refusal> {
    Encoding { element: encoding::reduced_element, ..strict() }.decode(bytes)
}
