//! Points as bytes. Compression keeps y on an Edwards curve and x on a Weierstrass curve, and the sign of the other.

use super::{Curve, Point};
use crate::field::Element;
use crate::integer;

fn sign(z: &Element) -> bool {
    z.leading_part().bit(0)
}

impl Curve {
    /// The position of the kept coordinate.
    fn kept(&self) -> usize {
        usize::from(self.edwards.is_some())
    }

    /// jac256189 is compressed as in SEC 1.
    fn is_sec1(&self) -> bool {
        self.edwards.is_none() && self.field.degree == 1
    }

    pub fn compressed_length(&self) -> usize {
        34 - self.field.degree
    }

    /// The point with this kept coordinate and, unless it is zero, this sign of the other.
    pub fn lift(&self, kept: &Element, negative: bool) -> Option<Point> {
        let p = match &self.edwards {
            Some(edwards) => edwards.to_weierstrass(&edwards.lift(kept)?),
            None => self.law.lift(kept)?,
        };
        Some(if sign(&self.coordinates(&p)?[1 - self.kept()]) == negative { p } else { self.law.neg(&p) })
    }

    /// `None` for the identity of a Weierstrass curve. The points at infinity of an Edwards curve have no encoding.
    fn encodable(&self, p: &Point) -> Option<[Element; 2]> {
        let coordinates = self.coordinates(p);
        assert!(coordinates.is_some() || p.is_none(), "a point at infinity");
        coordinates
    }

    pub fn compress(&self, p: &Point) -> Vec<u8> {
        let length = self.compressed_length();
        let Some(coordinates) = self.encodable(p) else { return vec![0; length] };
        let (mut bytes, sign) = (coordinates[self.kept()].to_bytes(), u8::from(sign(&coordinates[1 - self.kept()])));
        bytes.resize(length, 0);
        if self.is_sec1() {
            bytes[32] = 2 + sign;
            bytes.reverse();
        } else {
            bytes[length - 1] |= sign << 7;
        }
        bytes
    }

    /// x, then y.
    pub fn uncompressed(&self, p: &Point) -> Vec<u8> {
        self.encodable(p).map_or(vec![0; 64], |[x, y]| [x.to_bytes(), y.to_bytes()].concat())
    }

    /// Accepts exactly the outputs of `compress` and `uncompressed`.
    pub fn decode(&self, bytes: &[u8]) -> Option<Point> {
        let element = |bytes: &[u8]| {
            let (re, im) = bytes.split_at(32 / self.field.degree);
            self.field.element(integer(re), integer(im))
        };
        if bytes.len() == 64 {
            let candidates = [Some(None), self.point([element(&bytes[..32]), element(&bytes[32..])])];
            return candidates.into_iter().flatten().find(|p| self.uncompressed(p) == bytes);
        }
        let mut kept = (bytes.len() == self.compressed_length()).then(|| bytes.to_vec())?;
        if self.is_sec1() {
            kept.reverse();
        }
        kept[bytes.len() - 1] &= 0x7f;
        let candidates = [false, true].map(|negative| self.lift(&element(&kept[..32]), negative));
        candidates.into_iter().flatten().chain([None]).find(|p| self.compress(p) == bytes)
    }
}
