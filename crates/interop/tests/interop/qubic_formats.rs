//! The hash, seeds, identities, transactions and messages.
use fourfold::digest::{Digest, ExtendableOutput, Update};
use fourfold_interop::qubic::{self, Error, Identity, K12, MessageForm, Seed, Transaction, Wallet};
use fourfold_testkit::vectors::{Case, QUBIC};
use fourfold_testkit::{Replay, Rng};

fn wallet(case: &Case) -> Wallet {
    Wallet::from_seed(case.text("seed")).unwrap()
}

/// Lengths cross the limits of blocks and of chunks, and the count of chunks grows to two bytes.
#[test]
fn the_hash_is_that_of_the_k12_crate() {
    let (rng, chunk) = (&mut Rng::new(1), 8192);
    let bytes = rng.bytes(257 * chunk);
    let near = |chunks: usize| chunks * chunk - 2..chunks * chunk + 2;
    for length in (0..340).chain([1, 2, 3, 7].into_iter().flat_map(near)).chain([bytes.len()]) {
        let (message, mut expected) = (&bytes[..length], [0; 64]);
        k12::Kt128::default().chain(message).finalize_xof_into(&mut expected);
        assert_eq!(qubic::digest(message), expected[..32], "{length} bytes");
        let in_pieces = message.chunks(1 + rng.below(200)).fold(K12::new(), K12::chain_update);
        assert_eq!(in_pieces.finalize()[..], expected, "{length} bytes");
    }
}

#[test]
fn keys() {
    for case in QUBIC.section("keys") {
        let wallet = wallet(&case);
        assert_eq!(*wallet.subseed(), case.array("subseed"));
        assert_eq!(*wallet.private_key().as_bytes(), case.array("private_key"));
        assert_eq!(*wallet.public_key(), case.array("public_key"));
        assert_eq!(wallet.identity().to_string(), case.text("identity"));
        assert_eq!(case.text("identity").parse(), Ok(wallet.identity()));
        assert_eq!(*wallet.shared_key(&case.array("peer_public_key")).unwrap().as_bytes(), case.array("shared_key"));
        assert_eq!(wallet.shared_key(&[0; 32]), Err(fourfold::Error::SmallOrder.into()));
        assert_eq!(format!("{wallet:?}"), format!("Wallet({})", case.text("identity")));
    }
}

#[test]
fn a_seed_is_55_letters() {
    for (byte, place) in (0..=255u8).zip((0..55).cycle()) {
        let mut seed = [b'q'; 55];
        seed[place] = byte;
        assert_eq!(Wallet::from_seed(seed).err(), (!byte.is_ascii_lowercase()).then_some(Error::SeedLetter));
    }
    for length in [0, 54, 56] {
        assert_eq!(Wallet::from_seed("a".repeat(length)).unwrap_err(), Error::SeedLength(length));
    }
    assert_eq!(Wallet::from_seed("a".repeat(54) + "é").unwrap_err(), Error::SeedLetter);
}

#[test]
fn new_seeds_use_all_letters_evenly() {
    let from = |random: &[u8]| Seed::from_rng(&mut Replay(random)).map(|seed| *seed.as_bytes());
    assert_eq!([from(&[0; 440]), from(&[0xff; 440])], [Ok([b'a'; 55]), Ok([b'z'; 55])]);
    assert_eq!(from(&[0; 439]), Err(fourfold::Error::Random.into()));
    let (rng, mut counts) = (&mut Rng::new(2), [0; 26]);
    (0..520).flat_map(|_| from(&rng.bytes(440)).unwrap()).for_each(|letter| counts[usize::from(letter - b'a')] += 1);
    assert!(counts.iter().all(|count| (950..1250).contains(count)), "{counts:?}");
    assert_eq!(format!("{:?}", Seed::generate().unwrap()), "Seed(..)");
}

#[test]
fn identities() {
    let largest = Identity::from_bytes(&[0xff; 32]);
    let text = largest.to_string();
    let parse = |text: &str| text.parse::<Identity>();
    assert_eq!(parse(&text), Ok(largest));
    // 2^64 - 1 starts with P, so Q makes 2^64, which core would read as 0.
    for word in 0..4 {
        let mut wrapped = [0xff; 32];
        wrapped[8 * word..][..8].fill(0);
        let checksum = &Identity::from_bytes(&wrapped).to_string()[56..];
        assert_eq!(&text[14 * word..][..1], "P");
        let alias = [&text[..14 * word], "Q", &text[14 * word + 1..56], checksum].concat();
        assert_eq!(parse(&alias), Err(Error::IdentityOverflow));
    }
    let zero = Identity::from_bytes(&[0; 32]).to_string();
    assert_eq!(zero, "A".repeat(56) + "FXIB");
    for place in 0..60 {
        assert_eq!(parse(&[&zero[..place], "C", &zero[place + 1..]].concat()), Err(Error::IdentityChecksum));
    }
    assert_eq!(parse(&zero.to_lowercase()), Err(Error::IdentityLetter(1)));
    assert_eq!(parse(&format!("{}É", &zero[..58])), Err(Error::IdentityLetter(59)));
    assert_eq!([parse(&zero[1..]), parse(&(zero + "A"))], [59, 61].map(|found| Err(Error::IdentityLength(found))));
}

