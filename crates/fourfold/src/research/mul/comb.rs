//! Fixed-base multiplication by a comb.
use super::adapter::Adapter;
use super::integer::WORDS;
use super::{Entry, Group, Integer, require};
use crate::Error;
use alloc::vec::Vec;
use core::marker::PhantomData;
use fourfold_kernels::ct;
use fourfold_kernels::dispatch::Depth;
use fourfold_kernels::mul::comb;
use fourfold_kernels::recode::Odd;
use fourfold_kernels::recode::mlsb::{Mlsb, Shape};

const MAX_WIDTH: usize = 16;
const MAX_TABLES: usize = 64;
/// The scalar, and its padding to a multiple of wv.
const DIGIT_WORDS: usize = WORDS + (MAX_WIDTH * MAX_TABLES).div_ceil(64);

/// The mLSB-set comb of one point, for multiples in constant time (Algorithms 4 and 5).
///
/// It holds v tables of 2^(w - 1) entries of the form `E`. For an order of t bits and e = ⌈t/wv⌉, a multiple takes
/// e - 1 doublings and ev - 1 additions. If wv divides t, there are two entries and one addition more.
#[derive(Clone, Debug)]
pub struct Comb<G, E = G> {
    shape: Shape,
    order: Integer,
    entries: Vec<E>,
    group: PhantomData<G>,
}

impl<G: Group, E: Entry<G>> Comb<G, E> {
    /// The comb of a public point.
    ///
    /// # Errors
    /// [`Error::Parameter`] unless `w` is from 2 to 16, `v` is from 1 to 64, and `order` is odd and positive.
    /// [`Error::NotInSubgroup`] unless `order` times the point is the identity.
    pub fn new(point: &G, order: &Integer, w: usize, v: usize) -> Result<Self, Error>
    where
        G: PartialEq,
    {
        require((2..=MAX_WIDTH).contains(&w), "w must be from 2 to 16")?;
        require((1..=MAX_TABLES).contains(&v), "v must be from 1 to 64")?;
        require(order.0[0] % 2 == 1 && order.negative_mask() == 0, "the order must be odd and positive")?;
        let shape = Shape::new(order.bits_vartime(), w, v);
        let entries = comb::table_points::<Adapter<G>>(point, shape).iter().map(E::from_point).collect();
        let comb = Self { shape, order: order.clone(), entries, group: PhantomData };
        // Zero is recoded as minus the order.
        if comb.mul(&0.into())? == G::identity() { Ok(comb) } else { Err(Error::NotInSubgroup) }
    }

    /// The paper's P\[u\]\[v′\], one table after the other. If wv divides t, the identity and 2^t P follow.
    pub fn entries(&self) -> &[E] {
        &self.entries
    }

    /// `scalar` times the point.
    ///
    /// # Errors
    /// [`Error::ScalarRange`] if the scalar is negative or not below the order, which is all that the time reveals of it.
    pub fn mul(&self, scalar: &Integer) -> Result<G, Error> {
        Depth::OtherMul.wipe_after(|| self.multiple(scalar))
    }

    fn multiple(&self, scalar: &Integer) -> Result<G, Error> {
        if !ct::declassify(!scalar.negative_mask() & scalar.minus(&self.order).negative_mask(), "the caller is told") {
            return Err(Error::ScalarRange);
        }
        let mut odd = Odd::new(&scalar.0, &self.order.0);
        let mut digits = Mlsb::<u64, DIGIT_WORDS>::new(&odd, self.shape);
        let multiple = comb::Comb::<Adapter<G, G, E>> { shape: self.shape, entries: &self.entries }.mul(&digits);
        ct::wipe(&mut odd, Odd::BLANK);
        ct::wipe(&mut digits, Mlsb::BLANK);
        Ok(multiple)
    }
}
