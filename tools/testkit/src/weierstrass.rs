//! Curves t² = s³ + a2·s² + a4·s + a6 with the chord-and-tangent law, which has no exceptions.

use crate::BigUint;
use crate::field::Element;

/// `(s, t)`, or `None` for the point at infinity.
pub type Point = Option<(Element, Element)>;

pub struct Weierstrass {
    pub a2: Element,
    pub a4: Element,
    pub a6: Element,
}

impl Weierstrass {
    pub fn contains(&self, p: &Point) -> bool {
        p.as_ref().is_none_or(|(s, t)| t.square() == ((s + &self.a2) * s + &self.a4) * s + &self.a6)
    }

    pub fn neg(&self, p: &Point) -> Point {
        p.as_ref().map(|(s, t)| (s.clone(), -t))
    }

    /// `[λ, ν]` for the line t = λ·s + ν through two points, or the tangent if they are equal.
    /// `None` if that line is vertical.
    pub fn line(&self, p: &Point, q: &Point) -> Option<[Element; 2]> {
        let ((s1, t1), (s2, t2)) = (p.as_ref()?, q.as_ref()?);
        if *q == self.neg(p) {
            return None;
        }
        let slope = if p == q { ((s1 * 3 + &self.a2 * 2) * s1 + &self.a4) / (t1 * 2) } else { (t2 - t1) / (s2 - s1) };
        let intercept = t1 - &slope * s1;
        Some([slope, intercept])
    }

    pub fn add(&self, p: &Point, q: &Point) -> Point {
        let (Some((s1, _)), Some((s2, _))) = (p, q) else {
            return p.clone().or(q.clone());
        };
        let [slope, intercept] = self.line(p, q)?;
        let s = slope.square() - &self.a2 - s1 - s2;
        let t = -(slope * &s + intercept);
        Some((s, t))
    }

    /// `[k]P`, for any k and any point.
    pub fn mul(&self, k: &BigUint, p: &Point) -> Point {
        (0..k.bits()).rev().fold(None, |sum, bit| {
            let double = self.add(&sum, &sum);
            if k.bit(bit) { self.add(&double, p) } else { double }
        })
    }

    /// One of the points with this s, if there is any. The other is its negative.
    pub fn lift(&self, s: &Element) -> Option<Point> {
        Some(Some((s.clone(), (((s + &self.a2) * s + &self.a4) * s + &self.a6).sqrt()?)))
    }
}
