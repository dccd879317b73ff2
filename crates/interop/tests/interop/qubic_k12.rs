//! KangarooTwelve against another crate's, at every boundary of its blocks and its tree.
use crate::support::everywhere;
use fourfold::digest::{ExtendableOutput, Update};
use fourfold_interop::qubic::{self, K12};
use fourfold_testkit::Rng;

fn expected(bytes: &[u8], length: usize) -> Vec<u8> {
    let mut out = vec![0; length];
    k12::Kt128::default().chain(bytes).finalize_xof_into(&mut out);
    out
}

#[test]
fn any_length_of_input() {
    let bytes = Rng::new(1).bytes(257 * 8192 + 1);
    let around_leaves =
        [1, 2, 3, 4, 5, 6, 8, 9, 10, 12, 18].into_iter().flat_map(|leaves| leaves * 8192 - 1..=leaves * 8192 + 1);
    let cases: Vec<_> =
        (0..340).chain(around_leaves).chain([bytes.len()]).map(|end| (end, expected(&bytes[..end], 32))).collect();
    everywhere(|_| {
        cases.iter().for_each(|(end, digest)| assert_eq!(qubic::digest(&bytes[..*end])[..], *digest, "{end} bytes"))
    })
}

#[test]
fn any_length_of_output() {
    for input in [&b""[..], &[7; 9000]] {
        let whole = expected(input, 1000);
        for length in (0..20).chain(160..180).chain([336, 337, 1000]) {
            let mut out = vec![0; length];
            qubic::k12(input, &mut out);
            assert_eq!(out, whole[..length]);
        }
    }
}

#[test]
fn input_in_any_pieces() {
    let rng = &mut Rng::new(2);
    let bytes = rng.bytes(100_000);
    let whole = expected(&bytes, 40);
    for most in [3, 200, 9000, 50_000, 90_000] {
        let (mut hash, mut rest, mut out) = (K12::default(), &bytes[..], [0; 40]);
        while !rest.is_empty() {
            hash.update(rest.split_off(..rng.below(most).min(rest.len())).unwrap());
        }
        hash.finalize_to(&mut out);
        assert_eq!(out[..], whole);
    }
}
