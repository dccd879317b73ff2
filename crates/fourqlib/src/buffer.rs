//! The caller's memory, which may be misaligned, uninitialised, or both an input and an output.
use std::cell::UnsafeCell;
use std::mem::MaybeUninit;
use std::ops::Deref;

/// An array of bytes, or of such arrays.
pub trait Plain: Copy {
    const ZEROS: Self;
}

impl Plain for u8 {
    const ZEROS: Self = 0;
}

impl<T: Plain, const N: usize> Plain for [T; N] {
    const ZEROS: Self = [T::ZEROS; N];
}

/// It is wiped when dropped. `Zeroizing` would write byte by byte, which takes longer than a product in the field.
pub struct Wiped<T: Plain>(pub T);

impl<T: Plain> Deref for Wiped<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Plain> Drop for Wiped<T> {
    fn drop(&mut self) {
        self.0 = T::ZEROS;
        zeroize::optimization_barrier(&self.0);
    }
}

#[repr(transparent)]
pub struct Buffer<T>(UnsafeCell<MaybeUninit<T>>);

pub type Bytes<const N: usize = 32> = Buffer<[u8; N]>;
/// `N` elements of F_p².
pub type Elements<const N: usize> = Buffer<[[u8; 32]; N]>;

impl<T: Plain> Buffer<T> {
    /// Only for a parameter that the header names as an input.
    pub fn get(&self) -> Wiped<T> {
        // SAFETY: the caller has initialised its inputs, and no other thread writes to them.
        Wiped(unsafe { self.0.get().read().assume_init() })
    }

    /// Only for a parameter that the header names as an output.
    pub fn set(&self, value: T) {
        // SAFETY: the caller's outputs are writable, and no other thread uses them.
        unsafe { self.0.get().write(MaybeUninit::new(*Wiped(value))) }
    }
}

/// `None` for a null pointer to anything but nothing.
///
/// # Safety
/// Any other pointer leads to `length` initialised bytes, which should not change while the slice is in use. If a
/// message does, signing still keeps the key safe.
pub unsafe fn slice<'a>(start: *const u8, length: usize) -> Option<&'a [u8]> {
    if length == 0 {
        return Some(&[]);
    }
    // SAFETY: as the caller has promised.
    (!start.is_null()).then(|| unsafe { std::slice::from_raw_parts(start, length) })
}
