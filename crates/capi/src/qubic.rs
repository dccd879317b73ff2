//! Qubic's batches and its search, which both the hosted and the freestanding library export.
#![allow(unsafe_op_in_unsafe_fn, reason = "each function only hands its pointers on, under the header's contract")]
use alloc::vec::Vec;

use fourfold::Batch;
use fourfold_interop::qubic::{self, ComputorList, Error, Identity, TickData, TickVote};

use crate::boundary::{Chunk, Many, Messages, array, bytes};
use crate::failure::Result;

type Verdicts = Vec<core::result::Result<(), Error>>;

pub unsafe fn computor_list<'a>(computors: *const u8) -> Result<ComputorList<'a>> {
    Ok(ComputorList::from_bytes(bytes(computors, ComputorList::LENGTH)?)?)
}

/// Asks whether the byte that another thread may write has become other than zero. It may be null.
pub unsafe fn watcher(cancel: *const u8) -> impl Fn() -> bool + Sync {
    let address = cancel.expose_provenance();
    // SAFETY: the byte is valid during the call, and is read whole each time.
    move || address != 0 && unsafe { core::ptr::with_exposed_provenance::<u8>(address).read_volatile() } != 0
}

pub unsafe fn sign_each(
    mut many: Many,
    digests: *const u8,
    signatures: *mut u8,
    sign: impl Fn(&Chunk, &[[u8; 32]]) -> Result<Vec<[u8; 64]>> + Sync,
) -> Result {
    let (digests, out) = (many.rows(digests)?, many.output(signatures, 64)?);
    many.run(|chunk| {
        chunk.write(&out, sign(chunk, chunk.read(&digests))?);
        Ok(())
    })
}

pub unsafe fn verify(
    mut many: Many,
    keys: *const u8,
    digests: *const u8,
    signatures: *const u8,
    valid: *mut u8,
) -> Result {
    let (keys, digests, signatures) = (many.rows(keys)?, many.rows(digests)?, many.rows(signatures)?);
    let valid = many.output(valid, 1)?;
    many.run(|chunk| {
        let (keys, digests, signatures) = (chunk.read(&keys), chunk.read(&digests), chunk.read(&signatures));
        chunk.flag(&valid, &qubic::verify_many(&Batch::new(), keys, digests, signatures).each()?);
        Ok(())
    })
}

pub unsafe fn verify_transactions(mut many: Many, transactions: Messages, valid: *mut u8) -> Result {
    let (transactions, valid) = (many.messages(transactions)?, many.output(valid, 1)?);
    many.run(|chunk| {
        chunk.flag(&valid, &qubic::verify_transactions(&Batch::new(), &chunk.messages(&transactions)?));
        Ok(())
    })
}

/// For packed items of one length. If `verify` refuses the list of computors, all flags get zeros.
unsafe fn verify_each(
    mut many: Many,
    (items, length): (*const u8, usize),
    valid: *mut u8,
    verify: &(dyn Fn(&[&[u8]]) -> Result<Verdicts> + Sync),
) -> Result {
    let (items, valid) = (many.slices(items, length)?, many.output(valid, 1)?);
    many.run(|chunk| {
        chunk.flag(&valid, &verify(&chunk.slices(&items))?);
        Ok(())
    })
}

pub unsafe fn verify_lists(many: Many, lists: *const u8, arbitrator: *const u8, valid: *mut u8) -> Result {
    let arbitrator = Identity::from_bytes(array(arbitrator)?);
    let verify = |lists: &[&[u8]]| Ok(qubic::verify_computor_lists(&Batch::new(), lists, &arbitrator));
    verify_each(many, (lists, ComputorList::LENGTH), valid, &verify)
}

pub unsafe fn verify_votes(
    mut many: Many,
    votes: *const u8,
    computors: *const u8,
    threshold: u32,
    valid: *mut u8,
) -> Result {
    let computors = ComputorList::from_bytes(many.common(computors, ComputorList::LENGTH)?);
    let verify = |votes: &[&[u8]]| Ok(qubic::verify_tick_votes(&Batch::new(), votes, &computors?, threshold));
    verify_each(many, (votes, TickVote::LENGTH), valid, &verify)
}

pub unsafe fn verify_ticks(mut many: Many, ticks: *const u8, computors: *const u8, valid: *mut u8) -> Result {
    let computors = ComputorList::from_bytes(many.common(computors, ComputorList::LENGTH)?);
    let verify = |ticks: &[&[u8]]| Ok(qubic::verify_tick_data(&Batch::new(), ticks, &computors?));
    verify_each(many, (ticks, TickData::LENGTH), valid, &verify)
}
