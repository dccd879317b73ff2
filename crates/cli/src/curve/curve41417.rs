//! Curve41417's key exchange.

use clap::ValueEnum;
use fourfold::Batch;
use fourfold::curve41417::ecdh::{self, PublicKey, SecretKey, SharedSecret};
use fourfold::curve41417::{Curve41417, Scalar};

use super::cases::{Result, column, sized};
use super::group;
use super::workloads::{Column, encoded, scalars};
use crate::operation::{Answer, Case, Field, Op, Operation, Sink, Workload};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    /// 52 bytes: the Montgomery u-coordinate, little-endian
    Montgomery,
    /// 104 bytes: ZRTP's E414, x and y big-endian
    Zrtp,
    /// 105 bytes, or 53 compressed: MIRACL Core's C41417
    Miracl,
}

impl Format {
    pub const PEER_LENGTHS: &[usize] = &[52, 53, 104, 105];

    /// For a public key with one of `PEER_LENGTHS`.
    pub fn of_peer(peer: &[u8]) -> Self {
        match peer.len() {
            52 => Self::Montgomery,
            104 => Self::Zrtp,
            _ => Self::Miracl,
        }
    }
}

impl From<Format> for ecdh::Format {
    fn from(format: Format) -> Self {
        match format {
            Format::Montgomery => Self::Montgomery,
            Format::Zrtp => Self::Zrtp,
            Format::Miracl => Self::Miracl,
        }
    }
}

/// The form of the peers' keys when `agree` is timed.
#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Timed {
    Montgomery,
    #[default]
    Zrtp,
    Miracl,
    MiraclCompressed,
}

impl Timed {
    pub fn agree(self) -> Operation {
        Operation {
            fields: &[
                Field { name: "secret", lengths: &[52] },
                Field { name: "peer's public key", lengths: Format::PEER_LENGTHS },
            ],
            single: agree,
            many: agree_many,
            workload: match self {
                Self::Montgomery => |this, count| keys(this, count, Format::Montgomery, false),
                Self::Zrtp => |this, count| keys(this, count, Format::Zrtp, false),
                Self::Miracl => |this, count| keys(this, count, Format::Miracl, false),
                Self::MiraclCompressed => |this, count| keys(this, count, Format::Miracl, true),
            },
        }
    }
}

pub fn operation(op: Op) -> Option<Operation> {
    if op == Op::Agree { Some(Timed::default().agree()) } else { group::operation::<Curve41417>(op) }
}

fn agree([secret, peer, _]: Case, sink: Sink) {
    let key = SecretKey::from_bytes(Format::of_peer(peer).into(), sized(secret));
    answer_shared(sink, &key.and_then(|key| key.agree(&PublicKey::from_bytes(peer)?)));
}

/// Each format gets a batch of its own.
fn agree_many(batch: &Batch, cases: &[Case], sink: Sink) -> Result {
    let of_format = |&format: &Format| {
        let cases: Vec<_> = cases.iter().filter(|case| Format::of_peer(case[1]) == format).copied().collect();
        ecdh::agree_many(batch, format.into(), &column(&cases, 0, sized), &column(&cases, 1, |bytes| bytes))
    };
    let shared: Vec<_> = Format::value_variants().iter().map(of_format).collect::<Result<_>>()?;
    // By reference, so that the secrets are wiped where they lie.
    let mut unanswered: Vec<_> = shared.iter().map(|shared| shared.iter()).collect();
    for [_, peer, _] in cases {
        answer_shared(sink, unanswered[Format::of_peer(peer) as usize].next().expect("a result for each case"));
    }
    Ok(())
}

fn answer_shared(sink: Sink, shared: &Result<SharedSecret>) {
    sink(Answer::of(shared.as_ref().map(|shared| &shared.as_bytes()[..])));
}

fn keys(agree: Operation, count: usize, format: Format, compressed: bool) -> Result<Box<dyn Workload>> {
    let secrets = |seed| {
        let mut secrets: Vec<_> = scalars(seed, count).iter().map(Scalar::to_bytes).collect();
        // Multiples of 8 in either byte order.
        secrets.iter_mut().for_each(|secret| [secret[0], secret[51]] = [secret[0] & !7, secret[51] << 3]);
        secrets
    };
    let peers = ecdh::public_keys(&Batch::new(), format.into(), &secrets(2)).into_iter();
    let peers: Vec<_> = peers.map(|peer| if compressed { peer?.compressed() } else { peer }).collect::<Result<_>>()?;
    encoded(agree, vec![Column::of(&secrets(1)), Column::of(&peers)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_is_timed_on_valid_peers_of_its_length() {
        for (timed, length) in Timed::value_variants().iter().zip([52, 104, 105, 53]) {
            let echo = Operation { single: |[_, peer, _], sink| sink(Answer::Bytes(peer)), ..timed.agree() };
            for (operation, length) in [(echo, length), (timed.agree(), 52)] {
                let mut found = None;
                operation.workload(2).unwrap().single(1, &mut |answer| {
                    found = if let Answer::Bytes(bytes) = answer { Some(bytes.len()) } else { None };
                });
                assert_eq!(found, Some(length));
            }
        }
    }
}
