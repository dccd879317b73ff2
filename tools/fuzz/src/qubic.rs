//! Qubic's parsers against their definitions, written out here on big integers and another crate's KangarooTwelve.
//!
//! The first byte chooses the parser, and the rest is its input.

use fourfold::Batch;
use fourfold_interop::qubic::{self, Identity, Transaction, Wallet};
use fourfold_testkit::{BigUint, integer};
use k12::digest::{ExtendableOutput, Update};

fn k12<const N: usize>(bytes: &[u8]) -> [u8; N] {
    let mut out = [0; N];
    k12::Kt128::default().chain(bytes).finalize_xof_into(&mut out);
    out
}

/// The digits of a text of the first `base` letters.
fn digits(text: &[u8], first: u8, base: u8) -> Option<Vec<u8>> {
    text.iter().map(|letter| letter.checked_sub(first).filter(|&digit| digit < base)).collect()
}

fn identity_of(text: &[u8]) -> Option<Vec<u8>> {
    let digits = digits(text, b'A', 26).filter(|digits| digits.len() == 60)?;
    let numbers: Vec<_> = digits.chunks(14).map(|word| BigUint::from_radix_le(word, 26).unwrap()).collect();
    let words: Option<Vec<_>> =
        numbers[..4].iter().map(|word| u64::try_from(word).ok().map(u64::to_le_bytes)).collect();
    Some(words?.concat()).filter(|key| integer(&k12::<3>(key)) % (1u32 << 18) == numbers[4])
}

fn signature_of(text: &[u8]) -> Option<Vec<u8>> {
    let nibbles = digits(&text.to_ascii_uppercase(), b'A', 16).filter(|nibbles| nibbles.len() == 130)?;
    let mut bytes: Vec<_> = nibbles.chunks(2).map(|pair| 16 * pair[0] + pair[1]).collect();
    ([bytes.pop()?] == k12(&bytes)).then_some(bytes)
}

fn text(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    assert_eq!(text.parse().ok().map(|identity: Identity| identity.as_bytes().into()), identity_of(bytes));
    assert_eq!(qubic::signature_from_letters(&text).ok().map(Vec::from), signature_of(bytes));
    let is_lower = bytes.iter().all(u8::is_ascii_lowercase);
    let id = identity_of(&bytes.to_ascii_uppercase()).filter(|_| is_lower);
    assert_eq!(qubic::transaction_id_from_letters(&text).ok().map(Vec::from), id);
    let subseed = digits(bytes, b'a', 26).filter(|digits| digits.len() == 55).map(|digits| k12(&digits));
    assert_eq!(Wallet::from_seed(bytes).ok().map(|wallet| *wallet.subseed()), subseed);
}

/// Mutations seldom fit a checksum. So `bytes` is a value, and then changes to the text that is written for it.
fn near_a_text<const N: usize>(bytes: &[u8], write: fn(&[u8; N]) -> String, read: fn(&[u8]) -> Option<Vec<u8>>) {
    let Some((value, changes)) = bytes.split_first_chunk() else { return };
    let mut letters = write(value).into_bytes();
    assert_eq!(read(&letters), Some(value.into()));
    changes.iter().zip(&mut letters).for_each(|(change, letter)| *letter ^= change);
    text(&letters);
}

fn transaction(bytes: &[u8]) {
    let is_valid = (144..=144 + 1024).contains(&bytes.len())
        && integer(&bytes[78..80]) == (bytes.len() - 144).into()
        && integer(&bytes[64..72]) <= 10u64.pow(15).into();
    let parsed = Transaction::from_bytes(bytes);
    assert_eq!(parsed.is_ok(), is_valid);
    let verdict = parsed.clone().and_then(|parsed| parsed.verify());
    assert_eq!(qubic::verify_transactions(&Batch::new(), &[bytes]), [verdict]);
    let Ok(t) = parsed else { return };
    let rebuilt =
        Transaction::unsigned(&t.source(), &t.destination(), t.amount(), t.tick(), t.input_type(), t.payload());
    assert_eq!(rebuilt.unwrap().with_signature(t.signature()).as_bytes(), bytes);
    assert_eq!(t.digest(), k12(&bytes[..bytes.len() - 64]));
    assert_eq!(identity_of(t.id().to_uppercase().as_bytes()), Some(k12::<32>(bytes).into()));
}

pub fn check(data: &[u8]) {
    let [choice, bytes @ ..] = data else { return };
    match choice % 4 {
        0 => text(bytes),
        1 => near_a_text(bytes, |key| Identity::from_bytes(key).to_string(), identity_of),
        2 => near_a_text(bytes, qubic::signature_to_letters, signature_of),
        _ => transaction(bytes),
    }
}
