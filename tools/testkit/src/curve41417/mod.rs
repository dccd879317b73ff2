//! Curve41417: x² + y² = 1 + 3617·x²·y² over F_p with p = 2^414 − 17. It has 8·r points.

pub mod ecdh;
pub mod montgomery;

use std::iter::successors;
use std::sync::LazyLock;

use crate::edwards::{Edwards, Point};
use crate::encoding::{self, Encoding};
use crate::field::Field;
use crate::{BigUint, Refusal, power_of_two};

pub const COFACTOR: u32 = 8;

pub static FIELD: LazyLock<Field> = LazyLock::new(|| Field { p: power_of_two(414) - 17u8, degree: 1 });

pub static CURVE: LazyLock<Edwards> = LazyLock::new(|| Edwards { a: FIELD.int(1), d: FIELD.int(3617) });

/// r, the prime order of the generator.
pub static ORDER: LazyLock<BigUint> = LazyLock::new(|| {
    let deficit = b"33364140863755142520810177694098385178984727200411208589594759";
    power_of_two(411) - BigUint::parse_bytes(deficit, 10).expect("decimal digits")
});

/// The point with y = 34 and odd x.
pub static GENERATOR: LazyLock<Point> = LazyLock::new(|| {
    let p = CURVE.lift(&FIELD.int(34)).expect("a point");
    if p.x.re.bit(0) { p } else { CURVE.neg(&p) }
});

/// The multiples 0 to 7 of a point of order 8. Their orders are 1, 8, 4, 8, 2, 8, 4 and 8.
pub fn small_points() -> &'static [Point] {
    static POINTS: LazyLock<Vec<Point>> = LazyLock::new(|| {
        let mut parts = (2..).filter_map(|y| CURVE.lift(&FIELD.int(y))).map(|p| CURVE.mul(&ORDER, &p));
        let eight = parts.find(|t| !(&t.x * &t.y).is_zero()).expect("an endless search");
        successors(Some(CURVE.identity()), |t| Some(CURVE.add(t, &eight))).take(8).collect()
    });
    &POINTS
}

/// `[k]G`.
pub fn mul_base(k: &BigUint) -> Point {
    CURVE.mul(k, &GENERATOR)
}

/// `[8]P`.
pub fn clear_cofactor(p: &Point) -> Point {
    CURVE.mul(&COFACTOR.into(), p)
}

/// Whether `[r]P` is the identity.
pub fn in_subgroup(p: &Point) -> bool {
    CURVE.mul(&ORDER, p) == CURVE.identity()
}

/// Whether `[8]P` is the identity.
pub fn is_small_order(p: &Point) -> bool {
    clear_cofactor(p) == CURVE.identity()
}

/// y, with the parity of x in bit 415.
pub fn compress(p: &Point) -> [u8; 52] {
    Encoding::of(&CURVE).compress(p).try_into().expect("an element of 52 bytes")
}

/// x, then y.
pub fn uncompressed(p: &Point) -> [u8; 104] {
    encoding::uncompressed(p).try_into().expect("two elements of 52 bytes")
}

/// Accepts exactly the outputs of `compress` and `uncompressed`.
pub fn decode(bytes: &[u8]) -> Result<Point, Refusal> {
    Encoding::of(&CURVE).decode(bytes)
}
