//! An oblivious pseudorandom function: a client learns F(key, input), and the server learns nothing of the input.
//!
//! The protocol is the base mode of RFC 9497, which has no suite for FourQ. **The suite is our own**, and no other
//! library computes it. With H for [`hash_to_curve`](crate::hash_to_curve) under the tag
//! `fourfold-OPRF-v1-FourQ-SHA512`, and points compressed:
//!
//! ```text
//! request    [r]H(input), for a random r         response    [key]request
//! output     SHA-512(length of input, in 8 big-endian bytes | input | [key]H(input) | "Finalize")
//! ```
//!
//! The client cannot tell whether the server used the right key. Both sides refuse the identity and any point outside
//! the subgroup. A client that chains its requests weakens the key, to an estimated 118 bits after 100,000 rounds and
//! 109 after 130 million, so change it in time.
//!
//! ```
//! # #[cfg(feature = "getrandom")] {
//! use fourfold::oprf::{Blind, ServerKey};
//!
//! let server = ServerKey::generate()?;
//! let blind = Blind::generate()?;
//! let response = server.respond(&blind.request(b"input"))?;
//! assert_eq!(blind.finalize(b"input", &response)?, server.evaluate(b"input"));
//! # }
//! # Ok::<(), fourfold::Error>(())
//! ```
use crate::Error;
use crate::fourq::{Point, Scalar};
use crate::hash_to_curve::Domain;
use fourfold_kernels::dispatch::Depth;
use fourfold_kernels::hash::{Message, digest};
use rand_core::TryCryptoRng;
use sha2::Sha512;
use zeroize::{ZeroizeOnDrop, Zeroizing};

#[cfg(feature = "alloc")]
mod batch;

/// The server's secret. It is wiped when dropped.
#[derive(Clone)]
pub struct ServerKey(Scalar);

/// The client's secret for one request. Two requests with the same blind show whether their inputs are equal.
pub struct Blind(Scalar);

fn domain() -> Domain {
    Domain::from_short(b"fourfold-OPRF-v1-FourQ-SHA512")
}

fn nonzero(scalar: Scalar) -> Result<Scalar, Error> {
    scalar.check_nonzero().map(|()| scalar)
}

fn not_identity(point: Point) -> Result<Point, Error> {
    if point.is_identity() { Err(Error::SmallOrder) } else { Ok(point) }
}

/// What surrounds the input in the last hash.
struct Frame {
    length: [u8; 8],
    tail: Zeroizing<[u8; 40]>,
}

impl Frame {
    fn new(input: &[u8], point: &[u8; 32]) -> Self {
        let mut tail = Zeroizing::new([0; 40]);
        tail[..32].copy_from_slice(point);
        tail[32..].copy_from_slice(b"Finalize");
        Self { length: (input.len() as u64).to_be_bytes(), tail }
    }

    fn around<'a>(&'a self, input: &'a [u8]) -> Message<'a> {
        [&self.length, input, &self.tail[..]]
    }
}

fn output(input: &[u8], point: Point) -> [u8; 64] {
    digest::<Sha512>(Frame::new(input, &point.compressed()).around(input))
}

impl ServerKey {
    /// Takes a little-endian integer that is below the group order and not zero.
    pub fn from_bytes(bytes: &[u8; 32]) -> Result<Self, Error> {
        Depth::Scalars.wipe_after(|| nonzero(Scalar::canonical(bytes)?).map(Self))
    }

    /// A new key from the operating system's random source.
    #[cfg(feature = "getrandom")]
    pub fn generate() -> Result<Self, Error> {
        Self::from_rng(&mut getrandom::SysRng)
    }

    /// A new key from `rng`.
    pub fn from_rng(rng: &mut (impl TryCryptoRng + ?Sized)) -> Result<Self, Error> {
        Depth::Scalars.wipe_after(|| nonzero(Scalar::random(rng)?).map(Self))
    }

    /// The secret itself.
    pub fn to_bytes(&self) -> [u8; 32] {
        self.0.to_bytes()
    }

    /// The response to a client's request.
    pub fn respond(&self, request: &[u8; 32]) -> Result<[u8; 32], Error> {
        Depth::FourQMul.wipe_after(|| Ok(not_identity(Point::from_bytes(request)?)?.times(&self.0).compressed()))
    }

    /// The output that a client would get for `input`.
    pub fn evaluate(&self, input: &[u8]) -> [u8; 64] {
        Depth::FourQMul.wipe_after(|| output(input, domain().hash(input).times(&self.0)))
    }
}

impl Blind {
    /// A new blind from the operating system's random source.
    #[cfg(feature = "getrandom")]
    pub fn generate() -> Result<Self, Error> {
        Self::from_rng(&mut getrandom::SysRng)
    }

    /// A new blind from `rng`.
    pub fn from_rng(rng: &mut (impl TryCryptoRng + ?Sized)) -> Result<Self, Error> {
        Depth::Scalars.wipe_after(|| nonzero(Scalar::random(rng)?).map(Self))
    }

    /// The request to send to the server.
    pub fn request(&self, input: &[u8]) -> [u8; 32] {
        Depth::FourQMul.wipe_after(|| domain().hash(input).times(&self.0).compressed())
    }

    /// The output, from the same input and the server's response.
    pub fn finalize(&self, input: &[u8], response: &[u8; 32]) -> Result<[u8; 64], Error> {
        Depth::FourQMul
            .wipe_after(|| Ok(output(input, not_identity(Point::from_bytes(response)?)?.times(&self.0.invert()?))))
    }
}

opaque_debug!("ServerKey": ServerKey);
opaque_debug!("Blind": Blind);

impl ZeroizeOnDrop for ServerKey {}
impl ZeroizeOnDrop for Blind {}
