//! Field elements and Edwards points as little-endian bytes.

use crate::edwards::{Edwards, Point};
use crate::field::{Element, Field};
use crate::{BigUint, Refusal, integer};

/// Reads what `Element::to_bytes` writes, and nothing else.
pub fn element(field: &'static Field, bytes: &[u8]) -> Result<Element, Refusal> {
    reduced_element(field, bytes).and_then(|z| canonical(z.to_bytes() == bytes, z))
}

/// Reduces parts that are not below p but no longer than it.
pub fn reduced_element(field: &'static Field, bytes: &[u8]) -> Result<Element, Refusal> {
    let parts: Vec<_> = bytes.chunks(bytes.len() / field.degree).map(integer).collect();
    if parts.iter().any(|part| part.bits() > field.p.bits()) {
        return Err(Refusal::ReservedBit);
    }
    Ok(field.element(parts[0].clone(), parts.get(1).cloned().unwrap_or(BigUint::ZERO)))
}

fn canonical<T>(is_canonical: bool, value: T) -> Result<T, Refusal> {
    if is_canonical { Ok(value) } else { Err(Refusal::NonCanonical) }
}

/// x, then y.
pub fn uncompressed(p: &Point) -> Vec<u8> {
    [p.x.to_bytes(), p.y.to_bytes()].concat()
}

/// The encodings of an Edwards curve.
pub struct Encoding<'a> {
    pub curve: &'a Edwards,
    /// The bit of x's leading part that is its sign.
    pub sign_bit: u64,
    /// How a coordinate is read.
    pub element: fn(&'static Field, &[u8]) -> Result<Element, Refusal>,
}

impl<'a> Encoding<'a> {
    /// The sign is bit 0, and decoding accepts exactly the outputs of `compress` and `uncompressed`.
    pub fn of(curve: &'a Edwards) -> Self {
        Self { curve, sign_bit: 0, element }
    }

    /// y, with the sign of x in the last bit. That takes a further byte if y has no bit to spare.
    pub fn compress(&self, p: &Point) -> Vec<u8> {
        let mut bytes = p.y.to_bytes();
        bytes.resize(bytes.len() + usize::from(p.y.field.p.bits().is_multiple_of(8)), 0);
        *bytes.last_mut().expect("some bytes") |= u8::from(self.sign(p)) << 7;
        bytes
    }

    /// Either form, told apart by length.
    pub fn decode(&self, bytes: &[u8]) -> Result<Point, Refusal> {
        let (curve, identity) = (self.curve, self.curve.identity());
        let (element, size) = (|bytes| (self.element)(curve.a.field, bytes), identity.y.to_bytes().len());
        if bytes.len() == 2 * size {
            let p = Point { x: element(&bytes[..size])?, y: element(&bytes[size..])? };
            return if curve.contains(&p) { Ok(p) } else { Err(Refusal::NotOnCurve) };
        }
        if bytes.len() != self.compress(&identity).len() {
            return Err(Refusal::Length);
        }
        let last = bytes.len() - 1;
        let (y, sign) = ([&bytes[..last], &[bytes[last] & 0x7f]].concat(), bytes[last] >> 7 == 1);
        if y[size..].iter().any(|&spare| spare != 0) {
            return Err(Refusal::ReservedBit);
        }
        let p = curve.lift(&element(&y[..size])?).ok_or(Refusal::NotOnCurve)?;
        let p = if self.sign(&p) == sign { p } else { curve.neg(&p) };
        canonical(self.sign(&p) == sign, p)
    }

    fn sign(&self, p: &Point) -> bool {
        p.x.leading_part().bit(self.sign_bit)
    }
}
