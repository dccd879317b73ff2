//! Lists of computors, votes and tick data, from their bytes.
use fourfold::Batch;
use fourfold_interop::qubic::{self, ARBITRATOR, ComputorList, Error, Identity, TickData, TickVote};
use pyo3::prelude::*;

use super::{address, threshold_or_ours};
use crate::argument::{Any, Data};
use crate::batch::{self, Column};
use crate::errors::{Blame, verdict};

fn arbitrator_or_ours(given: Option<&Any<'_>>) -> PyResult<Identity> {
    given.map_or(Ok(ARBITRATOR), |given| address("arbitrator", given))
}

fn with_list<T>(computors: &Any<'_>, work: impl FnOnce(&ComputorList) -> PyResult<T>) -> PyResult<T> {
    work(&ComputorList::from_bytes(&Data::bytes(computors).blame("computors")?).blame("computors")?)
}

/// A wrong form of the argument is a `ValueError`.
fn parsed<T: Send>(name: &str, given: &Any<'_>, work: impl FnOnce(&[u8]) -> Result<T, Error> + Send) -> PyResult<T> {
    Data::bytes(given).blame(name)?.with(given.py(), work).blame(name)
}

fn flags<'py>(
    (name, items): (&'static str, &Any<'py>),
    threads: isize,
    verify: impl Fn(&[&[u8]]) -> Vec<Result<(), Error>> + Sync,
) -> PyResult<Any<'py>> {
    batch::flags(&[Column::messages(name, items)?], threads, |chunk, rows| {
        rows.fill_flags(verify(&chunk.items(0)).iter().map(Result::is_ok))
    })
}

/// What the arbitrator signs of core's struct Computors.
#[pyfunction]
pub fn computor_list_digest(computors: &Any<'_>) -> PyResult<[u8; 32]> {
    with_list(computors, |list| Ok(list.digest()))
}

/// What a computor signs of core's struct Tick. The signature's bytes do not matter.
#[pyfunction]
pub fn tick_vote_digest(vote: &Any<'_>) -> PyResult<[u8; 32]> {
    parsed("vote", vote, |bytes| Ok(TickVote::from_bytes(bytes)?.digest()))
}

/// What a tick's leader signs of core's struct TickData. The signature's bytes do not matter.
#[pyfunction]
pub fn tick_data_digest(data: &Any<'_>) -> PyResult<[u8; 32]> {
    parsed("data", data, |bytes| Ok(TickData::from_bytes(bytes)?.digest()))
}

/// Raises InvalidSignature unless the arbitrator has signed the list. The default is ARBITRATOR, that of the main network.
#[pyfunction]
#[pyo3(signature = (computors, arbitrator = None))]
pub fn verify_computor_list(computors: &Any<'_>, arbitrator: Option<&Any<'_>>) -> PyResult<()> {
    with_list(computors, |list| verdict(list.verify(&arbitrator_or_ours(arbitrator)?)))
}

/// Raises InvalidSignature unless the vote is of the list's epoch, meets the threshold, and is signed by its computor.
///
/// Verify the list first. The default threshold is VOTE_THRESHOLD, but it changes over time: nodes report theirs.
#[pyfunction]
#[pyo3(signature = (vote, computors, threshold = None))]
pub fn verify_tick_vote(vote: &Any<'_>, computors: &Any<'_>, threshold: Option<&Any<'_>>) -> PyResult<()> {
    let threshold = threshold_or_ours(threshold)?;
    with_list(computors, |list| {
        verdict(parsed("vote", vote, |bytes| Ok(TickVote::from_bytes(bytes)?.verify(list, threshold)))?)
    })
}

/// Raises InvalidSignature unless the data is of the list's epoch, and is signed by its computor. Verify the list first.
#[pyfunction]
pub fn verify_tick_data(data: &Any<'_>, computors: &Any<'_>) -> PyResult<()> {
    with_list(computors, |list| verdict(parsed("data", data, |bytes| Ok(TickData::from_bytes(bytes)?.verify(list)))?))
}

/// Whether verify_computor_list accepts each list, as a bool array.
#[pyfunction]
#[pyo3(signature = (lists, arbitrator = None, *, threads = 1))]
pub fn verify_computor_lists<'py>(
    lists: &Any<'py>,
    arbitrator: Option<&Any<'py>>,
    threads: isize,
) -> PyResult<Any<'py>> {
    let arbitrator = arbitrator_or_ours(arbitrator)?;
    flags(("lists", lists), threads, |lists| qubic::verify_computor_lists(&Batch::new(), lists, &arbitrator))
}

/// Whether verify_tick_vote accepts each vote, as a bool array.
///
/// The default threshold is VOTE_THRESHOLD, but it changes over time: nodes report theirs.
#[pyfunction]
#[pyo3(signature = (votes, computors, threshold = None, *, threads = 1))]
pub fn verify_tick_votes<'py>(
    votes: &Any<'py>,
    computors: &Any<'py>,
    threshold: Option<&Any<'py>>,
    threads: isize,
) -> PyResult<Any<'py>> {
    let threshold = threshold_or_ours(threshold)?;
    with_list(computors, |list| {
        flags(("votes", votes), threads, |votes| qubic::verify_tick_votes(&Batch::new(), votes, list, threshold))
    })
}

/// Whether verify_tick_data accepts each item, as a bool array.
#[pyfunction]
#[pyo3(signature = (data, computors, *, threads = 1))]
pub fn verify_tick_data_many<'py>(data: &Any<'py>, computors: &Any<'py>, threads: isize) -> PyResult<Any<'py>> {
    with_list(computors, |list| {
        flags(("data", data), threads, |data| qubic::verify_tick_data(&Batch::new(), data, list))
    })
}
