//! Verdicts, batches and votes.
use crate::support::everywhere;
use fourfold::Batch;
use fourfold::fourq::CurvePoint;
use fourfold_interop::SysRng;
use fourfold_interop::qubic::{self, Error, Transaction, Wallet};
use fourfold_testkit::vectors::{Case, File, QUBIC_VERDICTS};
use fourfold_testkit::{Replay, Rng, bytes};
use std::collections::HashSet;

fn column<const N: usize>(cases: &[Case], name: &str) -> Vec<[u8; N]> {
    cases.iter().map(|case| case.array(name)).collect()
}

fn check_verdicts(cases: &[Case], verdict: &str) {
    let (keys, digests, signatures) =
        (column(cases, "public_key"), column(cases, "digest"), column(cases, "signature"));
    everywhere(|batch| {
        let many = qubic::verify_many(batch, &keys, &digests, &signatures).each().unwrap();
        for (i, case) in cases.iter().enumerate() {
            assert_eq!(many[i].is_ok(), case.flag(verdict), "{case}");
            assert_eq!(qubic::verify(&keys[i], &digests[i], &signatures[i]), many[i].map_err(Error::Curve), "{case}");
        }
    })
}

#[test]
fn the_verdicts_of_core() {
    check_verdicts(&QUBIC_VERDICTS.map(|file| file.section("cases")).concat(), "core")
}

/// Nobody can sign for such a key, so only the reason shows that core's rule has been applied.
#[test]
fn a_key_that_core_takes_for_the_identity() {
    let large = |key: &[u8; 32]| CurvePoint::from_bytes(key).is_ok_and(|point| !point.is_small_order());
    let first_from = |start: u128| (start..).map(|y| bytes(&y.into())).find(large).unwrap();
    let mut keys = [first_from(2), first_from(1 << 63), first_from(1 << 64)];
    keys[1][31] = 0x80;
    let expected = [fourfold::Error::SmallOrder, fourfold::Error::SmallOrder, fourfold::Error::BadSignature];
    assert_eq!(keys.map(|key| qubic::verify(&key, &[0; 32], &[0; 64])), expected.map(|error| Err(error.into())));
    let many = qubic::verify_many(&Batch::new(), &keys, &[[0; 32]; 3], &[[0; 64]; 3]);
    assert_eq!(many.each().unwrap(), expected.map(Err));
    assert_eq!(qubic::verify_many(&Batch::new(), &keys, &[], &[]).all(), Err(fourfold::Error::UnequalLengths));
}

#[test]
#[ignore = "needs the folder that FOURFOLD_EXTERNAL_VECTORS names"]
fn external_vectors() {
    let folder = std::env::var("FOURFOLD_EXTERNAL_VECTORS").unwrap();
    let text = std::fs::read_to_string(format!("{folder}/qubic_upstream.json")).unwrap();
    for case in File(&text).section("keys") {
        let wallet = Wallet::from_seed(case.text("seed")).unwrap();
        assert_eq!(*wallet.private_key().as_bytes(), case.array("private_key"));
        assert_eq!(wallet.identity().to_string().to_lowercase(), case.text("identity_lowercase"));
    }
    for case in File(&text).section("sign") {
        assert_eq!(Wallet::from_subseed(&case.array("subseed")).sign(&case.array("digest")), case.array("signature"));
    }
    check_verdicts(&File(&text).section("verify"), "valid")
}

#[test]
fn transactions_in_a_batch() {
    let rng = &mut Rng::new(3);
    let transactions: Vec<_> = (0..150)
        .map(|i| {
            let (wallet, payload) = (Wallet::from_subseed(&rng.array()), rng.bytes(i * i % 1025));
            let mut bytes = wallet.sign_transaction(&wallet.identity(), 5, 6, 7, &payload).unwrap().as_bytes().to_vec();
            let place = rng.below(bytes.len());
            match i % 5 {
                1 => bytes[place] ^= 1 << rng.below(8),
                3 => bytes.truncate(place),
                _ => {}
            }
            bytes
        })
        .collect();
    let expected: Vec<_> = transactions.iter().map(|bytes| Transaction::from_bytes(bytes)?.verify()).collect();
    assert!(expected.iter().enumerate().all(|(i, verdict)| verdict.is_ok() == (i % 5 % 2 == 0)));
    everywhere(|batch| assert_eq!(qubic::verify_transactions(batch, &transactions), expected))
}

#[test]
fn signing_in_a_batch() {
    let wallet = Wallet::from_subseed(&[4; 32]);
    let digests: Vec<_> = (0..140).map(|i| [i % 3; 32]).collect();
    let expected: Vec<_> = digests.iter().map(|digest| wallet.sign(digest)).collect();
    everywhere(|batch| {
        assert_eq!(wallet.sign_many(batch, &digests), expected);
        let mut commitments: HashSet<_> = expected.iter().map(|signature| signature[..32].to_vec()).collect();
        let stuck = wallet.sign_many_randomized(batch, &digests, &mut Replay(&[0; 32]));
        for signatures in [stuck, wallet.sign_many_randomized(batch, &digests, &mut SysRng)].map(Result::unwrap) {
            assert_eq!(qubic::verify_many(batch, &[*wallet.public_key(); 140], &digests, &signatures).all(), Ok(()));
            assert!(signatures.iter().all(|signature| commitments.insert(signature[..32].to_vec())));
        }
    })
}

/// The library's own tests say which signature it is.
#[test]
fn a_vote_meets_its_threshold_or_ends_as_it_is_told() {
    let (wallet, digest, rng) = (Wallet::from_subseed(&[5; 32]), [6; 32], || Replay(&[7; 32]));
    everywhere(|batch| {
        let vote = wallet.sign_vote(batch, &digest, 0x00ff_ffff, &mut rng()).unwrap();
        assert_eq!((vote[0], qubic::verify(wallet.public_key(), &digest, &vote)), (0, Ok(())));
        assert_eq!(wallet.try_sign_vote(batch, &digest, 255, 2000, &mut rng()), Ok(None));
        assert_eq!(wallet.try_sign_vote_until(batch, &digest, u32::MAX, 9, &mut rng(), || true), Ok(None));
        assert_eq!(wallet.sign_vote(batch, &digest, 254, &mut rng()), Err(Error::Threshold(254)));
    })
}
