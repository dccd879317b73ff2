//! SecretFlow's ECDH private set intersection, and the oblivious pseudorandom function of its unbalanced one.
//!
//! With points compressed:
//!
//! ```text
//! ECDH-PSI   P = map(first 32 bytes of SHA-512(item)); one party sends [a]P, and the other makes [b][a]P of it
//! OPRF       P = map(BLAKE3(item)); the client sends [b]P, the server answers [k][b]P, and U = [k]P
//!            output = the first 12 bytes of BLAKE3(item | U), or of BLAKE3(U) in the simple variant
//! ```
//!
//! SecretFlow multiplies whatever point it receives, which gives away a part of the key. Here a point outside the
//! subgroup is refused, and so is the identity. No honest party sends either.
use crate::masking::{self, same_length, scalar_key};
use alloc::vec::Vec;
use fourfold::fourq::{Point, Scalar};
use fourfold::{Batch, Error};
use zeroize::Zeroizing;

/// The bytes of a doubly masked point that SecretFlow sends and compares: the last 12.
pub fn comparison_bytes(masked: &[u8; 32]) -> [u8; 12] {
    core::array::from_fn(|i| masked[20 + i])
}

/// One party's key for ECDH private set intersection. It is wiped when dropped.
#[derive(Clone, Debug)]
pub struct Key {
    scalar: Scalar,
}

scalar_key!(Key);

impl Key {
    fn new(scalar: Scalar) -> Self {
        Self { scalar }
    }

    /// Hashes each of this party's items to the curve, and masks it.
    pub fn mask_items(&self, batch: &Batch, items: &[impl AsRef<[u8]> + Sync]) -> Vec<[u8; 32]> {
        batch.in_chunks(items.len(), [0; 32], |range, out| {
            let digests = Zeroizing::new(Batch::new().sha512(&items[range]));
            out.copy_from_slice(&masking::mask(&self.scalar, digests.iter().map(|digest| digest.as_chunks().0[0])))
        })
    }

    /// Masks each of the other party's points a second time.
    pub fn mask_points(&self, batch: &Batch, points: &[[u8; 32]]) -> Vec<Result<[u8; 32], Error>> {
        multiply_received(batch, &self.scalar, points)
    }
}

fn multiply(scalar: &Scalar, points: &[Point]) -> masking::Encoded {
    masking::encode(Batch::new().mul_by(scalar, points))
}

fn multiply_received(batch: &Batch, scalar: &Scalar, points: &[[u8; 32]]) -> Vec<Result<[u8; 32], Error>> {
    batch.in_chunks(points.len(), Err(Error::NotOnCurve), |range, out| {
        masking::receive(&points[range], out, |points| multiply(scalar, points), |_, product| *product)
    })
}

/// The OPRF's point of each item, times `scalar`.
fn multiply_items(scalar: &Scalar, items: &[impl AsRef<[u8]>]) -> masking::Encoded {
    masking::mask(scalar, items.iter().map(|item| blake3::hash(item.as_ref()).into()))
}

/// The simple variant has an empty `item`.
fn output(item: &[u8], point: &[u8; 32]) -> [u8; 12] {
    let digest = blake3::hash(&Zeroizing::new([item, point].concat()));
    core::array::from_fn(|i| digest.as_bytes()[i])
}

/// The party of the OPRF that holds the key. It is wiped when dropped.
#[derive(Clone, Debug)]
pub struct OprfServer {
    scalar: Scalar,
}

scalar_key!(OprfServer);

impl OprfServer {
    fn new(scalar: Scalar) -> Self {
        Self { scalar }
    }

    /// The answer to each point that the client has blinded.
    pub fn evaluate(&self, batch: &Batch, blinded: &[[u8; 32]]) -> Vec<Result<[u8; 32], Error>> {
        multiply_received(batch, &self.scalar, blinded)
    }

    /// The output for each of the server's own items.
    pub fn hash_items(&self, batch: &Batch, items: &[impl AsRef<[u8]> + Sync]) -> Vec<[u8; 12]> {
        self.hash(batch, items, output)
    }

    /// The same in the simple variant.
    pub fn hash_items_simple(&self, batch: &Batch, items: &[impl AsRef<[u8]> + Sync]) -> Vec<[u8; 12]> {
        self.hash(batch, items, |_, point| output(&[], point))
    }

    fn hash(
        &self,
        batch: &Batch,
        items: &[impl AsRef<[u8]> + Sync],
        output: fn(&[u8], &[u8; 32]) -> [u8; 12],
    ) -> Vec<[u8; 12]> {
        batch.in_chunks(items.len(), [0; 12], |range, out| {
            let items = &items[range];
            for (i, point) in multiply_items(&self.scalar, items).iter().enumerate() {
                out[i] = output(items[i].as_ref(), point);
            }
        })
    }
}

/// The party of the OPRF that asks. It is wiped when dropped.
///
/// One key blinds all its items, so the server sees which of them are equal. Take a new key for each run.
#[derive(Clone, Debug)]
pub struct OprfClient {
    scalar: Scalar,
    inverse: Scalar,
}

scalar_key!(OprfClient);

impl OprfClient {
    fn new(scalar: Scalar) -> Self {
        Self { inverse: scalar.invert().expect("the key is not zero"), scalar }
    }

    /// What to send to the server for each item.
    pub fn blind(&self, batch: &Batch, items: &[impl AsRef<[u8]> + Sync]) -> Vec<[u8; 32]> {
        batch.in_chunks(items.len(), [0; 32], |range, out| {
            out.copy_from_slice(&multiply_items(&self.scalar, &items[range]))
        })
    }

    /// The output for each item, from the server's answer to it. The outer error is [`Error::UnequalLengths`].
    pub fn finalize(
        &self,
        batch: &Batch,
        items: &[impl AsRef<[u8]> + Sync],
        evaluated: &[[u8; 32]],
    ) -> Result<Vec<Result<[u8; 12], Error>>, Error> {
        same_length(items.len(), evaluated.len())?;
        Ok(self.unblind(batch, evaluated, |i| items[i].as_ref()))
    }

    /// The output of the simple variant for each answer. It needs no items, so the server may shuffle its answers.
    pub fn finalize_simple(&self, batch: &Batch, evaluated: &[[u8; 32]]) -> Vec<Result<[u8; 12], Error>> {
        self.unblind(batch, evaluated, |_| &[])
    }

    fn unblind<'a>(
        &self,
        batch: &Batch,
        evaluated: &[[u8; 32]],
        item: impl Fn(usize) -> &'a [u8] + Sync,
    ) -> Vec<Result<[u8; 12], Error>> {
        batch.in_chunks(evaluated.len(), Err(Error::NotOnCurve), |range, out| {
            let finish = |i, point: &[u8; 32]| output(item(range.start + i), point);
            masking::receive(&evaluated[range.clone()], out, |points| multiply(&self.inverse, points), finish)
        })
    }
}
