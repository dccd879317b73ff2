use fourfold::curve41417;
use fourfold::ecdh::SharedSecret;
use fourfold::fourq::{CurvePoint, Point};

/// The result of a timed call. It becomes bytes only to be compared, outside the timing.
pub trait Output {
    /// Appends the bytes, or gives `None` for a refusal.
    fn write(&self, bytes: &mut Vec<u8>) -> Option<()>;
}

impl Output for () {
    fn write(&self, _: &mut Vec<u8>) -> Option<()> {
        Some(())
    }
}

impl<const N: usize> Output for [u8; N] {
    fn write(&self, bytes: &mut Vec<u8>) -> Option<()> {
        bytes.extend(self);
        Some(())
    }
}

impl Output for Point {
    fn write(&self, bytes: &mut Vec<u8>) -> Option<()> {
        self.to_uncompressed().write(bytes)
    }
}

impl Output for CurvePoint {
    fn write(&self, bytes: &mut Vec<u8>) -> Option<()> {
        self.to_uncompressed().write(bytes)
    }
}

impl Output for SharedSecret {
    fn write(&self, bytes: &mut Vec<u8>) -> Option<()> {
        self.as_bytes().write(bytes)
    }
}

impl Output for curve41417::ecdh::SharedSecret {
    fn write(&self, bytes: &mut Vec<u8>) -> Option<()> {
        self.as_bytes().write(bytes)
    }
}

impl Output for curve41417::ecdh::PublicKey {
    fn write(&self, bytes: &mut Vec<u8>) -> Option<()> {
        bytes.extend(self.as_bytes());
        Some(())
    }
}

impl<T: Output> Output for Option<T> {
    fn write(&self, bytes: &mut Vec<u8>) -> Option<()> {
        self.as_ref()?.write(bytes)
    }
}

impl<T: Output, E> Output for Result<T, E> {
    fn write(&self, bytes: &mut Vec<u8>) -> Option<()> {
        self.as_ref().ok()?.write(bytes)
    }
}

impl<T: Output> Output for Vec<T> {
    fn write(&self, bytes: &mut Vec<u8>) -> Option<()> {
        self.iter().try_for_each(|item| item.write(bytes))
    }
}