#[test]
fn transactions() {
    for case in QUBIC.section("transactions") {
        let (wallet, to, payload) = (wallet(&case), case.text("destination").parse().unwrap(), case.bytes("payload"));
        let (amount, tick, kind) = (case.number("amount"), case.number("tick"), case.number("input_type"));
        let made = wallet.sign_transaction(&to, amount, tick, kind, &payload).unwrap();
        assert_eq!(made.as_bytes(), case.bytes("signed"));

        let read = Transaction::from_bytes(&case.bytes("signed")).unwrap();
        assert_eq!((read.source(), read.destination(), read.payload()), (wallet.identity(), to, &payload[..]));
        assert_eq!((read.amount(), read.tick(), read.input_type()), (amount, tick, kind));
        assert_eq!((read.digest(), &read.id()[..], read.verify()), (case.array("digest"), case.text("id"), Ok(())));

        let (id, letters) = (qubic::digest(read.as_bytes()), case.text("id"));
        assert_eq!(
            (&qubic::transaction_id_to_letters(&id)[..], qubic::transaction_id_from_letters(letters)),
            (letters, Ok(id))
        );
        let wrong = [letters.to_uppercase(), letters[1..].into(), "a".repeat(60), "z".repeat(60)];
        let refusals = [Error::IdLetters, Error::IdLetters, Error::IdChecksum, Error::IdChecksum];
        assert_eq!(wrong.map(|text| qubic::transaction_id_from_letters(&text)), refusals.map(Err));

        let unsigned = Transaction::unsigned(&wallet.identity(), &to, amount, tick, kind, &payload).unwrap();
        assert_eq!(unsigned.verify(), Err(fourfold::Error::BadSignature.into()));
        assert_eq!(unsigned.with_signature(read.signature()), made);
    }
}

#[test]
fn the_limits_of_a_transaction() {
    let wallet = Wallet::from_subseed(&[1; 32]);
    let build = |amount, length| wallet.sign_transaction(&wallet.identity(), amount, 1, 0, &vec![7; length]);
    let largest = build(10i64.pow(15), 1024).unwrap();
    assert_eq!(Transaction::from_bytes(largest.as_bytes()).unwrap().verify(), Ok(()));
    let changed = |start: usize, field: &[u8]| {
        let mut bytes = largest.as_bytes().to_vec();
        bytes[start..][..field.len()].copy_from_slice(field);
        Transaction::from_bytes(&bytes)
    };
    for amount in [-1, 10i64.pow(15) + 1, i64::MIN] {
        assert_eq!(
            [build(amount, 0), changed(64, &amount.to_le_bytes())].map(Result::unwrap_err),
            [Error::Amount(amount); 2]
        );
    }
    assert_eq!([build(0, 1025), changed(78, &[1, 4])].map(Result::unwrap_err), [Error::PayloadLength(1025); 2]);
    assert_eq!(build(0, 65536), Err(Error::PayloadLength(65536)));
    assert_eq!(changed(78, &[0xff, 3]), Err(Error::TransactionLength { expected: 1167, found: 1168 }));
    for found in 0..1168 {
        let refusal = Error::TransactionLength { expected: if found < 80 { 144 } else { 1168 }, found };
        assert_eq!(Transaction::from_bytes(&largest.as_bytes()[..found]), Err(refusal));
    }
}

#[test]
fn messages() {
    for case in QUBIC.section("messages") {
        let (wallet, text) = (wallet(&case), case.text("text").as_bytes());
        let (raw, prefixed) = (case.array("signature_raw"), case.array("signature_prefixed"));
        for (form, own, other) in [(MessageForm::Raw, raw, prefixed), (MessageForm::Prefixed, prefixed, raw)] {
            match (form, text.try_into()) {
                // This length must be signed as a digest, which gives the same bytes.
                (MessageForm::Raw, Ok(as_digest)) => assert_eq!(wallet.sign(as_digest), own),
                _ => assert_eq!(wallet.sign_message(form, text), Ok(own)),
            }
            let verdicts =
                [own, other].map(|signature| qubic::verify_message(wallet.public_key(), form, text, &signature));
            assert_eq!(verdicts, [Ok(()), Err(fourfold::Error::BadSignature.into())]);
        }
        let letters = case.text("signature_raw_letters");
        assert_eq!(
            (&qubic::signature_to_letters(&raw)[..], qubic::signature_from_letters(letters)),
            (letters, Ok(raw))
        );
        let wrong = if letters.ends_with('A') { "B" } else { "A" };
        let ending_in = |last: &str| qubic::signature_from_letters(&[&letters[..129], last].concat()).unwrap_err();
        assert_eq!(ending_in(wrong), Error::SignatureChecksum);
        assert_eq!(["", "AA", "Q", "q"].map(ending_in), [Error::SignatureLetters; 4]);
        assert_eq!(qubic::signature_from_letters(&(letters[..60].to_lowercase() + &letters[60..])), Ok(raw));
    }
}

#[test]
fn a_message_cannot_sign_a_transaction() {
    let wallet = Wallet::from_subseed(&[1; 32]);
    let transaction = wallet.sign_transaction(&wallet.identity(), 1, 1, 0, &[]).unwrap();
    assert_eq!(wallet.sign_message(MessageForm::Raw, &transaction.digest()), Err(Error::AmbiguousMessage));
    assert_ne!(wallet.sign_message(MessageForm::Prefixed, &transaction.digest()).unwrap(), *transaction.signature());
}
