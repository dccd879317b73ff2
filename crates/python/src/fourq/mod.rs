//! The module `fourfold.fourq`.
#![allow(unsafe_op_in_unsafe_fn, reason = "PyO3 generates such calls for operators that a macro defines")]
mod ecdh;

use fourfold::Batch;
use fourfold::fourq::FourQ as Curve;
use fourfold::hash_to_curve::Domain;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::Module;
use crate::argument::{Any, Data, fixed};
use crate::batch::{self, Column, SAME_COUNT};
use crate::errors::{Blame, generated};
use crate::group::batches;
use crate::group::integers::{self, Lengths};

pub const MODULE: Module = Module {
    name: "fourq",
    doc: "Key exchange on FourQ, with the bytes of FourQlib or CIRCL, and the curve's group.",
    fill: |module| {
        add_group(module)?;
        export!(module: ecdh::PrivateKey, ecdh::PublicKey; ecdh::exchange_many, ecdh::public_keys, hash_many, map_many)
    },
};

scalar_class!("fourfold.fourq");
point_class! {
    "fourfold.fourq",

    /// FourQlib's HashToCurve of 32 bytes. It does no hashing, and its result is not uniform.
    #[staticmethod]
    fn map(data: &Any<'_>) -> PyResult<Self> {
        Ok(Self(fourfold::fourq::Point::map(&*fixed("data", data)?)))
    }

    /// Hashes an item to a uniform point. The tag names the application and the purpose, and must not be empty.
    ///
    /// It follows the structure of RFC 9380, but no other library computes it.
    #[staticmethod]
    fn hash(item: &Any<'_>, tag: &Any<'_>) -> PyResult<Self> {
        let domain = domain(tag)?;
        Ok(Self(Data::item(item).blame("item")?.with(item.py(), |item| domain.hash(item))))
    }
}
group_functions!(cofactor: 392, terms_of_a_sum: 1 << 15);

fn domain(tag: &Any<'_>) -> PyResult<Domain> {
    Domain::new(&Data::item(tag).blame("tag")?).blame("tag")
}

/// Point.map of each 32 bytes.
#[pyfunction]
#[pyo3(signature = (data, *, compressed = true, threads = 1))]
fn map_many<'py>(data: &Any<'py>, compressed: bool, threads: isize) -> PyResult<Any<'py>> {
    batches::encoded(&[Column::sized("data", data, &[32])?], compressed, threads, |chunk| {
        Ok(Batch::new().map(chunk.fixed(0)))
    })
}

/// Point.hash of each item, under one tag.
#[pyfunction]
#[pyo3(signature = (items, tag, *, compressed = true, threads = 1))]
fn hash_many<'py>(items: &Any<'py>, tag: &Any<'py>, compressed: bool, threads: isize) -> PyResult<Any<'py>> {
    let domain = domain(tag)?;
    batches::encoded(&[Column::items("items", items)?], compressed, threads, |chunk| {
        Ok(domain.hash_many(&Batch::new(), &chunk.items(0)))
    })
}
