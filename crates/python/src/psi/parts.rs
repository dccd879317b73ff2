//! What Dask needs of the exchange for values that lie in parts. A key travels to its workers as bytes.
use std::path::PathBuf;

use fourfold_psi::{Party, Stage, Sum, parts};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;

use super::{Options, Result, file, rules, with_key};
use crate::argument::{Any, fixed};
use crate::errors::Blame;

/// A count, and a sum modulo 2^128.
type Pair = (u64, u128);

fn sum((count, total): Pair) -> Sum {
    Sum { count, total }
}

fn with_party<T>(key: &Any<'_>, work: impl FnOnce(&Party) -> Result<T>) -> Result<T> {
    with_key(|| work(&Party::from_bytes(&*fixed("key", key)?).blame("key")?))
}

/// The secret of a key file.
#[pyfunction]
pub fn read_key(py: Python<'_>, path: PathBuf) -> Result<Bound<'_, PyBytes>> {
    with_key(|| Ok(PyBytes::new(py, &*Party::load(&file(path))?.to_bytes())))
}

/// Refuses a key file that could not record its use.
#[pyfunction]
pub fn check_claimable(path: PathBuf) -> Result<()> {
    let path = file(path);
    Ok(with_key(|| Party::load(&path)?.check_claimable(&path))?)
}

/// Binds the key file, which must still hold `key`, to the values whose distinct tags have this count and sum.
#[pyfunction]
pub fn claim(path: PathBuf, key: &Any<'_>, tags: Pair) -> Result<()> {
    let path = file(path);
    with_party(key, |given| {
        let loaded = Party::load(&path)?;
        // A key that is not the file's has no record, and recording then notices that the file has changed.
        Ok(if loaded.name() == given.name() { &loaded } else { given }.claim(&path, sum(tags))?)
    })
}

/// The tag of each value, in 16 bytes, little-endian.
#[pyfunction]
pub fn tags<'py>(key: &Any<'py>, values: Vec<PyBackedBytes>) -> Result<Bound<'py, PyBytes>> {
    let tags: Vec<_> = with_party(key, |party| {
        Ok(key.py().detach(|| values.iter().map(|value| party.tag(value).to_le_bytes()).collect()))
    })?;
    Ok(PyBytes::new(key.py(), tags.as_flattened()))
}

/// The sum of the rows' hashes, modulo 2^128.
#[pyfunction]
pub fn checksum(py: Python<'_>, rows: Vec<PyBackedBytes>) -> u128 {
    py.detach(|| parts::checksum(&rows).total)
}

#[pyfunction]
pub fn masked_header(key: &Any<'_>, options: Options, tags: Pair, checksum: Pair) -> Result<Vec<u8>> {
    with_party(key, |party| Ok(parts::masked_header(party, rules(options)?, sum(tags), sum(checksum))))
}

/// A header that agrees with the count and checksum of its rows.
#[pyclass(module = "fourfold._psi", frozen)]
pub struct Whole(parts::Whole);

#[pymethods]
impl Whole {
    #[new]
    fn new(name: &str, header: &[u8], is_remasked: bool, checksum: Pair) -> Result<Self> {
        let stage = if is_remasked { Stage::Remasked } else { Stage::Masked };
        Ok(Self(parts::Whole::check(name, header, stage, sum(checksum))?))
    }

    /// The header for these values once `key` has remasked them.
    fn remasked_header(&self, key: &Any<'_>, checksum: Pair) -> Result<Vec<u8>> {
        with_party(key, |party| Ok(self.0.remasked_header(party, sum(checksum))))
    }

    /// Refuses this as `mine`, beside `theirs`, unless both are of the key's one exchange under these options.
    fn check_pair(&self, theirs: &Self, key: &Any<'_>, options: Options) -> Result<()> {
        with_party(key, |party| Ok(self.0.check_pair(&theirs.0, party, rules(options)?)?))
    }

    /// Refuses the key that masked these values.
    fn check_masked(&self, key: &Any<'_>) -> Result<()> {
        with_party(key, |party| Ok(self.0.check_masked(party)?))
    }
}
