//! Curves and algorithms from the literature, **for study**. New designs should use FourQ or Curve41417.
//!
//! Three of the curves have very weak twists, and the addition laws of most have exceptions outside the subgroup of
//! prime order.
pub mod mul;
