//! `libFourQ`: FourQlib's functions under their own names. The headers in `include` say what each does.
//!
//! A parameter of type `&Buffer` is a C pointer to that many bytes. Every function reads all of its inputs before it
//! writes, so buffers may overlap.
#![allow(unsafe_code, reason = "C passes raw pointers")]
#![allow(non_snake_case, reason = "the names are FourQlib's")]

mod buffer;
mod field;
mod key_exchange;
mod points;
mod scalars;
mod schnorrq;
mod status;
mod utilities;

use std::sync::atomic::{AtomicBool, Ordering};

/// Follows `FOURFOLD_BACKEND` if it can. Threads that race here all choose the same.
fn choose_backend() {
    static IS_CHOSEN: AtomicBool = AtomicBool::new(false);
    if !IS_CHOSEN.load(Ordering::Acquire) {
        if let Ok(Ok(backend)) = std::env::var("FOURFOLD_BACKEND").map(|name| fourfold::Backend::from_name(&name)) {
            backend.activate();
        }
        IS_CHOSEN.store(true, Ordering::Release);
    }
}
