//! An output file that appears whole or not at all, and never in place of an input or a key.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::buffer::Buffer;
use crate::failure::{Failure, Result};
use crate::input::{self, Input, Inputs};
use crate::{key, text, unnamed};

pub struct Destination {
    /// It has no name, so an error, Ctrl-C or a kill leaves nothing.
    file: File,
    path: PathBuf,
    inputs: Inputs,
}

impl Destination {
    pub fn create(path: &Path, inputs: Inputs) -> Result<Self> {
        if input::is_stdin(path) {
            return Err(Failure::Usage("--out must name a file, which appears when it is whole".into()));
        }
        let target = target(path, &inputs)?;
        let folder = unnamed::folder_of(&target);
        // The first step reports a missing folder without the name of a temporary file.
        let elsewhere = || folder.metadata().and_then(|_| tempfile::tempfile_in(folder));
        let file = unnamed::create(folder, 0o666).map_or_else(elsewhere, Ok).map_err(unwritable(path))?;
        Ok(Self { file, path: path.into(), inputs })
    }

    pub fn with_file<T>(&mut self, work: impl FnOnce(&mut File) -> io::Result<T>) -> Result<T> {
        work(&mut self.file).map_err(unwritable(&self.path))
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.with_file(|file| file.write_all(bytes))
    }

    pub fn commit(mut self) -> Result<()> {
        self.with_file(|file| file.sync_all())?;
        // The work may have taken hours, and a key may have got the name since.
        let target = target(&self.path, &self.inputs)?;
        self.with_file(|file| publish(file, &target))?;
        unnamed::keep_names(unnamed::folder_of(&target));
        Ok(())
    }
}

fn unwritable(path: &Path) -> impl Fn(io::Error) -> Failure {
    move |error| Failure::io(format_args!("cannot write {}", path.display()), error)
}

/// The name to write to, with links followed, if what is there may be replaced.
fn target(path: &Path, inputs: &Inputs) -> Result<PathBuf> {
    let kept = |what| Err(Failure::Usage(format!("--out {}: it is {what}, and is never replaced", path.display())));
    let is_like_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    match path.metadata() {
        Ok(metadata) if metadata.is_file() => {}
        Ok(_) => return kept("not a regular file"),
        Err(_) if path.is_symlink() => return kept("a link that leads nowhere"),
        Err(error) if error.kind() == ErrorKind::NotFound && !is_like_folder => return Ok(path.into()),
        Err(error) => return Err(unwritable(path)(error)),
    }
    let mut start = Buffer::default();
    let length = Input::open(path)?.fill(start.grow(text::MAX_SMALL_FILE))?;
    let start = text::from_bytes(&start[..length]);
    if key::is_key_text(&start) || memchr::memmem::find(&start, b"PRIVATE KEY-----").is_some() {
        kept("a key file")
    } else if inputs.contains(&Handle::from_path(path).map_err(unwritable(path))?) {
        kept("an input of this command")
    } else {
        fs::canonicalize(path).map_err(unwritable(path))
    }
}

/// Gives `file` its name in one step. A file that had the name passes on its permissions.
fn publish(file: &mut File, target: &Path) -> io::Result<()> {
    if unnamed::link(file, target).is_ok() {
        return Ok(());
    }
    // Only a rename replaces a file, and that needs another name for a moment.
    let (folder, permissions) = (unnamed::folder_of(target), target.metadata().ok().map(|old| old.permissions()));
    let inherit = |file: &File| permissions.clone().map(|permissions| file.set_permissions(permissions));
    let mut builder = tempfile::Builder::new();
    builder.prefix(".fourfold-psi-");
    // FAT has no modes and refuses.
    let _ = inherit(file);
    if let Ok(link) = builder.make_in(folder, |name| unnamed::link(file, name)) {
        return link.persist(target).map_err(|failed| failed.error);
    }
    let mut copy = builder.make_in(folder, |name| File::create_new(name))?;
    let _ = inherit(copy.as_file());
    file.rewind()?;
    io::copy(file, copy.as_file_mut())?;
    copy.as_file().sync_all()?;
    copy.persist(target).map(drop).map_err(|failed| failed.error)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As on systems that cannot name an unnamed file.
    #[test]
    fn a_file_that_cannot_be_linked_is_copied() {
        let folder = tempfile::tempdir().unwrap();
        let (path, scratch) = (folder.path().join("out"), folder.path().join("scratch"));
        for content in ["first", "second"] {
            let mut file = File::create_new(&scratch).unwrap();
            fs::remove_file(&scratch).unwrap();
            file.write_all(content.as_bytes()).unwrap();
            publish(&mut file, &path).unwrap();
            drop(file);
            assert_eq!(fs::read_to_string(&path).unwrap(), content);
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        }
    }
}
