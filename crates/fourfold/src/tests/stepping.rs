//! The search by steps: which signature it gives, and that no two of them share a run.
use super::batch::batches;
use super::on_every_backend;
use crate::fourq::{Point, Scalar};
use crate::schnorrq::SigningKey;
use crate::{Batch, Error};
use fourfold_testkit::Replay;
use fourfold_testkit::fourq::SCHNORRQ;
use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const SECRET: [u8; 32] = [3; 32];
const DIGEST: [u8; 32] = [5; 32];
const RUN: usize = 4096;

fn scalar_of(parts: &[&[u8]]) -> Scalar {
    Scalar::from_bytes_mod_order(SCHNORRQ.0(&parts.concat()).first_chunk().unwrap())
}

/// The nonces of a run, in their order. A release may not change these without changing the tag.
fn nonces(fresh: u8, run: u64, threshold: u32) -> Vec<Scalar> {
    let prefix = &SCHNORRQ.0(&SECRET)[32..];
    let start =
        scalar_of(&[b"fourfold nonce 3", &[fresh; 32], &run.to_le_bytes(), &threshold.to_le_bytes(), prefix, &DIGEST]);
    let around = |k: u64| {
        let centre = &start + &Scalar::from(129 * k);
        let sums: Vec<_> = (1..=64).map(|j| &centre + &Scalar::from(j)).collect();
        sums.into_iter().chain((1..=64).map(move |j| &centre - &Scalar::from(j)))
    };
    (0..32).flat_map(around).collect()
}

/// The number and the R of a run's first hit, by whole multiplications.
fn first_hit(fresh: u8, run: u64, threshold: u32) -> Option<(u64, [u8; 32])> {
    let batch = Batch::new();
    let nonces = nonces(fresh, run, threshold);
    let commitments = nonces.chunks(256).flat_map(|nonces| batch.to_bytes(&batch.mul_base(nonces)));
    (run * RUN as u64..).zip(commitments).find(|(_, r)| r[..4] <= threshold.to_be_bytes()[..])
}

fn search(batch: &Batch, fresh: u8, threshold: u32, attempts: u64) -> Option<[u8; 64]> {
    let key = SigningKey::from_bytes(&SECRET);
    let found =
        key.find_signature_at_most(batch, &DIGEST, threshold, attempts, &mut Replay(&[fresh; 32]), || false).unwrap();
    found.inspect(|signature| key.verifying_key().verify(&DIGEST, signature).unwrap())
}

#[test]
fn one_thread_finds_the_first_hit_within_its_attempts() {
    let thresholds =
        [(0, u32::MAX), (1, 1 << 28), (2, 1 << 25), (3, 1 << 24), (4, 1 << 21), (5, 1 << 20), (6, 1 << 19)];
    let cases = thresholds
        .map(|(fresh, threshold)| (fresh, threshold, (0..).find_map(|run| first_hit(fresh, run, threshold)).unwrap()));
    let numbers = cases.map(|(.., (number, _))| number as usize);
    // A difference, a later block, and a later run are among them.
    assert!(
        [64..128, 1024..RUN, RUN..usize::MAX]
            .iter()
            .zip([128, RUN, usize::MAX])
            .all(|(range, period)| { numbers.iter().any(|number| range.contains(&(number % period))) }),
        "{numbers:?}"
    );
    on_every_backend(|backend| {
        for &(fresh, threshold, (number, r)) in &cases[..if backend.is_software() { 4 } else { cases.len() }] {
            assert_eq!(search(&Batch::new(), fresh, threshold, number + 1).unwrap()[..32], r, "attempt {number}");
            assert_eq!(search(&Batch::new(), fresh, threshold, number), None);
        }
    })
}

/// The threshold is part of the nonce, so a search never meets one that equals a score. The kernel can.
#[test]
fn a_score_that_equals_the_threshold_is_a_hit() {
    use crate::backend::kernels;
    use crate::fourq::FourQ;

    let times = |k: u64| Point::mul_base(&Scalar::from(k));
    let (centre, offsets) = (times(1000).0.affine(), core::array::from_fn(|j| times(j as u64 + 1).0.affine()));
    let multiples = (1001..=1064).chain((936..1000).rev());
    let scores: Vec<_> = multiples.map(|k| u32::from_be_bytes(*times(k).to_bytes().first_chunk().unwrap())).collect();
    let mut lowest = scores.clone();
    lowest.sort();
    on_every_backend(|_| {
        for threshold in lowest[..3].iter().flat_map(|&score| [score, score - 1]) {
            let expected = scores.iter().position(|&score| score <= threshold);
            assert_eq!(kernels::<FourQ>().first_at_most(&[centre], &offsets, threshold), expected);
        }
    })
}

/// The key tells each signature's nonce. Two nonces of one run would differ by less than 2^13.
#[test]
fn with_a_stuck_source_two_results_are_equal_or_unrelated() {
    let (secret, public) = (scalar_of(&[&SECRET]), *SigningKey::from_bytes(&SECRET).verifying_key().as_bytes());
    let mut seen = HashMap::new();
    on_every_backend(|backend| {
        for batch in batches().iter().take(if backend.is_software() { 1 } else { 2 }) {
            for threshold in [1 << 26, (1 << 26) + 1, 1 << 23] {
                for attempts in [1, 100, 2 * RUN as u64, u64::MAX] {
                    let Some(signature) = search(batch, 7, threshold, attempts) else { continue };
                    let response = Scalar::from_canonical_bytes(signature.last_chunk().unwrap()).unwrap();
                    let nonce = &response + &(&scalar_of(&[&signature[..32], &public, &DIGEST]) * &secret);
                    assert_eq!(Point::mul_base(&nonce).to_bytes(), signature[..32]);
                    seen.insert(signature, (threshold, nonce.to_bytes()));
                }
            }
        }
    });
    assert!(seen.len() >= 3);
    for (signature, (threshold, nonce)) in &seen {
        assert!((0..6).filter_map(|run| first_hit(7, run, *threshold)).any(|(_, r)| r == signature[..32]));
        assert_eq!(seen.values().filter(|(_, other)| other[8..] == nonce[8..]).count(), 1);
    }
}

#[test]
fn a_search_stops_when_it_is_told_to() {
    let key = SigningKey::from_bytes(&SECRET);
    for batch in batches() {
        let asked = AtomicUsize::new(0);
        let is_cancelled = || asked.fetch_add(1, Relaxed) >= 7;
        assert_eq!(
            key.find_signature_at_most(&batch, &DIGEST, 0, u64::MAX, &mut Replay(&[1; 32]), is_cancelled),
            Ok(None)
        );
        assert_eq!(key.find_signature_at_most(&batch, &DIGEST, u32::MAX, 1, &mut Replay(&[1; 32]), || true), Ok(None));
        assert_eq!(
            key.find_signature_at_most(&batch, &DIGEST, u32::MAX, 1, &mut Replay(&[]), || false),
            Err(Error::Random)
        );
    }
}
