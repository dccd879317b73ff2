//! The public interface against the model and the vectors, on every backend and on the twins of those that the CPU lacks.
pub mod backends;
mod batch;
#[cfg(not(feature = "small-tables"))]
mod chunks;
mod cosets;
mod curve41417;
#[cfg(feature = "drop-in")]
mod drop_in;
mod group;
mod misaligned;
mod multi_mul;
mod protocols;
#[cfg(feature = "research-curves")]
mod research_curves;
#[cfg(feature = "research-curves")]
mod research_mul;
#[cfg(any(target_arch = "arm", target_arch = "aarch64", target_arch = "x86"))]
mod stack;
mod stepping;
mod support;
mod vectors;
mod verify_one;

use backends::on_every_backend;
