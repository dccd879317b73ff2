//! Valid inputs on FourQ, all different, and the same in every process.

use fourfold::Batch;
use fourfold::fourq::{Point, Scalar};
use fourfold::schnorrq::SigningKey;
use fourfold_testkit::Rng;

pub struct Inputs {
    pub count: usize,
    pub secrets: Vec<[u8; 32]>,
    /// Both halves are below 2^127, as FourQlib's map requires.
    pub messages: Vec<[u8; 32]>,
    pub ks: Vec<Scalar>,
    pub ls: Vec<Scalar>,
    pub signing_keys: Vec<SigningKey>,
    /// The signing keys' public keys, which also serve as peers and as points to decode.
    pub publics: Vec<[u8; 32]>,
    /// The public keys, decoded.
    pub points: Vec<Point>,
    /// Each key's signature of its message.
    pub signatures: Vec<[u8; 64]>,
}

impl Inputs {
    pub fn new(count: usize) -> Result<Self, fourfold::Error> {
        let mut rng = Rng::new(0);
        let mut random = || (0..count).map(|_| rng.array()).collect::<Vec<[u8; 32]>>();
        let (secrets, mut messages) = (random(), random());
        let [ks, ls] = [random(), random()].map(|all| all.iter().map(Scalar::from_bytes_mod_order).collect());
        for message in &mut messages {
            message[15] &= 0x7f;
            message[31] &= 0x7f;
        }

        let batch = Batch::new();
        let signing_keys = SigningKey::from_bytes_many(&batch, &secrets);
        let publics: Vec<_> = signing_keys.iter().map(|key| *key.verifying_key().as_bytes()).collect();
        let points = batch.decode_subgroup(&publics).into_iter().collect::<Result<_, _>>()?;
        let signatures = SigningKey::sign_many(&batch, &signing_keys, &messages)?;
        Ok(Self { count, secrets, messages, ks, ls, signing_keys, publics, points, signatures })
    }

    /// The first key's signature of every message.
    pub fn signatures_by_first_key(&self) -> Vec<[u8; 64]> {
        self.messages.iter().map(|message| self.signing_keys[0].sign(message)).collect()
    }

    /// The numbers of terms at which multi-scalar multiplication is timed.
    pub fn term_counts(&self) -> impl Iterator<Item = usize> {
        [16, 256].into_iter().filter(|&terms| terms < self.count).chain([self.count])
    }
}

/// The `i`th run of `length` items.
pub fn chunk<T>(items: &[T], length: usize, i: usize) -> &[T] {
    &items[i * length..][..length]
}
