//! A fork copies a `Batch`, but none of its threads.
#![cfg(all(feature = "rayon", target_os = "linux", target_arch = "x86_64"))]
use fourfold::Batch;
use fourfold::fourq::Scalar;
use fourfold_testkit::holds_after_fork;
use std::sync::Barrier;

#[test]
fn a_threaded_batch_works_in_a_forked_child() {
    let (batch, scalars) = (Batch::with_threads(2).unwrap(), Vec::from_iter((1..=300).map(Scalar::from)));
    let compute = |batch: &Batch| batch.to_bytes(&batch.mul_base(&scalars));
    let expected = compute(&batch);
    assert!(!holds_after_fork(|| false), "a failure in the child is seen");
    assert!(holds_after_fork(|| compute(&batch) == expected && holds_after_fork(|| compute(&batch) == expected)));
    assert_eq!(compute(&batch), expected);

    // Each chunk waits for the other, so the child must have two threads. It then drops the last handle to the pool.
    let both = Barrier::new(2);
    assert!(holds_after_fork(move || batch.in_chunks(32, (), |_, _| _ = both.wait()).len() == 32));
}
