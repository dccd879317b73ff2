//! Hashing bytes to a uniform point of the subgroup, in constant time but for their length.
//!
//! RFC 9380 has no suite for FourQ, so **this construction is our own**, and no other library computes it. It follows
//! the RFC's `hash_to_curve`:
//!
//! 1. `expand_message_xmd` with SHA-512 and the domain's tag gives 128 bytes.
//! 2. Each 32 of them, big-endian, are reduced modulo p. They are the real and imaginary part of u₀, then of u₁.
//! 3. The result is the sum of [`Point::map`] of u₀ and of u₁.
//!
//! ```
//! use fourfold::hash_to_curve::Domain;
//!
//! let (ours, theirs) = (Domain::new(b"example.org tokens v1")?, Domain::new(b"example.org votes v1")?);
//! assert_ne!(ours.hash(b"item"), theirs.hash(b"item"));
//! # Ok::<(), fourfold::Error>(())
//! ```
use crate::Error;
use crate::fourq::{Point, elligator};
use fourfold_kernels::field::{Fp, Fp2};
use fourfold_kernels::hash::{Message, digest};
use fourfold_kernels::parts;
use sha2::Sha512;
#[cfg(feature = "alloc")]
use {
    crate::batch::{Batch, Chunk, fill},
    crate::fourq::CurvePoint,
    alloc::vec::Vec,
    fourfold_kernels::fourq::RawPoint,
    fourfold_kernels::wiped::Wiped,
};

/// What precedes the tag in the first hash: the length 128 in two bytes, and the block number 0.
const HEADER: [u8; 3] = [0, 128, 0];

/// A hash function to the curve. Those of different tags are independent.
#[derive(Clone, Debug)]
pub struct Domain {
    /// `HEADER`, the tag, and the length of the tag.
    suffix: [u8; HEADER.len() + 256],
    length: usize,
}

impl Domain {
    /// The function with this tag, which should name the application, its version and the purpose, and must not be
    /// empty. A tag of more than 255 bytes is hashed first, as in the RFC.
    pub fn new(tag: &[u8]) -> Result<Self, Error> {
        match tag.len() {
            0 => Err(Error::EmptyTag),
            1..=255 => Ok(Self::from_short(tag)),
            _ => Ok(Self::from_short(&digest::<Sha512>([b"H2C-OVERSIZE-DST-", tag, &[]]))),
        }
    }

    pub(crate) fn from_short(tag: &[u8]) -> Self {
        let (mut suffix, end) = ([0; HEADER.len() + 256], HEADER.len() + tag.len());
        suffix[..HEADER.len()].copy_from_slice(&HEADER);
        suffix[HEADER.len()..end].copy_from_slice(tag);
        suffix[end] = tag.len() as u8;
        Self { suffix, length: end + 1 }
    }

    /// The point of `message`.
    pub fn hash(&self, message: &[u8]) -> Point {
        let [first, second] = self.expand(message).map(|block| elligator(element(&block)));
        (first + second).clear_cofactor()
    }

    /// [`Self::hash`] of each message.
    #[cfg(feature = "alloc")]
    pub fn hash_many(&self, batch: &Batch, messages: &[impl AsRef<[u8]> + Sync]) -> Vec<Point> {
        batch.run(messages.len(), Point::IDENTITY, |chunk: Chunk, range, out| {
            fill(out, self.hash_chunk(chunk, &messages[range]).iter().map(|&point| Point::from_raw(point)))
        })
    }

    #[cfg(feature = "alloc")]
    pub(crate) fn hash_chunk(&self, chunk: Chunk, messages: &[impl AsRef<[u8]>]) -> Wiped<RawPoint> {
        let seeds = chunk.hash::<Sha512>(messages.iter().map(|message| self.seed_input(message.as_ref())));
        let first = chunk.hash::<Sha512>(seeds.iter().map(|seed| self.block_input(seed, &[1])));
        let mixed = Wiped::new(first.iter().zip(seeds.iter()).map(|(block, seed)| xor(block, seed)));
        let second = chunk.hash::<Sha512>(mixed.iter().map(|mixed| self.block_input(mixed, &[2])));
        let points =
            chunk.elligator(&Wiped::at_most(2 * messages.len(), first.iter().chain(second.iter()).map(element)));
        let (first, second) = points.split_at(messages.len());
        let mut sums =
            Wiped::new(first.iter().zip(second).map(|(&a, &b)| (CurvePoint::from_raw(a) + CurvePoint::from_raw(b)).0));
        chunk.0.clear_cofactor(&mut sums);
        sums
    }

    pub(crate) fn expand(&self, message: &[u8]) -> [[u8; 64]; 2] {
        let seed = digest::<Sha512>(self.seed_input(message));
        let first = digest::<Sha512>(self.block_input(&seed, &[1]));
        [first, digest::<Sha512>(self.block_input(&xor(&first, &seed), &[2]))]
    }

    fn seed_input<'a>(&'a self, message: &'a [u8]) -> Message<'a> {
        [&[0; 128], message, &self.suffix[..self.length]]
    }

    fn block_input<'a>(&'a self, previous: &'a [u8; 64], number: &'a [u8; 1]) -> Message<'a> {
        [previous, number, &self.suffix[HEADER.len()..self.length]]
    }
}

fn xor(a: &[u8; 64], b: &[u8; 64]) -> [u8; 64] {
    core::array::from_fn(|i| a[i] ^ b[i])
}

/// Two big-endian integers of 256 bits modulo p, where 2^128 is 2.
fn element(block: &[u8; 64]) -> Fp2 {
    let [re, im] = parts!(c => {
        let [high, low] = parts!(i => Fp::reduce(u128::from_be_bytes(block.as_chunks().0[2 * c + i])));
        high + high + low
    });
    Fp2::from_parts(re, im)
}
