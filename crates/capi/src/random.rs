//! Randomness for one chunk of a batch, or one round of a search.
use fourfold::rand_core::{TryCryptoRng, TryRng, utils};
use fourfold_interop::SysRng;

/// The operating system's random source, with a number added.
///
/// The counter in a nonce starts again in each part. The number keeps the parts apart even if the source is stuck.
pub struct Numbered(pub usize);

impl TryRng for Numbered {
    type Error = <SysRng as TryRng>::Error;

    fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Self::Error> {
        SysRng.try_fill_bytes(bytes)?;
        bytes.iter_mut().zip(self.0.to_le_bytes()).for_each(|(byte, digit)| *byte ^= digit);
        Ok(())
    }
}

impl TryCryptoRng for Numbered {}
