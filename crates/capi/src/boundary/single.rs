//! The arguments of calls on one item.
use alloc::borrow::Cow;
use alloc::string::String;
use core::ffi::{c_char, c_int};

use fourfold::group::Bytes;

use super::call;
use super::span::Span;
use crate::codes::{FOURFOLD_ERROR_LENGTH, FOURFOLD_ERROR_OVERLAP, FOURFOLD_OK};
use crate::failure::{Result, require};

/// An input of fixed length.
pub unsafe fn array<'a, T: Bytes>(start: *const u8) -> Result<&'a T> {
    Span::new(start, 1, size_of::<T>())?;
    // SAFETY: the module's contract. `T` is an array of bytes, which needs no alignment.
    Ok(unsafe { &*start.cast() })
}

/// An input of any length.
pub unsafe fn bytes<'a>(start: *const u8, length: usize) -> Result<&'a [u8]> {
    Span::new(start, length, 1)?;
    // SAFETY: the module's contract. The span is not null and not too long for a slice.
    Ok(if length == 0 { &[] } else { unsafe { core::slice::from_raw_parts(start, length) } })
}

/// Public text, which must have the `expected` length. A byte that is not UTF-8 stays a character that is not a letter.
pub unsafe fn text<'a>(start: *const c_char, length: usize, expected: usize) -> Result<Cow<'a, str>> {
    require(length == expected, FOURFOLD_ERROR_LENGTH)?;
    // SAFETY: the module's contract.
    unsafe { bytes(start.cast(), length) }.map(String::from_utf8_lossy)
}

/// An output.
#[derive(Clone, Copy)]
pub struct Out {
    start: *mut u8,
    length: usize,
}

impl Out {
    /// It must be written only when no input is in use any more.
    pub unsafe fn new<T>(start: *mut T, length: usize) -> Self {
        Self { start: start.cast(), length }
    }

    fn span(self) -> Result<Span> {
        Span::new(self.start, self.length, 1)
    }

    /// Fills it with these bytes, and zeros after them.
    pub fn write(self, bytes: &[u8]) {
        assert!(bytes.len() <= self.length);
        if self.length > 0 && self.span().is_ok() {
            // SAFETY: the contract of `new`, and both writes stay within the length.
            unsafe {
                self.start.copy_from(bytes.as_ptr(), bytes.len());
                self.start.add(bytes.len()).write_bytes(0, self.length - bytes.len());
            }
        }
    }

    /// Has `fill` overwrite it, in place.
    pub fn fill(self, fill: impl FnOnce(&mut [u8])) {
        self.write(&[]);
        if self.length > 0 && self.span().is_ok() {
            // SAFETY: the contract of `new`, and the bytes have just been initialised.
            fill(unsafe { core::slice::from_raw_parts_mut(self.start, self.length) })
        }
    }
}

/// Checks the outputs and has `work` write them. After any failure they hold zeros.
pub fn single<const N: usize>(outputs: [Out; N], work: impl FnOnce([Out; N]) -> Result) -> c_int {
    let code = call(|| {
        for (i, output) in outputs.iter().enumerate() {
            let span = output.span()?;
            for earlier in &outputs[..i] {
                require(!span.overlaps(earlier.span()?), FOURFOLD_ERROR_OVERLAP)?;
            }
        }
        work(outputs)
    });
    if code != FOURFOLD_OK {
        outputs.iter().for_each(|output| output.write(&[]));
    }
    code
}

/// [`single`] for one output of fixed length.
pub unsafe fn answer<T: Bytes>(out: *mut u8, work: impl FnOnce() -> Result<T>) -> c_int {
    // SAFETY: the module's contract. `work` has returned by the time of the write.
    single([unsafe { Out::new(out, size_of::<T>()) }], |[out]| {
        out.write(work()?.as_ref());
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codes::FOURFOLD_ERROR_INTERNAL;

    #[test]
    fn a_panic_is_a_code_and_leaves_zeros() {
        let mut out = [1; 32];
        // SAFETY: the output has 32 bytes.
        let code = unsafe { answer::<[u8; 32]>(out.as_mut_ptr(), || panic!("planted")) };
        assert_eq!((code, out), (FOURFOLD_ERROR_INTERNAL, [0; 32]));
    }
}
