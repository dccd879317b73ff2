//! Diffie-Hellman, with compressed and with uncompressed keys.
use fourfold::ecdh::{PublicKey, SecretKey};
use fourfold::fourq::Point;
use fourfold::fourqlib::{self as library, Plain};

use crate::buffer::Bytes;
use crate::points::{Affine, plain};
use crate::scalars::scalar;
use crate::status::{Result, Status, answer, given};
use crate::utilities::new_key;

#[unsafe(no_mangle)]
extern "C" fn CompressedPublicKeyGeneration(secret: Option<&Bytes>, public: Option<&Bytes>) -> Status {
    answer(public, || Ok(SecretKey::from_bytes(&given(secret)?.get()).public_key().to_bytes()))
}

#[unsafe(no_mangle)]
extern "C" fn PublicKeyGeneration(secret: Option<&Bytes>, public: Option<&Affine>) -> Status {
    answer(public, || Ok(plain(Point::mul_base(&scalar(given(secret)?)))))
}

#[unsafe(no_mangle)]
extern "C" fn CompressedKeyGeneration(secret: Option<&Bytes>, public: Option<&Bytes>) -> Status {
    new_key(secret, public, CompressedPublicKeyGeneration)
}

#[unsafe(no_mangle)]
extern "C" fn KeyGeneration(secret: Option<&Bytes>, public: Option<&Affine>) -> Status {
    new_key(secret, public, PublicKeyGeneration)
}

fn agree(secret: Option<&Bytes>, peer: &Plain) -> Result<[u8; 32]> {
    let peer = PublicKey::from_bytes(peer.as_flattened())?;
    let shared = SecretKey::from_bytes(&given(secret)?.get()).agree(&peer).map_err(|_| Status::SharedKey)?;
    Ok(*shared.as_bytes())
}

#[unsafe(no_mangle)]
extern "C" fn CompressedSecretAgreement(secret: Option<&Bytes>, peer: Option<&Bytes>, out: Option<&Bytes>) -> Status {
    answer(out, || agree(secret, &library::decode(&given(peer)?.get())?))
}

#[unsafe(no_mangle)]
extern "C" fn SecretAgreement(secret: Option<&Bytes>, peer: Option<&Affine>, out: Option<&Bytes>) -> Status {
    answer(out, || {
        let peer = given(peer)?.get();
        if peer.as_flattened().chunks(16).any(|part| part[15] >= 0x80) {
            return Err(Status::InvalidParameter);
        }
        agree(secret, &peer.each_ref().map(library::residue))
    })
}
