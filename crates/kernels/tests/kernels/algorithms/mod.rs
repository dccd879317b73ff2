//! The recodings, the multiplications and the Edwards formulas, on inputs so small that all can be tried.
mod edwards;
mod multiplications;
mod recodings;
