//! In place of the calls that would need an operating system. A scratch has FOURFOLD_BARE_SCRATCH_LENGTH bytes, overlaps no
//! other argument, and serves one call at a time. It holds no secret afterwards.
use core::ffi::{c_char, c_int};

use fourfold::{Backend, Batch};
use fourfold_interop::qubic::Wallet;

use super::qubic_keys::fourfold_qubic_wallet;
use crate::boundary::{Many, Messages, Out, answer, array, bytes, call, handle, single};
use crate::codes::{FOURFOLD_ERROR_BACKEND, FOURFOLD_ERROR_LENGTH, FOURFOLD_ERROR_NULL, FOURFOLD_ERROR_QUBIC_NO_VOTE};
use crate::failure::{Failure, Result, require};
use crate::random::Random;
use crate::{arena, qubic};

/// The memory of a wallet.
pub const FOURFOLD_BARE_WALLET_LENGTH: usize = 512;
/// Enough for a search, or for a batch of any length: 2 MiB.
pub const FOURFOLD_BARE_SCRATCH_LENGTH: usize = 2097152;

const _: () =
    assert!(size_of::<fourfold_qubic_wallet>() + align_of::<fourfold_qubic_wallet>() <= FOURFOLD_BARE_WALLET_LENGTH);

unsafe fn with_scratch<T>(scratch: *mut u8, length: usize, work: impl FnOnce() -> Result<T>) -> Result<T> {
    require(!scratch.is_null(), FOURFOLD_ERROR_NULL)?;
    require(length >= FOURFOLD_BARE_SCRATCH_LENGTH, FOURFOLD_ERROR_LENGTH)?;
    arena::lend(scratch, FOURFOLD_BARE_SCRATCH_LENGTH, || fourfold::wipe_after(work))
}

unsafe fn batch(n: usize, scratch: *mut u8, length: usize, work: impl FnOnce(Many) -> Result) -> c_int {
    call(|| with_scratch(scratch, length, || work(Many::new(n, 1))))
}

unsafe fn place(memory: *mut u8, out: *mut *mut fourfold_qubic_wallet, make: impl FnOnce() -> Result<Wallet>) -> c_int {
    let (memory, alignment) = (memory.cast::<fourfold_qubic_wallet>(), align_of::<fourfold_qubic_wallet>());
    single([Out::new(memory, FOURFOLD_BARE_WALLET_LENGTH), Out::new(out, size_of::<usize>())], |[_, out]| {
        let aligned = memory.map_addr(|address| address.next_multiple_of(alignment));
        aligned.write(fourfold_qubic_wallet(make()?));
        out.write(&aligned.expose_provenance().to_ne_bytes());
        Ok(())
    })
}

/// The name of the backend in use, with a zero byte after it.
/// cbindgen:ptrs-as-arrays=[[name; 16]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_bare_backend(name: *mut c_char) -> c_int {
    single([Out::new(name, 16)], |[name]| {
        name.write(Backend::active().name().as_bytes());
        Ok(())
    })
}

/// Makes all later calls use this backend, in place of the fastest: portable, bmi2, avx2, avx512 or ifma.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_bare_use_backend(name: *const c_char, length: usize) -> c_int {
    call(|| {
        let name = bytes(name.cast(), length)?;
        let backend = Backend::available().find(|backend| backend.name().as_bytes() == name);
        backend.map(Backend::activate).ok_or(Failure(FOURFOLD_ERROR_BACKEND))
    })
}

/// Makes the wallet of a seed, 55 letters from a to z, inside memory. After a failure, *wallet is null.
/// cbindgen:ptrs-as-arrays=[[memory; 512]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_bare_wallet_from_seed(
    seed: *const c_char,
    length: usize,
    memory: *mut u8,
    wallet: *mut *mut fourfold_qubic_wallet,
) -> c_int {
    place(memory, wallet, || Ok(Wallet::from_seed(bytes(seed.cast(), length)?)?))
}

/// The same from the digest of a seed.
/// cbindgen:ptrs-as-arrays=[[subseed; 32], [memory; 512]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_bare_wallet_from_subseed(
    subseed: *const u8,
    memory: *mut u8,
    wallet: *mut *mut fourfold_qubic_wallet,
) -> c_int {
    place(memory, wallet, || Ok(Wallet::from_subseed(array(subseed)?)))
}

/// Wipes a wallet, whose memory is then free for other use. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_bare_wallet_wipe(wallet: *mut fourfold_qubic_wallet) {
    if !wallet.is_null() {
        wallet.drop_in_place()
    }
}

