//! Public keys in their four encodings.
use super::Format;
use crate::Error;
use crate::backend::kernels;
use crate::public_key::public_key_traits;
use fourfold_kernels::curve::Encoded;
use fourfold_kernels::curve41417::encoding::{self, Affine, Compressed};
use fourfold_kernels::curve41417::{Curve41417, RawPoint, ZERO};
use fourfold_kernels::field::p414::Fp;

/// A public key, as it was made or received. Keys are equal if their bytes are.
///
/// One with a part of small order gives the same shared secret as it would without.
#[derive(Clone, Copy)]
pub struct PublicKey {
    format: Format,
    /// x and y, or u and anything.
    coordinates: Affine,
    bytes: [u8; 105],
    length: usize,
}

const COMPRESSED: usize = 53;

/// A key that has been read as far as it can be without a square root.
///
/// The equation of the curve is symmetric, so a compressed key is read as the mirror image of its point.
pub(super) fn parse(bytes: &[u8]) -> Result<(Format, Encoded<RawPoint, Compressed>), Error> {
    let read = |format: Format, mut bytes: [u8; 52]| -> Result<Fp, Error> {
        format.reorder(&mut bytes);
        encoding::element(&bytes)
    };
    let whole =
        |format, x, y| Ok((format, Encoded::Whole(encoding::from_coordinates(read(format, x)?, read(format, y)?)?)));
    match bytes.as_rchunks() {
        ([], &[u]) => {
            Ok((Format::Montgomery, Encoded::Whole(encoding::from_affine([read(Format::Montgomery, u)?, ZERO]))))
        }
        ([], &[x, y]) => whole(Format::Zrtp, x, y),
        ([4], &[x, y]) => whole(Format::Miracl, x, y),
        (&[prefix @ (2 | 3)], &[x]) => {
            Ok((Format::Miracl, Encoded::Compressed(Compressed { y: read(Format::Miracl, x)?, x_is_odd: prefix == 3 })))
        }
        ([_], [_] | [_, _]) => Err(Error::Prefix),
        _ => Err(Error::Length { expected: &[52, COMPRESSED, 104, 105], found: bytes.len() }),
    }
}

/// The point of the key `bytes`, from what was decoded for it.
pub(super) fn unmirrored(bytes: &[u8], point: RawPoint) -> RawPoint {
    if bytes.len() == COMPRESSED { RawPoint { x: point.y, y: point.x, ..point } } else { point }
}

impl PublicKey {
    /// Decodes a key whose length gives its format: 52 bytes for Montgomery, 104 for ZRTP, and 105 or 53 for MIRACL.
    ///
    /// Coordinates must be below p, and x and y must be on the curve. [`SecretKey::agree`](super::SecretKey::agree)
    /// refuses the keys of small order.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (format, point) = parse(bytes)?;
        let point = match point {
            Encoded::Whole(point) => point,
            Encoded::Compressed(compressed) => {
                let mut point = [Err(Error::NotOnCurve)];
                kernels::<Curve41417>().decompress(&[compressed], &mut point);
                unmirrored(bytes, point[0]?)
            }
        };
        Ok(Self::joined(format, [point.x, point.y], &[bytes]))
    }

    /// The encoding.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.length]
    }

    /// The format of the encoding.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The same key in MIRACL's 53 bytes. A Montgomery key gives [`Error::WrongFormat`].
    pub fn compressed(&self) -> Result<Self, Error> {
        Format::Miracl.check_peer(self.format)?;
        let [x, y] = self.coordinates.map(|coordinate| Format::Miracl.bytes(&coordinate));
        Ok(Self::joined(Format::Miracl, self.coordinates, &[&[2 + y[51] % 2], &x]))
    }

    pub(super) fn new(format: Format, coordinates: &Affine) -> Self {
        // Reduced, the coordinates tell nothing of how they were worked out.
        let coordinates = coordinates.map(|coordinate| Fp::new(coordinate.value()));
        let [x, y] = coordinates.map(|coordinate| format.bytes(&coordinate));
        match format {
            Format::Montgomery => Self::joined(format, coordinates, &[&x]),
            Format::Zrtp => Self::joined(format, coordinates, &[&x, &y]),
            Format::Miracl => Self::joined(format, coordinates, &[&[4], &x, &y]),
        }
    }

    fn joined(format: Format, coordinates: Affine, parts: &[&[u8]]) -> Self {
        let (mut bytes, mut length) = ([0; 105], 0);
        for part in parts {
            bytes[length..][..part.len()].copy_from_slice(part);
            length += part.len();
        }
        Self { format, coordinates, bytes, length }
    }

    pub(super) fn point(&self) -> RawPoint {
        encoding::from_affine(self.coordinates)
    }
}

public_key_traits!("PublicKey": PublicKey, PublicKey::from_bytes);
