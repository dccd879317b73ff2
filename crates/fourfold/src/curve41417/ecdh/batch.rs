//! Key exchange in batches.
use super::public_key::{parse, unmirrored};
use super::{Curve41417, Format, PublicKey, SharedSecret};
use crate::Error;
use crate::batch::{self, Batch, common_length, fill, merge};
use alloc::vec::Vec;
use core::borrow::Borrow;
use fourfold_kernels::curve::Definition;
use fourfold_kernels::wiped::Wiped;

type Chunk = batch::Chunk<Curve41417>;

/// For each secret, the result of [`SecretKey::from_bytes`](super::SecretKey::from_bytes) and
/// [`SecretKey::public_key`](super::SecretKey::public_key). Secrets are bytes or references to them.
pub fn public_keys(
    batch: &Batch,
    format: Format,
    secrets: &[impl Borrow<[u8; 52]> + Sync],
) -> Vec<Result<PublicKey, Error>> {
    batch.run(secrets.len(), Err(Error::ZeroScalar), |chunk: Chunk, range, out| {
        let secrets = secrets[range].iter().map(Borrow::borrow);
        let secrets: Vec<_> = secrets.map(|secret| format.check(secret).map(|()| secret)).collect();
        let scalars = Wiped::at_most(secrets.len(), secrets.iter().flatten().map(|secret| *format.residue(secret)));
        let mut points = Wiped::filled(Curve41417::IDENTITY, scalars.len());
        chunk.0.mul_base(&scalars, &mut points);
        points.iter_mut().for_each(|point| format.convert(point));
        fill(out, merge(secrets, chunk.to_affine(&points).iter(), |_, point| Ok(PublicKey::new(format, point))));
    })
}

/// For each secret and encoded peer, the result of [`SecretKey::from_bytes`](super::SecretKey::from_bytes),
/// [`PublicKey::from_bytes`] and [`SecretKey::agree`](super::SecretKey::agree).
pub fn agree_many(
    batch: &Batch,
    format: Format,
    secrets: &[impl Borrow<[u8; 52]> + Sync],
    peers: &[impl AsRef<[u8]> + Sync],
) -> Result<Vec<Result<SharedSecret, Error>>, Error> {
    Ok(batch.run(common_length([secrets.len(), peers.len()])?, Err(Error::NotOnCurve), |chunk: Chunk, range, out| {
        let (secrets, peers) = (&secrets[range.clone()], &peers[range]);
        let parsed: Vec<_> = peers.iter().map(|peer| parse(peer.as_ref())).collect();
        let points = chunk.complete(parsed.iter().map(|item| item.map(|(_, point)| point)));
        let checked = points.into_iter().enumerate().map(|(i, point)| {
            format.check(secrets[i].borrow())?;
            let point = unmirrored(peers[i].as_ref(), point?);
            format.check_peer(parsed[i]?.0).map(|()| point)
        });
        let items: Vec<_> = checked.collect();
        let accepted = secrets.iter().zip(&items).filter(|(_, item)| item.is_ok());
        let multipliers = Wiped::at_most(items.len(), accepted.map(|(secret, _)| *format.multiplier(secret.borrow())));
        let mut points = batch::accepted(&items);
        format.multiply(chunk.0, &multipliers, &mut points);
        fill(out, merge(items, chunk.to_affine(&points).iter(), |_, point| SharedSecret::new(format, point)));
    }))
}
