//! The module `fourfold.curve41417`.
#![allow(unsafe_op_in_unsafe_fn, reason = "PyO3 generates such calls for operators that a macro defines")]
mod ecdh;

use fourfold::Batch;
use fourfold::curve41417::Curve41417 as Curve;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::Module;
use crate::argument::{Any, Data};
use crate::batch::{self, Column, SAME_COUNT};
use crate::errors::{Blame, generated};
use crate::group::batches;
use crate::group::integers::{self, Lengths};

pub const MODULE: Module = Module {
    name: "curve41417",
    doc: "Key exchange on Curve41417, in the Montgomery format and those of ZRTP and MIRACL, and the curve's group.",
    fill: |module| {
        add_group(module)?;
        export!(module: ecdh::PrivateKey, ecdh::PublicKey; ecdh::exchange_many, ecdh::public_keys)
    },
};

scalar_class!("fourfold.curve41417");
point_class!("fourfold.curve41417",);
group_functions!(cofactor: 8, terms_of_a_sum: 1 << 11);
