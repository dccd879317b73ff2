//! What "Curve41417: Karatsuba revisited" describes or rejects and the library does not use, for comparison.

#[cfg(all(target_arch = "arm", target_endian = "little", target_os = "linux"))]
pub mod arch;
pub mod cost;
pub mod products;
