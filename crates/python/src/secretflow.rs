//! The module `fourfold.secretflow`.
use fourfold::Batch;
use fourfold_interop::secretflow;
use pyo3::prelude::*;

use crate::Module;
use crate::argument::{Any, fixed};
use crate::batch::{self, Column, SAME_COUNT};
use crate::errors::{Blame, generated};
use crate::secret::Secret;

pub const MODULE: Module = Module {
    name: "secretflow",
    doc: "SecretFlow's ECDH private set intersection and OPRF, byte for byte.\n\n\
          A key is any 32 bytes that are not zero modulo the group order. A received point that is the identity or \
          outside\nthe subgroup raises ItemError.",
    fill: |module| export!(module: OprfClient, OprfServer; mask_items, mask_points),
};

/// In a box, the key leaves no copies where it is moved.
fn psi_key(key: &Any<'_>) -> PyResult<Box<secretflow::Key>> {
    fourfold::wipe_after(|| secretflow::Key::from_bytes(&*fixed("key", key)?).map(Box::new).blame("key"))
}

/// Hashes each of this party's items to the curve and masks it. Returns an array of shape (n, 32).
#[pyfunction]
#[pyo3(signature = (key, items, *, threads = 1))]
fn mask_items<'py>(key: &Any<'py>, items: &Any<'py>, threads: isize) -> PyResult<Any<'py>> {
    let key = psi_key(key)?;
    batch::rows(&[Column::items("items", items)?], threads, 32, |chunk, rows| {
        rows.fill(key.mask_items(&Batch::new(), &chunk.items(0)))
    })
}

/// Masks each of the other party's points again. Returns an array of shape (n, 32).
///
/// SecretFlow compares the last 12 bytes of each row.
#[pyfunction]
#[pyo3(signature = (key, points, *, threads = 1))]
fn mask_points<'py>(key: &Any<'py>, points: &Any<'py>, threads: isize) -> PyResult<Any<'py>> {
    let key = psi_key(key)?;
    batch::rows(&[Column::sized("points", points, &[32])?], threads, 32, |chunk, rows| {
        rows.fill(chunk.accepted(0, &key.mask_points(&Batch::new(), chunk.fixed(0)))?)
    })
}

/// The party of the OPRF that holds the key.
#[pyclass(module = "fourfold.secretflow", frozen, extends = Secret)]
struct OprfServer(secretflow::OprfServer);

key_methods! {
    impl OprfServer for secretflow::OprfServer {
        /// The answer to each blinded point, as an array of shape (n, 32).
        #[pyo3(signature = (blinded, *, threads = 1))]
        fn evaluate<'py>(&self, blinded: &Any<'py>, threads: isize) -> PyResult<Any<'py>> {
            batch::rows(&[Column::sized("blinded", blinded, &[32])?], threads, 32, |chunk, rows| {
                rows.fill(chunk.accepted(0, &self.0.evaluate(&Batch::new(), chunk.fixed(0)))?)
            })
        }

        /// The output for each of the server's own items, as an array of shape (n, 12).
        ///
        /// The simple variant leaves the item out of the last hash.
        #[pyo3(signature = (items, *, simple = false, threads = 1))]
        fn hash_items<'py>(&self, items: &Any<'py>, simple: bool, threads: isize) -> PyResult<Any<'py>> {
            batch::rows(&[Column::items("items", items)?], threads, 12, |chunk, rows| match simple {
                true => rows.fill(self.0.hash_items_simple(&Batch::new(), &chunk.items(0))),
                false => rows.fill(self.0.hash_items(&Batch::new(), &chunk.items(0))),
            })
        }
    }
}

/// The party of the OPRF that asks. One key blinds all its items, so take a new one for each run.
#[pyclass(module = "fourfold.secretflow", frozen, extends = Secret)]
struct OprfClient(secretflow::OprfClient);

key_methods! {
    impl OprfClient for secretflow::OprfClient {
        /// What to send to the server for each item, as an array of shape (n, 32).
        #[pyo3(signature = (items, *, threads = 1))]
        fn blind<'py>(&self, items: &Any<'py>, threads: isize) -> PyResult<Any<'py>> {
            batch::rows(&[Column::items("items", items)?], threads, 32, |chunk, rows| {
                rows.fill(self.0.blind(&Batch::new(), &chunk.items(0)))
            })
        }

        /// The output for each item, from the server's answer to it, as an array of shape (n, 12).
        #[pyo3(signature = (items, evaluated, *, threads = 1))]
        fn finalize<'py>(&self, items: &Any<'py>, evaluated: &Any<'py>, threads: isize) -> PyResult<Any<'py>> {
            let columns = [Column::items("items", items)?, Column::sized("evaluated", evaluated, &[32])?];
            batch::rows(&columns, threads, 12, |chunk, rows| {
                let outputs = self.0.finalize(&Batch::new(), &chunk.items(0), chunk.fixed(1)).expect(SAME_COUNT);
                rows.fill(chunk.accepted(1, &outputs)?)
            })
        }

        /// The output of the simple variant for each answer, as an array of shape (n, 12).
        #[pyo3(signature = (evaluated, *, threads = 1))]
        fn finalize_simple<'py>(&self, evaluated: &Any<'py>, threads: isize) -> PyResult<Any<'py>> {
            batch::rows(&[Column::sized("evaluated", evaluated, &[32])?], threads, 12, |chunk, rows| {
                rows.fill(chunk.accepted(0, &self.0.finalize_simple(&Batch::new(), chunk.fixed(0)))?)
            })
        }
    }
}
