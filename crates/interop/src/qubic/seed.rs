//! The 55 letters that all of a wallet comes from.
use super::{Error, digest};
use core::fmt;
use fourfold::fourq::Scalar;
use fourfold::rand_core::TryCryptoRng;
use zeroize::{ZeroizeOnDrop, Zeroizing};

const LETTERS: usize = 55;

/// A new seed, to be written down and given to [`Wallet::from_seed`](super::Wallet::from_seed). It is wiped when
/// dropped.
#[derive(Clone)]
pub struct Seed(Zeroizing<[u8; LETTERS]>);

impl Seed {
    /// A new seed from the operating system's random source.
    #[cfg(feature = "getrandom")]
    pub fn generate() -> Result<Self, Error> {
        Self::from_rng(&mut crate::SysRng)
    }

    /// A new seed from `rng`.
    pub fn from_rng(rng: &mut (impl TryCryptoRng + ?Sized)) -> Result<Self, Error> {
        fourfold::wipe_after(|| {
            let mut words = [[0; 8]; LETTERS];
            rng.try_fill_bytes(words.as_flattened_mut()).map_err(|_| fourfold::Error::Random)?;
            // Scaling 56 bits needs no division and no second try, and its bias is below 2^-51.
            let letter = |word| b'a'.wrapping_add(((u64::from_le_bytes(word) >> 8).wrapping_mul(26) >> 56) as u8);
            Ok(Self(Zeroizing::new(core::array::from_fn(|i| letter(words[i])))))
        })
    }

    /// The letters, in ASCII.
    pub fn as_bytes(&self) -> &[u8; LETTERS] {
        &self.0
    }
}

impl AsRef<[u8]> for Seed {
    fn as_ref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl ZeroizeOnDrop for Seed {}

impl fmt::Debug for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Seed(..)")
    }
}

/// Only the length of the seed shows in the timing, and whether all its bytes are letters.
pub(super) fn subseed(seed: &[u8]) -> Result<Zeroizing<[u8; 32]>, Error> {
    // A byte below a, or above z, makes one of the differences borrow.
    let borrows = |byte: u64| byte.wrapping_sub(b'a'.into()) | u64::from(b'z').wrapping_sub(byte);
    let outside = seed.iter().fold(0, |bits, &byte| bits | borrows(byte.into())) >> 63;
    // Comparing scalars reveals the answer alone, at the one place where the checks of constant time allow that.
    if Scalar::from(outside) != Scalar::ZERO {
        return Err(Error::SeedLetter);
    }
    let letters: &[u8; LETTERS] = seed.try_into().map_err(|_| Error::SeedLength(seed.len()))?;
    let values = Zeroizing::new(letters.map(|letter| letter.wrapping_sub(b'a')));
    Ok(Zeroizing::new(digest(&*values)))
}
