//! The library itself. These strings end in a zero byte, last as long as the library is loaded, and must not be freed.
use std::ffi::{c_char, c_int};

use crate::setup::setup;

/// The version, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn fourfold_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The name of the backend in use. It is empty if FOURFOLD_BACKEND names none that this CPU can run, and every
/// operation then returns FOURFOLD_ERROR_BACKEND.
#[unsafe(no_mangle)]
pub extern "C" fn fourfold_backend() -> *const c_char {
    setup().backend.as_deref().unwrap_or_default().as_ptr()
}

/// The names of the backends that this CPU can run, with a blank between them.
#[unsafe(no_mangle)]
pub extern "C" fn fourfold_backends() -> *const c_char {
    setup().backends.as_ptr()
}

/// What a code means, in English. It is never null.
#[unsafe(no_mangle)]
pub extern "C" fn fourfold_error_message(code: c_int) -> *const c_char {
    setup().message(code).as_ptr()
}
