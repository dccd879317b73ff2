//! The module `fourfold.oprf`.
use fourfold::{Batch, oprf, wipe_after};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::Module;
use crate::argument::{Any, Data, fixed, integer};
use crate::batch::{self, Column, SAME_COUNT};
use crate::errors::{Blame, generated};
use crate::secret::{Secret, create, reveal};

pub const MODULE: Module = Module {
    name: "oprf",
    doc: "An oblivious pseudorandom function on FourQ: the base mode of RFC 9497, in a suite of fourfold's own.",
    fill: |module| export!(module: Blind, Blinds, ServerKey;),
};

/// The server's secret.
#[pyclass(module = "fourfold.oprf", frozen, extends = Secret)]
struct ServerKey(oprf::ServerKey);

/// The client's secret for one request. Two requests with the same blind show whether their items are equal.
#[pyclass(module = "fourfold.oprf", frozen, extends = Secret)]
struct Blind(oprf::Blind);

/// A blind for each item of one batch.
#[pyclass(module = "fourfold.oprf", frozen, extends = Secret)]
struct Blinds(Vec<oprf::Blind>);

#[pymethods]
impl ServerKey {
    /// A new key from the operating system's random source.
    #[staticmethod]
    fn generate(py: Python<'_>) -> PyResult<Py<Self>> {
        create(py, || generated(oprf::ServerKey::generate()).map(Self))
    }

    /// Takes a little-endian integer of 32 bytes that is below the group order and not zero.
    #[staticmethod]
    fn from_bytes(py: Python<'_>, secret: &Any<'_>) -> PyResult<Py<Self>> {
        create(py, || oprf::ServerKey::from_bytes(&*fixed("secret", secret)?).map(Self).blame("secret"))
    }

    /// The secret itself.
    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        reveal(py, || self.0.to_bytes())
    }

    /// The response to a client's request. The identity and points outside the subgroup raise ValueError.
    fn respond(&self, request: &Any<'_>) -> PyResult<[u8; 32]> {
        self.0.respond(&*fixed("request", request)?).blame("request")
    }

    /// The 64 bytes that a client would get for an item.
    fn evaluate(&self, item: &Any<'_>) -> PyResult<[u8; 64]> {
        Ok(Data::item(item).blame("item")?.with(item.py(), |item| self.0.evaluate(item)))
    }

    /// respond to each request, as an array of shape (n, 32).
    #[pyo3(signature = (requests, *, threads = 1))]
    fn respond_many<'py>(&self, requests: &Any<'py>, threads: isize) -> PyResult<Any<'py>> {
        batch::rows(&[Column::sized("requests", requests, &[32])?], threads, 32, |chunk, rows| {
            rows.fill(chunk.accepted(0, &self.0.respond_many(&Batch::new(), chunk.fixed(0)))?)
        })
    }

    /// evaluate of each item, as an array of shape (n, 64).
    #[pyo3(signature = (items, *, threads = 1))]
    fn evaluate_many<'py>(&self, items: &Any<'py>, threads: isize) -> PyResult<Any<'py>> {
        batch::rows(&[Column::items("items", items)?], threads, 64, |chunk, rows| {
            rows.fill(self.0.evaluate_many(&Batch::new(), &chunk.items(0)))
        })
    }
}

#[pymethods]
impl Blind {
    /// A new blind from the operating system's random source.
    #[staticmethod]
    fn generate(py: Python<'_>) -> PyResult<Py<Self>> {
        create(py, || generated(oprf::Blind::generate()).map(Self))
    }

    /// The 32 bytes to send to the server.
    fn request(&self, item: &Any<'_>) -> PyResult<[u8; 32]> {
        Ok(Data::item(item).blame("item")?.with(item.py(), |item| self.0.request(item)))
    }

    /// The output of 64 bytes, from the same item and the server's response.
    fn finalize(&self, item: &Any<'_>, response: &Any<'_>) -> PyResult<[u8; 64]> {
        let response = fixed("response", response)?;
        Data::item(item).blame("item")?.with(item.py(), |item| self.0.finalize(item, &response)).blame("response")
    }
}

impl Blinds {
    fn items<'py>(&self, items: &Any<'py>) -> PyResult<Column<'py>> {
        Column::items("items", items)?.one_for_each(self.0.len(), "blinds")
    }
}

#[pymethods]
impl Blinds {
    /// So many new blinds from the operating system's random source.
    #[staticmethod]
    fn generate(count: &Any<'_>) -> PyResult<Py<Self>> {
        const AT_A_TIME: usize = 1 << 15;
        let (py, count, mut blinds) = (count.py(), integer("count", count)?, Vec::new());
        blinds.try_reserve_exact(count).map_err(|_| PyMemoryError::new_err(format!("no memory for {count} blinds")))?;
        while blinds.len() < count {
            let mut more = 0..AT_A_TIME.min(count - blinds.len());
            let add_more = || more.try_for_each(|_| oprf::Blind::generate().map(|blind| blinds.push(blind)));
            generated(py.detach(|| wipe_after(add_more)))?;
            py.check_signals()?;
        }
        create(py, || Ok(Self(blinds)))
    }

    /// Blind.request of each item, as an array of shape (n, 32).
    #[pyo3(signature = (items, *, threads = 1))]
    fn request_many<'py>(&self, items: &Any<'py>, threads: isize) -> PyResult<Any<'py>> {
        batch::rows(&[self.items(items)?], threads, 32, |chunk, rows| {
            let blinds = &self.0[chunk.range.clone()];
            rows.fill(oprf::Blind::request_many(&Batch::new(), blinds, &chunk.items(0)).expect(SAME_COUNT))
        })
    }

    /// Blind.finalize of each item and its response, as an array of shape (n, 64).
    #[pyo3(signature = (items, responses, *, threads = 1))]
    fn finalize_many<'py>(&self, items: &Any<'py>, responses: &Any<'py>, threads: isize) -> PyResult<Any<'py>> {
        batch::rows(&[self.items(items)?, Column::sized("responses", responses, &[32])?], threads, 64, |chunk, rows| {
            let blinds = &self.0[chunk.range.clone()];
            let outputs = oprf::Blind::finalize_many(&Batch::new(), blinds, &chunk.items(0), chunk.fixed(1));
            rows.fill(chunk.accepted(1, &outputs.expect(SAME_COUNT))?)
        })
    }
}
