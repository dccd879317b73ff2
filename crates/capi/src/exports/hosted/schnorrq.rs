//! SchnorrQ signatures with SHA-512, with the bytes of FourQlib. A secret is any 32 bytes. Use none for both signing
//! and key exchange.
use std::ffi::{c_int, c_uint};

use fourfold::Batch;
use fourfold::schnorrq::{Rules, SigningKey, VerifyingKey};

use crate::boundary::{Many, Messages, Out, answer, array, bytes, call, handle, single};
use crate::codes::FOURFOLD_ERROR_OPTION;
use crate::failure::{Failure, Result};

/// The key must be the canonical encoding of a point of prime order.
pub const FOURFOLD_RULES_STRICT: c_int = 0;
/// FourQlib's verdicts, except that a key of small order and an s that is not below the group order are refused.
pub const FOURFOLD_RULES_COMPATIBLE: c_int = 1;

/// A secret with its public key, which signs in about half the time of the secret alone. Threads may share one.
#[allow(non_camel_case_types, reason = "it is C's name")]
pub struct fourfold_schnorrq_signer(SigningKey);

fn rules_of(rules: c_int) -> Result<Rules> {
    match rules {
        FOURFOLD_RULES_STRICT => Ok(Rules::Strict),
        FOURFOLD_RULES_COMPATIBLE => Ok(Rules::Compatible),
        _ => Err(Failure(FOURFOLD_ERROR_OPTION)),
    }
}

/// A new secret from the operating system's random source, and its public key.
/// cbindgen:ptrs-as-arrays=[[secret; 32], [public_key; 32]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_schnorrq_keygen(secret: *mut u8, public_key: *mut u8) -> c_int {
    single([Out::new(secret, 32), Out::new(public_key, 32)], |[secret, public_key]| {
        let key = SigningKey::generate()?;
        secret.write(key.as_bytes());
        public_key.write(key.verifying_key().as_bytes());
        Ok(())
    })
}

/// The public key of a secret.
/// cbindgen:ptrs-as-arrays=[[secret; 32], [public_key; 32]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_schnorrq_public_key(secret: *const u8, public_key: *mut u8) -> c_int {
    answer(public_key, || Ok(*SigningKey::from_bytes(array(secret)?).verifying_key().as_bytes()))
}

/// The signature of a message. It is the same each time. If another thread or process writes to the message meanwhile,
/// every call that signs gives the signature of one reading, or FOURFOLD_ERROR_MESSAGE_CHANGED.
/// cbindgen:ptrs-as-arrays=[[secret; 32], [signature; 64]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_schnorrq_sign(
    secret: *const u8,
    message: *const u8,
    length: usize,
    signature: *mut u8,
) -> c_int {
    answer(signature, || Ok(SigningKey::from_bytes(array(secret)?).try_sign(bytes(message, length)?)?))
}

/// Returns 0 only if the signature is valid. Otherwise the code is FOURFOLD_ERROR_BAD_SIGNATURE, or names what is wrong
/// with the key or with s.
/// cbindgen:ptrs-as-arrays=[[public_key; 32], [signature; 64]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_schnorrq_verify(
    public_key: *const u8,
    message: *const u8,
    length: usize,
    signature: *const u8,
    rules: c_int,
) -> c_int {
    call(|| {
        let (message, signature) = (bytes(message, length)?, array(signature)?);
        Ok(VerifyingKey::verify_one(array(public_key)?, message, signature, rules_of(rules)?)?)
    })
}

/// Bytes for each item: secrets 32, public_keys 32.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_schnorrq_public_key_many(
    n: usize,
    secrets: *const u8,
    public_keys: *mut u8,
    threads: c_uint,
) -> c_int {
    Many::call(n, threads, |mut many| {
        let (secrets, out) = (many.rows(secrets)?, many.output(public_keys, 32)?);
        many.run(|chunk| {
            let keys = SigningKey::from_bytes_many(&Batch::new(), chunk.read(&secrets));
            chunk.write(&out, keys.iter().map(|key| key.verifying_key().as_bytes()));
            Ok(())
        })
    })
}

/// Signs each message with its own secret. Bytes for each item: secrets 32, signatures 64.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_schnorrq_sign_many(
    n: usize,
    secrets: *const u8,
    messages: *const *const u8,
    lengths: *const usize,
    signatures: *mut u8,
    threads: c_uint,
) -> c_int {
    sign_each(n, secrets, Messages::Apart { starts: messages, lengths }, signatures, threads)
}

/// The same, from one buffer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_schnorrq_sign_packed(
    n: usize,
    secrets: *const u8,
    messages: *const u8,
    offsets: *const usize,
    signatures: *mut u8,
    threads: c_uint,
) -> c_int {
    sign_each(n, secrets, Messages::Packed { bytes: messages, offsets }, signatures, threads)
}

