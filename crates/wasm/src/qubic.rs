//! Qubic. An export that verifies refuses what is not valid.
use crate::host::{self, Random, Refusal, State, answer, array, bytes, give};
use alloc::string::ToString;
use fourfold::Batch;
use fourfold::digest::Update;
use fourfold_interop::qubic::{
    self, ComputorList, Identity, K12, MessageForm, Seed, TickData, TickVote, Transaction, Wallet,
};

// SAFETY: a wallet is arrays of integers, and `js/qubic/wallet.ts` keeps it apart from other states.
unsafe impl State for Wallet {}

fn identity(input: usize) -> Result<Identity, Refusal> {
    Ok(host::text(input).parse()?)
}

#[inline(never)]
fn give_identity(identity: Identity) {
    give(identity.to_string().as_bytes());
}

fn form(raw: bool) -> MessageForm {
    if raw { MessageForm::Raw } else { MessageForm::Prefixed }
}

#[unsafe(no_mangle)]
extern "C" fn qubic_generate_seed() {
    answer(|| {
        give(Seed::from_rng(&mut Random)?.as_bytes());
        Ok(())
    })
}

/// From a seed or a subseed to its wallet and public key.
#[unsafe(no_mangle)]
extern "C" fn qubic_wallet(subseed: bool) {
    answer(|| {
        let wallet = if subseed { Wallet::from_subseed(&array(0)) } else { Wallet::from_seed(bytes(0))? };
        wallet.save();
        give(wallet.public_key());
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn qubic_identity() {
    give_identity(Identity::from_bytes(&array(0)));
}

#[unsafe(no_mangle)]
extern "C" fn qubic_public_key() {
    answer(|| identity(0).map(|identity| give(identity.as_bytes())))
}

#[unsafe(no_mangle)]
extern "C" fn qubic_digest(length: usize) {
    let (mut hash, mut out) = (K12::default(), alloc::vec![0; length]);
    host::pieces(0, &mut |piece| hash.update(piece));
    hash.finalize_to(&mut out);
    give(&out);
}

/// From a wallet to its subseed or its private key.
#[unsafe(no_mangle)]
extern "C" fn qubic_secret(subseed: bool) {
    let wallet = Wallet::load();
    if subseed { give(wallet.subseed()) } else { give(wallet.private_key().as_bytes()) }
}

/// From a wallet and a digest to a signature, if it finds one.
#[unsafe(no_mangle)]
extern "C" fn qubic_sign_vote(threshold: u32, attempts: u64) {
    answer(|| {
        let found = Wallet::load().try_sign_vote(&Batch::new(), &array(1), threshold, attempts, &mut Random)?;
        found.iter().for_each(|signature| give(signature));
        Ok(())
    })
}

/// From a wallet and a public key.
#[unsafe(no_mangle)]
extern "C" fn qubic_shared_key() {
    answer(|| {
        give(Wallet::load().shared_key(&array(1))?.as_bytes());
        Ok(())
    })
}

/// From a wallet and a digest.
#[unsafe(no_mangle)]
extern "C" fn qubic_sign() {
    give(&Wallet::load().sign(&array(1)));
}

/// From a wallet and `count` digests.
#[unsafe(no_mangle)]
extern "C" fn qubic_sign_randomized(count: usize) {
    answer(|| {
        let digests: alloc::vec::Vec<_> = (1..=count).map(array).collect();
        let signatures = Wallet::load().sign_many_randomized(&Batch::new(), &digests, &mut Random)?;
        signatures.iter().for_each(|signature| give(signature));
        Ok(())
    })
}

/// From a wallet and a message.
#[unsafe(no_mangle)]
extern "C" fn qubic_sign_message(raw: bool) {
    answer(|| {
        give(&Wallet::load().sign_message(form(raw), &bytes(1))?);
        Ok(())
    })
}

/// From a wallet, a destination and a payload to the bytes of a transaction.
#[unsafe(no_mangle)]
extern "C" fn qubic_sign_transaction(amount: i64, tick: u32, input_type: u16) {
    answer(|| {
        give(Wallet::load().sign_transaction(&identity(1)?, amount, tick, input_type, &bytes(2))?.as_bytes());
        Ok(())
    })
}

/// The same from an identity in place of the wallet, with zeros for the signature.
#[unsafe(no_mangle)]
extern "C" fn qubic_unsigned_transaction(amount: i64, tick: u32, input_type: u16) {
    answer(|| {
        give(Transaction::unsigned(&identity(0)?, &identity(1)?, amount, tick, input_type, &bytes(2))?.as_bytes());
        Ok(())
    })
}

/// From the bytes of a transaction to its fields. The three integers are decimal text.
#[unsafe(no_mangle)]
extern "C" fn qubic_parse_transaction() {
    answer(|| {
        let transaction = Transaction::from_bytes(&bytes(0))?;
        give(transaction.payload());
        give(transaction.signature());
        give(&transaction.digest());
        give(transaction.id().as_bytes());
        give_identity(transaction.source());
        give_identity(transaction.destination());
        for integer in [transaction.amount(), transaction.tick().into(), transaction.input_type().into()] {
            give(integer.to_string().as_bytes());
        }
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn qubic_verify_transaction() {
    answer(|| Ok(Transaction::from_bytes(&bytes(0))?.verify()?))
}

/// Takes a public key, a digest and a signature.
#[unsafe(no_mangle)]
extern "C" fn qubic_verify() {
    answer(|| Ok(qubic::verify(&array(0), &array(1), &array(2))?))
}

/// Takes a public key, a message and a signature.
#[unsafe(no_mangle)]
extern "C" fn qubic_verify_message(raw: bool) {
    answer(|| Ok(qubic::verify_message(&array(0), form(raw), &bytes(1), &array(2))?))
}

#[unsafe(no_mangle)]
extern "C" fn qubic_signature_to_letters() {
    give(qubic::signature_to_letters(&array(0)).as_bytes());
}

#[unsafe(no_mangle)]
extern "C" fn qubic_signature_from_letters() {
    answer(|| {
        give(&qubic::signature_from_letters(&host::text(0))?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn qubic_id_to_letters() {
    give(qubic::transaction_id_to_letters(&array(0)).as_bytes());
}

#[unsafe(no_mangle)]
extern "C" fn qubic_id_from_letters() {
    answer(|| {
        give(&qubic::transaction_id_from_letters(&host::text(0))?);
        Ok(())
    })
}

// The kinds that `js/qubic/ticks.ts` names. The third is tick data.
const COMPUTOR_LIST: u32 = 0;
const TICK_VOTE: u32 = 1;

#[unsafe(no_mangle)]
extern "C" fn qubic_check_list() {
    answer(|| Ok(ComputorList::from_bytes(&bytes(0)).map(drop)?))
}

#[unsafe(no_mangle)]
extern "C" fn qubic_signed_digest(kind: u32) {
    answer(|| {
        let item = bytes(0);
        give(&match kind {
            COMPUTOR_LIST => ComputorList::from_bytes(&item)?.digest(),
            TICK_VOTE => TickVote::from_bytes(&item)?.digest(),
            _ => TickData::from_bytes(&item)?.digest(),
        });
        Ok(())
    })
}

/// Takes the item, and the arbitrator's key or the list of computors.
#[unsafe(no_mangle)]
extern "C" fn qubic_verify_signed(kind: u32, threshold: u32) {
    answer(|| {
        let (item, signer) = (bytes(0), bytes(1));
        Ok(match (kind, ComputorList::from_bytes(if kind == COMPUTOR_LIST { &item } else { &signer })?) {
            (COMPUTOR_LIST, list) => list.verify(&Identity::from_bytes(&array(1))),
            (TICK_VOTE, list) => TickVote::from_bytes(&item)?.verify(&list, threshold),
            (_, list) => TickData::from_bytes(&item)?.verify(&list),
        }?)
    })
}
