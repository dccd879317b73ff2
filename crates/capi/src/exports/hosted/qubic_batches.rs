//! Qubic: batches, and the search for a vote.
use std::ffi::{c_int, c_uint};

use fourfold::Batch;

use crate::boundary::system::{Share, search};
use crate::boundary::{Many, Messages, answer, array, handle};
use crate::codes::FOURFOLD_ERROR_QUBIC_NO_VOTE;
use crate::exports::qubic_keys::fourfold_qubic_wallet;
use crate::failure::Failure;
use crate::qubic;
use crate::random::Random::Numbered;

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
    fourfold_qubic_try_sign_vote(wallet, digest, threshold, u64::MAX, std::ptr::null(), signature, threads)
}

/// The same, but it gives FOURFOLD_ERROR_QUBIC_NO_VOTE after so many attempts, or soon after another thread has set the
/// byte at cancel to other than 0. cancel may be null.
/// cbindgen:ptrs-as-arrays=[[digest; 32], [signature; 64]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_try_sign_vote(
    wallet: *const fourfold_qubic_wallet,
    digest: *const u8,
    threshold: u32,
    attempts: u64,
    cancel: *const u8,
    signature: *mut u8,
    threads: c_uint,
) -> c_int {
    answer(signature, || {
        let (wallet, digest, is_cancelled) = (&handle::get(wallet)?.0, array(digest)?, qubic::watcher(cancel));
        // About 2^7 attempts take as long as an item of a batch.
        let expected = attempts.min(1 << threshold.leading_zeros()) >> 7;
        let found = search(expected as usize, attempts, threads as usize, |Share { number, attempts, is_found }| {
            let is_over = || is_found() || is_cancelled();
            Ok(wallet.try_sign_vote_until(
                &Batch::new(),
                digest,
                threshold,
                attempts,
                &mut Numbered(number),
                is_over,
            )?)
        });
        found?.ok_or(Failure(FOURFOLD_ERROR_QUBIC_NO_VOTE))
    })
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
        qubic::sign_each(many, digests, signatures, |_, digests| Ok(wallet.sign_many(&Batch::new(), digests)))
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
        qubic::sign_each(many, digests, signatures, |chunk, digests| {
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
    Many::call(n, threads, |many| qubic::verify(many, public_keys, digests, signatures, valid))
}

/// Transaction i is the lengths[i] bytes at transactions[i]. It returns 0 only if all are valid. valid has one byte
/// for each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_verify_transaction_many(
    n: usize,
    transactions: *const *const u8,
    lengths: *const usize,
    valid: *mut u8,
    threads: c_uint,
) -> c_int {
    Many::call(n, threads, |many| {
        qubic::verify_transactions(many, Messages::Apart { starts: transactions, lengths }, valid)
    })
}

/// The same, from one buffer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_verify_transaction_packed(
    n: usize,
    transactions: *const u8,
    offsets: *const usize,
    valid: *mut u8,
    threads: c_uint,
) -> c_int {
    Many::call(n, threads, |many| {
        qubic::verify_transactions(many, Messages::Packed { bytes: transactions, offsets }, valid)
    })
}

/// Returns 0 only if all are valid. Bytes for each item: lists FOURFOLD_QUBIC_COMPUTOR_LIST_LENGTH, valid 1.
/// cbindgen:ptrs-as-arrays=[[arbitrator; 32]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_verify_computor_list_many(
    n: usize,
    lists: *const u8,
    arbitrator: *const u8,
    valid: *mut u8,
    threads: c_uint,
) -> c_int {
    Many::call(n, threads, |many| qubic::verify_lists(many, lists, arbitrator, valid))
}

/// Returns 0 only if all are valid. Bytes for each item: votes FOURFOLD_QUBIC_TICK_VOTE_LENGTH, valid 1.
/// cbindgen:ptrs-as-arrays=[[computors; 21698]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_verify_tick_vote_many(
    n: usize,
    votes: *const u8,
    computors: *const u8,
    threshold: u32,
    valid: *mut u8,
    threads: c_uint,
) -> c_int {
    Many::call(n, threads, |many| qubic::verify_votes(many, votes, computors, threshold, valid))
}

/// Returns 0 only if all are valid. Bytes for each item: data FOURFOLD_QUBIC_TICK_DATA_LENGTH, valid 1.
/// cbindgen:ptrs-as-arrays=[[computors; 21698]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_verify_tick_data_many(
    n: usize,
    data: *const u8,
    computors: *const u8,
    valid: *mut u8,
    threads: c_uint,
) -> c_int {
    Many::call(n, threads, |many| qubic::verify_ticks(many, data, computors, valid))
}
