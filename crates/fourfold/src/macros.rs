//! Macros of the public types.

/// Gives a type that holds a secret a `Debug` that shows none of it.
macro_rules! opaque_debug {
    ($(for<$parameter:ident $(: $bound:ident)?>)? $name:literal: $type:ty) => {
        impl<$($parameter $(: $bound)?)?> core::fmt::Debug for $type {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.write_str(concat!($name, "(..)"))
            }
        }
    };
}