unsafe fn sign_each(n: usize, secrets: *const u8, messages: Messages, signatures: *mut u8, threads: c_uint) -> c_int {
    Many::call(n, threads, |mut many| {
        let (secrets, messages) = (many.rows(secrets)?, many.messages(messages)?);
        let out = many.output(signatures, 64)?;
        many.run(|chunk| {
            let keys = SigningKey::from_bytes_many(&Batch::new(), chunk.read(&secrets));
            chunk.write(&out, SigningKey::sign_many(&Batch::new(), &keys, &chunk.messages(&messages)?)?);
            Ok(())
        })
    })
}

/// Returns 0 only if every signature is valid. With FOURFOLD_ERROR_ITEMS, valid says which are.
/// Bytes for each item: publics 32, signatures 64, valid 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_schnorrq_verify_many(
    n: usize,
    publics: *const u8,
    messages: *const *const u8,
    lengths: *const usize,
    signatures: *const u8,
    rules: c_int,
    valid: *mut u8,
    threads: c_uint,
) -> c_int {
    verify_each(n, publics, Messages::Apart { starts: messages, lengths }, signatures, rules, valid, threads)
}

/// The same, from one buffer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_schnorrq_verify_packed(
    n: usize,
    publics: *const u8,
    messages: *const u8,
    offsets: *const usize,
    signatures: *const u8,
    rules: c_int,
    valid: *mut u8,
    threads: c_uint,
) -> c_int {
    verify_each(n, publics, Messages::Packed { bytes: messages, offsets }, signatures, rules, valid, threads)
}

unsafe fn verify_each(
    n: usize,
    publics: *const u8,
    messages: Messages,
    signatures: *const u8,
    rules: c_int,
    valid: *mut u8,
    threads: c_uint,
) -> c_int {
    Many::call(n, threads, |mut many| {
        let (keys, messages) = (many.rows(publics)?, many.messages(messages)?);
        let (signatures, rules, valid) = (many.rows(signatures)?, rules_of(rules)?, many.output(valid, 1)?);
        many.run(|chunk| {
            let (keys, messages, signatures) = (chunk.read(&keys), chunk.messages(&messages)?, chunk.read(&signatures));
            let verdicts = VerifyingKey::verify_many(&Batch::new(), keys, &messages, signatures, rules).each()?;
            chunk.flag(&valid, &verdicts);
            Ok(())
        })
    })
}

/// Makes a signer, which fourfold_schnorrq_signer_free must release. After a failure, *signer is null.
/// cbindgen:ptrs-as-arrays=[[secret; 32]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_schnorrq_signer_new(
    secret: *const u8,
    signer: *mut *mut fourfold_schnorrq_signer,
) -> c_int {
    handle::new(signer, || Ok(fourfold_schnorrq_signer(SigningKey::from_bytes(array(secret)?))))
}

/// Wipes and releases a signer. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_schnorrq_signer_free(signer: *mut fourfold_schnorrq_signer) {
    handle::free(signer)
}

/// As fourfold_schnorrq_sign.
/// cbindgen:ptrs-as-arrays=[[signature; 64]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_schnorrq_signer_sign(
    signer: *const fourfold_schnorrq_signer,
    message: *const u8,
    length: usize,
    signature: *mut u8,
) -> c_int {
    answer(signature, || Ok(handle::get(signer)?.0.try_sign(bytes(message, length)?)?))
}

/// Signs all messages with one key. Bytes for each item: signatures 64.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_schnorrq_signer_sign_many(
    signer: *const fourfold_schnorrq_signer,
    n: usize,
    messages: *const *const u8,
    lengths: *const usize,
    signatures: *mut u8,
    threads: c_uint,
) -> c_int {
    sign_all(signer, n, Messages::Apart { starts: messages, lengths }, signatures, threads)
}

/// The same, from one buffer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_schnorrq_signer_sign_packed(
    signer: *const fourfold_schnorrq_signer,
    n: usize,
    messages: *const u8,
    offsets: *const usize,
    signatures: *mut u8,
    threads: c_uint,
) -> c_int {
    sign_all(signer, n, Messages::Packed { bytes: messages, offsets }, signatures, threads)
}

unsafe fn sign_all(
    signer: *const fourfold_schnorrq_signer,
    n: usize,
    messages: Messages,
    signatures: *mut u8,
    threads: c_uint,
) -> c_int {
    Many::call(n, threads, |mut many| {
        let (key, messages) = (&handle::get(signer)?.0, many.messages(messages)?);
        let out = many.output(signatures, 64)?;
        many.run(|chunk| {
            let messages = chunk.messages(&messages)?;
            chunk.write(&out, SigningKey::sign_many(&Batch::new(), &vec![key; messages.len()], &messages)?);
            Ok(())
        })
    })
}
