//! libsodium's X25519.

use std::ffi::{c_char, c_int};
use std::path::PathBuf;

use libloading::Library;

use super::{cause, first_of, string};
use crate::Result;

pub struct Sodium {
    pub version: String,
    x25519: extern "C" fn(&mut [u8; 32], &[u8; 32], &[u8; 32]) -> c_int,
    _library: Library,
}

impl Sodium {
    pub fn open(files: &[PathBuf]) -> Result<Self> {
        // SAFETY: the user vouches that the file is libsodium, whose functions have these types. The library stays
        // loaded as long as the pointer lives.
        unsafe {
            let library = first_of(files)?;
            let query = |name: &str| library.get::<extern "C" fn() -> c_int>(name).map(|call| call()).map_err(cause);
            // Until this call, libsodium runs its portable C.
            if query("sodium_init")? < 0 {
                return Err("sodium_init failed".into());
            }
            let avx = if query("sodium_runtime_has_avx")? == 0 { "without" } else { "with" };
            let version = library.get::<extern "C" fn() -> *const c_char>("sodium_version_string").map_err(cause)?;
            Ok(Self {
                version: format!("{}, {avx} AVX", string(version())),
                x25519: *library.get("crypto_scalarmult_curve25519").map_err(cause)?,
                _library: library,
            })
        }
    }

    pub fn x25519(&self, secret: &[u8; 32], peer: &[u8; 32]) -> Option<[u8; 32]> {
        let mut shared = [0; 32];
        ((self.x25519)(&mut shared, secret, peer) == 0).then_some(shared)
    }
}
