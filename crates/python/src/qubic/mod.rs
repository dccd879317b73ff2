//! The module `fourfold.qubic`.
mod ticks;
mod transaction;
mod wallet;

use fourfold::Batch;
use fourfold_interop::qubic::{self, Identity, MessageForm};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::Module;
use crate::argument::{self, Any, Data, choice, fixed, integer};
use crate::batch::{self, Column};
use crate::errors::{Blame, verdict};

pub const MODULE: Module = Module {
    name: "qubic",
    doc: "Qubic's seeds, identities, transactions, ticks and signatures, with the verdicts of qubic/core.",
    fill: |module| {
        module.add("ARBITRATOR", qubic::ARBITRATOR.to_string())?;
        module.add("MAX_AMOUNT", qubic::MAX_AMOUNT)?;
        module.add("MAX_PAYLOAD", qubic::MAX_PAYLOAD)?;
        module.add("VOTE_THRESHOLD", qubic::VOTE_THRESHOLD)?;
        export!(module: transaction::Transaction, wallet::Wallet;
            digest, identity, k12, public_key, signature_from_letters, signature_to_letters, verify, verify_many,
            verify_message, transaction_id_from_letters, transaction_id_to_letters, transaction::verify_transactions,
            wallet::generate_seed, ticks::computor_list_digest, ticks::tick_vote_digest, ticks::tick_data_digest,
            ticks::verify_computor_list, ticks::verify_tick_vote, ticks::verify_tick_data, ticks::verify_computor_lists,
            ticks::verify_tick_votes, ticks::verify_tick_data_many)
    },
};

/// An identity of 60 letters, or the 32 bytes of its public key.
fn address(name: &str, object: &Any<'_>) -> PyResult<Identity> {
    match object.cast::<PyString>() {
        Ok(text) => text.to_string_lossy().parse::<Identity>().blame(name),
        Err(_) => Ok(Identity::from_bytes(&*fixed(name, object)?)),
    }
}

fn message_form(name: &str) -> PyResult<MessageForm> {
    choice("form", name, &[("prefixed", MessageForm::Prefixed), ("raw", MessageForm::Raw)])
}

fn threshold_or_ours(given: Option<&Any<'_>>) -> PyResult<u32> {
    given.map_or(Ok(qubic::VOTE_THRESHOLD), |threshold| integer("threshold", threshold))
}

/// KangarooTwelve with any length of output.
#[pyfunction]
fn k12<'py>(data: &Any<'py>, length: &Any<'py>) -> PyResult<Bound<'py, PyBytes>> {
    let (py, data, length) = (data.py(), Data::bytes(data).blame("data")?, integer("length", length)?);
    PyBytes::new_with(py, length, |out| {
        data.with(py, |data| qubic::k12(data, out));
        Ok(())
    })
}

/// The 60 lower-case letters of a transaction's id, from the digest of all its bytes.
#[pyfunction]
fn transaction_id_to_letters(id: &Any<'_>) -> PyResult<String> {
    Ok(qubic::transaction_id_to_letters(&*fixed("id", id)?))
}

/// Reads what transaction_id_to_letters writes. A wrong checksum raises ValueError.
#[pyfunction]
fn transaction_id_from_letters(letters: &str) -> PyResult<[u8; 32]> {
    qubic::transaction_id_from_letters(letters).blame("letters")
}

/// 32 bytes of KangarooTwelve: what Qubic signs in place of the data.
#[pyfunction]
fn digest(data: &Any<'_>) -> PyResult<[u8; 32]> {
    Ok(Data::bytes(data).blame("data")?.with(data.py(), qubic::digest))
}

/// The 60 letters of a public key.
#[pyfunction]
fn identity(public_key: &Any<'_>) -> PyResult<String> {
    Ok(Identity::from_bytes(&*fixed("public_key", public_key)?).to_string())
}

/// The 32 bytes of an identity. A wrong checksum, or letters that overflow, raise ValueError.
#[pyfunction]
fn public_key(identity: &Bound<'_, PyString>) -> PyResult<[u8; 32]> {
    Ok(*address("identity", identity)?.as_bytes())
}

/// A signature as qubic/wallet shows it: 130 letters from A to P, with a checksum.
#[pyfunction]
fn signature_to_letters(signature: &Any<'_>) -> PyResult<String> {
    Ok(qubic::signature_to_letters(&*fixed("signature", signature)?))
}

/// Reads what signature_to_letters writes, in either case.
#[pyfunction]
fn signature_from_letters(letters: &str) -> PyResult<[u8; 64]> {
    qubic::signature_from_letters(letters).blame("letters")
}

/// Raises InvalidSignature unless qubic/core accepts the signature. public is an identity or a public key.
#[pyfunction]
fn verify(public: &Any<'_>, digest: &Any<'_>, signature: &Any<'_>) -> PyResult<()> {
    let (public, digest) = (address("public", public)?, fixed("digest", digest)?);
    verdict(qubic::verify(public.as_bytes(), &digest, &argument::signature(signature)?))
}

/// Raises InvalidSignature unless this is the result of Wallet.sign_message in that form.
#[pyfunction]
#[pyo3(signature = (public, message, signature, form = "prefixed"))]
fn verify_message(public: &Any<'_>, message: &Any<'_>, signature: &Any<'_>, form: &str) -> PyResult<()> {
    let (public, signature, form) = (address("public", public)?, argument::signature(signature)?, message_form(form)?);
    let check = |message: &[u8]| qubic::verify_message(public.as_bytes(), form, message, &signature);
    verdict(Data::item(message).blame("message")?.with(message.py(), check))
}

/// Whether qubic/core accepts each signature of a digest, as a bool array.
#[pyfunction]
#[pyo3(signature = (publics, digests, signatures, *, threads = 1))]
fn verify_many<'py>(
    publics: &Any<'py>,
    digests: &Any<'py>,
    signatures: &Any<'py>,
    threads: isize,
) -> PyResult<Any<'py>> {
    let columns = [
        Column::sized("publics", publics, &[32])?,
        Column::sized("digests", digests, &[32])?,
        Column::sized("signatures", signatures, &[64])?,
    ];
    batch::flags(&columns, threads, |chunk, rows| {
        rows.fill_verdicts(qubic::verify_many(&Batch::new(), chunk.fixed(0), chunk.fixed(1), chunk.fixed(2)))
    })
}
