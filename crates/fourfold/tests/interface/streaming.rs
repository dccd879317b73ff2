//! Signing and verifying a message that comes in pieces.
use fourfold::Error;
use fourfold::schnorrq::{Hash512, Sha512, SigningKey, SigningKeyWith};
use fourfold_testkit::Rng;
use sha3::Sha3_512;

/// Cuts at random places. Some pieces are empty.
fn pieces<'a>(mut message: &'a [u8], rng: &mut Rng) -> Vec<&'a [u8]> {
    let mut pieces = Vec::new();
    while !message.is_empty() {
        let length = (*rng.pick(&[0, 1, 17, 64, 128, 300])).min(message.len());
        pieces.extend(message.split_off(..length));
    }
    pieces
}

fn sign<H: Hash512>(key: &SigningKeyWith<H>, passes: [&[u8]; 2], rng: &mut Rng) -> Result<[u8; 64], Error> {
    let mut first = key.signer();
    pieces(passes[0], rng).iter().for_each(|piece| first.update(piece));
    let mut second = first.second_pass();
    pieces(passes[1], rng).iter().for_each(|piece| second.update(piece));
    second.finish()
}

fn pieces_give_what_the_whole_does<H: Hash512>() {
    let rng = &mut Rng::new(1);
    for length in (0..200).chain([5000]) {
        let (key, message) = (SigningKeyWith::<H>::from_bytes(&rng.array()), rng.bytes(length));
        let signature = key.sign(&message);
        assert_eq!(sign(&key, [&message; 2], rng), Ok(signature), "{length} bytes");
        for (tail, verdict) in [(&[][..], Ok(())), (&[0], Err(Error::BadSignature))] {
            let mut verifier = key.verifying_key().verifier(&signature);
            pieces(&message, rng).iter().chain([&tail]).for_each(|piece| verifier.update(piece));
            assert_eq!(verifier.finish(), verdict, "{length} bytes");
        }
    }
}

#[test]
fn with_sha512() {
    pieces_give_what_the_whole_does::<Sha512>();
}

#[test]
fn with_another_hash() {
    pieces_give_what_the_whole_does::<Sha3_512>();
}

#[test]
fn a_changed_second_pass_gives_no_signature() {
    let rng = &mut Rng::new(2);
    let (key, message) = (SigningKey::from_bytes(&rng.array()), rng.bytes(150));
    let mut changed = vec![vec![], message[..149].into(), [&message[..], &[0]].concat()];
    changed.extend((0..150).map(|i| [&message[..i], &[message[i] ^ 1], &message[i + 1..]].concat()));
    for changed in changed {
        assert_eq!(sign(&key, [&message, &changed], rng), Err(Error::MessageChanged));
        assert_eq!(sign(&key, [&changed, &message], rng), Err(Error::MessageChanged));
    }
}
