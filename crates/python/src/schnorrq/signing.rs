//! Signing.
use fourfold::{Batch, schnorrq};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::stream::Stream;
use super::verifying::VerifyingKey;
use crate::argument::{Any, Data, fixed};
use crate::batch::{self, Column, SAME_COUNT};
use crate::errors::{Blame, generated};
use crate::secret::{Secret, create, reveal};

/// A key that signs.
#[pyclass(module = "fourfold.schnorrq", frozen, extends = Secret)]
pub struct SigningKey(schnorrq::SigningKey);

#[pymethods]
impl SigningKey {
    /// A new key from the operating system's random source.
    #[staticmethod]
    fn generate(py: Python<'_>) -> PyResult<Py<Self>> {
        create(py, || generated(schnorrq::SigningKey::generate()).map(Self))
    }

    /// Takes any 32 bytes.
    #[staticmethod]
    fn from_bytes(py: Python<'_>, secret: &Any<'_>) -> PyResult<Py<Self>> {
        create(py, || Ok(Self(schnorrq::SigningKey::from_bytes(&*fixed("secret", secret)?))))
    }

    /// The secret itself.
    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        reveal(py, || self.0.as_bytes())
    }

    /// The public key.
    fn verifying_key(&self) -> VerifyingKey {
        VerifyingKey::from(*self.0.verifying_key())
    }

    /// The signature of a message: 64 bytes, the same each time.
    fn sign(&self, message: &Any<'_>) -> PyResult<[u8; 64]> {
        let py = message.py();
        let Some(stream) = Stream::of(message) else {
            return Ok(Data::bytes(message).blame("message")?.with(py, |message| self.0.sign(message)));
        };
        let mut first = self.0.signer();
        stream.read(py, |piece| first.update(piece))?;
        let mut second = first.second_pass();
        stream.read(py, |piece| second.update(piece))?;
        second.finish().blame("message")
    }

    /// The signature of each message, as an array of shape (n, 64).
    #[pyo3(signature = (messages, *, threads = 1))]
    fn sign_many<'py>(&self, messages: &Any<'py>, threads: isize) -> PyResult<Any<'py>> {
        batch::rows(&[Column::messages("messages", messages)?], threads, 64, |chunk, rows| {
            let keys = vec![&self.0; chunk.range.len()];
            rows.fill(schnorrq::SigningKey::sign_many(&Batch::new(), &keys, &chunk.items(0)).expect(SAME_COUNT))
        })
    }
}

/// The verifying key of each secret, as an array of shape (n, 32).
#[pyfunction]
#[pyo3(signature = (secrets, *, threads = 1))]
pub fn public_keys<'py>(secrets: &Any<'py>, threads: isize) -> PyResult<Any<'py>> {
    batch::rows(&[Column::sized("secrets", secrets, &[32])?], threads, 32, |chunk, rows| {
        let keys = schnorrq::SigningKey::from_bytes_many(&Batch::new(), chunk.fixed(0));
        rows.fill(keys.iter().map(|key| key.verifying_key().as_bytes()))
    })
}

/// The signature of each message under its own secret, as an array of shape (n, 64).
///
/// It derives each public key too. With one key, SigningKey.sign_many takes half the time.
#[pyfunction]
#[pyo3(signature = (secrets, messages, *, threads = 1))]
pub fn sign_many<'py>(secrets: &Any<'py>, messages: &Any<'py>, threads: isize) -> PyResult<Any<'py>> {
    let columns = [Column::sized("secrets", secrets, &[32])?, Column::messages("messages", messages)?];
    batch::rows(&columns, threads, 64, |chunk, rows| {
        let keys = schnorrq::SigningKey::from_bytes_many(&Batch::new(), chunk.fixed(0));
        rows.fill(schnorrq::SigningKey::sign_many(&Batch::new(), &keys, &chunk.items(1)).expect(SAME_COUNT))
    })
}
