//! The key exchange of CIRCL's `dh/curve4q`.
//!
//! The keys are those of [`fourfold::ecdh`]. The shared secret keeps the sign of x in its top bit, where FourQlib's
//! has a zero, so half of all exchanges differ between the two.
use alloc::vec::Vec;
use core::borrow::Borrow;
use fourfold::ecdh::{self, PublicKey, SecretKey};
use fourfold::{Batch, Error};
use zeroize::Zeroizing;

/// A compressed point. It is wiped when dropped, but `Debug` prints it.
pub type Shared = Zeroizing<[u8; 32]>;

/// The secret shared with `peer`. The refusals are those of [`SecretKey::agree`].
pub fn agree(secret: &SecretKey, peer: &PublicKey) -> Result<Shared, Error> {
    secret.agree(peer).map(|shared| shared.to_point_bytes())
}

/// For each secret and encoded peer, the result of [`PublicKey::from_bytes`] and [`agree`].
pub fn agree_many(
    batch: &Batch,
    secrets: &[impl Borrow<[u8; 32]> + Sync],
    peers: &[impl AsRef<[u8]> + Sync],
) -> Result<Vec<Result<Shared, Error>>, Error> {
    let shared = ecdh::agree_many(batch, secrets, peers)?;
    // By reference, because values that are moved out of a vector are not wiped there.
    Ok(shared.iter().map(|shared| shared.as_ref().map(ecdh::SharedSecret::to_point_bytes).map_err(|&e| e)).collect())
}
