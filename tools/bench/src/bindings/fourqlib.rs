//! FourQlib, loaded from a shared library. Scalars and coordinates are its words, which on a little-endian CPU are
//! also our bytes.

use std::ffi::{c_int, c_uint};
use std::path::{Path, absolute};

use libloading::Library;

use super::cause;
use crate::Result;

const SUCCESS: c_int = 1;

/// FourQlib reads bytes as words and takes few pointers as `const`, so it gets aligned copies.
#[repr(C, align(32))]
struct Buffer<const N: usize>([u8; N]);

type Half<'a> = &'a mut Buffer<32>;
type Full<'a> = &'a mut Buffer<64>;

/// Each field has the C prototype of the function, with a reference of the right size for each pointer.
pub struct FourQlib {
    mul: extern "C" fn(Full, Half, Full, bool) -> bool,
    mul_base: extern "C" fn(Half, Full) -> bool,
    double_mul: extern "C" fn(Half, Full, Half, Full) -> bool,
    agree: extern "C" fn(Half, Half, Half) -> c_int,
    sign: unsafe extern "C" fn(Half, Half, &[u8; 32], c_uint, Full) -> c_int,
    verify: unsafe extern "C" fn(Half, &[u8; 32], c_uint, Full, &mut c_uint) -> c_int,
    decode: extern "C" fn(Half, Full) -> c_int,
    map: extern "C" fn(Half, Full) -> c_int,
    encode: extern "C" fn(Full, Half),
    reduce: extern "C" fn(&mut Buffer<16>),
    _library: Library,
}

/// Runs `call` on an output buffer, which is the result if it reports success.
fn output<const N: usize>(call: impl FnOnce(&mut Buffer<N>) -> bool) -> Option<[u8; N]> {
    let mut out = Buffer([0; N]);
    call(&mut out).then_some(out.0)
}

impl FourQlib {
    pub fn open(path: &Path) -> Result<Self> {
        // Given a bare file name, the loader would search the system's folders.
        Self::load(&absolute(path)?)
            .map_err(|error| format!("cannot load FourQlib from {}: {}", path.display(), cause(error)).into())
    }

    fn load(path: &Path) -> std::result::Result<Self, libloading::Error> {
        // SAFETY: the user vouches that the file is FourQlib, which has no initialisers and whose functions have the
        // types of the fields. The library stays loaded as long as the pointers live.
        unsafe {
            let library = Library::new(path)?;
            Ok(Self {
                mul: *library.get("ecc_mul")?,
                mul_base: *library.get("ecc_mul_fixed")?,
                double_mul: *library.get("ecc_mul_double")?,
                agree: *library.get("CompressedSecretAgreement")?,
                sign: *library.get("SchnorrQ_Sign")?,
                verify: *library.get("SchnorrQ_Verify")?,
                decode: *library.get("decode")?,
                map: *library.get("HashToCurve")?,
                encode: *library.get("encode")?,
                reduce: *library.get("mod1271")?,
                _library: library,
            })
        }
    }

    pub fn mul(&self, k: &[u8; 32], point: &[u8; 64]) -> Option<[u8; 64]> {
        let clear_cofactor = false;
        output(|out| (self.mul)(&mut Buffer(*point), &mut Buffer(*k), out, clear_cofactor))
    }

    pub fn mul_base(&self, k: &[u8; 32]) -> Option<[u8; 64]> {
        output(|out| (self.mul_base)(&mut Buffer(*k), out))
    }

    pub fn double_mul(&self, k: &[u8; 32], l: &[u8; 32], point: &[u8; 64]) -> Option<[u8; 64]> {
        output(|out| (self.double_mul)(&mut Buffer(*k), &mut Buffer(*point), &mut Buffer(*l), out))
    }

    pub fn agree(&self, secret: &[u8; 32], peer: &[u8; 32]) -> Option<[u8; 32]> {
        output(|out| (self.agree)(&mut Buffer(*secret), &mut Buffer(*peer), out) == SUCCESS)
    }

    pub fn sign(&self, secret: &[u8; 32], public: &[u8; 32], message: &[u8; 32]) -> Option<[u8; 64]> {
        // SAFETY: the length is the message's.
        output(|out| unsafe { (self.sign)(&mut Buffer(*secret), &mut Buffer(*public), message, 32, out) } == SUCCESS)
    }

    pub fn verify(&self, public: &[u8; 32], message: &[u8; 32], signature: &[u8; 64]) -> Option<()> {
        let mut valid = 0;
        // SAFETY: the length is the message's.
        let status = unsafe { (self.verify)(&mut Buffer(*public), message, 32, &mut Buffer(*signature), &mut valid) };
        (status == SUCCESS && valid != 0).then_some(())
    }

    pub fn decode(&self, compressed: &[u8; 32]) -> Option<[u8; 64]> {
        output(|out| (self.decode)(&mut Buffer(*compressed), out) == SUCCESS)
    }

    pub fn encode(&self, point: &[u8; 64]) -> [u8; 32] {
        let mut out = Buffer([0; 32]);
        (self.encode)(&mut Buffer(*point), &mut out);
        out.0
    }

    /// Reduces each half modulo p, as `map` requires.
    pub fn reduce(&self, mut element: [u8; 32]) -> [u8; 32] {
        for half in element.as_chunks_mut().0 {
            let mut buffer = Buffer(*half);
            (self.reduce)(&mut buffer);
            *half = buffer.0;
        }
        element
    }

    pub fn map(&self, element: &[u8; 32]) -> Option<[u8; 64]> {
        output(|out| (self.map)(&mut Buffer(*element), out) == SUCCESS)
    }
}
