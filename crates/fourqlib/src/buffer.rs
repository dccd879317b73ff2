//! The caller's memory, which may be misaligned, uninitialised, or both an input and an output.
use std::cell::UnsafeCell;
use std::mem::MaybeUninit;

use zeroize::{Zeroize, Zeroizing};

/// `T` is an array of bytes, or of such arrays.
#[repr(transparent)]
pub struct Buffer<T>(UnsafeCell<MaybeUninit<T>>);

pub type Bytes<const N: usize = 32> = Buffer<[u8; N]>;
/// `N` elements of F_p².
pub type Elements<const N: usize> = Buffer<[[u8; 32]; N]>;

impl<T: Copy + Zeroize> Buffer<T> {
    /// A copy that is wiped when dropped. Only for a parameter that the header names as an input.
    pub fn get(&self) -> Zeroizing<T> {
        const { assert!(align_of::<T>() == 1) };
        // SAFETY: the caller has initialised its inputs, and no other thread writes to them.
        Zeroizing::new(unsafe { self.0.get().read().assume_init() })
    }

    /// Wipes `value` afterwards. Only for a parameter that the header names as an output.
    pub fn set(&self, mut value: T) {
        // SAFETY: the caller's outputs are writable, and no other thread uses them.
        unsafe { self.0.get().write(MaybeUninit::new(value)) };
        value.zeroize();
    }
}

/// `None` for a null pointer to anything but nothing.
///
/// # Safety
/// Any other pointer leads to `length` initialised bytes, which do not change while the slice is in use.
pub unsafe fn slice<'a>(start: *const u8, length: usize) -> Option<&'a [u8]> {
    if length == 0 {
        return Some(&[]);
    }
    // SAFETY: as the caller has promised.
    (!start.is_null()).then(|| unsafe { std::slice::from_raw_parts(start, length) })
}
