//! Random bytes, SHA-512, and arrays of words.
use std::ffi::{c_int, c_uint, c_ulonglong};
use std::mem::MaybeUninit;

use fourfold::digest::Digest;
use fourfold::schnorrq::Sha512;
use zeroize::Zeroize;

use crate::buffer::{self, Buffer, Bytes, Plain};
use crate::status::{Status, answer};

/// Draws a secret, and has `derive` write its public key. After a failure, both are zeros.
pub fn new_key<T: Plain>(
    secret: Option<&Bytes>,
    public: Option<&Buffer<T>>,
    derive: extern "C" fn(Option<&Bytes>, Option<&Buffer<T>>) -> Status,
) -> Status {
    let drawn = answer(secret, || {
        public.ok_or(Status::InvalidParameter)?;
        Ok(*fourfold::ecdh::SecretKey::generate()?.as_bytes())
    });
    match drawn {
        Status::Success => derive(secret, public),
        failure => answer(public, || Err(failure)),
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn random_bytes(out: *mut MaybeUninit<u8>, length: c_uint) -> c_int {
    let fill = || {
        // SAFETY: the pointer is not null, and the caller gives the length of its buffer.
        getrandom::fill_uninit(unsafe { std::slice::from_raw_parts_mut(out, length as usize) }).is_ok()
    };
    (length == 0 || !out.is_null() && fill()).into()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn crypto_sha512(message: *const u8, length: c_ulonglong, out: Option<&Bytes<64>>) -> c_int {
    // SAFETY: the caller gives the length of its message, and the digest is written only after its last use.
    let message = usize::try_from(length).ok().and_then(|length| unsafe { buffer::slice(message, length) });
    message.zip(out).map(|(message, out)| out.set(Sha512::digest(message).into())).map_or(-1, |()| 0)
}

/// A digit is as wide as a pointer.
#[unsafe(no_mangle)]
unsafe extern "C" fn is_zero_ct(digits: *const u8, count: c_uint) -> bool {
    // SAFETY: the caller gives the number of its digits.
    let bytes = unsafe { buffer::slice(digits, count as usize * size_of::<usize>()) };
    bytes.is_some_and(|bytes| bytes.iter().fold(0, |bits, byte| bits | byte) == 0)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn clear_words(words: *mut MaybeUninit<u8>, count: c_uint) {
    if !words.is_null() {
        // SAFETY: the caller gives the number of its words.
        unsafe { std::slice::from_raw_parts_mut(words, count as usize * size_of::<c_uint>()) }.zeroize()
    }
}
