//! SchnorrQ signatures.
//!
//! JavaScript loops over a batch. Without vectors the library's batches gain little, and their code is large.
use crate::host::{self, State, answer, array, bytes, give};
use fourfold::schnorrq::{Rules, SigningKey, VerifyingKey};

// SAFETY: the key is arrays of integers, and `js/schnorrq.ts` keeps it apart from other states.
unsafe impl State for SigningKey {}
// SAFETY: likewise.
unsafe impl State for VerifyingKey {}

/// From a secret to its key, the verifying key, and that key's encoding.
#[unsafe(no_mangle)]
extern "C" fn schnorrq_signing_key() {
    let key = SigningKey::from_bytes(&array(0));
    key.save();
    key.verifying_key().save();
    give(key.verifying_key().as_bytes());
}

/// From a key to its secret.
#[unsafe(no_mangle)]
extern "C" fn schnorrq_secret() {
    give(SigningKey::load().as_bytes());
}

/// From a key and a message to the signature.
#[unsafe(no_mangle)]
extern "C" fn schnorrq_sign() {
    let key = SigningKey::load();
    if !host::is_long(1) {
        return give(&key.sign(&bytes(1)));
    }
    answer(|| {
        let mut first = key.signer();
        host::pieces(1, &mut |piece| first.update(piece));
        let mut second = first.second_pass();
        host::pieces(1, &mut |piece| second.update(piece));
        give(&second.finish()?);
        Ok(())
    })
}

/// From an encoding to its key.
#[unsafe(no_mangle)]
extern "C" fn schnorrq_verifying_key(compatible: bool) {
    answer(|| {
        VerifyingKey::with_rules(&array(0), if compatible { Rules::Compatible } else { Rules::Strict })?.save();
        Ok(())
    })
}

/// Refuses a key, a message and a signature unless they go together.
#[unsafe(no_mangle)]
extern "C" fn schnorrq_verify() {
    let key = VerifyingKey::load();
    let mut verifier = key.verifier(&array(2));
    host::pieces(1, &mut |piece| verifier.update(piece));
    answer(|| Ok(verifier.finish()?))
}
