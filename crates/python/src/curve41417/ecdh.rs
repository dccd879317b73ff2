//! Key exchange on Curve41417.
use fourfold::curve41417::ecdh::{self, Format};
use fourfold::{Batch, wipe_after};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::argument::{Any, Data, choice, fixed, label};
use crate::batch::{self, Chunk, Column, Rows, SAME_COUNT};
use crate::errors::{Blame, generated};
use crate::secret::{Secret, create, reveal};

const FORMATS: &[(&str, Format)] =
    &[("montgomery", Format::Montgomery), ("zrtp", Format::Zrtp), ("miracl", Format::Miracl)];

/// One party's secret for key exchange.
///
/// Its format is "montgomery", "zrtp" or "miracl". The last two go with each other, and the first with no other.
#[pyclass(module = "fourfold.curve41417", frozen, extends = Secret)]
pub struct PrivateKey(ecdh::SecretKey);

#[pymethods]
impl PrivateKey {
    /// A new key from the operating system's random source.
    #[staticmethod]
    #[pyo3(signature = (format = "montgomery"))]
    fn generate(py: Python<'_>, format: &str) -> PyResult<Py<Self>> {
        create(py, || generated(ecdh::SecretKey::generate(choice("format", format, FORMATS)?)).map(Self))
    }

    /// Takes 52 bytes. A secret of ZRTP or MIRACL is big-endian, and must be a multiple of 8.
    #[staticmethod]
    #[pyo3(signature = (secret, format = "montgomery"))]
    fn from_bytes(py: Python<'_>, secret: &Any<'_>, format: &str) -> PyResult<Py<Self>> {
        create(py, || {
            let format = choice("format", format, FORMATS)?;
            ecdh::SecretKey::from_bytes(format, &*fixed("secret", secret)?).map(Self).blame("secret")
        })
    }

    /// The secret itself.
    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        reveal(py, || self.0.as_bytes())
    }

    /// The format of the secret, its public key and its shared secrets.
    #[getter]
    fn format(&self) -> &'static str {
        label(self.0.format(), FORMATS)
    }

    /// The key to send to the peer.
    fn public_key(&self) -> PublicKey {
        PublicKey(self.0.public_key())
    }

    /// The 52 bytes shared with a PublicKey or its encoding. Pass them through a key derivation function.
    ///
    /// A peer that is off the curve, has small order or is of the wrong format raises ValueError.
    fn exchange<'py>(&self, peer: &Any<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let key = peer.cast::<PublicKey>().map(|key| key.get().0).or_else(|_| decode("peer", peer))?;
        wipe_after(|| Ok(PyBytes::new(peer.py(), self.0.agree(&key).blame("peer")?.as_bytes())))
    }

    /// exchange with each peer, as an array of shape (n, 52).
    #[pyo3(signature = (peers, *, threads = 1))]
    fn exchange_many<'py>(&self, peers: &Any<'py>, threads: isize) -> PyResult<Any<'py>> {
        batch::rows(&[peer_column(peers)?], threads, 52, |chunk, rows| {
            agree(chunk, &vec![self.0.as_bytes(); chunk.range.len()], &chunk.items(0), self.0.format(), rows)
        })
    }
}

/// A public key, as it was made or received. bytes(key) is its encoding, and keys are equal if those are.
#[pyclass(module = "fourfold.curve41417", frozen, eq)]
#[derive(PartialEq)]
pub struct PublicKey(ecdh::PublicKey);

public_methods! {
    impl PublicKey as "fourfold.curve41417.PublicKey", |key| key.0;

    /// The length gives the format: 52 bytes for Montgomery, 104 for ZRTP, and 105 or 53 for MIRACL.
    #[staticmethod]
    fn from_bytes(data: &Any<'_>) -> PyResult<Self> {
        decode("data", data).map(Self)
    }

    /// The encoding.
    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        self.__bytes__(py)
    }

    /// The format of the encoding.
    #[getter]
    fn format(&self) -> &'static str {
        label(self.0.format(), FORMATS)
    }

    /// The same key in MIRACL's 53 bytes. A Montgomery key raises ValueError.
    fn compressed(&self) -> PyResult<Self> {
        self.0.compressed().map(Self).blame("compressed")
    }
}

fn decode(name: &str, data: &Any<'_>) -> PyResult<ecdh::PublicKey> {
    ecdh::PublicKey::from_bytes(&Data::bytes(data).blame(name)?).blame(name)
}

fn peer_column<'py>(peers: &Any<'py>) -> PyResult<Column<'py>> {
    Ok(Column::sized("peers", peers, &[52, 53, 104, 105])?.or::<PublicKey>())
}

fn agree(chunk: &Chunk, secrets: &[&[u8; 52]], peers: &[&[u8]], format: Format, rows: &mut Rows) -> PyResult<()> {
    let shared = ecdh::agree_many(&Batch::new(), format, secrets, peers).expect(SAME_COUNT);
    rows.fill(chunk.agreed(&shared)?.map(ecdh::SharedSecret::as_bytes))
}

/// The public key of each secret, as an array with rows of 52, 104 or 105 bytes.
#[pyfunction]
#[pyo3(signature = (secrets, format = "montgomery", *, threads = 1))]
pub fn public_keys<'py>(secrets: &Any<'py>, format: &str, threads: isize) -> PyResult<Any<'py>> {
    let format = choice("format", format, FORMATS)?;
    let width = match format {
        Format::Montgomery => 52,
        Format::Zrtp => 104,
        _ => 105,
    };
    batch::rows(&[Column::sized("secrets", secrets, &[52])?], threads, width, |chunk, rows| {
        rows.fill(chunk.accepted(0, &ecdh::public_keys(&Batch::new(), format, chunk.fixed(0)))?)
    })
}

/// PrivateKey.exchange of each secret with its peer, as an array of shape (n, 52).
#[pyfunction]
#[pyo3(signature = (secrets, peers, format = "montgomery", *, threads = 1))]
pub fn exchange_many<'py>(secrets: &Any<'py>, peers: &Any<'py>, format: &str, threads: isize) -> PyResult<Any<'py>> {
    let format = choice("format", format, FORMATS)?;
    batch::rows(&[Column::sized("secrets", secrets, &[52])?, peer_column(peers)?], threads, 52, |chunk, rows| {
        agree(chunk, &Vec::from_iter(chunk.fixed(0)), &chunk.items(1), format, rows)
    })
}
