//! The `fourfold` command. It reads, checks and prints; all cryptography is the library's.
//!
//! It is a library only so that the fuzz targets can call its readers. The interface may change in any release.

pub mod args;
pub mod calc;
pub mod curve;
mod demo;
pub mod hex_argument;
mod info;
pub mod key;
mod message;
pub mod operation;
mod output;
mod processor;
mod protocols;
mod psi;
mod qubic;
mod speed;
mod spelling;
mod table;
mod terminal;
mod threads;

use std::process::ExitCode;

use clap::Parser;
use fourfold::Backend;
use fourfold_files::failure::{Failure, Result};

use args::Command;

pub fn main() -> ExitCode {
    let (status, message) = match choose_backend_and_run() {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::ClosedPipe) => return ExitCode::from(2),
        Err(Failure::Refused(message)) => (1, message),
        Err(Failure::Usage(message)) => (2, message),
        Err(Failure::Io(error)) => (2, error.to_string()),
    };
    terminal::note(format_args!("fourfold: {message}"));
    ExitCode::from(status)
}

fn choose_backend_and_run() -> Result<()> {
    let command = match Command::try_parse() {
        Ok(command) => command,
        Err(mut usage) if usage.use_stderr() => {
            terminal::escape_arguments(&mut usage);
            usage.exit()
        }
        Err(help) => return help.print().map_err(output::failure),
    };
    choose_backend()?;
    run(command)
}

fn choose_backend() -> Result<()> {
    let name = std::env::var_os("FOURFOLD_BACKEND").unwrap_or_default();
    if name.is_empty() {
        return Ok(());
    }
    let name = name.to_string_lossy();
    let backend = Backend::from_name(&name).map_err(|error| {
        Failure::Usage(format!("FOURFOLD_BACKEND={name}: {error}; available: {}", info::backends().join(", ")))
    })?;
    backend.activate();
    Ok(())
}

pub fn run(command: Command) -> Result<()> {
    match command {
        Command::Demo => demo::run(),
        Command::Info { json } => info::run(json),
        Command::Keygen { purpose, curve, format, out } => protocols::keygen(curve, purpose, format, &out),
        Command::Pubkey { compressed, uncompressed, key } => protocols::pubkey(&key, compressed, uncompressed),
        Command::Agree { key, peer } => protocols::agree(&key, &peer),
        Command::Sign { key, file } => protocols::sign(&key, &file),
        Command::Verify { compatible, public, signature, file } => {
            protocols::verify(&public, &signature, &file, compatible)
        }
        Command::Psi(step) => psi::run(step),
        Command::Qubic(step) => qubic::run(step),
        Command::Speed(options) => speed::run(&options),
        Command::Calc { curve, batch, threads, op } => calc::run(&curve.operation(op)?, batch, threads.into()),
    }
}
