//! Scalars and sub-scalars.
use super::require;
use crate::Error;
use core::ops::Neg;
use fourfold_kernels::arch::Lanes;
use fourfold_kernels::recode::{add, ones};
use zeroize::{Zeroize, ZeroizeOnDrop};

/// Room for the largest magnitude, its sign, and the carries of the recodings.
pub const WORDS: usize = 9;
const BYTES: usize = 66;

/// An integer of either sign, below 2^528 in magnitude. It may be secret, and is wiped when dropped.
#[derive(Clone)]
pub struct Integer(pub(super) [u64; WORDS]);

opaque_debug!("Integer": Integer);

impl Integer {
    /// Reads a magnitude, least significant byte first.
    ///
    /// # Errors
    /// [`Error::Parameter`] for more than 66 bytes.
    pub fn from_le_bytes(bytes: &[u8]) -> Result<Self, Error> {
        require(bytes.len() <= BYTES, "an integer must have at most 66 bytes")?;
        let mut integer = Self([0; WORDS]);
        for (i, &byte) in bytes.iter().enumerate() {
            integer.0[i / 8] |= u64::from(byte) << (8 * (i % 8));
        }
        Ok(integer)
    }

    /// The negative if `negate` is set, without a branch.
    #[must_use]
    pub fn negate_if(&self, negate: bool) -> Self {
        let mask = u64::from(negate).bit_mask(0);
        Self(add(&self.0.map(|word| word ^ mask), &[0; WORDS], mask & 1))
    }

    pub(super) fn minus(&self, other: &Self) -> Self {
        Self(add(&self.0, &other.0.map(|word| !word), 1))
    }

    pub(super) fn negative_mask(&self) -> u64 {
        self.0[WORDS - 1].bit_mask(63)
    }

    /// The mask of -2^`bits` ≤ `self` < 2^`bits`.
    pub(super) fn fits(&self, bits: usize) -> u64 {
        let sign = self.negative_mask();
        (0..WORDS).fold(0, |excess, i| excess | ((self.0[i] ^ sign) & !ones(bits, i))).zero_mask()
    }

    /// The bit length of a number that is not negative.
    #[cfg(feature = "alloc")]
    pub(super) fn bits_vartime(&self) -> usize {
        self.0.iter().rposition(|&word| word != 0).map_or(0, |i| 64 * i + self.0[i].ilog2() as usize + 1)
    }
}

impl From<i128> for Integer {
    fn from(value: i128) -> Self {
        Self(core::array::from_fn(|i| (value >> (64 * i).min(127)) as u64))
    }
}

impl Neg for Integer {
    type Output = Self;

    fn neg(self) -> Self {
        self.negate_if(true)
    }
}

impl Drop for Integer {
    fn drop(&mut self) {
        self.0.zeroize()
    }
}

impl ZeroizeOnDrop for Integer {}
