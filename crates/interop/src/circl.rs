//! The key exchange of CIRCL's `dh/curve4q`.
//!
//! The keys are those of [`fourfold::ecdh`]. The shared secret keeps the sign of x in its top bit, where FourQlib's
//! has a zero, so half of all exchanges differ between the two.
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::fmt;
use ctutils::CtEq;
use fourfold::ecdh::{self, PublicKey, SecretKey};
use fourfold::{Batch, Error, wipe_after};
use zeroize::Zeroizing;

/// The shared point, compressed. It is wiped when dropped.
#[derive(Clone)]
pub struct SharedSecret(Zeroizing<[u8; 32]>);

impl SharedSecret {
    fn new(shared: &ecdh::SharedSecret) -> Self {
        Self(shared.to_point_bytes())
    }

    /// The secret itself.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }
}

/// Only the answer shows in the timing.
impl PartialEq for SharedSecret {
    fn eq(&self, other: &Self) -> bool {
        wipe_after(|| self.0.ct_eq(&*other.0).into())
    }
}

impl Eq for SharedSecret {}

impl fmt::Debug for SharedSecret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SharedSecret(..)")
    }
}

/// The secret shared with `peer`. The refusals are those of [`SecretKey::agree`].
pub fn agree(secret: &SecretKey, peer: &PublicKey) -> Result<SharedSecret, Error> {
    wipe_after(|| secret.agree(peer).map(|shared| SharedSecret::new(&shared)))
}

/// For each secret and encoded peer, the result of [`PublicKey::from_bytes`] and [`agree`].
pub fn agree_many(
    batch: &Batch,
    secrets: &[impl Borrow<[u8; 32]> + Sync],
    peers: &[impl AsRef<[u8]> + Sync],
) -> Result<Vec<Result<SharedSecret, Error>>, Error> {
    let shared = ecdh::agree_many(batch, secrets, peers)?;
    // By reference, because values that are moved out of a vector are not wiped there.
    Ok(wipe_after(|| shared.iter().map(|shared| shared.as_ref().map(SharedSecret::new).map_err(|&e| e)).collect()))
}
