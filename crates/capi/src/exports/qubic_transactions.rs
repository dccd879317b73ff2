//! Qubic: transactions. One is a header, the payload, and a signature of 64 bytes.
use core::ffi::{c_char, c_int};

use fourfold_interop::qubic::{self, Identity, Transaction};

use crate::boundary::{Out, answer, array, bytes, call, handle, single, text};
use crate::codes::FOURFOLD_ERROR_LENGTH;
use crate::exports::qubic_keys::fourfold_qubic_wallet;
use crate::failure::{Result, require};

/// Where the payload starts.
pub const FOURFOLD_QUBIC_HEADER_LENGTH: usize = 80;
/// A transaction is this much longer than its payload.
pub const FOURFOLD_QUBIC_OVERHEAD: usize = 144;
/// The most bytes of payload that a node takes.
pub const FOURFOLD_QUBIC_MAX_PAYLOAD: usize = 1024;

const _: () = assert!(FOURFOLD_QUBIC_MAX_PAYLOAD == qubic::MAX_PAYLOAD);
const _: () = assert!(FOURFOLD_QUBIC_OVERHEAD == FOURFOLD_QUBIC_HEADER_LENGTH + 64);

/// The fields of a transaction, what its source signs, and the 60 letters by which explorers know it.
#[repr(C)]
#[allow(non_camel_case_types, reason = "it is C's name")]
pub struct fourfold_qubic_transaction {
    pub source: [u8; 32],
    pub destination: [u8; 32],
    pub amount: i64,
    pub tick: u32,
    pub input_type: u16,
    pub payload_length: u16,
    pub signature: [u8; 64],
    pub digest: [u8; 32],
    pub id: [c_char; 64],
}

/// Writes the transaction that `make` builds around the payload, and never more bytes than that takes.
unsafe fn build(
    payload: *const u8,
    payload_length: usize,
    out: *mut u8,
    capacity: usize,
    make: impl FnOnce(&[u8]) -> Result<Transaction>,
) -> c_int {
    let length = FOURFOLD_QUBIC_OVERHEAD + payload_length.min(FOURFOLD_QUBIC_MAX_PAYLOAD);
    single([Out::new(out, length.min(capacity))], |[out]| {
        let transaction = make(bytes(payload, payload_length)?)?;
        require(length <= capacity, FOURFOLD_ERROR_LENGTH)?;
        out.write(transaction.as_bytes());
        Ok(())
    })
}

/// Builds a transaction from this wallet, and signs it. It takes FOURFOLD_QUBIC_OVERHEAD + payload_length bytes of out,
/// which has room for capacity. The amount is from 0 to 10^15.
/// cbindgen:ptrs-as-arrays=[[destination; 32]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_sign_transaction(
    wallet: *const fourfold_qubic_wallet,
    destination: *const u8,
    amount: i64,
    tick: u32,
    input_type: u16,
    payload: *const u8,
    payload_length: usize,
    out: *mut u8,
    capacity: usize,
) -> c_int {
    build(payload, payload_length, out, capacity, |payload| {
        let destination = Identity::from_bytes(array(destination)?);
        Ok(handle::get(wallet)?.0.sign_transaction(&destination, amount, tick, input_type, payload)?)
    })
}

/// The same with zeros in place of the signature, for a signer elsewhere.
/// cbindgen:ptrs-as-arrays=[[source; 32], [destination; 32]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_build_transaction(
    source: *const u8,
    destination: *const u8,
    amount: i64,
    tick: u32,
    input_type: u16,
    payload: *const u8,
    payload_length: usize,
    out: *mut u8,
    capacity: usize,
) -> c_int {
    build(payload, payload_length, out, capacity, |payload| {
        let (source, destination) = (Identity::from_bytes(array(source)?), Identity::from_bytes(array(destination)?));
        Ok(Transaction::unsigned(&source, &destination, amount, tick, input_type, payload)?)
    })
}

/// Checks the length, the amount and the size of the payload, but not the signature.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_parse_transaction(
    transaction: *const u8,
    length: usize,
    fields: *mut fourfold_qubic_transaction,
) -> c_int {
    single([Out::new(fields, size_of::<fourfold_qubic_transaction>())], |_| {
        let parsed = Transaction::from_bytes(bytes(transaction, length)?)?;
        let mut id = [0; 64];
        id.iter_mut().zip(parsed.id().bytes()).for_each(|(to, letter)| *to = letter as c_char);
        fields.write_unaligned(fourfold_qubic_transaction {
            source: *parsed.source().as_bytes(),
            destination: *parsed.destination().as_bytes(),
            amount: parsed.amount(),
            tick: parsed.tick(),
            input_type: parsed.input_type(),
            payload_length: parsed.payload().len() as u16,
            signature: *parsed.signature(),
            digest: parsed.digest(),
            id,
        });
        Ok(())
    })
}

/// Returns 0 only if the transaction parses, and its source has signed it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_verify_transaction(transaction: *const u8, length: usize) -> c_int {
    call(|| Ok(Transaction::from_bytes(bytes(transaction, length)?)?.verify()?))
}

/// The 60 lower-case letters of a transaction's id, from the digest of all its bytes.
/// cbindgen:ptrs-as-arrays=[[id; 32], [letters; 61]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_id_encode(id: *const u8, letters: *mut c_char) -> c_int {
    single([Out::new(letters, 61)], |[letters]| {
        letters.write(qubic::transaction_id_to_letters(array(id)?).as_bytes());
        Ok(())
    })
}

/// Reads those 60 letters. A wrong checksum is refused, and so are upper-case letters, which are an identity.
/// cbindgen:ptrs-as-arrays=[[id; 32]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_qubic_id_decode(letters: *const c_char, length: usize, id: *mut u8) -> c_int {
    answer(id, || Ok(qubic::transaction_id_from_letters(&text(letters, length, 60)?)?))
}
