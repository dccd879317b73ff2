//! Valid inputs, all different, and the same in every process.

use fourfold::curve41417::ecdh::{self, Format, PublicKey};
use fourfold::curve41417::{Curve41417, Point, Scalar};
use fourfold::{Batch, Error};
use fourfold_testkit::Rng;

use crate::case::Operation;
use crate::subjects::group::Operands;

pub struct Inputs {
    /// Multiples of 8 below 2^414, as ZRTP makes them. Every format takes them.
    pub secrets: Vec<[u8; 52]>,
    /// The keys of other secrets, in ZRTP's format.
    zrtp: Vec<Vec<u8>>,
    montgomery: Vec<Vec<u8>>,
    compressed: Vec<Vec<u8>>,
    ks: Vec<Scalar>,
    ls: Vec<Scalar>,
    points: Vec<Point>,
}

impl Inputs {
    pub fn new(count: usize) -> Result<Self, Error> {
        let mut rng = Rng::new(0);
        let mut random = || (0..count).map(|_| rng.array()).collect::<Vec<[u8; 52]>>();
        let (mut secrets, mut others) = (random(), random());
        for secret in secrets.iter_mut().chain(&mut others) {
            secret[0] &= 0x3f;
            secret[51] &= !7;
        }
        let [ks, ls, logarithms]: [Vec<_>; 3] =
            [random(), random(), random()].map(|all| all.iter().map(Scalar::from_bytes_mod_order).collect());

        let batch = Batch::new();
        let keys = |format, encode: fn(PublicKey) -> Result<PublicKey, Error>| -> Result<Vec<_>, Error> {
            let keys = ecdh::public_keys(&batch, format, &others).into_iter();
            keys.map(|key| Ok(encode(key?)?.as_bytes().to_vec())).collect()
        };
        let (zrtp, montgomery) = (keys(Format::Zrtp, Ok)?, keys(Format::Montgomery, Ok)?);
        let compressed = keys(Format::Miracl, |key| key.compressed())?;
        Ok(Self { secrets, zrtp, montgomery, compressed, ks, ls, points: batch.mul_base(&logarithms) })
    }

    /// The format and the peers' keys, if the operation is a key agreement.
    pub fn peers(&self, operation: Operation) -> Option<(Format, &[Vec<u8>])> {
        match operation {
            Operation::Agree => Some((Format::Zrtp, &self.zrtp)),
            Operation::AgreeMontgomery => Some((Format::Montgomery, &self.montgomery)),
            Operation::AgreeCompressed => Some((Format::Miracl, &self.compressed)),
            _ => None,
        }
    }

    pub fn operands(&self) -> Operands<'_, Curve41417> {
        (&self.ks, &self.ls, &self.points)
    }
}
