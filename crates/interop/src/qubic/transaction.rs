//! Transactions as the network carries them.
use super::layout::{SIGNATURE_LENGTH, field, split};
use super::verify::{Claim, verify_each};
use super::{Error, Identity, digest, transaction_id_to_letters};
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use fourfold::Batch;

/// The most bytes of payload that a node takes.
pub const MAX_PAYLOAD: usize = 1024;
/// The largest amount that a node takes.
pub const MAX_AMOUNT: i64 = 1_000_000_000_000_000;

// Where the fields start.
const SOURCE: usize = 0;
const DESTINATION: usize = 32;
const AMOUNT: usize = 64;
const TICK: usize = 72;
const INPUT_TYPE: usize = 76;
const PAYLOAD_LENGTH: usize = 78;
const PAYLOAD: usize = 80;

fn check_limits(amount: i64, payload: usize) -> Result<(), Error> {
    if payload > MAX_PAYLOAD {
        return Err(Error::PayloadLength(payload));
    }
    if (0..=MAX_AMOUNT).contains(&amount) { Ok(()) } else { Err(Error::Amount(amount)) }
}

/// What a node checks before the signature.
fn check_form(bytes: &[u8]) -> Result<(), Error> {
    let mut expected = PAYLOAD + SIGNATURE_LENGTH;
    if bytes.len() >= PAYLOAD {
        let payload = u16::from_le_bytes(*field(bytes, PAYLOAD_LENGTH)).into();
        check_limits(i64::from_le_bytes(*field(bytes, AMOUNT)), payload)?;
        expected += payload;
    }
    if bytes.len() == expected { Ok(()) } else { Err(Error::TransactionLength { expected, found: bytes.len() }) }
}

fn claim(bytes: &[u8]) -> Claim {
    let (signed, signature) = split(bytes);
    Claim { key: *field(bytes, SOURCE), digest: digest(signed), signature: *signature }
}

/// A transaction of a valid form. Its signature counts for nothing until [`Self::verify`] has passed.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Transaction(Vec<u8>);

impl Transaction {
    /// A transaction whose signature is all zeros, for a signer elsewhere to sign its [`digest`](Self::digest).
    /// [`Wallet::sign_transaction`](super::Wallet::sign_transaction) builds and signs in one call.
    pub fn unsigned(
        source: &Identity,
        destination: &Identity,
        amount: i64,
        tick: u32,
        input_type: u16,
        payload: &[u8],
    ) -> Result<Self, Error> {
        check_limits(amount, payload.len())?;
        let fields: [&[u8]; _] = [
            source.as_bytes(),
            destination.as_bytes(),
            &amount.to_le_bytes(),
            &tick.to_le_bytes(),
            &input_type.to_le_bytes(),
            &(payload.len() as u16).to_le_bytes(),
            payload,
            &[0; SIGNATURE_LENGTH],
        ];
        Ok(Self(fields.concat()))
    }

    /// The same transaction with this signature, which is not checked.
    #[must_use]
    pub fn with_signature(mut self, signature: &[u8; 64]) -> Self {
        self.0.truncate(self.0.len() - SIGNATURE_LENGTH);
        self.0.extend_from_slice(signature);
        self
    }

    /// Parses a transaction. It checks the length, the amount and the size of the payload, but not the signature.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        check_form(bytes).map(|()| Self(bytes.into()))
    }

    /// The bytes to broadcast.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// Who pays and signs.
    pub fn source(&self) -> Identity {
        Identity::from_bytes(field(&self.0, SOURCE))
    }

    /// Who is paid, or the contract that is called.
    pub fn destination(&self) -> Identity {
        Identity::from_bytes(field(&self.0, DESTINATION))
    }

    /// The amount, from 0 to [`MAX_AMOUNT`].
    pub fn amount(&self) -> i64 {
        i64::from_le_bytes(*field(&self.0, AMOUNT))
    }

    /// The tick in which it is to run.
    pub fn tick(&self) -> u32 {
        u32::from_le_bytes(*field(&self.0, TICK))
    }

    /// The kind of payload, or 0 for a plain transfer.
    pub fn input_type(&self) -> u16 {
        u16::from_le_bytes(*field(&self.0, INPUT_TYPE))
    }

    /// The input to the destination.
    pub fn payload(&self) -> &[u8] {
        &split(&self.0).0[PAYLOAD..]
    }

    /// The last 64 bytes.
    pub fn signature(&self) -> &[u8; 64] {
        split(&self.0).1
    }

    /// What is signed: the digest of all that precedes the signature.
    pub fn digest(&self) -> [u8; 32] {
        digest(split(&self.0).0)
    }

    /// The name by which explorers know it: the digest of all its bytes, as 60 lower-case letters.
    pub fn id(&self) -> String {
        transaction_id_to_letters(&digest(&self.0))
    }

    /// Checks that the source has signed it.
    pub fn verify(&self) -> Result<(), Error> {
        claim(&self.0).verify()
    }
}

impl AsRef<[u8]> for Transaction {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl fmt::Debug for Transaction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Transaction({})", self.id())
    }
}

/// For each item, the result of [`Transaction::from_bytes`] and [`Transaction::verify`].
#[must_use = "no transaction has been accepted until its result says so"]
pub fn verify_transactions(batch: &Batch, transactions: &[impl AsRef<[u8]> + Sync]) -> Vec<Result<(), Error>> {
    verify_each(batch, transactions.len(), &|i| {
        let bytes = transactions[i].as_ref();
        check_form(bytes).map(|()| claim(bytes))
    })
}
