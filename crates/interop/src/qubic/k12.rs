//! KangarooTwelve (KT128 of RFC 9861) with an empty customization string.
//!
//! Qubic hashes a hundred bytes or so at a time. Such a message costs one permutation and little else here, and the
//! state is wiped.
use alloc::boxed::Box;
use core::fmt;
use fourfold::digest::consts::U64;
use fourfold::digest::{FixedOutput, HashMarker, Output, OutputSizeUser, Update};
use keccak::Keccak;
use zeroize::Zeroize;

const RATE: usize = 168;
const CHUNK: usize = 8192;

/// TurboSHAKE128.
#[derive(Clone, Default)]
struct Sponge {
    state: [u64; 25],
    /// The bytes in this block, which are fewer than `RATE`.
    filled: usize,
}

impl Sponge {
    fn permute(&mut self) {
        Keccak::new().with_p1600::<12>(|permute| permute(&mut self.state));
        self.filled = 0;
    }

    fn add_byte(&mut self, place: usize, byte: u8) {
        self.state[place / 8] ^= u64::from(byte) << (place % 8 * 8);
    }

    fn absorb(&mut self, mut bytes: &[u8]) {
        while let [byte, ..] = *bytes {
            let taken = if self.filled.is_multiple_of(8) && bytes.len() >= 8 {
                let pairs = self.state[self.filled / 8..RATE / 8].iter_mut().zip(bytes.as_chunks().0);
                let count = pairs.len();
                pairs.for_each(|(lane, word)| *lane ^= u64::from_le_bytes(*word));
                8 * count
            } else {
                self.add_byte(self.filled, byte);
                1
            };
            (bytes, self.filled) = (&bytes[taken..], self.filled + taken);
            if self.filled == RATE {
                self.permute();
            }
        }
    }

    /// Whole words of output, within one block.
    fn finish(&mut self, domain: u8, out: &mut [u8]) {
        self.add_byte(self.filled, domain);
        self.add_byte(RATE - 1, 0x80);
        self.permute();
        out.as_chunks_mut().0.iter_mut().zip(&self.state).for_each(|(word, lane)| *word = lane.to_le_bytes());
    }
}

impl Drop for Sponge {
    fn drop(&mut self) {
        self.state.iter_mut().zeroize();
    }
}

/// KangarooTwelve with 64 bytes of output, as a hash for the `With` types of [`fourfold::schnorrq`]. A shorter output
/// is the start of this one.
#[derive(Clone, Default)]
pub struct K12 {
    /// Takes the first chunk, and the chaining value of each later one.
    trunk: Sponge,
    leaf: Option<Box<Sponge>>,
    leaves: u64,
    /// The bytes in this chunk.
    filled: usize,
}

impl K12 {
    #[cold]
    fn end_chunk(&mut self) {
        match &mut self.leaf {
            None => self.trunk.absorb(&3u64.to_le_bytes()),
            Some(leaf) => {
                let mut value = [0; 32];
                leaf.finish(0x0b, &mut value);
                self.trunk.absorb(&value);
                self.leaves += 1;
                value.zeroize();
            }
        }
        (self.leaf, self.filled) = (Some(Box::default()), 0);
    }

    fn finish(&mut self, out: &mut [u8]) {
        // The length of the customization string.
        self.update(&[0]);
        if self.leaf.is_none() {
            return self.trunk.finish(0x07, out);
        }
        self.end_chunk();
        let count = &self.leaves.to_be_bytes()[self.leaves.leading_zeros() as usize / 8..];
        self.trunk.absorb(count);
        self.trunk.absorb(&[count.len() as u8, 0xff, 0xff]);
        self.trunk.finish(0x06, out)
    }
}

impl Update for K12 {
    fn update(&mut self, mut bytes: &[u8]) {
        while !bytes.is_empty() {
            if self.filled == CHUNK {
                self.end_chunk();
            }
            let (taken, rest) = bytes.split_at(bytes.len().min(CHUNK - self.filled));
            self.leaf.as_deref_mut().unwrap_or(&mut self.trunk).absorb(taken);
            (bytes, self.filled) = (rest, self.filled + taken.len());
        }
    }
}

impl OutputSizeUser for K12 {
    type OutputSize = U64;
}

impl FixedOutput for K12 {
    fn finalize_into(mut self, out: &mut Output<Self>) {
        self.finish(out)
    }
}

impl HashMarker for K12 {}

impl fmt::Debug for K12 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("K12(..)")
    }
}

/// 32 bytes of KangarooTwelve: what Qubic signs in place of `bytes`.
pub fn digest(bytes: &[u8]) -> [u8; 32] {
    digest_parts(&[bytes])
}

pub(super) fn digest_parts(parts: &[&[u8]]) -> [u8; 32] {
    let (mut hash, mut out) = (K12::default(), [0; 32]);
    parts.iter().for_each(|part| hash.update(part));
    hash.finish(&mut out);
    out
}
