//! Qubic: signatures, which are SchnorrQ with KangarooTwelve. The verdicts are those of qubic/core.
use std::ffi::{c_char, c_int, c_uint};

use fourfold::Batch;
use fourfold_interop::qubic::{self, MessageForm};

use crate::boundary::{Chunk, Many, Out, answer, array, bytes, call, handle, search, single, text};
use crate::codes::FOURFOLD_ERROR_OPTION;
use crate::exports::qubic_keys::fourfold_qubic_wallet;
use crate::failure::{Failure, Result};
use crate::random::Numbered;

/// The message itself is signed, as qubic/wallet does it.
pub const FOURFOLD_QUBIC_MESSAGE_RAW: c_int = 0;
/// The digest of "Qubic Signed Message:\n" and the message is signed, as qubic/wallet-app does it.
pub const FOURFOLD_QUBIC_MESSAGE_PREFIXED: c_int = 1;
/// qubic/core's threshold for a tick vote, 0x000242ec. About one signature in 29,000 meets it.
pub const FOURFOLD_QUBIC_VOTE_THRESHOLD: u32 = 0x0002_42ec;

const _: () = assert!(FOURFOLD_QUBIC_VOTE_THRESHOLD == qubic::VOTE_THRESHOLD);

fn form_of(form: c_int) -> Result<MessageForm> {
    match form {
        FOURFOLD_QUBIC_MESSAGE_RAW => Ok(MessageForm::Raw),
        FOURFOLD_QUBIC_MESSAGE_PREFIXED => Ok(MessageForm::Prefixed),
        _ => Err(Failure(FOURFOLD_ERROR_OPTION)),
    }
}

unsafe fn sign_each(
    mut many: Many,
    digests: *const u8,
    signatures: *mut u8,
    sign: impl Fn(&Chunk, &[[u8; 32]]) -> Result<Vec<[u8; 64]>> + Sync,
) -> Result {
    let (digests, out) = (many.rows(digests)?, many.output(signatures, 64)?);
    many.run(|chunk| {
        chunk.write(&out, sign(chunk, chunk.read(&digests))?);
        Ok(())
    })
}

/// 32 bytes of KangarooTwelve: what Qubic signs in place of the data.
/// cbindgen:ptrs-as-arrays=[[digest; 32]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_digest(data: *const u8, length: usize, digest: *mut u8) -> c_int {
    answer(digest, || Ok(qubic::digest(bytes(data, length)?)))
}

/// The signature of a digest. It is the same each time. Whoever chose the digest may have chosen a transaction's.
/// cbindgen:ptrs-as-arrays=[[digest; 32], [signature; 64]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_sign(
    wallet: *const fourfold_qubic_wallet,
    digest: *const u8,
    signature: *mut u8,
) -> c_int {
    answer(signature, || Ok(handle::get(wallet)?.0.sign(array(digest)?)))
}

/// Searches for a signature whose first four bytes, big-endian, are at most the threshold. That takes
/// 2^32 / (threshold + 1) attempts on average. A threshold below 255 is refused. threads is as in a batch.
/// cbindgen:ptrs-as-arrays=[[digest; 32], [signature; 64]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_sign_vote(
    wallet: *const fourfold_qubic_wallet,
    digest: *const u8,
    threshold: u32,
    signature: *mut u8,
    threads: c_uint,
) -> c_int {
    const ROUND: u64 = 256;
    answer(signature, || {
        let (wallet, digest) = (&handle::get(wallet)?.0, array(digest)?);
        search((u32::MAX / threshold.max(1)) as usize, threads as usize, |round| {
            Ok(wallet.try_sign_vote(&Batch::new(), digest, threshold, ROUND, &mut Numbered(round))?)
        })
    })
}

/// Returns 0 only if the signature is valid.
/// cbindgen:ptrs-as-arrays=[[public_key; 32], [digest; 32], [signature; 64]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_verify(
    public_key: *const u8,
    digest: *const u8,
    signature: *const u8,
) -> c_int {
    call(|| Ok(qubic::verify(array(public_key)?, array(digest)?, array(signature)?)?))
}

/// Bytes for each item: digests 32, signatures 64.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_sign_many(
    wallet: *const fourfold_qubic_wallet,
    n: usize,
    digests: *const u8,
    signatures: *mut u8,
    threads: c_uint,
) -> c_int {
    Many::call(n, threads, |many| {
        let wallet = &handle::get(wallet)?.0;
        sign_each(many, digests, signatures, |_, digests| Ok(wallet.sign_many(&Batch::new(), digests)))
    })
}

/// The same, but every signature is a new one, even of a digest that comes twice. Each nonce is hashed from the secret,
/// the digest, fresh randomness and the number of the item.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_sign_many_randomized(
    wallet: *const fourfold_qubic_wallet,
    n: usize,
    digests: *const u8,
    signatures: *mut u8,
    threads: c_uint,
) -> c_int {
    Many::call(n, threads, |many| {
        let wallet = &handle::get(wallet)?.0;
        sign_each(many, digests, signatures, |chunk, digests| {
            Ok(wallet.sign_many_randomized(&Batch::new(), digests, &mut Numbered(chunk.first()))?)
        })
    })
}

/// Returns 0 only if every signature is valid.
/// Bytes for each item: public_keys 32, digests 32, signatures 64, valid 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_verify_many(
    n: usize,
    public_keys: *const u8,
    digests: *const u8,
    signatures: *const u8,
    valid: *mut u8,
    threads: c_uint,
) -> c_int {
    Many::call(n, threads, |mut many| {
        let (keys, digests, signatures) = (many.rows(public_keys)?, many.rows(digests)?, many.rows(signatures)?);
        let valid = many.output(valid, 1)?;
        many.run(|chunk| {
            let (keys, digests, signatures) = (chunk.read(&keys), chunk.read(&digests), chunk.read(&signatures));
            chunk.flag(&valid, &qubic::verify_many(&Batch::new(), keys, digests, signatures).each()?);
            Ok(())
        })
    })
}

/// The signature of a message. A raw one of exactly 32 bytes is refused, since it could be a transaction's digest.
/// cbindgen:ptrs-as-arrays=[[signature; 64]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_sign_message(
    wallet: *const fourfold_qubic_wallet,
    form: c_int,
    message: *const u8,
    length: usize,
    signature: *mut u8,
) -> c_int {
    answer(signature, || Ok(handle::get(wallet)?.0.sign_message(form_of(form)?, bytes(message, length)?)?))
}

/// Returns 0 only if the signature is valid in that form.
/// cbindgen:ptrs-as-arrays=[[public_key; 32], [signature; 64]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_verify_message(
    public_key: *const u8,
    form: c_int,
    message: *const u8,
    length: usize,
    signature: *const u8,
) -> c_int {
    call(|| Ok(qubic::verify_message(array(public_key)?, form_of(form)?, bytes(message, length)?, array(signature)?)?))
}

/// A signature and its checksum as qubic/wallet shows them: 130 letters from A to P.
/// cbindgen:ptrs-as-arrays=[[signature; 64], [letters; 131]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_signature_encode(signature: *const u8, letters: *mut c_char) -> c_int {
    single([Out::new(letters, 131)], |[letters]| {
        letters.write(qubic::signature_to_letters(array(signature)?).as_bytes());
        Ok(())
    })
}

/// Reads those 130 letters. A wrong checksum is refused.
/// cbindgen:ptrs-as-arrays=[[signature; 64]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_signature_decode(
    letters: *const c_char,
    length: usize,
    signature: *mut u8,
) -> c_int {
    answer(signature, || Ok(qubic::signature_from_letters(&text(letters, length, 130)?)?))
}
