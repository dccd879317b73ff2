//! A growing byte buffer for data that may be secret.

use std::ops::{Deref, DerefMut};

use zeroize::Zeroize;

/// Unlike a `Zeroizing<Vec<u8>>`, it leaves no copy behind when it grows, and never touches capacity that was not used.
#[derive(Default)]
pub struct Buffer {
    /// Every byte that has been in use; the first `len` still are.
    used: Vec<u8>,
    len: usize,
}

impl Buffer {
    pub fn with_capacity(capacity: usize) -> Self {
        Self { used: Vec::with_capacity(capacity), len: 0 }
    }

    /// Appends `count` bytes for the caller to fill.
    pub fn grow(&mut self, count: usize) -> &mut [u8] {
        let (start, end) = (self.len, self.len + count);
        if end > self.used.capacity() {
            let mut larger = Self::with_capacity(2 * end);
            larger.push(self);
            *self = larger;
        }
        if end > self.used.len() {
            self.used.resize(end, 0);
        }
        self.len = end;
        &mut self.used[start..end]
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.grow(bytes.len()).copy_from_slice(bytes);
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }
}

impl Deref for Buffer {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.used[..self.len]
    }
}

impl DerefMut for Buffer {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.used[..self.len]
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        self.used.as_mut_slice().zeroize();
    }
}
