//! The group types, which are the same for every curve. Each curve's module has aliases, such as
//! [`fourq::Point`](crate::fourq::Point).
//!
//! A curve has h N points, for a large prime N and a small cofactor h. A [`CurvePoint`] is any of them, and a [`Point`]
//! one of the subgroup of order N. Only a `Point` can be multiplied, because the fast methods give wrong multiples of
//! the others.
#![allow(private_bounds, reason = "they seal the traits")]

/// Given an operator on two references, implements it on values too, and its assigning form.
///
/// They are inlined, so that the copies of their operands lie in the caller's frame and not in one that has ended.
macro_rules! by_value {
    ($bound:ident: $left:ty, $right:ty, $trait:ident::$method:ident, $assign_trait:ident::$assign:ident) => {
        by_value!(@one $bound: $left, $left, $right, $trait::$method, |a, b| (&a, &b));
        by_value!(@one $bound: $left, $left, &$right, $trait::$method, |a, b| (&a, b));
        by_value!(@one $bound: $left, &$left, $right, $trait::$method, |a, b| (a, &b));
        by_value!(@assign $bound: $left, $right, $trait::$method, $assign_trait::$assign);
        by_value!(@assign $bound: $left, &$right, $trait::$method, $assign_trait::$assign);
    };
    (
        @one $bound:ident: $output:ty, $left:ty, $right:ty, $trait:ident::$method:ident,
        |$a:ident, $b:ident| ($x:expr, $y:expr)
    ) => {
        impl<C: $bound> core::ops::$trait<$right> for $left {
            type Output = $output;
            #[inline(always)]
            fn $method(self, $b: $right) -> $output {
                let $a = self;
                core::ops::$trait::$method($x, $y)
            }
        }
    };
    (@assign $bound:ident: $left:ty, $right:ty, $trait:ident::$method:ident, $assign_trait:ident::$assign:ident) => {
        impl<C: $bound> core::ops::$assign_trait<$right> for $left {
            #[inline(always)]
            fn $assign(&mut self, other: $right) {
                *self = core::ops::$trait::$method(&*self, other);
            }
        }
    };
}

/// Implements `Sum` or `Product` for values and for references, from the result for no items and an assigning operator.
macro_rules! folded {
    ($bound:ident: $type:ty, $trait:ident::$method:ident, $empty:expr, $assign:tt) => {
        folded!(@one $bound: $type, $type, $trait::$method, $empty, $assign);
        folded!(@one $bound: $type, &'a $type, $trait::$method, $empty, $assign, 'a);
    };
    (@one $bound:ident: $type:ty, $item:ty, $trait:ident::$method:ident, $empty:expr, $assign:tt $(, $life:lifetime)?) => {
        impl<$($life,)? C: $bound> core::iter::$trait<$item> for $type {
            fn $method<I: Iterator<Item = $item>>(items: I) -> Self {
                $crate::wipe_after(|| {
                    let mut result = $empty;
                    items.for_each(|item| result $assign item);
                    result
                })
            }
        }
    };
}

mod curve_point;
mod point;
mod scalar;

pub use curve_point::CurvePoint;
pub use point::Point;
pub use scalar::Scalar;

use crate::backend::Sealed;
use core::array::TryFromSliceError;
use core::fmt::Debug;

/// One of this library's curves. No other type can be one.
pub trait Curve: Sealed + Copy + Send + Sync + 'static {
    /// As the command spells it.
    const NAME: &str;
    /// A point as one coordinate and the sign of the other.
    type Compressed: Bytes;
    /// A point as x, then y.
    type Uncompressed: Bytes;
    /// A scalar, little-endian.
    type ScalarBytes: Bytes;
    /// Twice as many bytes.
    type WideBytes: Bytes;
}

/// A curve whose addition law has no exceptions, so that points of any order can be added.
pub trait Complete: Curve {}

/// An array of bytes.
pub trait Bytes:
    Zeros + Copy + Debug + Eq + Send + Sync + AsRef<[u8]> + for<'a> TryFrom<&'a [u8], Error = TryFromSliceError> + 'static
{
}

impl<const N: usize> Bytes for [u8; N] {}

pub(crate) trait Zeros: Sized {
    /// Zeros that `write` has written to.
    fn written(write: impl FnOnce(&mut [u8])) -> Self;
}

impl<const N: usize> Zeros for [u8; N] {
    #[inline(always)]
    fn written(write: impl FnOnce(&mut [u8])) -> Self {
        let mut bytes = [0; N];
        write(&mut bytes);
        bytes
    }
}

pub(crate) fn compressed<C: Curve>(point: &C::Affine) -> C::Compressed {
    Zeros::written(|out| C::write_compressed(point, out))
}

pub(crate) fn uncompressed<C: Curve>(point: &C::Affine) -> C::Uncompressed {
    Zeros::written(|out| C::write_uncompressed(point, out))
}

/// Writes `Name(hex)`.
pub(crate) fn debug_hex(f: &mut core::fmt::Formatter<'_>, name: &str, bytes: &[u8]) -> core::fmt::Result {
    write!(f, "{name}(")?;
    crate::public_key::write_hex(f, bytes)?;
    f.write_str(")")
}
