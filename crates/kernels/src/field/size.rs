//! The sizes of [`Arith`](super::Arith), as markers for the fields whose limbs have spare bits.

#[derive(Clone, Copy)]
pub struct Carried;
#[derive(Clone, Copy)]
pub struct Factor;
#[derive(Clone, Copy)]
pub struct Loose;
#[derive(Clone, Copy)]
pub struct Wide;

/// Lets an element of `$field<R, Size>` pass for one of a larger size.
macro_rules! sizes_nest {
    ($field:ident) => {
        sizes_nest!($field: Carried in Factor, Carried in Loose, Factor in Wide, Loose in Wide);
    };
    ($field:ident: $($small:ident in $large:ident),*) => {$(
        impl<R: Repr> From<$field<R, $small>> for $field<R, $large> {
            #[inline(always)]
            fn from(value: $field<R, $small>) -> Self {
                Self::from_limbs(value.0)
            }
        }
    )*};
}
