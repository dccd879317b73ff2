//! Signing a transaction, and reading one.

use std::path::Path;

use fourfold_files::buffer::Buffer;
use fourfold_files::failure::{Failure, Result};
use fourfold_files::{hex, input};
use fourfold_interop::qubic::Transaction;
use serde_json::json;

use super::args::Transfer;
use super::{encoded, failure, identity, wallet};
use crate::{hex_argument, output, terminal};

const TRANSACTION: &str = "transaction";

pub fn transfer(Transfer { seed, to, amount, tick, input_type, payload }: &Transfer) -> Result<()> {
    let payload = payload.as_ref().filter(|given| !given.is_empty()).map(Path::new);
    input::check_one_stdin(&Vec::from_iter(payload.into_iter().chain([seed.as_path()])))?;
    let destination = identity("--to", to)?;
    let payload = payload.map_or(Ok(Vec::new()), |given| hex_argument::read("--payload", given, &[]))?;
    let signed = wallet(seed)?.sign_transaction(&destination, *amount, *tick, *input_type, &payload);
    let signed = signed.map_err(|error| failure(TRANSACTION, error))?;
    terminal::note("Signed, and not sent:");
    lines(&signed).into_iter().for_each(terminal::note);
    output::hex_line(signed.as_bytes())
}

pub fn inspect(argument: &Path, as_json: bool) -> Result<()> {
    let transaction =
        parse(&encoded::read(TRANSACTION, argument)?).map_err(|reason| Failure::refused(TRANSACTION, reason))?;
    let verdict = transaction.verify();
    if as_json {
        output::line(json!({
            "valid": verdict.is_ok(),
            "id": transaction.id(),
            "source": transaction.source().to_string(),
            "destination": transaction.destination().to_string(),
            "amount": transaction.amount(),
            "tick": transaction.tick(),
            "input_type": transaction.input_type(),
            "payload": payload(&transaction),
        }))?;
    } else {
        let signature = if verdict.is_ok() { "valid" } else { "NOT VALID" };
        output::line(format_args!("{}\nsignature    {signature}", lines(&transaction).join("\n")))?;
    }
    verdict.map_err(|error| failure(TRANSACTION, error))
}

/// No text is a transaction as it stands: its amount would be far too large.
fn parse(raw: &[u8]) -> std::result::Result<Transaction, String> {
    let characters = encoded::characters(raw);
    let is_text =
        characters.chars().all(|character| character != char::REPLACEMENT_CHARACTER && !character.is_control());
    let bytes = if is_text { encoded::decode(&characters)? } else { raw.into() };
    Transaction::from_bytes(&bytes).map_err(|error| error.to_string())
}

fn payload(transaction: &Transaction) -> String {
    let mut digits = Buffer::default();
    hex::encode(transaction.payload(), &mut digits);
    String::from_utf8_lossy(&digits).into()
}

fn lines(transaction: &Transaction) -> [String; 7] {
    let payload = Some(payload(transaction)).filter(|digits| !digits.is_empty());
    [
        format!("id           {}", transaction.id()),
        format!("source       {}", transaction.source()),
        format!("destination  {}", transaction.destination()),
        format!("amount       {}", transaction.amount()),
        format!("tick         {}", transaction.tick()),
        format!("input type   {}", transaction.input_type()),
        format!("payload      {}", payload.as_deref().unwrap_or("none")),
    ]
}
