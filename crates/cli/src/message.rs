//! Messages: raw bytes of any length, read in pieces.

use std::io::{ErrorKind, Seek, Write};

use fourfold::schnorrq::{SigningKey, VerifyingKey};
use fourfold_files::failure::{Failure, Result};
use fourfold_files::input::Input;

const PIECE: usize = 128 << 10;
/// The longest message of a command that holds it whole.
pub const LONGEST_HELD: usize = 256 << 20;
/// So much of a message that cannot be read again is kept, to explain a refusal.
const LONGEST_KEPT: usize = 4 << 20;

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

/// After a refusal, `explain` may find more to say about the whole message.
pub fn verify(
    key: &VerifyingKey,
    signature: &[u8; 64],
    mut message: Input,
    explain: impl FnOnce(&[u8]) -> Option<String>,
) -> Result<()> {
    let (mut verifier, start) = (key.verifier(signature), message.position());
    let mut kept = start.is_none().then(Vec::new);
    read_all(&mut message, |piece| {
        verifier.update(piece);
        kept.take_if(|kept| kept.len() + piece.len() > LONGEST_KEPT);
        kept.iter_mut().for_each(|kept| kept.extend(piece));
    })?;
    let Err(error) = verifier.finish() else { return Ok(()) };
    let whole = kept.or_else(|| message.seek(start?).and_then(|()| message.read_to_end(LONGEST_HELD)).ok());
    let more = whole.as_deref().and_then(explain).unwrap_or_default();
    Err(Failure::refused(message, format_args!("{error}{more}")))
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
