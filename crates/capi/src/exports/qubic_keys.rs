//! Qubic: keys and identities. Text comes in with its length, and goes out with a zero byte after it.
use alloc::string::ToString;
use core::ffi::{c_char, c_int};

use fourfold_interop::qubic::{Identity, Wallet};

use crate::boundary::{Out, answer, array, handle, single, text};

/// The secrets of one identity. Threads may share one.
#[allow(non_camel_case_types, reason = "it is C's name")]
pub struct fourfold_qubic_wallet(pub(super) Wallet);

/// The secret that signs.
/// cbindgen:ptrs-as-arrays=[[subseed; 32]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_subseed(wallet: *const fourfold_qubic_wallet, subseed: *mut u8) -> c_int {
    answer(subseed, || Ok(*handle::get(wallet)?.0.subseed()))
}

/// What qubic/core calls the private key: the secret of fourfold_qubic_shared_key.
/// cbindgen:ptrs-as-arrays=[[private_key; 32]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_private_key(
    wallet: *const fourfold_qubic_wallet,
    private_key: *mut u8,
) -> c_int {
    answer(private_key, || Ok(*handle::get(wallet)?.0.private_key().as_bytes()))
}

/// The public key.
/// cbindgen:ptrs-as-arrays=[[public_key; 32]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_public_key(wallet: *const fourfold_qubic_wallet, public_key: *mut u8) -> c_int {
    answer(public_key, || Ok(*handle::get(wallet)?.0.public_key()))
}

/// The secret shared with the owner of a public key.
/// cbindgen:ptrs-as-arrays=[[peer; 32], [shared; 32]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_shared_key(
    wallet: *const fourfold_qubic_wallet,
    peer: *const u8,
    shared: *mut u8,
) -> c_int {
    answer(shared, || Ok(*handle::get(wallet)?.0.shared_key(array(peer)?)?.as_bytes()))
}

/// The 60 letters of a public key, or of a contract's address.
/// cbindgen:ptrs-as-arrays=[[public_key; 32], [identity; 61]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_identity_encode(public_key: *const u8, identity: *mut c_char) -> c_int {
    single([Out::new(identity, 61)], |[identity]| {
        identity.write(Identity::from_bytes(array(public_key)?).to_string().as_bytes());
        Ok(())
    })
}

/// Reads 60 letters from A to Z. A wrong checksum is refused, and so are letters that overflow.
/// cbindgen:ptrs-as-arrays=[[public_key; 32]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_identity_decode(
    identity: *const c_char,
    length: usize,
    public_key: *mut u8,
) -> c_int {
    answer(public_key, || Ok(*text(identity, length, 60)?.parse::<Identity>()?.as_bytes()))
}
