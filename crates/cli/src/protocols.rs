//! The commands that work with keys: `keygen`, `pubkey`, `agree`, `sign` and `verify`.

use std::path::Path;

use fourfold::curve41417::ecdh as wide;
use fourfold::schnorrq::{Rules, VerifyingKey};
use fourfold_files::failure::{Failure, Result};
use fourfold_files::input::{self, Input};

use crate::curve::{Curve, Format};
use crate::key::{Key, Kind, Purpose};
use crate::spelling::name;
use crate::{hex_argument, message, output, qubic};

const PEER: &str = "peer's public key";

pub fn keygen(curve: Curve, purpose: Option<Purpose>, format: Option<Format>, out: &Path) -> Result<()> {
    Key::generate(Kind::new(curve, purpose, format).map_err(Failure::Usage)?)?.save(out)
}

pub fn pubkey(path: &Path, compressed: bool, uncompressed: bool) -> Result<()> {
    let refused = |reason| Failure::refused(path.display(), reason);
    match Key::load(path)? {
        Key::Signing(_) if uncompressed => {
            Err(refused("wrong purpose: a key for `sign` has no uncompressed public key"))
        }
        Key::Agreement(key) | Key::Psi(key) if uncompressed => output::hex_line(&key.public_key().to_uncompressed()),
        Key::Curve41417(Format::Montgomery, _) if compressed || uncompressed => {
            Err(refused("wrong format: a `montgomery` public key has one form only"))
        }
        Key::Curve41417(_, key) if compressed => output::hex_line(key.public_key().compressed()?.as_bytes()),
        key => output::hex_line(&key.public()),
    }
}

pub fn agree(path: &Path, peer: &Path) -> Result<()> {
    input::check_one_stdin(&[path, peer])?;
    let refused = |error| Failure::refused(PEER, error);
    match Key::load(path)? {
        Key::Agreement(key) => {
            let peer = hex_argument::read(PEER, peer, &[32, 64])?;
            output::hex_line(key.agree_with_bytes(&peer).map_err(refused)?.as_bytes())
        }
        Key::Curve41417(format, key) => {
            let peer = wide::PublicKey::from_bytes(&read_peer(format, peer)?);
            output::hex_line(peer.and_then(|peer| key.agree(&peer)).map_err(refused)?.as_bytes())
        }
        other => Err(other.wrong_purpose(path, Purpose::Agree)),
    }
}

/// A Curve41417 public key in a format that goes with `own`.
fn read_peer(own: Format, argument: &Path) -> Result<Vec<u8>> {
    let peer = hex_argument::read(PEER, argument, Format::PEER_LENGTHS)?;
    let theirs = Format::of_peer(&peer);
    if (own == Format::Montgomery) == (theirs == Format::Montgomery) {
        return Ok(peer);
    }
    let (own, theirs, length) = (name(&own), name(&theirs), peer.len());
    let reason = format!(
        "wrong format: {length} bytes are a `{theirs}` key, and yours is `{own}`; \
         make one with `fourfold keygen --curve curve41417 --format {theirs}`"
    );
    Err(Failure::refused(PEER, reason))
}

pub fn sign(path: &Path, file: &Path) -> Result<()> {
    input::check_one_stdin(&[path, file])?;
    match Key::load(path)? {
        Key::Signing(key) => output::hex_line(&message::sign(&key, Input::open(file)?)?),
        other => Err(other.wrong_purpose(path, Purpose::Sign)),
    }
}

pub fn verify(public: &Path, signature: &Path, file: &Path, compatible: bool) -> Result<()> {
    const PUBLIC: &str = "public key";
    input::check_one_stdin(&[public, signature, file])?;
    let public = hex_argument::read_array(PUBLIC, public)?;
    let signature = hex_argument::read_array("signature", signature)?;
    let file = Input::open(file)?;
    let rules = if compatible { Rules::Compatible } else { Rules::Strict };
    let key = VerifyingKey::with_rules(&public, rules).map_err(|error| Failure::refused(PUBLIC, error))?;
    message::verify(&key, &signature, file, |message| {
        let signed = qubic::what_is_signed(&public, message, &signature)?;
        Some(format!(
            "; but it is a valid Qubic signature of {signed}. Qubic has another hash: see `fourfold qubic --help`"
        ))
    })?;
    output::line("valid")
}
