//! KangarooTwelve (KT128 of RFC 9861) with an empty customization string.
//!
//! The input and one zero byte are cut into pieces of 8 KiB. The first goes straight into the root's sponge. Each other is a
//! *leaf* with a sponge of its own, from which the root takes 32 bytes. Whole leaves go through the vector lanes.
use core::fmt;
use fourfold::Batch;
use fourfold::digest::consts::U64;
use fourfold::digest::{FixedOutput, HashMarker, Output, OutputSizeUser, Update};

const PIECE: usize = 8192;
const RATE: usize = 168;

/// TurboSHAKE128.
#[derive(Clone, Default)]
struct Sponge {
    state: [u64; 25],
    /// How many bytes of this block it has taken.
    filled: usize,
}

impl Sponge {
    fn permute(&mut self) {
        keccak::Keccak::new().with_p1600::<12>(|permute| permute(&mut self.state));
        self.filled = 0;
    }

    fn xor(&mut self, place: usize, byte: u8) {
        self.state[place / 8] ^= u64::from(byte) << (8 * (place % 8));
    }

    fn absorb(&mut self, mut bytes: &[u8]) {
        while let [first, ..] = *bytes {
            let words = &bytes[..bytes.len().min(RATE - self.filled)].as_chunks().0;
            let taken = if self.filled.is_multiple_of(8) && !words.is_empty() {
                let state = &mut self.state[self.filled / 8..];
                state.iter_mut().zip(*words).for_each(|(state, word)| *state ^= u64::from_le_bytes(*word));
                8 * words.len()
            } else {
                self.xor(self.filled, first);
                1
            };
            (self.filled, bytes) = (self.filled + taken, &bytes[taken..]);
            if self.filled == RATE {
                self.permute();
            }
        }
    }

    /// Ends the input with this byte, and gives any length of output.
    fn squeeze(&mut self, domain: u8, mut out: &mut [u8]) {
        self.xor(self.filled, domain);
        self.xor(RATE - 1, 0x80);
        while let Some(block) = out.split_off_mut(..out.len().min(RATE)).filter(|block| !block.is_empty()) {
            self.permute();
            let (words, rest) = block.as_chunks_mut();
            words.iter_mut().zip(&self.state).for_each(|(out, word)| *out = word.to_le_bytes());
            rest.iter_mut().zip(self.state[words.len()].to_le_bytes()).for_each(|(out, byte)| *out = byte);
        }
    }
}

impl Drop for Sponge {
    fn drop(&mut self) {
        self.state = [0; 25];
        zeroize::optimization_barrier(&self.state);
    }
}

/// KangarooTwelve of input that comes in pieces. As a hash for the `With` types of [`fourfold::schnorrq`], it has 64 bytes of
/// output. A shorter output is the start of a longer one.
#[derive(Clone, Default)]
pub struct K12 {
    root: Sponge,
    leaf: Sponge,
    /// How many leaves have begun.
    leaves: u64,
    /// How many bytes the last piece has.
    filled: usize,
}

impl K12 {
    /// Ends the input, and fills `out`, whatever its length.
    pub fn finalize_to(mut self, out: &mut [u8]) {
        self.finish(out)
    }

    fn finish(&mut self, out: &mut [u8]) {
        self.update(&[0]);
        if self.leaves == 0 {
            return self.root.squeeze(0x07, out);
        }
        self.end_piece();
        let length = 8 - self.leaves.leading_zeros() as usize / 8;
        self.root.absorb(&self.leaves.to_be_bytes()[8 - length..]);
        self.root.absorb(&[length as u8, 0xff, 0xff]);
        self.root.squeeze(0x06, out)
    }

    #[inline(never)]
    fn end_piece(&mut self) {
        if self.leaves == 0 {
            return self.root.absorb(&3u64.to_le_bytes());
        }
        let mut value = [0; 32];
        self.leaf.squeeze(0x0b, &mut value);
        self.leaf = Sponge::default();
        self.root.absorb(&value);
    }

    /// At the start of a leaf, takes the whole ones that the lanes want, and gives the bytes that are left.
    #[inline(never)]
    fn in_lanes<'a>(&mut self, mut bytes: &'a [u8]) -> &'a [u8] {
        loop {
            let (leaves, mut values) = (bytes.as_chunks().0, [[0; 32]; 8]);
            let done = Batch::k12_leaves(&leaves[..leaves.len().min(values.len())], &mut values);
            if done == 0 {
                return bytes;
            }
            self.root.absorb(values[..done].as_flattened());
            (self.leaves, bytes) = (self.leaves + done as u64, &bytes[done * PIECE..]);
        }
    }
}

impl Update for K12 {
    fn update(&mut self, mut bytes: &[u8]) {
        while !bytes.is_empty() {
            if self.filled == PIECE {
                self.end_piece();
                // If the lanes take all, the new leaf still gets the zero byte.
                (self.leaves, self.filled) = (self.leaves + 1, 0);
                bytes = self.in_lanes(bytes);
            }
            let (now, later) = bytes.split_at(bytes.len().min(PIECE - self.filled));
            if self.leaves == 0 { &mut self.root } else { &mut self.leaf }.absorb(now);
            (self.filled, bytes) = (self.filled + now.len(), later);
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

/// Fills `out`, whatever its length, with KangarooTwelve of `bytes`.
///
/// Like [`digest`], it leaves traces in the stack. Hash a secret inside [`fourfold::wipe_after`].
pub fn k12(bytes: &[u8], out: &mut [u8]) {
    let mut hash = K12::default();
    hash.update(bytes);
    hash.finish(out)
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
