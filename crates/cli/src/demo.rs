//! The `demo` command: the main jobs on fresh keys, each checked.

use fourfold::ecdh::{PublicKey, SecretKey};
use fourfold::schnorrq::{SigningKey, VerifyingKey};
use fourfold::{Backend, Batch};
use fourfold_files::buffer::Buffer;
use fourfold_files::failure::{Failure, Result};
use fourfold_files::hex;

use crate::curve::Curve;
use crate::operation::{Answer, Op, Workload};
use crate::speed::{self, grouped};
use crate::spelling::name;
use crate::{info, output};

const MESSAGE: &str = "Pay Bob 10 coins";
const TAMPERED: &str = "Pay Bob 90 coins";
const BATCH: usize = 1024;

pub fn run() -> Result<()> {
    let (backend, backends) = (Backend::active(), info::backends().join(", "));
    output::line(format_args!("FourQ on the {backend} backend (this CPU runs {backends})"))?;
    key_exchange()?;
    signature()?;
    batches()
}

fn key_exchange() -> Result<()> {
    output::line("\nKey exchange")?;
    let (alice, bob) = (SecretKey::generate()?, SecretKey::generate()?);
    let (from_alice, from_bob) = (alice.public_key().to_bytes(), bob.public_key().to_bytes());
    show("Alice's public key", &from_alice)?;
    show("Bob's public key", &from_bob)?;
    let alices = alice.agree(&PublicKey::from_bytes(&from_bob)?)?;
    let bobs = bob.agree(&PublicKey::from_bytes(&from_alice)?)?;
    check("both sides agree on the shared secret", alices.as_bytes() == bobs.as_bytes())
}

fn signature() -> Result<()> {
    output::line(format_args!("\nSchnorrQ signature of {MESSAGE:?}"))?;
    let key = SigningKey::generate()?;
    let (public, signature) = (key.verifying_key().as_bytes(), key.sign(MESSAGE.as_bytes()));
    show("public key", public)?;
    show("signature", &signature[..32])?;
    show("", &signature[32..])?;
    let public = VerifyingKey::from_bytes(public)?;
    check("the signature verifies", public.verify(MESSAGE.as_bytes(), &signature).is_ok())?;
    let rejected = public.verify(TAMPERED.as_bytes(), &signature).is_err();
    check(&format!("the tampered message {TAMPERED:?} is rejected"), rejected)
}

fn batches() -> Result<()> {
    let row = |op: &str, single: &str, batch: &str| output::line(format_args!("  {op:<10}{single:>14}{batch:>18}"));
    output::line("\nOperations per second, on one thread")?;
    row("", "single calls", &format!("batch of {BATCH}"))?;
    let mut all_match = true;
    for op in [Op::MulBase, Op::Mul, Op::Agree, Op::Sign, Op::Verify] {
        let workload = Curve::Fourq.operation(op)?.workload(BATCH)?;
        all_match &= batch_matches_singles(&*workload, BATCH)?;
        let timing = speed::time(&*workload, BATCH, 1)?;
        row(&name(&op), &grouped(1e9 / timing.single), &grouped(1e9 / timing.batch))?;
    }
    check("every batch gives exactly the results of the single calls", all_match)
}

/// A workload's inputs are all valid, so a refusal or a `false` fails too.
fn batch_matches_singles(workload: &dyn Workload, count: usize) -> Result<bool> {
    let success = |answer: Answer| match answer {
        Answer::Bytes(bytes) => Some(bytes.to_vec()),
        Answer::Verdict(verdict) => verdict.then(Vec::new),
        Answer::Refused(_) => None,
    };
    let (mut singles, mut batch) = (Vec::new(), Vec::new());
    (0..count).for_each(|index| workload.single(index, &mut |answer| singles.extend(success(answer))));
    workload.many(&Batch::new(), &mut |answer| batch.extend(success(answer)))?;
    Ok(singles.len() == count && singles == batch)
}

fn show(label: &str, bytes: &[u8]) -> Result<()> {
    let mut digits = Buffer::default();
    hex::encode(bytes, &mut digits);
    output::line(format_args!("  {label:<20}{}", digits.escape_ascii()))
}

fn check(claim: &str, holds: bool) -> Result<()> {
    if holds { output::line(format_args!("  ok: {claim}")) } else { Err(Failure::refused("demo check failed", claim)) }
}

#[cfg(test)]
mod tests {
    use clap::ValueEnum;
    use fourfold::Error;

    use super::*;
    use crate::operation::Sink;

    #[test]
    fn every_timed_workload_succeeds_both_ways() {
        for curve in Curve::value_variants() {
            for (op, operation) in curve.operations() {
                let workload = operation.workload(11).unwrap();
                assert!(batch_matches_singles(&*workload, 11).unwrap(), "{} {}", name(curve), name(&op));
            }
        }
    }

    #[test]
    fn a_wrong_batch_is_noticed() {
        struct Disagreeing;
        impl Workload for Disagreeing {
            fn single(&self, _: usize, sink: Sink) {
                sink(Answer::Bytes(&[1]));
            }

            fn many(&self, _: &Batch, sink: Sink) -> std::result::Result<(), Error> {
                sink(Answer::Bytes(&[2]));
                Ok(())
            }
        }
        assert!(!batch_matches_singles(&Disagreeing, 1).unwrap());
    }
}
