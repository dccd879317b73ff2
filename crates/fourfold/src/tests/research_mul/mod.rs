//! The generic multiplication algorithms, on a toy curve and on formal sums.
mod examples;
mod formal;
mod generic;
