//! The keys of one seed.
use fourfold::{Batch, wipe_after};
use fourfold_interop::{SysRng, qubic};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use super::{address, message_form, threshold_or_ours, transaction};
use crate::argument::{Any, Data, fixed, integer};
use crate::batch::{self, Column};
use crate::errors::{Blame, generated};
use crate::secret::{Secret, create, reveal};

/// A new seed of 55 letters from the operating system's random source. Whoever has it owns the wallet.
#[pyfunction]
pub fn generate_seed(py: Python<'_>) -> PyResult<Bound<'_, PyString>> {
    wipe_after(|| PyString::from_bytes(py, generated(qubic::Seed::generate())?.as_bytes()))
}

/// The secrets of one identity.
#[pyclass(module = "fourfold.qubic", frozen, extends = Secret)]
pub struct Wallet(qubic::Wallet);

#[pymethods]
impl Wallet {
    /// Takes 55 letters from a to z.
    #[staticmethod]
    fn from_seed(py: Python<'_>, seed: &Any<'_>) -> PyResult<Py<Self>> {
        create(py, || qubic::Wallet::from_seed(&*Data::item(seed).blame("seed")?).map(Self).blame("seed"))
    }

    /// Takes the 32-byte digest of a seed, which ts-library calls privateKey.
    #[staticmethod]
    fn from_subseed(py: Python<'_>, subseed: &Any<'_>) -> PyResult<Py<Self>> {
        create(py, || Ok(Self(qubic::Wallet::from_subseed(&*fixed("subseed", subseed)?))))
    }

    /// The secret that signs.
    fn subseed<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        reveal(py, || self.0.subseed())
    }

    /// What qubic/core calls the private key: the secret of shared_key.
    fn private_key<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        reveal(py, || *self.0.private_key().as_bytes())
    }

    /// The public key, in 32 bytes.
    #[getter]
    fn public_key(&self) -> &[u8] {
        self.0.public_key()
    }

    /// The address, in 60 letters.
    #[getter]
    fn identity(&self) -> String {
        self.0.identity().to_string()
    }

    /// The 32 bytes shared with the owner of an identity or a public key.
    fn shared_key<'py>(&self, peer: &Any<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let (py, peer) = (peer.py(), address("peer", peer)?);
        wipe_after(|| Ok(PyBytes::new(py, self.0.shared_key(peer.as_bytes()).blame("peer")?.as_bytes())))
    }

    /// The signature of a digest. Whoever chose the digest may have chosen a transaction's.
    fn sign(&self, digest: &Any<'_>) -> PyResult<[u8; 64]> {
        Ok(self.0.sign(&*fixed("digest", digest)?))
    }

    /// The bytes of a signed transaction from this wallet. destination is an identity or a public key.
    #[pyo3(signature = (destination, amount, tick, input_type = 0, payload = None))]
    fn sign_transaction<'py>(
        &self,
        destination: &Any<'py>,
        amount: &Any<'py>,
        tick: &Any<'py>,
        #[pyo3(from_py_with = transaction::input_type)] input_type: u16,
        payload: Option<&Any<'py>>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let unsigned = transaction::unsigned(&self.0.identity(), destination, amount, tick, input_type, payload)?;
        let signature = self.0.sign(&unsigned.digest());
        Ok(PyBytes::new(destination.py(), unsigned.with_signature(&signature).as_bytes()))
    }

    /// The signature of bytes or text: "prefixed" as qubic/wallet-app makes it, or "raw" as qubic/wallet does.
    ///
    /// A raw message of exactly 32 bytes raises ValueError, since it could be a transaction's digest.
    #[pyo3(signature = (message, form = "prefixed"))]
    fn sign_message(&self, message: &Any<'_>, form: &str) -> PyResult<[u8; 64]> {
        let (py, form) = (message.py(), message_form(form)?);
        Data::item(message).blame("message")?.with(py, |message| self.0.sign_message(form, message)).blame("message")
    }

    /// The signature of each digest, as an array of shape (n, 64). With randomized, every signature is a new one.
    #[pyo3(signature = (digests, *, randomized = false, threads = 1))]
    fn sign_many<'py>(&self, digests: &Any<'py>, randomized: bool, threads: isize) -> PyResult<Any<'py>> {
        batch::rows(&[Column::sized("digests", digests, &[32])?], threads, 64, |chunk, rows| match randomized {
            true => rows.fill(generated(self.0.sign_many_randomized(&Batch::new(), chunk.fixed(0), &mut SysRng))?),
            false => rows.fill(self.0.sign_many(&Batch::new(), chunk.fixed(0))),
        })
    }

    /// Searches for a signature whose first four bytes, big-endian, are at most threshold, as a tick vote needs.
    ///
    /// The default is VOTE_THRESHOLD, which takes about 29,000 attempts. But the threshold changes over time: nodes report
    /// theirs as targetTickVoteSignature. One below 255 raises ValueError.
    #[pyo3(signature = (digest, threshold = None, *, threads = 1))]
    fn sign_vote(&self, digest: &Any<'_>, threshold: Option<&Any<'_>>, threads: isize) -> PyResult<Option<[u8; 64]>> {
        self.try_sign_vote(digest, threshold, None, None, threads)
    }

    /// As sign_vote, but gives None after so many attempts, or soon after cancel, such as a threading.Event, is set.
    #[pyo3(signature = (digest, threshold = None, *, attempts = None, cancel = None, threads = 1))]
    fn try_sign_vote(
        &self,
        digest: &Any<'_>,
        threshold: Option<&Any<'_>>,
        attempts: Option<&Any<'_>>,
        cancel: Option<&Any<'_>>,
        threads: isize,
    ) -> PyResult<Option<[u8; 64]>> {
        let (py, digest, threshold) = (digest.py(), fixed("digest", digest)?, threshold_or_ours(threshold)?);
        let attempts = attempts.map_or(Ok(u64::MAX), |attempts| integer("attempts", attempts))?;
        let try_some = |attempts, is_found: &(dyn Fn() -> bool + Sync)| {
            self.0.try_sign_vote_until(&Batch::new(), &digest, threshold, attempts, &mut SysRng, is_found).transpose()
        };
        // Even a search that makes no attempt refuses a low threshold.
        let refusal = try_some(0, &|| true);
        match if refusal.is_some() { refusal } else { batch::search(py, threads, attempts, cancel, try_some)? }
            .transpose()
        {
            Err(qubic::Error::Curve(failure)) => generated(Err(failure)),
            result => result.blame("threshold"),
        }
    }
}
