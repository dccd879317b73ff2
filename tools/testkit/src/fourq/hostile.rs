//! Points and signatures that no honest party would make.

use super::endomorphisms::{decompose, images};
use super::{CURVE, GENERATOR, SCHNORRQ, compress, fp2, mul_base, small_points};
use crate::edwards::{Edwards, Point};
use crate::{Rng, edges};

/// A point of any order with one extreme coordinate. Often that coordinate is real or imaginary.
pub fn extreme_point(rng: &mut Rng) -> Point {
    let Edwards { a, d } = &*CURVE;
    loop {
        let mut part = || if rng.below(4) == 0 { 0 } else { edges::field_element(rng) };
        let z = fp2(part(), part());
        let from_x = || Some(Point { y: ((a * z.square() - 1) / (d * z.square() - 1)).sqrt()?, x: z.clone() });
        if let Some(point) = if rng.below(2) == 0 { CURVE.lift(&z) } else { from_x() } {
            return point;
        }
    }
}

/// Two extreme halves, each of which may have its top bit set.
pub fn extreme_bytes(rng: &mut Rng) -> [u8; 32] {
    let mut half = || (edges::field_element(rng) | u128::from(rng.below(4) == 0) << 127).to_le_bytes();
    [half(), half()].concat().try_into().expect("two halves of 16 bytes")
}

/// A key, a message and a signature.
#[derive(Clone, Debug)]
pub struct Signed {
    pub public: [u8; 32],
    pub message: Vec<u8>,
    pub signature: [u8; 64],
}

/// Signs under an honest key plus `small_points()[coset]`, so that the Compatible rules accept.
///
/// The commitment carries the same small point. The message is the first counter whose challenge leaves just that
/// point over in the verifier's sum, which takes up to a few hundred tries.
pub fn mixed_order_signature(secret: &[u8; 32], coset: usize) -> Signed {
    let small = &small_points()[coset];
    let honest = mul_base(&SCHNORRQ.scalar(&[secret]));
    let key = CURVE.add(&honest, small);
    let (public, commitment) = (compress(&key), compress(&CURVE.add(&GENERATOR, small)));

    let (mixed, pure) = (images(&key), images(&honest));
    let small_parts = [0, 1, 2, 3].map(|j| {
        let part = CURVE.add(&mixed[j], &CURVE.neg(&pure[j]));
        small_points().iter().position(|t| *t == part).expect("a point of small order")
    });
    let left_over = |message: &[u8]| -> usize {
        let sub_scalars = decompose(&SCHNORRQ.scalar(&[&commitment, &public, message]));
        let coordinate = |(place, order): (usize, usize)| {
            let terms = sub_scalars.iter().zip(small_parts).map(|(a, t)| (a % 56) as usize * (t / place % order));
            terms.sum::<usize>() % order * place
        };
        [(49, 8), (7, 7), (1, 7)].map(coordinate).iter().sum()
    };
    let message = (0..u32::MAX).map(u32::to_le_bytes).find(|message| left_over(message) == coset).expect("a match");
    let signature = SCHNORRQ.respond(secret, &public, &message, &1u8.into(), commitment);
    Signed { public, message: message.into(), signature }
}
