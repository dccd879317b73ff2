//! Points as bytes. A coordinate is 32 little-endian bytes: over F_p², the real part and then the imaginary part.
//!
//! The uncompressed form is x, then y. The compressed form keeps y on an Edwards curve and x on a Weierstrass curve,
//! with the sign of the other in the top bit; over F_p that takes a 33rd byte. jac256189 follows SEC 1 instead. The
//! identity of a Weierstrass curve is all zeros. Decoders take only what the encoders write.
use super::{Affine, Form, ONE, RawPoint, Research};
use crate::field::{Field, Merged};
use fourfold_kernels::Error;
use fourfold_kernels::arch::{Lanes, Pair};
use fourfold_kernels::curve::Encoded;

/// A compressed point whose kept coordinate has been read.
#[derive(Clone, Copy)]
pub struct Compressed {
    kept: Pair,
    /// The mask of the sign of the other coordinate.
    sign: u64,
}

/// The position of the coordinate that compression keeps, and that negation leaves alone.
pub(super) const fn kept<C: Research>() -> usize {
    matches!(C::PARAMETERS.form, Form::Edwards { .. }) as usize
}

const fn is_weierstrass<C: Research>() -> bool {
    matches!(C::PARAMETERS.form, Form::Weierstrass { .. })
}

const fn is_sec1<C: Research>() -> bool {
    is_weierstrass::<C>() && C::PARAMETERS.degree == 1
}

fn write<C: Research>(words: &Pair, out: &mut [u8]) {
    out.copy_from_slice(&C::Base::from_stored(words).to_bytes())
}

pub fn write_uncompressed<C: Research>([x, y]: &Affine, out: &mut [u8]) {
    write::<C>(x, &mut out[..32]);
    write::<C>(y, &mut out[32..]);
}

pub fn write_compressed<C: Research>(point: &Affine, out: &mut [u8]) {
    let sign = C::Base::from_stored(&point[1 - kept::<C>()]).sign_mask() as u8;
    out.fill(0);
    write::<C>(&point[kept::<C>()], &mut out[..32]);
    if is_sec1::<C>() {
        let identity = point.as_flattened().as_flattened().iter().fold(0, |bits, word| bits | word).zero_mask();
        out[32] = (2 | sign & 1) & !identity as u8;
        out.reverse();
    } else {
        out[out.len() - 1] |= sign & 0x80;
    }
}

fn read<C: Research>(bytes: &[u8; 32]) -> Result<C::Base, Error> {
    match C::Base::from_bytes(bytes) {
        (_, 0) if C::PARAMETERS.degree == 2 && (bytes[15] | bytes[31]) >= 0x80 => Err(Error::ReservedBit),
        (_, 0) => Err(Error::NonCanonical),
        (element, _) => Ok(element),
    }
}

/// The square of the other coordinate, as a fraction. The denominator is zero where that coordinate is infinite, and
/// the numerator is then not.
fn other_squared<C: Research, F: Field>(kept: F) -> (F, F) {
    let (one, square) = (F::small(1), kept.square());
    match &C::PARAMETERS.form {
        Form::Edwards { a, d } => (square - one, F::from_stored(d) * square - F::from_stored(a)),
        Form::Weierstrass { a, b } => ((square + F::from_stored(a)) * kept + F::from_stored(b), one),
    }
}

fn parse_uncompressed<C: Research>(x: &[u8; 32], y: &[u8; 32]) -> Result<RawPoint, Error> {
    let point = [read::<C>(x)?, read::<C>(y)?];
    let (numerator, denominator) = other_squared::<C, _>(point[kept::<C>()]);
    match (point[1 - kept::<C>()].square() * denominator - numerator).zero_mask() {
        0 => Err(Error::NotOnCurve),
        _ => Ok([point[0].canonical(), point[1].canonical(), ONE]),
    }
}

fn parse_compressed<C: Research>(bytes: &[u8]) -> Result<Compressed, Error> {
    let mut kept = [0; 32];
    kept.copy_from_slice(&bytes[usize::from(is_sec1::<C>())..][..32]);
    let sign = if is_sec1::<C>() {
        kept.reverse();
        match bytes[0] {
            2 | 3 => bytes[0] & 1,
            _ => return Err(Error::Prefix),
        }
    } else {
        match bytes.get(32) {
            Some(last) if last & 0x7f != 0 => return Err(Error::ReservedBit),
            Some(_) => (),
            None => kept[31] &= 0x7f,
        }
        bytes[bytes.len() - 1] >> 7
    };
    Ok(Compressed { kept: read::<C>(&kept)?.canonical(), sign: u64::from(sign).bit_mask(0) })
}

pub fn parse<C: Research>(bytes: &[u8]) -> Result<Encoded<RawPoint, Compressed>, Error> {
    let expected = if C::PARAMETERS.degree == 1 { &[33, 64] } else { &[32, 64] };
    if !expected.contains(&bytes.len()) {
        Err(Error::Length { expected, found: bytes.len() })
    } else if is_weierstrass::<C>() && bytes.iter().all(|&byte| byte == 0) {
        Ok(Encoded::Whole(super::points::identity::<C>()))
    } else if let ([x, y], []) = bytes.as_chunks() {
        parse_uncompressed::<C>(x, y).map(Encoded::Whole)
    } else {
        parse_compressed::<C>(bytes).map(Encoded::Compressed)
    }
}

/// Finds the other coordinate, with the field `F`.
pub fn decompress<C: Research, F: Field>(item: &Compressed) -> Result<RawPoint, Error> {
    let (numerator, denominator) = other_squared::<C, F>(F::from_stored(&item.kept));
    let (root, exists) = numerator.sqrt_ratio(&denominator);
    if exists == 0 {
        return Err(Error::NotOnCurve);
    }
    if root.zero_mask() & item.sign != 0 {
        return Err(Error::NonCanonical);
    }
    let mut point = [item.kept, item.kept, ONE];
    point[1 - kept::<C>()] = F::choose(root.sign_mask() ^ item.sign, -root, root).canonical();
    Ok(point)
}
