//! Curve41417's key exchange. MIRACL's format differs from ZRTP's in its public keys alone.

use fourfold::curve41417::ecdh::{self, Format, SecretKey};
use fourfold::{Batch, Error};

use super::{ITEMS, List};
use crate::secrets::Secrets;

fn key(secrets: &mut Secrets) -> [u8; 52] {
    secrets.shaped(|bytes| bytes[51] &= !7)
}

pub fn add(list: &mut List) {
    list.add("key generation, Miracl", |secrets| {
        SecretKey::from_rng(Format::Miracl, secrets)?.public_key().compressed()
    });
    for format in [Format::Montgomery, Format::Zrtp] {
        let peer = SecretKey::from_bytes(format, &[8; 52]).expect("a multiple of 8").public_key();
        list.add(&format!("key generation, {format:?}"), move |secrets| {
            SecretKey::from_rng(format, secrets).map(|key| key.public_key())
        });
        list.add(&format!("key generation, {format:?}, batch"), move |secrets| {
            ecdh::public_keys(&Batch::new(), format, &secrets.many(ITEMS, key))
        });
        list.add(&format!("key agreement, {format:?}"), move |secrets| {
            let shared = SecretKey::from_bytes(format, &key(secrets))?.agree(&peer)?;
            Ok::<_, Error>(shared == shared.clone())
        });
        list.add(&format!("key agreement, {format:?}, batch"), move |secrets| {
            ecdh::agree_many(&Batch::new(), format, &secrets.many(ITEMS, key), &[peer; ITEMS])
        });
    }
}
