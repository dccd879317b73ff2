//! Turns the caller's pointers into slices, and results and panics into codes.
//!
//! Every `unsafe` function here has the header's contract: a pointer is null, or valid for its stated length until the
//! call returns, and no other thread writes there meanwhile. An output may be an input too, and may be uninitialised.
//! So outputs are never references, and they are written only when the inputs are no longer borrowed.
//!
//! A caller that lets a message change while it is signed breaks that contract, but must not lose its key by it. The
//! library's signing sees to that.
pub mod handle;
mod many;
mod single;
mod span;
#[cfg_attr(feature = "hosted", path = "hosted.rs")]
#[cfg_attr(not(feature = "hosted"), path = "freestanding.rs")]
pub mod system;

pub use many::{Chunk, Many, Messages, Output, Rows};
pub use single::{Out, answer, array, bytes, single, text};

use core::ffi::c_int;

use fourfold::group::Bytes;

use crate::codes::FOURFOLD_OK;
use crate::failure::Result;

/// The code of a call's outcome.
pub fn call(work: impl FnOnce() -> Result) -> c_int {
    system::enter(work).map_or_else(|failure| failure.0, |()| FOURFOLD_OK)
}

/// Overwrites byte arrays with zeros, faster than `Zeroize` does byte by byte.
pub fn wipe<T: Bytes>(items: &mut [T]) {
    // SAFETY: only arrays of bytes are `Bytes`, and zeros are valid in those.
    unsafe { items.as_mut_ptr().write_bytes(0, items.len()) };
    zeroize::optimization_barrier(items);
}
