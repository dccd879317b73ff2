//! Key agreement by other libraries, each from the bytes of the peer's key to those of the shared secret.

use std::ffi::CStr;

use fourfold::curve41417::ecdh::Format;
use fourfold_testkit::Rng;
use miracl_core::c41417::ecdh::ecpsvdp_dh;

use super::Inputs;
use crate::Result;
use crate::bindings::{Group, Sodium};
use crate::case::{Case, Label, Operation, Subject};

/// The names in the report, and OpenSSL's own.
pub const OPENSSL_CURVES: [(&str, [&CStr; 2]); 2] =
    [("OpenSSL X448", [c"X448", c""]), ("OpenSSL secp160r1", [c"EC", c"secp160r1"])];

/// Any 32 bytes are a key, and all take the same time.
pub fn sodium(operation: Operation, library: &Sodium, count: usize) -> Case<'_> {
    let mut rng = Rng::new(0);
    let pairs: Vec<_> = (0..count).map(|_| (rng.array(), rng.array())).collect();
    Case::new(Label::new(operation, Subject::Libsodium), move |i| library.x25519(&pairs[i].0, &pairs[i].1))
}

/// On our own inputs. Its separate `public_key_validate` is left out, since the agreement checks the curve's equation.
pub fn miracl(operation: Operation, inputs: &Inputs) -> Option<Case<'_>> {
    let peers = match inputs.peers(operation)? {
        (Format::Zrtp, peers) => peers.iter().map(|peer| [&[4], &peer[..]].concat()).collect(),
        (Format::Miracl, peers) => peers.to_vec(),
        _ => return None,
    };
    Some(Case::new(Label::new(operation, Subject::Miracl), move |i| {
        let (mut shared, x_alone) = ([0; 52], 0);
        (ecpsvdp_dh(&inputs.secrets[i], &peers[i], &mut shared, x_alone) == 0).then_some(shared)
    }))
}

/// Private keys are loaded beforehand, each into a context of its own.
pub fn openssl<'a>(name: &'static str, group: Group<'a>, count: usize) -> Result<Case<'a>> {
    let keys: Option<Vec<_>> = (0..count).map(|_| group.generate()).collect();
    let keys = keys.ok_or_else(|| format!("{name} cannot make a key"))?;
    let agree = move |i: usize| group.agree(&keys[i].0, &keys[count - 1 - i].1);
    if agree(0) != agree(count - 1) {
        return Err(format!("{name} gives the two parties different secrets").into());
    }
    Ok(Case::new(Label::new(Operation::Agree, Subject::Peer(name)), agree))
}
