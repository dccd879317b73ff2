//! Hashes of 64 bytes, and hashing in lanes.
#[cfg(feature = "alloc")]
pub mod keccak;
#[cfg(feature = "alloc")]
pub mod sha512;

use digest::Digest;
use digest::consts::U64;

/// A hash with 64 bytes of output. Every such [`Digest`] is one.
pub trait Hash512: Digest<OutputSize = U64> + Clone + 'static {}

impl<H: Digest<OutputSize = U64> + Clone + 'static> Hash512 for H {}

/// Three byte strings that are hashed one after the other.
pub type Message<'a> = [&'a [u8]; 3];

pub fn digest<H: Hash512>([first, second, third]: Message) -> [u8; 64] {
    H::new_with_prefix(first).chain_update(second).chain_update(third).finalize().into()
}
