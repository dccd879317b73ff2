//! A private copy of memory that someone else may be changing, such as a mapped file or a C caller's buffer.
use core::mem::MaybeUninit;

/// Copies `source` to the start of `room`, which must be long enough.
///
/// The compiler takes a slice to be constant, and could read the source again in place of a plain copy. The barrier
/// makes it assume that the copy has been changed since.
#[inline(always)]
pub fn snapshot<'a>(room: &'a mut [MaybeUninit<u8>], source: &[u8]) -> &'a mut [u8] {
    let room = &mut room[..source.len()];
    // SAFETY: the two have one length and do not overlap, and the copy initialises all of `room`.
    let copy = unsafe {
        let start = room.as_mut_ptr().cast::<u8>();
        start.copy_from_nonoverlapping(source.as_ptr(), source.len());
        core::slice::from_raw_parts_mut(start, source.len())
    };
    core::hint::black_box(&mut *copy);
    copy
}
