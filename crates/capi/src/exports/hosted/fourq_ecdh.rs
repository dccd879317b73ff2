//! Key exchange on FourQ, with the bytes of FourQlib. A secret is any 32 bytes. A shared secret is not uniform, so pass
//! it through a key derivation function.
use std::ffi::{c_int, c_uint};

use fourfold::Batch;
use fourfold::ecdh::{self, SecretKey};

use crate::boundary::{Many, Out, answer, array, bytes, single};

/// A new secret from the operating system's random source, and its public key.
/// cbindgen:ptrs-as-arrays=[[secret; 32], [public_key; 32]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_fourq_keygen(secret: *mut u8, public_key: *mut u8) -> c_int {
    single([Out::new(secret, 32), Out::new(public_key, 32)], |[secret, public_key]| {
        let key = SecretKey::generate()?;
        secret.write(key.as_bytes());
        public_key.write(&key.public_key().to_bytes());
        Ok(())
    })
}

/// The compressed public key. fourfold_fourq_mul_base gives the uncompressed one.
/// cbindgen:ptrs-as-arrays=[[secret; 32], [public_key; 32]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_fourq_public_key(secret: *const u8, public_key: *mut u8) -> c_int {
    answer(public_key, || Ok(SecretKey::from_bytes(array(secret)?).public_key().to_bytes()))
}

/// The secret shared with a peer, whose key has 32 or 64 bytes. A key of small order is refused.
/// cbindgen:ptrs-as-arrays=[[secret; 32], [shared; 32]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_fourq_agree(
    secret: *const u8,
    peer: *const u8,
    peer_length: usize,
    shared: *mut u8,
) -> c_int {
    answer(shared, || {
        let key = SecretKey::from_bytes(array(secret)?);
        Ok(*key.agree_with_bytes(bytes(peer, peer_length)?)?.as_bytes())
    })
}

/// Bytes for each item: secrets 32, public_keys 32.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_fourq_public_key_many(
    n: usize,
    secrets: *const u8,
    public_keys: *mut u8,
    threads: c_uint,
) -> c_int {
    Many::call(n, threads, |mut many| {
        let (secrets, out) = (many.rows::<[u8; 32]>(secrets)?, many.output(public_keys, 32)?);
        many.run(|chunk| {
            chunk.write(&out, ecdh::public_keys(&Batch::new(), chunk.read(&secrets)));
            Ok(())
        })
    })
}

/// Bytes for each item: secrets 32, peers 32, shared 32, ok 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_fourq_agree_many(
    n: usize,
    secrets: *const u8,
    peers: *const u8,
    shared: *mut u8,
    ok: *mut u8,
    threads: c_uint,
) -> c_int {
    Many::call(n, threads, |mut many| {
        let (secrets, peers) = (many.rows::<[u8; 32]>(secrets)?, many.rows::<[u8; 32]>(peers)?);
        let (out, ok) = (many.output(shared, 32)?, many.output(ok, 1)?);
        many.run(|chunk| {
            let shared = ecdh::agree_many(&Batch::new(), chunk.read(&secrets), chunk.read(&peers))?;
            chunk.write_accepted(&out, &ok, shared.iter().map(|shared| Some(&shared.as_ref().ok()?.as_bytes()[..])));
            Ok(())
        })
    })
}
