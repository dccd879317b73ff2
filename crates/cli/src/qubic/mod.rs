//! `fourfold qubic`: a wallet for a machine that is offline.

mod args;
mod encoded;
mod messages;
mod transactions;

use std::path::Path;

use fourfold_files::failure::{Failure, Result};
use fourfold_files::key::seed;
use fourfold_interop::qubic::{self, Identity, Seed, Wallet};

use crate::output;
pub use args::{SEEDS, Step};
pub use messages::what_is_signed;

pub fn run(step: Step) -> Result<()> {
    match step {
        Step::Seed { out } => seed::save(Seed::generate().map_err(|error| failure("seed", error))?.as_bytes(), &out),
        Step::Identity { seed } => output::line(wallet(&seed)?.identity()),
        Step::Transfer(transfer) => transactions::transfer(&transfer),
        Step::Inspect { json, transaction } => transactions::inspect(&transaction, json),
        Step::SignMessage { seed, file, form } => messages::sign(&seed, &file, form),
        Step::VerifyMessage { identity, signature, file, form } => messages::verify(&identity, &signature, &file, form),
    }
}

fn failure(subject: impl std::fmt::Display, error: qubic::Error) -> Failure {
    match error {
        qubic::Error::Curve(error @ fourfold::Error::Random) => error.into(),
        _ => Failure::refused(subject, error),
    }
}

fn wallet(path: &Path) -> Result<Wallet> {
    seed::load(path, |letters| Wallet::from_seed(letters).map_err(|error| error.to_string()))
}

/// The message never repeats the argument, which could be a seed in the wrong place.
fn identity(what: &str, typed: &str) -> Result<Identity> {
    let text = fourfold_files::text::from_bytes(typed.as_bytes());
    String::from_utf8_lossy(text.trim_ascii()).parse().map_err(|error| failure(what, error))
}
