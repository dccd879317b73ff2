//! Qubic: seeds and wallets.
use std::ffi::{c_char, c_int};

use fourfold_interop::qubic::{Seed, Wallet};

use crate::boundary::{Out, array, bytes, handle, single};
use crate::exports::qubic_keys::fourfold_qubic_wallet;

/// A new seed of 55 letters, from the operating system's random source.
/// cbindgen:ptrs-as-arrays=[[seed; 56]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_seed_random(seed: *mut c_char) -> c_int {
    single([Out::new(seed, 56)], |[seed]| {
        seed.write(Seed::generate()?.as_bytes());
        Ok(())
    })
}

/// Makes the wallet of a seed: 55 letters from a to z. fourfold_qubic_wallet_free must release it. After a failure,
/// *wallet is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_wallet_from_seed(
    seed: *const c_char,
    length: usize,
    wallet: *mut *mut fourfold_qubic_wallet,
) -> c_int {
    handle::new(wallet, || Ok(fourfold_qubic_wallet(Wallet::from_seed(bytes(seed.cast(), length)?)?)))
}

/// The same from the digest of a seed, which ts-library calls privateKey.
/// cbindgen:ptrs-as-arrays=[[subseed; 32]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_wallet_from_subseed(
    subseed: *const u8,
    wallet: *mut *mut fourfold_qubic_wallet,
) -> c_int {
    handle::new(wallet, || Ok(fourfold_qubic_wallet(Wallet::from_subseed(array(subseed)?))))
}

/// Wipes and releases a wallet. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_wallet_free(wallet: *mut fourfold_qubic_wallet) {
    handle::free(wallet)
}
