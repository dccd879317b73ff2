//! Qubic: signatures, which are SchnorrQ with KangarooTwelve. The verdicts are those of qubic/core.
use core::ffi::{c_char, c_int};

use fourfold::digest::Update;
use fourfold_interop::qubic::{self, MessageForm};

use crate::boundary::{Out, answer, array, bytes, call, handle, single, text};
use crate::codes::FOURFOLD_ERROR_OPTION;
use crate::exports::qubic_keys::fourfold_qubic_wallet;
use crate::failure::{Failure, Result};

/// The message itself is signed, as qubic/wallet does it.
pub const FOURFOLD_QUBIC_MESSAGE_RAW: c_int = 0;
/// The digest of "Qubic Signed Message:\n" and the message is signed, as qubic/wallet-app does it.
pub const FOURFOLD_QUBIC_MESSAGE_PREFIXED: c_int = 1;
/// qubic/core's threshold for a tick vote in August 2026, 0x000242ec. About one signature in 29,000 meets it. The
/// threshold changes over time. Nodes report theirs as targetTickVoteSignature, so use that where you can.
pub const FOURFOLD_QUBIC_VOTE_THRESHOLD: u32 = 0x0002_42ec;

const _: () = assert!(FOURFOLD_QUBIC_VOTE_THRESHOLD == qubic::VOTE_THRESHOLD);

fn form_of(form: c_int) -> Result<MessageForm> {
    match form {
        FOURFOLD_QUBIC_MESSAGE_RAW => Ok(MessageForm::Raw),
        FOURFOLD_QUBIC_MESSAGE_PREFIXED => Ok(MessageForm::Prefixed),
        _ => Err(Failure(FOURFOLD_ERROR_OPTION)),
    }
}

/// 32 bytes of KangarooTwelve: what Qubic signs in place of the data.
/// cbindgen:ptrs-as-arrays=[[digest; 32]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_digest(data: *const u8, length: usize, digest: *mut u8) -> c_int {
    answer(digest, || Ok(qubic::digest(bytes(data, length)?)))
}

/// KangarooTwelve with any length of output.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_k12(data: *const u8, length: usize, out: *mut u8, out_length: usize) -> c_int {
    single([Out::new(out, out_length)], |[out]| {
        let mut hash = qubic::K12::default();
        hash.update(bytes(data, length)?);
        out.fill(|out| hash.finalize_to(out));
        Ok(())
    })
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

/// Reads those 130 letters, in either case. A wrong checksum is refused.
/// cbindgen:ptrs-as-arrays=[[signature; 64]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_signature_decode(
    letters: *const c_char,
    length: usize,
    signature: *mut u8,
) -> c_int {
    answer(signature, || Ok(qubic::signature_from_letters(&text(letters, length, 130)?)?))
}
