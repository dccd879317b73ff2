//! Integers of a fixed size, as 64-bit words with the least significant first.

/// An element of F_p, for p = 2^127 - 1.
pub type U128 = [u64; 2];
/// A scalar of FourQ or of a research curve.
pub type U256 = [u64; 4];
/// A scalar of Curve41417, or an element of its field.
pub type U448 = [u64; 7];
