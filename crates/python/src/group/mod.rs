//! The group API. A Python class cannot be generic, so macros make each curve's classes and functions.
#[macro_use]
mod scalar;
#[macro_use]
mod point;
#[macro_use]
mod functions;

pub mod batches;
pub mod integers;
