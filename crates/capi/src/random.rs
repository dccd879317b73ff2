//! Randomness for one chunk of a batch, or one share of a search.
use fourfold::Error;
use fourfold::rand_core::{TryCryptoRng, TryRng, utils};

/// Where the 32 fresh bytes of a nonce come from.
pub enum Random {
    /// The operating system's source, with a number added.
    ///
    /// The counter in a nonce starts again in each part. The number keeps the parts apart even if the source is stuck.
    #[cfg(feature = "hosted")]
    Numbered(usize),
    /// The caller's.
    #[cfg(not(feature = "hosted"))]
    Given([u8; 32]),
}

impl TryRng for Random {
    type Error = Error;

    fn try_next_u32(&mut self) -> Result<u32, Error> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Error> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
        match self {
            #[cfg(feature = "hosted")]
            Self::Numbered(number) => {
                fourfold_interop::SysRng.try_fill_bytes(bytes).map_err(|_| Error::Random)?;
                bytes.iter_mut().zip(number.to_le_bytes()).for_each(|(byte, digit)| *byte ^= digit);
            }
            #[cfg(not(feature = "hosted"))]
            Self::Given(given) => bytes.copy_from_slice(given.get(..bytes.len()).ok_or(Error::Random)?),
        }
        Ok(())
    }
}

impl TryCryptoRng for Random {}
