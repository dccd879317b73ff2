//! Measuring happens in fresh processes, because speed depends on where code and data happen to lie.

use std::env;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::Result;

/// Runs this program again, with the same arguments and `--worker number`, and gives the JSON that it prints.
pub fn spawn(number: usize, of: usize) -> Result<Value> {
    eprintln!("process {} of {of}", number + 1);
    let mut command = Command::new(env::current_exe()?);
    command.arg(format!("--worker={number}")).args(env::args_os().skip(1)).stderr(Stdio::inherit());
    let output = command.output()?;
    if !output.status.success() {
        return Err(format!("a measuring process failed ({})", output.status).into());
    }
    Ok(serde_json::from_slice(&output.stdout)?)
}
