//! An output file that appears whole or not at all, and never in place of a file that the user would miss.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::buffer::Buffer;
use crate::failure::{Failure, Result};
use crate::input::{self, Input, Inputs, open_writable};
use crate::{key, text, unnamed};

/// Which older file an output may replace. It is never an input, a key, or a file that the user cannot write.
#[derive(Clone, Copy)]
pub enum Replaces {
    Any,
    /// An empty file, or one of the kind that begins with `start`.
    Only {
        kind: &'static str,
        start: &'static [u8],
    },
}

pub struct Destination {
    /// It has no name, so an error, Ctrl-C or a kill leaves nothing.
    file: File,
    path: PathBuf,
    inputs: Inputs,
    replaces: Replaces,
}

impl Destination {
    pub fn create(path: &Path, inputs: Inputs, replaces: Replaces) -> Result<Self> {
        if input::is_stdin(path) {
            return Err(Failure::Usage("--out must name a file, which appears when it is whole".into()));
        }
        let target = target(path, &inputs, replaces)?;
        let folder = unnamed::folder_of(&target);
        // The first step reports a missing folder without the name of a temporary file.
        let elsewhere = || folder.metadata().and_then(|_| tempfile::tempfile_in(folder));
        let file = unnamed::create(folder, 0o666).map_or_else(elsewhere, Ok).map_err(unwritable(path))?;
        Ok(Self { file, path: path.into(), inputs, replaces })
    }

    pub fn with_file<T>(&mut self, work: impl FnOnce(&mut File) -> io::Result<T>) -> Result<T> {
        work(&mut self.file).map_err(unwritable(&self.path))
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.with_file(|file| file.write_all(bytes))
    }

    /// Gives the file its name. `last_check` runs just before, when little else can fail.
    pub fn commit(mut self, last_check: impl FnOnce() -> Result<()>) -> Result<()> {
        self.with_file(|file| file.sync_all())?;
        // The work may have taken hours, and another file may have got the name since.
        let target = target(&self.path, &self.inputs, self.replaces)?;
        last_check()?;
        self.with_file(|file| publish(file, &target))?;
        unnamed::keep_names(unnamed::folder_of(&target));
        Ok(())
    }
}

/// Whether standard output begins a file, as after `> FILE`.
pub fn stdout_begins_a_file() -> bool {
    let metadata = Handle::stdout().and_then(|stdout| stdout.as_file().metadata());
    metadata.is_ok_and(|metadata| metadata.is_file() && metadata.len() == 0)
}

fn unwritable(path: &Path) -> impl Fn(io::Error) -> Failure {
    move |error| Failure::io(format_args!("cannot write {}", path.display()), error)
}

/// The name to write to, with links followed, if what is there may be replaced.
fn target(path: &Path, inputs: &Inputs, replaces: Replaces) -> Result<PathBuf> {
    let kept = |what: &str| {
        let reason = format_args!("it is {what}, and is never replaced");
        Err(Failure::io_of_kind(ErrorKind::AlreadyExists, format_args!("--out {}", path.display()), reason))
    };
    let is_like_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    match path.metadata() {
        Ok(metadata) if metadata.is_file() => {}
        Ok(_) => return kept("not a regular file"),
        Err(_) if path.is_symlink() => return kept("a link that leads nowhere"),
        Err(error) if error.kind() == ErrorKind::NotFound && !is_like_folder => return Ok(path.into()),
        Err(error) => return Err(unwritable(path)(error)),
    }
    if is_descriptor(path) {
        return kept("a stream that is already open");
    }
    let mut start = Buffer::default();
    let length = Input::open(path)?.fill(start.grow(text::MAX_SMALL_FILE))?;
    start.truncate(length);
    let text = text::from_bytes(&start);
    if key::is_key_text(&text) || memchr::memmem::find(&text, b"PRIVATE KEY-----").is_some() {
        return kept("a key file");
    }
    if key::seed::is_seed_text(&text) {
        return kept("a Qubic seed");
    }
    if inputs.contains(Handle::from_path(path).map_err(unwritable(path))?) {
        return kept("an input of this step");
    }
    match replaces {
        Replaces::Only { kind, start: expected } if !start.is_empty() && !start.starts_with(expected) => {
            kept(&format!("not {kind}"))
        }
        _ => open_writable(path).and_then(|_| fs::canonicalize(path)).map_err(unwritable(path)),
    }
}

/// Whether the name leads through an open descriptor, as `/dev/stdout` does. The file behind it may be a log that the
/// shell has opened for appending.
fn is_descriptor(path: &Path) -> bool {
    let links = std::iter::successors(Some(path.to_owned()), |link| {
        link.read_link().ok().map(|next| unnamed::folder_of(link).join(next))
    });
    // No system follows more links than this.
    let mut folders = links.take(64).filter_map(|link| fs::canonicalize(unnamed::folder_of(&link)).ok());
    folders.any(|folder| folder.starts_with("/proc") || folder == Path::new("/dev/fd"))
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