/// Searches for a signature whose first four bytes, big-endian, are at most the threshold, which is at least 255. It gives
/// FOURFOLD_ERROR_QUBIC_NO_VOTE after so many attempts, or soon after the byte at cancel is other than 0. cancel may be null.
///
/// To search on several processors, give each its own random bytes and scratch, and set cancel when one has a result. Give
/// fresh bytes each time. Repeated ones are safe too, but only as long as the processor makes no mistake.
/// cbindgen:ptrs-as-arrays=[[digest; 32], [random; 32], [signature; 64]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_bare_sign_vote(
    wallet: *const fourfold_qubic_wallet,
    digest: *const u8,
    threshold: u32,
    attempts: u64,
    cancel: *const u8,
    random: *const u8,
    signature: *mut u8,
    scratch: *mut u8,
    scratch_length: usize,
) -> c_int {
    answer(signature, || {
        with_scratch(scratch, scratch_length, || {
            let (wallet, digest, random) =
                (&handle::get(wallet)?.0, array(digest)?, &mut Random::Given(*array(random)?));
            let found = wallet.try_sign_vote_until(
                &Batch::new(),
                digest,
                threshold,
                attempts,
                random,
                qubic::watcher(cancel),
            )?;
            found.ok_or(Failure(FOURFOLD_ERROR_QUBIC_NO_VOTE))
        })
    })
}

/// Bytes for each item: digests 32, signatures 64.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_bare_sign_many(
    wallet: *const fourfold_qubic_wallet,
    n: usize,
    digests: *const u8,
    signatures: *mut u8,
    scratch: *mut u8,
    scratch_length: usize,
) -> c_int {
    batch(n, scratch, scratch_length, |many| {
        let wallet = &handle::get(wallet)?.0;
        qubic::sign_each(many, digests, signatures, |_, digests| Ok(wallet.sign_many(&Batch::new(), digests)))
    })
}

/// Returns 0 only if every signature is valid.
/// Bytes for each item: public_keys 32, digests 32, signatures 64, valid 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_bare_verify_many(
    n: usize,
    public_keys: *const u8,
    digests: *const u8,
    signatures: *const u8,
    valid: *mut u8,
    scratch: *mut u8,
    scratch_length: usize,
) -> c_int {
    batch(n, scratch, scratch_length, |many| qubic::verify(many, public_keys, digests, signatures, valid))
}

/// Transaction i is the lengths[i] bytes at transactions[i]. It returns 0 only if all are valid. valid has one byte
/// for each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_bare_verify_transaction_many(
    n: usize,
    transactions: *const *const u8,
    lengths: *const usize,
    valid: *mut u8,
    scratch: *mut u8,
    scratch_length: usize,
) -> c_int {
    batch(n, scratch, scratch_length, |many| {
        qubic::verify_transactions(many, Messages::Apart { starts: transactions, lengths }, valid)
    })
}

/// Returns 0 only if all are valid. Bytes for each item: lists FOURFOLD_QUBIC_COMPUTOR_LIST_LENGTH, valid 1.
/// cbindgen:ptrs-as-arrays=[[arbitrator; 32]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_bare_verify_computor_list_many(
    n: usize,
    lists: *const u8,
    arbitrator: *const u8,
    valid: *mut u8,
    scratch: *mut u8,
    scratch_length: usize,
) -> c_int {
    batch(n, scratch, scratch_length, |many| qubic::verify_lists(many, lists, arbitrator, valid))
}

/// Returns 0 only if all are valid. Bytes for each item: votes FOURFOLD_QUBIC_TICK_VOTE_LENGTH, valid 1.
/// cbindgen:ptrs-as-arrays=[[computors; 21698]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_bare_verify_tick_vote_many(
    n: usize,
    votes: *const u8,
    computors: *const u8,
    threshold: u32,
    valid: *mut u8,
    scratch: *mut u8,
    scratch_length: usize,
) -> c_int {
    batch(n, scratch, scratch_length, |many| qubic::verify_votes(many, votes, computors, threshold, valid))
}

/// Returns 0 only if all are valid. Bytes for each item: data FOURFOLD_QUBIC_TICK_DATA_LENGTH, valid 1.
/// cbindgen:ptrs-as-arrays=[[computors; 21698]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_bare_verify_tick_data_many(
    n: usize,
    data: *const u8,
    computors: *const u8,
    valid: *mut u8,
    scratch: *mut u8,
    scratch_length: usize,
) -> c_int {
    batch(n, scratch, scratch_length, |many| qubic::verify_ticks(many, data, computors, valid))
}
