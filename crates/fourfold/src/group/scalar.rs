//! Integers modulo the group order.
use super::{Curve, Zeros};
use crate::Error;
use core::ops::{Add, Mul, Neg, Sub};
use fourfold_kernels::arch::Lanes;
use fourfold_kernels::ct;
use fourfold_kernels::curve::WordsOf;
use fourfold_kernels::dispatch::Depth;
use fourfold_kernels::field::order::{Integer, Order};
use rand_core::TryCryptoRng;
use zeroize::{Zeroize, ZeroizeOnDrop};

/// An integer modulo the group order N. It is treated as a secret, and wiped when dropped.
#[derive(Clone)]
#[must_use]
pub struct Scalar<C: Curve>(pub(crate) WordsOf<C>);

impl<C: Curve> Scalar<C> {
    /// 0.
    pub const ZERO: Self = Self(Integer::ZERO);
    /// 1.
    pub const ONE: Self = Self(Integer::ONE);

    /// Any little-endian integer, reduced modulo N.
    pub fn from_bytes_mod_order(bytes: &C::ScalarBytes) -> Self {
        Depth::Scalars.wipe_after(|| Self::residue(bytes))
    }

    /// The same for twice as many bytes. From uniform bytes it gives a uniform scalar.
    pub fn from_wide_bytes(bytes: &C::WideBytes) -> Self {
        Depth::Scalars.wipe_after(|| {
            let (low, high) = bytes.as_ref().split_at(size_of::<WordsOf<C>>());
            Self(C::Order::add(&C::Order::reduce(&Integer::read(low)), &C::Order::times_r(&Integer::read(high))))
        })
    }

    /// A little-endian integer that must be below N.
    pub fn from_canonical_bytes(bytes: &C::ScalarBytes) -> Result<Self, Error> {
        Depth::Scalars.wipe_after(|| Self::canonical(bytes))
    }

    /// A uniform scalar.
    pub fn random(rng: &mut (impl TryCryptoRng + ?Sized)) -> Result<Self, Error> {
        Depth::Shallow.wipe_after(|| {
            let mut filled = Ok(());
            let bytes = C::WideBytes::written(|bytes| filled = rng.try_fill_bytes(bytes));
            filled.map(|()| Self::from_wide_bytes(&bytes)).map_err(|_| Error::Random)
        })
    }

    /// The integer below N, little-endian.
    pub fn to_bytes(&self) -> C::ScalarBytes {
        Depth::Scalars.wipe_after(|| Zeros::written(|out| self.0.write(out)))
    }

    /// The inverse. Only whether the scalar is zero shows in the timing.
    pub fn invert(&self) -> Result<Self, Error> {
        Depth::Shallow.wipe_after(|| self.check_nonzero().map(|()| Self(C::Order::invert(&self.0))))
    }
}

/// The arithmetic for the library's own calls, which clear the stack once, at their end.
impl<C: Curve> Scalar<C> {
    /// Any little-endian integer, reduced modulo N.
    pub(crate) fn residue(bytes: &C::ScalarBytes) -> Self {
        Self::reduce(Integer::read(bytes.as_ref()))
    }

    pub(crate) fn reduce(words: WordsOf<C>) -> Self {
        Self(C::Order::reduce(&words))
    }

    /// A little-endian integer that must be below N.
    pub(crate) fn canonical(bytes: &C::ScalarBytes) -> Result<Self, Error> {
        let scalar = Self(Integer::read(bytes.as_ref()));
        if ct::declassify(scalar.0.below_mask(&C::Order::modulus()), "a refused encoding is not used") {
            Ok(scalar)
        } else {
            Err(Error::ScalarRange)
        }
    }

    pub(crate) fn check_nonzero(&self) -> Result<(), Error> {
        if self.equals(&Self::ZERO) { Err(Error::ZeroScalar) } else { Ok(()) }
    }

    fn equals(&self, other: &Self) -> bool {
        let difference = self.0.as_ref().iter().zip(other.0.as_ref()).fold(0, |bits, (a, b)| bits | (a ^ b));
        ct::declassify(difference.opaque().zero_mask(), "the caller asks for it")
    }

    pub(crate) fn minus(&self, other: &Self) -> Self {
        Self(C::Order::sub(&self.0, &other.0))
    }

    pub(crate) fn times(&self, other: &Self) -> Self {
        self.mul_words(&other.0)
    }

    /// The product with any little-endian integer.
    pub(crate) fn mul_bytes(&self, bytes: &C::ScalarBytes) -> Self {
        self.mul_words(&Integer::read(bytes.as_ref()))
    }

    fn mul_words(&self, words: &WordsOf<C>) -> Self {
        Self(C::Order::product(words, &C::Order::times_r(&self.0)))
    }
}

impl<C: Curve> From<u64> for Scalar<C> {
    fn from(value: u64) -> Self {
        Self(Integer::read(&value.to_le_bytes()))
    }
}

impl<C: Curve> Add for &Scalar<C> {
    type Output = Scalar<C>;
    fn add(self, other: Self) -> Scalar<C> {
        Depth::Scalars.wipe_after(|| Scalar(C::Order::add(&self.0, &other.0)))
    }
}

impl<C: Curve> Sub for &Scalar<C> {
    type Output = Scalar<C>;
    fn sub(self, other: Self) -> Scalar<C> {
        Depth::Scalars.wipe_after(|| self.minus(other))
    }
}

impl<C: Curve> Mul for &Scalar<C> {
    type Output = Scalar<C>;
    fn mul(self, other: Self) -> Scalar<C> {
        Depth::Scalars.wipe_after(|| self.times(other))
    }
}

impl<C: Curve> Neg for &Scalar<C> {
    type Output = Scalar<C>;
    fn neg(self) -> Scalar<C> {
        Scalar::ZERO - self
    }
}

impl<C: Curve> Neg for Scalar<C> {
    type Output = Self;
    fn neg(self) -> Self {
        -&self
    }
}

by_value!(Curve: Scalar<C>, Scalar<C>, Add::add, AddAssign::add_assign);
by_value!(Curve: Scalar<C>, Scalar<C>, Sub::sub, SubAssign::sub_assign);
by_value!(Curve: Scalar<C>, Scalar<C>, Mul::mul, MulAssign::mul_assign);
folded!(Curve: Scalar<C>, Sum::sum, Self::ZERO, +=);
folded!(Curve: Scalar<C>, Product::product, Self::ONE, *=);

/// Zero.
impl<C: Curve> Default for Scalar<C> {
    fn default() -> Self {
        Self::ZERO
    }
}

/// Only the answer shows in the timing.
impl<C: Curve> PartialEq for Scalar<C> {
    fn eq(&self, other: &Self) -> bool {
        Depth::Scalars.wipe_after(|| self.equals(other))
    }
}

impl<C: Curve> Eq for Scalar<C> {}

opaque_debug!(for<C: Curve> "Scalar": Scalar<C>);

impl<C: Curve> Zeroize for Scalar<C> {
    fn zeroize(&mut self) {
        self.0.as_mut().iter_mut().zeroize();
    }
}

impl<C: Curve> Drop for Scalar<C> {
    fn drop(&mut self) {
        self.zeroize();
    }
}

impl<C: Curve> ZeroizeOnDrop for Scalar<C> {}
