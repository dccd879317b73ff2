//! What the research curves need of a field beside the point formulas.
use super::Merged;
use fourfold_kernels::arch::{Lanes, Pair};

/// One element of 32 bytes: of F_p as its low and its high half, or of F_p² as its real and its imaginary part.
///
/// Every operation runs in constant time. For constants, each implementor has `const fn from_limbs(Pair)`.
pub trait Field: Merged<Lanes = u64, Stored = Pair> + 'static {
    /// The element and all ones if the words are fully reduced, or else zero and zero.
    fn from_canonical(words: &Pair) -> (Self, u64);
    /// The fully reduced words.
    fn canonical(&self) -> Pair;
    fn choose(mask: u64, yes: Self, no: Self) -> Self;
    /// The mask of bit 0 of the residue; in F_p², of the real part or, if that is zero, of the imaginary part.
    fn sign_mask(&self) -> u64;
    /// The power p.
    fn conjugate(&self) -> Self;
    /// Zero for zero.
    fn invert(&self) -> Self;
    /// A square root of `self / divisor` if there is one. Otherwise any element.
    fn root_candidate(&self, divisor: &Self) -> Self;

    /// From words that are known to be fully reduced.
    #[inline(always)]
    fn from_stored(words: &Pair) -> Self {
        Self::carry(Self::load(|_| words).into())
    }

    /// [`Self::from_canonical`] for little-endian bytes.
    fn from_bytes(bytes: &[u8; 32]) -> (Self, u64) {
        let (words, _) = bytes.as_chunks();
        Self::from_canonical(&parts!(c => parts!(k => u64::from_le_bytes(words[2 * c + k]))))
    }

    fn to_bytes(&self) -> [u8; 32] {
        let words = self.canonical();
        core::array::from_fn(|i| words.as_flattened()[i / 8].to_le_bytes()[i % 8])
    }

    fn zero_mask(&self) -> u64 {
        let [[a, b], [c, d]] = self.canonical();
        (a | b | c | d).zero_mask()
    }

    /// A square root of `self / divisor`, and the mask of whether it is one. A zero divisor gives none.
    fn sqrt_ratio(&self, divisor: &Self) -> (Self, u64) {
        let root = self.root_candidate(divisor);
        (root, (root.square() * *divisor - *self).zero_mask() & !divisor.zero_mask())
    }
}
