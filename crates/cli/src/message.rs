//! Messages: raw bytes of any length, read in pieces.

use std::io::{ErrorKind, Seek, Write};

use fourfold::schnorrq::{SigningKey, VerifyingKey};
use fourfold_files::failure::{Failure, Result};
use fourfold_files::input::Input;

const PIECE: usize = 128 << 10;

/// Signing needs two readings, so what cannot be read again is copied to a temporary file that has no name.
pub fn sign(key: &SigningKey, mut message: Input) -> Result<[u8; 64]> {
    let Some(start) = message.position() else {
        return sign(key, spool(message)?);
    };
    let mut first = key.signer();
    read_all(&mut message, |piece| first.update(piece))?;
    message.seek(start)?;
    let mut second = first.second_pass();
    read_all(&mut message, |piece| second.update(piece))?;
    second.finish().map_err(|error| Failure::io_of_kind(ErrorKind::Other, format_args!("cannot sign {message}"), error))
}

pub fn verify(key: &VerifyingKey, signature: &[u8; 64], mut message: Input) -> Result<()> {
    let mut verifier = key.verifier(signature);
    read_all(&mut message, |piece| verifier.update(piece))?;
    verifier.finish().map_err(|error| Failure::refused(message, error))
}

fn spool(mut message: Input) -> Result<Input> {
    let name = format!("a temporary copy of {message} in {}", std::env::temp_dir().display());
    let unwritable = |error| Failure::io(format_args!("cannot write {name}"), error);
    let mut copy = tempfile::tempfile().map_err(unwritable)?;
    try_read_all(&mut message, |piece| copy.write_all(piece).map_err(unwritable))?;
    Input::new(copy.rewind().map(|()| copy), name)
}

fn read_all(message: &mut Input, mut take: impl FnMut(&[u8])) -> Result<()> {
    try_read_all(message, |piece| {
        take(piece);
        Ok(())
    })
}

fn try_read_all(message: &mut Input, mut take: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
    let mut piece = vec![0; PIECE];
    loop {
        match message.read(&mut piece)? {
            0 => return Ok(()),
            count => take(&piece[..count])?,
        }
    }
}
