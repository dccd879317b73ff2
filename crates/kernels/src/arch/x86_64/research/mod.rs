//! The scalar assembly for the primes of the research curves. It is here so that their crate needs no `unsafe`.
mod p256;
mod p5997;
