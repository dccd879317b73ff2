//! The bytes from which an operation takes all that is secret.

use std::convert::Infallible;

use fourfold::group::{Bytes, Curve, Scalar};
use fourfold::rand_core::{TryCryptoRng, TryRng, utils};

/// An operation that needs more starts over.
pub const LENGTH: usize = 4096;

pub struct Secrets<'a>(std::iter::Cycle<std::slice::Iter<'a, u8>>);

impl<'a> Secrets<'a> {
    pub fn new(bytes: &'a [u8; LENGTH]) -> Self {
        Self(bytes.iter().cycle())
    }

    fn fill(&mut self, out: &mut [u8]) {
        out.iter_mut().zip(&mut self.0).for_each(|(out, byte)| *out = *byte);
    }

    /// Bytes that `shape` has made fit for their use.
    pub fn shaped<B: Bytes>(&mut self, shape: impl Fn(&mut [u8])) -> B {
        let bytes = &mut [0; 128][..size_of::<B>()];
        self.fill(bytes);
        shape(bytes);
        B::try_from(bytes).expect("the length is that of the array")
    }

    pub fn bytes<B: Bytes>(&mut self) -> B {
        self.shaped(|_| ())
    }

    /// A little-endian integer below the order of every curve of that size.
    pub fn canonical<B: Bytes>(&mut self) -> B {
        self.shaped(|bytes| bytes.iter_mut().rev().take(2).for_each(|byte| *byte = 0))
    }

    pub fn scalar<C: Curve>(&mut self) -> Scalar<C> {
        Scalar::from_bytes_mod_order(&self.bytes())
    }

    pub fn many<T>(&mut self, count: usize, item: impl Fn(&mut Self) -> T) -> Vec<T> {
        (0..count).map(|_| item(self)).collect()
    }
}

impl TryRng for Secrets<'_> {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, out: &mut [u8]) -> Result<(), Infallible> {
        self.fill(out);
        Ok(())
    }
}

impl TryCryptoRng for Secrets<'_> {}
