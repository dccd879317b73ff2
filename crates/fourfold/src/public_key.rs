//! The standard traits that all public keys have. Their text is the hexadecimal of their bytes.
use crate::Error;
use core::fmt;

/// No key is longer.
pub const LONGEST: usize = 105;

pub fn write_hex(f: &mut fmt::Formatter<'_>, bytes: &[u8]) -> fmt::Result {
    bytes.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
}

/// The key whose bytes `text` spells, in either case.
pub fn parse<K: for<'a> TryFrom<&'a [u8], Error = Error>>(text: &str) -> Result<K, Error> {
    K::try_from(base16ct::mixed::decode(text, &mut [0; LONGEST]).map_err(|_| Error::Hexadecimal)?)
}

/// Implements the traits for a type that has `as_bytes`. `$decode` makes one from a slice.
macro_rules! public_key_traits {
    ($(for<$hash:ident: $bound:path>)? $name:literal: $type:ty, $decode:expr) => {
        impl<$($hash: $bound)?> AsRef<[u8]> for $type {
            fn as_ref(&self) -> &[u8] {
                &self.as_bytes()[..]
            }
        }

        /// As `from_bytes`.
        impl<$($hash: $bound)?> TryFrom<&[u8]> for $type {
            type Error = $crate::Error;
            fn try_from(bytes: &[u8]) -> Result<Self, $crate::Error> {
                $decode(bytes)
            }
        }

        /// As `from_bytes`.
        impl<const N: usize, $($hash: $bound)?> TryFrom<[u8; N]> for $type {
            type Error = $crate::Error;
            fn try_from(bytes: [u8; N]) -> Result<Self, $crate::Error> {
                Self::try_from(&bytes[..])
            }
        }

        /// As `from_bytes`.
        impl<const N: usize, $($hash: $bound)?> TryFrom<&[u8; N]> for $type {
            type Error = $crate::Error;
            fn try_from(bytes: &[u8; N]) -> Result<Self, $crate::Error> {
                Self::try_from(&bytes[..])
            }
        }

        /// Keys are equal if their bytes are.
        impl<$($hash)?> PartialEq for $type {
            fn eq(&self, other: &Self) -> bool {
                self.as_bytes() == other.as_bytes()
            }
        }

        impl<$($hash)?> Eq for $type {}

        impl<$($hash)?> core::hash::Hash for $type {
            fn hash<S: core::hash::Hasher>(&self, state: &mut S) {
                self.as_bytes().hash(state)
            }
        }

        /// The bytes, in lower-case hexadecimal.
        impl<$($hash)?> core::fmt::Display for $type {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                $crate::public_key::write_hex(f, &self.as_bytes()[..])
            }
        }

        impl<$($hash)?> core::fmt::Debug for $type {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                write!(f, concat!($name, "({})"), self)
            }
        }

        /// Reads hexadecimal in either case, and decodes it as `from_bytes` does.
        impl<$($hash: $bound)?> core::str::FromStr for $type {
            type Err = $crate::Error;
            fn from_str(text: &str) -> Result<Self, $crate::Error> {
                $crate::public_key::parse(text)
            }
        }

        /// Hexadecimal in formats that people read, and bytes in the others.
        #[cfg(feature = "serde")]
        impl<$($hash)?> serdect::serde::Serialize for $type {
            fn serialize<S: serdect::serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                if to.is_human_readable() { to.collect_str(self) } else { to.serialize_bytes(&self.as_bytes()[..]) }
            }
        }

        /// Refuses what `from_bytes` refuses.
        #[cfg(feature = "serde")]
        impl<'de, $($hash: $bound)?> serdect::serde::Deserialize<'de> for $type {
            fn deserialize<D: serdect::serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                let mut room = [0; $crate::public_key::LONGEST];
                let bytes = serdect::slice::deserialize_hex_or_bin(&mut room, from)?;
                Self::try_from(bytes).map_err(serdect::serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use public_key_traits;
