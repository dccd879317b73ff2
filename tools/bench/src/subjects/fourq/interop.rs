//! SecretFlow's masking beside FourQlib, and Qubic's transactions beside qubic/core.

use fourfold::Batch;
use fourfold::digest::Digest;
use fourfold::schnorrq::Sha512;
use fourfold_interop::qubic::{Identity, Transaction, Wallet, verify_transactions};
use fourfold_interop::secretflow::Key;

use crate::bindings::{FourQlib, Qubic};
use crate::case::{Case, Label, Operation, Subject};
use crate::inputs::Inputs;

/// Transfers without a payload, each from a wallet of its own.
fn transactions(inputs: &Inputs) -> Vec<Transaction> {
    let transfer =
        |(secret, to)| Wallet::from_subseed(secret).sign_transaction(&Identity::from_bytes(to), 1, 1, 0, &[]);
    inputs.secrets.iter().zip(&inputs.publics).map(transfer).collect::<Result<_, _>>().expect("they are within limits")
}

pub fn ours(label: Label, batch: Batch, inputs: &Inputs) -> Option<Case<'_>> {
    let key = Key::from_bytes(&inputs.secrets[0]).ok()?;
    Some(match label.operation {
        Operation::Mask => Case::new(label, move |_| key.mask_items(&batch, &inputs.messages)),
        Operation::Remask => Case::new(label, move |_| key.mask_points(&batch, &inputs.publics)),
        Operation::Qubic => {
            let transactions = transactions(inputs);
            Case::new(label, move |_| verify_transactions(&batch, &transactions))
        }
        _ => return None,
    })
}

pub fn fourqlib<'a>(operation: Operation, library: &'a FourQlib, inputs: &'a Inputs) -> Option<Case<'a>> {
    let label = Label::new(operation, Subject::FourQlib);
    let mask = |point: [u8; 64]| Some(library.encode(&library.mul(&inputs.secrets[0], &point)?));
    Some(match operation {
        Operation::Mask => Case::new(label, move |i| {
            mask(library.map(&library.reduce(*Sha512::digest(inputs.messages[i]).first_chunk()?))?)
        }),
        Operation::Remask => Case::new(label, move |i| mask(library.decode(&inputs.publics[i])?)),
        _ => return None,
    })
}

/// A loop over all the transactions, so that it stands beside our batch.
pub fn qubic<'a>(operation: Operation, core: &'a Qubic, inputs: &Inputs) -> Option<Case<'a>> {
    let transactions = (operation == Operation::Qubic).then(|| transactions(inputs))?;
    let label = Label::new(operation, Subject::Peer("qubic/core")).batch(inputs.count);
    Some(Case::new(label, move |_| transactions.iter().try_for_each(|each| core.verify_transaction(each.as_bytes()))))
}
