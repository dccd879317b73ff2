//! Working memory on the heap, for kernels and batches. It may hold secrets.
use crate::ct;
use alloc::vec::Vec;
use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};

/// A slice on the heap that is wiped when dropped. It never grows, so it leaves no copy behind.
pub struct Wiped<T: Copy>(Vec<T>);

impl<T: Copy> Wiped<T> {
    pub fn new(items: impl ExactSizeIterator<Item = T>) -> Self {
        Self::at_most(items.len(), items)
    }

    pub fn at_most(count: usize, items: impl Iterator<Item = T>) -> Self {
        let mut slice = Vec::with_capacity(count);
        slice.extend(items.take(count));
        Self(slice)
    }

    pub fn filled(blank: T, count: usize) -> Self {
        Self(alloc::vec![blank; count])
    }
}

impl Wiped<u8> {
    /// Copies of byte strings that someone else may be changing, one after the other.
    pub fn snapshot<'a>(sources: impl Iterator<Item = &'a [u8]> + Clone) -> Self {
        let mut bytes = Vec::with_capacity(sources.clone().map(<[u8]>::len).sum());
        sources.for_each(|source| bytes.extend_from_slice(source));
        // Otherwise the compiler could read the sources again in place of their copies.
        core::hint::black_box(&mut bytes[..]);
        Self(bytes)
    }
}

impl<T: Copy> Deref for Wiped<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T: Copy> DerefMut for Wiped<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<T: Copy> Drop for Wiped<T> {
    fn drop(&mut self) {
        self.0.clear();
        ct::wipe_all(self.0.spare_capacity_mut(), MaybeUninit::zeroed());
    }
}
