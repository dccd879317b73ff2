//! Scalars from bytes and from Python's integers.
use fourfold::Error;
use fourfold::group::{Curve, Scalar};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt};
use zeroize::Zeroize;

use crate::argument::{Any, Data};
use crate::errors::Blame;

/// The lengths of a curve's byte strings.
pub trait Lengths: Curve {
    const SCALAR: &[usize] = &[size_of::<Self::ScalarBytes>()];
    const SCALAR_OR_WIDE: &[usize] = &[size_of::<Self::ScalarBytes>(), size_of::<Self::WideBytes>()];
    const POINT: &[usize] = &[size_of::<Self::Compressed>(), size_of::<Self::Uncompressed>()];
}

impl<C: Curve> Lengths for C {}

/// Converts `bytes` by way of an array, which is wiped.
fn through<A: Zeroize + for<'a> TryFrom<&'a [u8]>, T>(bytes: &[u8], convert: fn(&A) -> T) -> Option<T> {
    let mut array = A::try_from(bytes).ok()?;
    let converted = convert(&array);
    array.zeroize();
    Some(converted)
}

/// A curve whose arrays of bytes can be wiped, as all can.
pub trait Group: Curve<ScalarBytes: Zeroize, WideBytes: Zeroize> {}

impl<C: Curve<ScalarBytes: Zeroize, WideBytes: Zeroize>> Group for C {}

pub fn canonical<C: Group>(bytes: &[u8]) -> Result<Scalar<C>, Error> {
    through(bytes, Scalar::from_canonical_bytes).ok_or(Error::Length { expected: C::SCALAR, found: bytes.len() })?
}

pub fn reduced<C: Group>(bytes: &[u8]) -> Result<Scalar<C>, Error> {
    through(bytes, Scalar::from_bytes_mod_order)
        .or_else(|| through(bytes, Scalar::from_wide_bytes))
        .ok_or(Error::Length { expected: C::SCALAR_OR_WIDE, found: bytes.len() })
}

pub fn to_int<'py, C: Curve>(py: Python<'py>, scalar: &Scalar<C>) -> PyResult<Any<'py>> {
    py.get_type::<PyInt>().call_method1("from_bytes", (PyBytes::new(py, scalar.to_bytes().as_ref()), "little"))
}

pub fn order<C: Curve>(py: Python<'_>) -> PyResult<Any<'_>> {
    to_int(py, &-Scalar::<C>::ONE)?.add(1)
}

/// Any integer modulo the order.
pub fn from_int<C: Group>(value: &Bound<'_, PyInt>) -> PyResult<Scalar<C>> {
    let bytes = value.rem(order::<C>(value.py())?)?.call_method1("to_bytes", (C::SCALAR[0], "little"))?;
    canonical(&Data::bytes(&bytes).blame("value")?).blame("value")
}
