//! Curves and algorithms from the literature, **for study**. New designs should use FourQ or Curve41417.
//!
//! Three of the curves have very weak twists, and the addition laws of most have exceptions outside the subgroup of
//! prime order.
mod curves;
pub mod mul;

pub use curves::{jac1271gls, jac256189, ted127_glv4, ted1271gls, ted256189};
