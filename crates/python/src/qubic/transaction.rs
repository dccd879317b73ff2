//! Transactions.
use fourfold::Batch;
use fourfold_interop::qubic::{self, Identity};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::address;
use crate::argument::{Any, Data, fixed, integer};
use crate::batch::{self, Column};
use crate::errors::{Blame, verdict};

pub fn input_type(object: &Any<'_>) -> PyResult<u16> {
    integer("input_type", object)
}

/// A transaction from Python's arguments, whose signature is all zeros.
pub fn unsigned(
    source: &Identity,
    destination: &Any<'_>,
    amount: &Any<'_>,
    tick: &Any<'_>,
    input_type: u16,
    payload: Option<&Any<'_>>,
) -> PyResult<qubic::Transaction> {
    let (destination, amount) = (address("destination", destination)?, integer("amount", amount)?);
    let (tick, payload) = (integer("tick", tick)?, payload.map(Data::bytes).transpose().blame("payload")?);
    qubic::Transaction::unsigned(source, &destination, amount, tick, input_type, payload.as_deref().unwrap_or_default())
        .blame("transaction")
}

/// A transaction of a valid form. Its signature counts for nothing until verify has passed.
#[pyclass(module = "fourfold.qubic", frozen, eq)]
#[derive(PartialEq)]
pub struct Transaction(qubic::Transaction);

public_methods! {
    impl Transaction as "fourfold.qubic.Transaction", |transaction| transaction.0;

    /// Parses a transaction. It checks the length, the amount and the size of the payload, but not the signature.
    #[staticmethod]
    fn from_bytes(data: &Any<'_>) -> PyResult<Self> {
        qubic::Transaction::from_bytes(&Data::bytes(data).blame("data")?).map(Self).blame("data")
    }

    /// A transaction whose signature is all zeros, for a signer elsewhere to sign its digest.
    #[staticmethod]
    #[pyo3(signature = (source, destination, amount, tick, input_type = 0, payload = None))]
    fn unsigned(
        source: &Any<'_>,
        destination: &Any<'_>,
        amount: &Any<'_>,
        tick: &Any<'_>,
        #[pyo3(from_py_with = input_type)] input_type: u16,
        payload: Option<&Any<'_>>,
    ) -> PyResult<Self> {
        unsigned(&address("source", source)?, destination, amount, tick, input_type, payload).map(Self)
    }

    /// The same transaction with this signature, which is not checked.
    fn with_signature(&self, signature: &Any<'_>) -> PyResult<Self> {
        Ok(Self(self.0.clone().with_signature(&*fixed("signature", signature)?)))
    }

    /// The bytes to broadcast.
    fn to_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }

    /// Raises InvalidSignature unless the source has signed it.
    fn verify(&self) -> PyResult<()> {
        verdict(self.0.verify())
    }

    /// The identity that pays and signs.
    #[getter]
    fn source(&self) -> String {
        self.0.source().to_string()
    }

    /// The identity that is paid, or that of the contract that is called.
    #[getter]
    fn destination(&self) -> String {
        self.0.destination().to_string()
    }

    /// The amount, from 0 to MAX_AMOUNT.
    #[getter]
    fn amount(&self) -> i64 {
        self.0.amount()
    }

    /// The tick in which it is to run.
    #[getter]
    fn tick(&self) -> u32 {
        self.0.tick()
    }

    /// The kind of payload, or 0 for a plain transfer.
    #[getter]
    fn input_type(&self) -> u16 {
        self.0.input_type()
    }

    /// The input to the destination.
    #[getter]
    fn payload(&self) -> &[u8] {
        self.0.payload()
    }

    /// The last 64 bytes.
    #[getter]
    fn signature(&self) -> &[u8] {
        self.0.signature()
    }

    /// What is signed: the digest of all that precedes the signature.
    #[getter]
    fn digest(&self) -> [u8; 32] {
        self.0.digest()
    }

    /// The 60 lower-case letters by which explorers know it.
    #[getter]
    fn id(&self) -> String {
        self.0.id()
    }
}

/// Whether each transaction has a valid form and its source's signature, as a bool array.
#[pyfunction]
#[pyo3(signature = (transactions, *, threads = 1))]
pub fn verify_transactions<'py>(transactions: &Any<'py>, threads: isize) -> PyResult<Any<'py>> {
    batch::flags(&[Column::messages("transactions", transactions)?.or::<Transaction>()], threads, |chunk, rows| {
        rows.fill_flags(qubic::verify_transactions(&Batch::new(), &chunk.items(0)).iter().map(Result::is_ok))
    })
}
