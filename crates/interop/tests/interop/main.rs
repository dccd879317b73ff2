//! Known answers of each peer, both roles of each protocol, and refusals.
mod apsi;
mod circl;
mod leftovers;
mod qubic_formats;
mod qubic_k12;
mod qubic_signatures;
mod qubic_ticks;
mod secretflow;
mod support;
