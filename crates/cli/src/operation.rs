//! Operations from bytes to bytes, as each curve offers them to `calc`, `speed` and `demo`.

use clap::ValueEnum;
use fourfold::{Batch, Error};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
#[expect(rustdoc::broken_intra_doc_links, reason = "the comments are help text, and [k]G is no link")]
pub enum Op {
    /// k: [k]G
    MulBase,
    /// k P: [k]P, for P in the subgroup
    Mul,
    /// k l Q: [k]G + [l]Q, for Q in the subgroup; in variable time
    DoubleMul,
    /// P: its compressed encoding
    Compress,
    /// compressed P: its uncompressed encoding
    Decompress,
    /// secret peer: the shared secret; the peer's length selects the format, and with it the secret's byte order
    Agree,
    /// secret message: the SchnorrQ signature
    Sign,
    /// public message signature: true or false, under the Strict rules
    Verify,
    /// public message signature: true or false, under the Compatible rules
    VerifyCompatible,
    /// 32 bytes: FourQlib's HashToCurve
    Map,
}

pub const MAX_FIELDS: usize = 3;

pub struct Field {
    pub name: &'static str,
    /// The lengths allowed, in bytes. With none listed, any is.
    pub lengths: &'static [usize],
}

/// The inputs of one operation, whose lengths fit its `fields`. Those past the last field are empty.
pub type Case<'a> = [&'a [u8]; MAX_FIELDS];

pub enum Answer<'a> {
    Bytes(&'a [u8]),
    Verdict(bool),
    Refused(Error),
}

impl<'a> Answer<'a> {
    pub fn of(result: Result<&'a [u8], &Error>) -> Self {
        result.map_or_else(|&error| Self::Refused(error), Self::Bytes)
    }
}

/// Takes one answer for each case, in order.
pub type Sink<'a> = &'a mut dyn FnMut(Answer);

/// One operation on one curve. `single` and `many` give the same answers.
#[derive(Clone, Copy)]
pub struct Operation {
    pub fields: &'static [Field],
    pub single: fn(Case, Sink),
    pub many: fn(&Batch, &[Case], Sink) -> Result<(), Error>,
    /// Given this operation and a count, that many different inputs, all valid.
    pub workload: fn(Self, usize) -> Result<Box<dyn Workload>, Error>,
}

impl Operation {
    pub fn workload(self, count: usize) -> Result<Box<dyn Workload>, Error> {
        (self.workload)(self, count)
    }
}

/// One operation on many different inputs, made in advance so that it can be timed.
pub trait Workload {
    /// Works on one input.
    fn single(&self, index: usize, sink: Sink);
    /// Works on every input, in one batch.
    fn many(&self, batch: &Batch, sink: Sink) -> Result<(), Error>;
}
