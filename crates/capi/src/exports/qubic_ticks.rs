//! Qubic: lists of computors, votes and tick data, as core's structs Computors, Tick and TickData. The checks are all those of
//! core that need neither a clock nor a node's state. Verify a list before you pass it as computors.
use core::ffi::c_int;

use fourfold_interop::qubic::{ComputorList, Identity, TickData, TickVote};

use crate::boundary::{answer, array, bytes, call};
use crate::qubic::computor_list;

pub const FOURFOLD_QUBIC_COMPUTOR_LIST_LENGTH: usize = 21698;
pub const FOURFOLD_QUBIC_TICK_VOTE_LENGTH: usize = 352;
pub const FOURFOLD_QUBIC_TICK_DATA_LENGTH: usize = 139376;

const _: () = assert!(FOURFOLD_QUBIC_COMPUTOR_LIST_LENGTH == ComputorList::LENGTH);
const _: () = assert!(FOURFOLD_QUBIC_TICK_VOTE_LENGTH == TickVote::LENGTH);
const _: () = assert!(FOURFOLD_QUBIC_TICK_DATA_LENGTH == TickData::LENGTH);

/// The public key that signs the lists of the main network.
/// cbindgen:ptrs-as-arrays=[[public_key; 32]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_arbitrator(public_key: *mut u8) -> c_int {
    answer(public_key, || Ok(*fourfold_interop::qubic::ARBITRATOR.as_bytes()))
}

/// What the arbitrator signs. No key may be zero. Up to four bytes of padding may follow the list.
/// cbindgen:ptrs-as-arrays=[[digest; 32]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_computor_list_digest(list: *const u8, length: usize, digest: *mut u8) -> c_int {
    answer(digest, || Ok(ComputorList::from_bytes(bytes(list, length)?)?.digest()))
}

/// What a computor signs. The index and the date must exist, and the signature's bytes do not matter.
/// cbindgen:ptrs-as-arrays=[[digest; 32]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_tick_vote_digest(vote: *const u8, length: usize, digest: *mut u8) -> c_int {
    answer(digest, || Ok(TickVote::from_bytes(bytes(vote, length)?)?.digest()))
}

/// The same. The computor must lead the tick, and no transaction may come twice.
/// cbindgen:ptrs-as-arrays=[[digest; 32]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_tick_data_digest(data: *const u8, length: usize, digest: *mut u8) -> c_int {
    answer(digest, || Ok(TickData::from_bytes(bytes(data, length)?)?.digest()))
}

/// Returns 0 only if the list has a valid form, and the arbitrator has signed it.
/// cbindgen:ptrs-as-arrays=[[arbitrator; 32]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_verify_computor_list(
    list: *const u8,
    length: usize,
    arbitrator: *const u8,
) -> c_int {
    call(|| Ok(ComputorList::from_bytes(bytes(list, length)?)?.verify(&Identity::from_bytes(array(arbitrator)?))?))
}

/// Returns 0 only if the vote has a valid form, is of the list's epoch, meets the threshold, and is signed by its computor.
/// cbindgen:ptrs-as-arrays=[[computors; 21698]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_verify_tick_vote(
    vote: *const u8,
    length: usize,
    computors: *const u8,
    threshold: u32,
) -> c_int {
    call(|| Ok(TickVote::from_bytes(bytes(vote, length)?)?.verify(&computor_list(computors)?, threshold)?))
}

/// Returns 0 only if the data has a valid form, is of the list's epoch, and is signed by its computor.
/// cbindgen:ptrs-as-arrays=[[computors; 21698]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_verify_tick_data(
    data: *const u8,
    length: usize,
    computors: *const u8,
) -> c_int {
    call(|| Ok(TickData::from_bytes(bytes(data, length)?)?.verify(&computor_list(computors)?)?))
}
