//! The calls that need an operating system, or that a Qubic node has no use for.
mod apsi;
mod curve41417_ecdh;
mod curve41417_group;
mod fourq_ecdh;
mod fourq_group;
mod library;
mod qubic_batches;
mod qubic_wallets;
mod schnorrq;
mod secretflow;
