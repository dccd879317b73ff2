//! The two further primes, and what the research curves ask of a field beyond [`Arith`](fourfold_kernels::field::Arith).
mod element;
mod merged;
mod p127;
pub mod p256;
pub mod p5997;
mod select;
mod single;

pub use element::Element;
pub use merged::Merged;
pub use p127::times_mu;
pub use select::{Invert, Select};
pub use single::Field;
