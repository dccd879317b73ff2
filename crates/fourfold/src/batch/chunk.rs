//! The kernels on one chunk of a batch, with room for their results.
use crate::Error;
use crate::group::{Curve, CurvePoint, Scalar, compressed};
use alloc::vec;
use alloc::vec::Vec;
use core::any::TypeId;
use core::borrow::Borrow;
use fourfold_kernels::curve::{Encoded, Kernels, WordsOf};
use fourfold_kernels::field::Fp2;
use fourfold_kernels::fourq::{FourQ, IDENTITY, RawPoint, encoding};
use fourfold_kernels::hash::{self, Hash512, Message};
use fourfold_kernels::wiped::Wiped;

/// The steps that a chunk goes through, on the kernels of the thread that works on it.
pub(crate) struct Chunk<C: Curve = FourQ>(pub &'static C::Kernels);

impl<C: Curve> Copy for Chunk<C> {}

impl<C: Curve> Clone for Chunk<C> {
    fn clone(&self) -> Self {
        *self
    }
}

/// Hands the items that have not been refused their results, in order.
///
/// Each step works on the accepted items alone, so a refused one costs nothing and cannot touch the others.
pub fn merge<T, U, V>(
    items: impl IntoIterator<Item = Result<T, Error>>,
    results: impl IntoIterator<Item = U>,
    combine: impl Fn(T, U) -> Result<V, Error>,
) -> impl Iterator<Item = Result<V, Error>> {
    let mut results = results.into_iter();
    items.into_iter().map(move |item| combine(item?, results.next().expect("one result for each accepted item")))
}

/// Inverts all with one inversion and three products for each.
pub fn invert_all<'a, C: Curve>(scalars: impl Iterator<Item = &'a Scalar<C>>) -> Vec<Result<Scalar<C>, Error>> {
    let scalars: Vec<_> = scalars.map(|scalar| scalar.check_nonzero().map(|()| scalar)).collect();
    let mut product = Scalar::ONE;
    let mut results = Vec::with_capacity(scalars.len());
    for scalar in &scalars {
        results.push(scalar.map(|scalar| {
            let next = product.times(scalar);
            core::mem::replace(&mut product, next)
        }));
    }
    let mut inverse = product.invert().expect("the order is prime, so a product of nonzero scalars is not zero");
    for (scalar, earlier) in scalars.iter().flatten().rev().zip(results.iter_mut().flatten().rev()) {
        *earlier = earlier.times(&inverse);
        inverse = inverse.times(scalar);
    }
    results
}

/// The items that have not been refused.
pub fn accepted<T: Copy>(items: &[Result<T, Error>]) -> Wiped<T> {
    Wiped::at_most(items.len(), items.iter().flatten().copied())
}

fn words<C: Curve>(scalars: impl ExactSizeIterator<Item: Borrow<Scalar<C>>>) -> Wiped<WordsOf<C>> {
    Wiped::new(scalars.map(|scalar| scalar.borrow().0))
}

impl<C: Curve> Chunk<C> {
    pub fn mul_base(self, scalars: impl ExactSizeIterator<Item: Borrow<Scalar<C>>>) -> Wiped<C::Raw> {
        let mut points = Wiped::filled(C::IDENTITY, scalars.len());
        self.0.mul_base(&words(scalars), &mut points);
        points
    }

    pub fn mul(self, scalars: impl ExactSizeIterator<Item: Borrow<Scalar<C>>>, points: &mut [C::Raw]) {
        self.0.mul(&words(scalars), points);
    }

    pub fn to_affine(self, points: &[C::Raw]) -> Wiped<C::Affine> {
        let mut affine = Wiped::filled(C::BLANK, points.len());
        self.0.to_affine(points, &mut affine);
        affine
    }

    pub fn compress(self, points: &[C::Raw]) -> Wiped<C::Compressed> {
        Wiped::new(self.to_affine(points).iter().map(compressed::<C>))
    }

    pub fn decode(self, items: impl Iterator<Item: AsRef<[u8]>>) -> Vec<Result<C::Raw, Error>> {
        self.complete(items.map(|bytes| C::parse(bytes.as_ref())))
    }

    /// Takes the square roots that the compressed points still need.
    pub fn complete(
        self,
        items: impl Iterator<Item = Result<Encoded<C::Raw, C::Partial>, Error>>,
    ) -> Vec<Result<C::Raw, Error>> {
        let mut partial = Vec::with_capacity(items.size_hint().0);
        let sort = |item: Result<_, Error>| match item? {
            Encoded::Whole(point) => Ok(Some(point)),
            Encoded::Compressed(item) => {
                partial.push(item);
                Ok(None)
            }
        };
        let parsed: Vec<_> = items.map(sort).collect();
        let mut solved = vec![Err(Error::NotOnCurve); partial.len()];
        self.0.decompress(&partial, &mut solved);
        let mut solved = solved.into_iter();
        parsed
            .into_iter()
            .map(|item| item?.map_or_else(|| solved.next().expect("one for each compressed"), Ok))
            .collect()
    }

    pub fn in_subgroup(self, points: &[C::Raw]) -> Vec<u64> {
        let mut masks = vec![0; points.len()];
        self.0.in_subgroup(points, &mut masks);
        masks
    }

    /// Refuses the points outside the subgroup. They must be public, since `items` is not wiped.
    pub fn check_subgroup(self, items: Vec<Result<C::Raw, Error>>) -> Vec<Result<C::Raw, Error>> {
        let masks = self.in_subgroup(&accepted(&items));
        merge(items, masks, |point, mask| CurvePoint::<C>(point).checked(mask).map(|_| point)).collect()
    }
}

impl Chunk<FourQ> {
    /// For public points. One alone is better off with the variable-time inversion than with sharing.
    pub fn compress_vartime(self, points: &[RawPoint]) -> Wiped<[u8; 32]> {
        match points {
            [point] => Wiped::filled(encoding::compress(&self.0.affine_vartime(point)), 1),
            _ => self.compress(points),
        }
    }

    pub fn elligator(self, elements: &[Fp2]) -> Wiped<RawPoint> {
        let mut points = Wiped::filled(IDENTITY, elements.len());
        self.0.elligator(elements, &mut points);
        points
    }

    /// SHA-512 goes through the lanes, and other hashes one message at a time.
    pub fn hash<'a, H: Hash512>(self, messages: impl Iterator<Item = Message<'a>>) -> Wiped<[u8; 64]> {
        let messages: Vec<Message> = messages.collect();
        if TypeId::of::<H>() != TypeId::of::<sha2::Sha512>() {
            return Wiped::new(messages.into_iter().map(hash::digest::<H>));
        }
        let mut digests = Wiped::filled([0; 64], messages.len());
        self.0.sha512(&messages, &mut digests);
        digests
    }
}
