//! Point formulas, each written once over [`Arith`](crate::field::Arith).
pub mod edwards;
