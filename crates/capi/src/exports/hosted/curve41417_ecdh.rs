//! Key exchange on Curve41417. public_length, the length of your own public key, selects the format of your secret and
//! of the shared secret. Give a secret the same one in every call.
//!
//!    52   Montgomery, as X25519 does it: little-endian, and a secret is any 52 bytes
//!   104   ZRTP's E414: big-endian, and a secret is a multiple of 8
//!   105   MIRACL Core's C41417: as ZRTP, after the byte 4
//!    53   MIRACL Core's, compressed
//!
//! The last three go with each other, and the first with no other. Pass a shared secret through a key derivation function.
use std::ffi::{c_int, c_uint};

use fourfold::Batch;
use fourfold::curve41417::ecdh::{self, Format, PublicKey, SecretKey};

use crate::boundary::{Many, Out, answer, array, bytes, single};
use crate::codes::{FOURFOLD_ERROR_LENGTH, FOURFOLD_ERROR_WRONG_FORMAT};
use crate::failure::{Failure, Result, require};

const COMPRESSED: usize = 53;

fn format_of(length: usize) -> Result<Format> {
    match length {
        52 => Ok(Format::Montgomery),
        104 => Ok(Format::Zrtp),
        105 | COMPRESSED => Ok(Format::Miracl),
        _ => Err(Failure(FOURFOLD_ERROR_LENGTH)),
    }
}

/// The format of our secret. A peer that does not go with it is refused before the secret is looked at.
fn format_with_peer(public_length: usize, peer_length: usize) -> Result<Format> {
    let (ours, theirs) = (format_of(public_length)?, format_of(peer_length)?);
    require((ours == Format::Montgomery) == (theirs == Format::Montgomery), FOURFOLD_ERROR_WRONG_FORMAT)?;
    Ok(ours)
}

fn with_length(key: PublicKey, length: usize) -> Result<PublicKey> {
    Ok(if length == COMPRESSED { key.compressed()? } else { key })
}

/// A length that no format has is not trusted, even for writing zeros.
unsafe fn key_output(public_key: *mut u8, length: usize) -> Out {
    Out::new(public_key, format_of(length).map_or(0, |_| length))
}

/// A new secret from the operating system's random source, and its public key.
/// cbindgen:ptrs-as-arrays=[[secret; 52]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_curve41417_keygen(
    secret: *mut u8,
    public_key: *mut u8,
    public_length: usize,
) -> c_int {
    single([Out::new(secret, 52), key_output(public_key, public_length)], |[secret, public_key]| {
        let key = SecretKey::generate(format_of(public_length)?)?;
        secret.write(key.as_bytes());
        public_key.write(with_length(key.public_key(), public_length)?.as_bytes());
        Ok(())
    })
}

/// The public key of a secret.
/// cbindgen:ptrs-as-arrays=[[secret; 52]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_curve41417_public_key(
    secret: *const u8,
    public_key: *mut u8,
    public_length: usize,
) -> c_int {
    single([key_output(public_key, public_length)], |[public_key]| {
        let key = SecretKey::from_bytes(format_of(public_length)?, array(secret)?)?;
        public_key.write(with_length(key.public_key(), public_length)?.as_bytes());
        Ok(())
    })
}

/// The secret shared with a peer. A key of small order is refused, and one whose length does not go with
/// public_length gives FOURFOLD_ERROR_WRONG_FORMAT.
/// cbindgen:ptrs-as-arrays=[[secret; 52], [shared; 52]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_curve41417_exchange(
    secret: *const u8,
    public_length: usize,
    peer: *const u8,
    peer_length: usize,
    shared: *mut u8,
) -> c_int {
    answer(shared, || {
        let format = format_with_peer(public_length, peer_length)?;
        let (secret, peer) = (array(secret)?, bytes(peer, peer_length)?);
        Ok(*SecretKey::from_bytes(format, secret)?.agree(&PublicKey::from_bytes(peer)?)?.as_bytes())
    })
}

/// Bytes for each item: secrets 52, public_keys public_length, ok 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_curve41417_public_key_many(
    n: usize,
    secrets: *const u8,
    public_keys: *mut u8,
    public_length: usize,
    ok: *mut u8,
    threads: c_uint,
) -> c_int {
    Many::call(n, threads, |mut many| {
        let (format, secrets) = (format_of(public_length)?, many.rows::<[u8; 52]>(secrets)?);
        let (out, ok) = (many.output(public_keys, public_length)?, many.output(ok, 1)?);
        many.run(|chunk| {
            let keys = ecdh::public_keys(&Batch::new(), format, chunk.read(&secrets));
            let keys: Vec<_> = keys.into_iter().map(|key| with_length(key?, public_length)).collect();
            chunk.write_accepted(&out, &ok, keys.iter().map(|key| Some(key.as_ref().ok()?.as_bytes())));
            Ok(())
        })
    })
}

/// Bytes for each item: secrets 52, peers peer_length, shared 52, ok 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_curve41417_exchange_many(
    n: usize,
    secrets: *const u8,
    public_length: usize,
    peers: *const u8,
    peer_length: usize,
    shared: *mut u8,
    ok: *mut u8,
    threads: c_uint,
) -> c_int {
    Many::call(n, threads, |mut many| {
        let format = format_with_peer(public_length, peer_length)?;
        let (secrets, peers) = (many.rows::<[u8; 52]>(secrets)?, many.slices(peers, peer_length)?);
        let (out, ok) = (many.output(shared, 52)?, many.output(ok, 1)?);
        many.run(|chunk| {
            let shared = ecdh::agree_many(&Batch::new(), format, chunk.read(&secrets), &chunk.slices(&peers))?;
            chunk.write_accepted(&out, &ok, shared.iter().map(|shared| Some(&shared.as_ref().ok()?.as_bytes()[..])));
            Ok(())
        })
    })
}
