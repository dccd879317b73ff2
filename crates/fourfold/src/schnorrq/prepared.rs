//! Verifying keys with a table of their own.
use super::batch::verify_chunk;
use super::{Hash512, Verdicts, VerifyingKeyWith};
use crate::Error;
use crate::backend::kernels;
use crate::batch::{Batch, Chunk, common_length};
use crate::fourq::{CurvePoint, FourQ, Scalar};
use alloc::vec::Vec;
use core::fmt;
use fourfold_kernels::fourq::tables::{StoredEntry, stored_entry};
use fourfold_kernels::fourq::{FourQKernels, ORDER_BITS, RawPoint};
use fourfold_kernels::integers::U256;
use fourfold_kernels::recode::mlsb::Shape;

/// 256 entries, and about as many columns as the generator's comb has.
const SHAPE: Shape = Shape::new(ORDER_BITS, 9, 1);

/// A verifying key with a table of 24 KiB, for a key that signs again and again. Its verdicts are those of the key.
///
/// It verifies about twice as fast, and takes a few verifications' time to prepare.
#[derive(Clone)]
pub struct PreparedKeyWith<H> {
    key: VerifyingKeyWith<H>,
    /// A key outside the subgroup has none: a table would give true multiples, and Compatible wants FourQlib's.
    table: Option<Vec<StoredEntry>>,
}

impl<H: Hash512> VerifyingKeyWith<H> {
    /// Builds the table of this key.
    pub fn prepare(&self) -> PreparedKeyWith<H> {
        let table = CurvePoint::from_raw(self.point).to_subgroup().ok().map(|_| {
            let chunk = Chunk::<FourQ>(kernels::<FourQ>());
            chunk.to_affine(&chunk.0.comb_points(&self.point, SHAPE)).iter().map(stored_entry).collect()
        });
        PreparedKeyWith { key: *self, table }
    }
}

impl<H: Hash512> PreparedKeyWith<H> {
    /// The key without its table.
    pub fn verifying_key(&self) -> &VerifyingKeyWith<H> {
        &self.key
    }

    /// The result of [`VerifyingKeyWith::verify`].
    pub fn verify(&self, message: &[u8], signature: &[u8; 64]) -> Result<(), Error> {
        let challenge = self.key.challenge(message, signature);
        self.key.check(signature, &challenge, &|s, c, point| self.combine(kernels::<FourQ>(), s, c, point))
    }

    /// [`Self::verify`] of each message and signature.
    pub fn verify_many(
        &self,
        batch: &Batch,
        messages: &[impl AsRef<[u8]> + Sync],
        signatures: &[[u8; 64]],
    ) -> Verdicts {
        Verdicts(common_length([messages.len(), signatures.len()]).map(|count| {
            batch.run_public(count, Err(Error::BadSignature), |chunk: Chunk, range, out| {
                let keys = range.clone().map(|_| Ok(&self.key));
                verify_chunk(chunk, keys, &messages[range.clone()], &signatures[range], out, &|s, c, points| {
                    self.combine(chunk.0, s, c, points)
                })
            })
        }))
    }

    fn combine(&self, kernels: &dyn FourQKernels, s: &[U256], c: &mut [U256], points: &mut [RawPoint]) {
        let Some(table) = &self.table else { return kernels.double_mul_vartime(s, c, points) };
        c.iter_mut().for_each(|c| *c = Scalar::reduce(*c).0);
        kernels.double_comb_vartime(s, c, (SHAPE, table), points)
    }
}

impl<H> fmt::Debug for PreparedKeyWith<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PreparedKey").field(&self.key).finish()
    }
}
