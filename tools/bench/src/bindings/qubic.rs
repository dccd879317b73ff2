//! qubic/core's verifier, loaded from a shared library that gives two of its functions C linkage.

use std::ffi::c_uint;
use std::path::{Path, absolute};

use libloading::Library;

use super::cause;
use crate::Result;

pub struct Qubic {
    verify: extern "C" fn(&[u8; 32], &[u8; 32], &[u8; 64]) -> bool,
    k12: unsafe extern "C" fn(*const u8, c_uint, &mut [u8; 32], c_uint),
    _library: Library,
}

impl Qubic {
    pub fn open(path: &Path) -> Result<Self> {
        let load = |path| {
            // SAFETY: the user vouches that the file has these functions, with the types of the fields, and that it is
            // safe to load. The library stays loaded as long as the pointers live.
            unsafe {
                let library = Library::new(path)?;
                Ok(Self { verify: *library.get("qubic_verify")?, k12: *library.get("qubic_k12")?, _library: library })
            }
        };
        load(absolute(path)?)
            .map_err(|error| format!("cannot load qubic/core from {}: {}", path.display(), cause(error)).into())
    }

    pub fn verify_transaction(&self, bytes: &[u8]) -> Option<()> {
        let ((signed, signature), mut digest) = (bytes.split_last_chunk()?, [0; 32]);
        // SAFETY: the lengths are those of the input and the output.
        unsafe { (self.k12)(signed.as_ptr(), signed.len().try_into().ok()?, &mut digest, 32) };
        (self.verify)(signed.first_chunk()?, &digest, signature).then_some(())
    }
}
