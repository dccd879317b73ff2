//! Curve41417 beside libsodium, MIRACL Core, OpenSSL and aws-lc-rs.

mod inputs;
mod peers;

use aws_lc_rs::agreement::ECDH_P384;
use fourfold::Batch;
use fourfold::curve41417::ecdh::{self, Format, PublicKey, SecretKey};

use super::{Presence, Suite, aws_lc, group};
use crate::Result;
use crate::bindings::{OpenSsl, Sodium};
use crate::case::{Case, Label, Operation, Subject};
use crate::options::Options;
use inputs::Inputs;
use peers::OPENSSL_CURVES;

pub struct Curve41417 {
    inputs: Inputs,
    sodium: Result<Sodium>,
    openssl: Result<OpenSsl>,
}

impl Curve41417 {
    pub fn new(options: &Options) -> Result<Self> {
        if options.fourqlib.is_some() {
            return Err("--fourqlib goes only with --curve fourq".into());
        }
        let (sodium, openssl) = (Sodium::open(&options.libsodium), OpenSsl::open(&options.libcrypto));
        Ok(Self { inputs: Inputs::new(options.items.get())?, sodium, openssl })
    }
}

impl Suite for Curve41417 {
    /// X25519 stands beside each of our formats.
    fn baseline(&self, operation: Operation) -> Option<Case<'_>> {
        let (_, peers) = self.inputs.peers(operation)?;
        Some(peers::sodium(operation, self.sodium.as_ref().ok()?, peers.len()))
    }

    fn single(&self, label: Label) -> Option<Case<'_>> {
        let secrets = &self.inputs.secrets;
        if let Some((format, peers)) = self.inputs.peers(label.operation) {
            Some(Case::new(label, move |i| {
                SecretKey::from_bytes(format, &secrets[i])?.agree(&PublicKey::from_bytes(&peers[i])?)
            }))
        } else if label.operation == Operation::PublicKey {
            Some(Case::new(label, |i| SecretKey::from_bytes(Format::Zrtp, &secrets[i]).map(|key| key.public_key())))
        } else {
            group::single(label, self.inputs.operands())
        }
    }

    fn batch(&self, label: Label, batch: Batch) -> Option<Case<'_>> {
        let secrets = &self.inputs.secrets;
        if let Some((format, peers)) = self.inputs.peers(label.operation) {
            Some(Case::new(label, move |_| ecdh::agree_many(&batch, format, secrets, peers)))
        } else if label.operation == Operation::PublicKey {
            Some(Case::new(label, move |_| ecdh::public_keys(&batch, Format::Zrtp, secrets)))
        } else {
            group::batch(label, batch, self.inputs.operands())
        }
    }

    fn peers(&self, operation: Operation) -> Result<Vec<Case<'_>>> {
        let count = self.inputs.secrets.len();
        let mut cases = Vec::from_iter(peers::miracl(operation, &self.inputs));
        if operation == Operation::Agree {
            for (name, names) in OPENSSL_CURVES {
                let group = self.openssl.as_ref().ok().and_then(|library| library.group(names));
                cases.extend(group.map(|group| peers::openssl(name, group, count)).transpose()?);
            }
            let label = Label::new(operation, Subject::Peer("aws-lc-rs P-384"));
            cases.push(aws_lc::agree::<48>(label, &ECDH_P384, count)?);
        }
        Ok(cases)
    }

    fn libraries(&self) -> Vec<Presence> {
        let sodium = self.sodium.as_ref().map(|library| library.version.clone()).map_err(ToString::to_string);
        let [x448, secp160r1] = OPENSSL_CURVES.map(|(name, names)| {
            let version = self.openssl.as_ref().map_err(ToString::to_string).and_then(|library| {
                let version = library.version.clone();
                if library.group(names).is_some() { Ok(version) } else { Err(format!("{version} lacks this curve")) }
            });
            (name, version)
        });
        let aws_lc = ("aws-lc", Ok(aws_lc_rs::awslc_version().into()));
        vec![("libsodium", sodium), ("miracl_core", Ok("2.7.0".into())), x448, secp160r1, aws_lc]
    }
}
