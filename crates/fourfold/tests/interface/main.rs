//! The tests from outside the crate that can share a process: none changes the backend or counts allocations.
mod changing_messages;
mod conventions;
mod equality;
mod fork;
mod misuse;
mod scalars;
mod secrets;
mod streaming;
