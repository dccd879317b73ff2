//! Standard output, where a closed pipe or a full disk is a failure and never a panic.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use fourfold_files::buffer::Buffer;
use fourfold_files::failure::{Failure, Result};
use fourfold_files::hex;

pub fn failure(error: io::Error) -> Failure {
    match error.kind() {
        ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::io("cannot write to standard output", error),
    }
}

/// Writes whole lines at once.
pub fn write(lines: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(lines).and_then(|()| stdout.flush()).map_err(failure)
}

/// Writes a line that holds no secret.
pub fn line(text: impl Display) -> Result<()> {
    write(format!("{text}\n").as_bytes())
}

pub fn hex_line(bytes: &[u8]) -> Result<()> {
    let mut line = Buffer::default();
    hex::encode(bytes, &mut line);
    line.push(b"\n");
    write(&line)
}
