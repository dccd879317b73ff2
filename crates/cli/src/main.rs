//! The `fourfold` command. It reads, checks and prints; all cryptography is the library's.

mod args;
mod buffer;
mod calc;
mod curve;
mod demo;
mod failure;
mod hex;
mod hex_argument;
mod info;
mod input;
mod key;
mod message;
mod operation;
mod output;
mod processor;
mod protocols;
mod psi;
mod speed;
mod terminal;
mod text;
mod unnamed;

use std::process::ExitCode;

use clap::Parser;
use fourfold::Backend;

use args::Command;
use failure::{Failure, Result};

fn main() -> ExitCode {
    match choose_backend_and_run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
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

fn run(command: Command) -> Result<()> {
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
        Command::Speed(options) => speed::run(&options),
        Command::Calc { curve, batch, threads, op } => calc::run(&curve.operation(op)?, batch, threads.into()),
    }
}
