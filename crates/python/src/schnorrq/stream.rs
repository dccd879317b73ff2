//! Messages that are too long to copy whole, such as a mapped file.
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::argument::Any;
use crate::buffer::{View, Wiped};

const PIECE: usize = 1 << 22;

pub struct Stream(View);

impl Stream {
    /// `None` for a short message, and for `bytes`, which are read in place.
    pub fn of(message: &Any<'_>) -> Option<Self> {
        if message.is_instance_of::<PyBytes>() {
            return None;
        }
        View::of(message, 1)?.ok().filter(|view| view.width() > PIECE).map(Self)
    }

    /// Hands over a copy of each piece, without the GIL.
    pub fn read(&self, py: Python<'_>, mut update: impl FnMut(&[u8]) + Send) -> PyResult<()> {
        let mut copy = Wiped::zeros(PIECE);
        for start in (0..self.0.width()).step_by(PIECE) {
            let piece = &mut copy[..PIECE.min(self.0.width() - start)];
            self.0.copy(py, 0, start, piece);
            py.detach(|| update(piece));
            py.check_signals()?;
        }
        Ok(())
    }
}
