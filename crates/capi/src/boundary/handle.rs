//! Objects that C holds by an opaque pointer.
use alloc::boxed::Box;
use core::ffi::c_int;

use super::{Out, single};
use crate::codes::FOURFOLD_ERROR_NULL;
use crate::failure::{Failure, Result};

/// Stores the address of a new object, or null after a failure.
pub unsafe fn new<T>(out: *mut *mut T, make: impl FnOnce() -> Result<T>) -> c_int {
    // SAFETY: the module's contract. `make` has returned by the time of the write.
    single([unsafe { Out::new(out, size_of::<*mut T>()) }], |[out]| {
        out.write(&Box::into_raw(Box::new(make()?)).expose_provenance().to_ne_bytes());
        Ok(())
    })
}

pub unsafe fn get<'a, T>(handle: *const T) -> Result<&'a T> {
    // SAFETY: a handle is null, or comes from `new` and has not been freed.
    unsafe { handle.as_ref() }.ok_or(Failure(FOURFOLD_ERROR_NULL))
}

pub unsafe fn free<T>(handle: *mut T) {
    if !handle.is_null() {
        // SAFETY: the handle comes from `new`, and the caller gives it up.
        drop(unsafe { Box::from_raw(handle) });
    }
}
