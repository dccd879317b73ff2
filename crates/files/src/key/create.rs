//! Writing a private file whole or not at all.

use std::fs::{File, Metadata};
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::unnamed;

/// The content is on disk before the file gets its name, and the step that gives the name fails if it is taken.
pub fn private_file(path: &Path, content: &[u8]) -> io::Result<()> {
    // Not the guard against overwriting: it keeps the secret off the disk, and gives the better message.
    if path.symlink_metadata().is_ok() {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    let folder = unnamed::folder_of(path);
    if !from_unnamed(folder, path, content)? {
        from_named(folder, path, content)?;
    }
    unnamed::keep_names(folder);
    Ok(())
}

/// Returns false if the system has no files without a name.
fn from_unnamed(folder: &Path, path: &Path, content: &[u8]) -> io::Result<bool> {
    let Some(file) = unnamed::create(folder, 0o600) else {
        return Ok(false);
    };
    fill(&file, content)?;
    // If the link fails for any reason but a missing /proc, the other way fails alike and reports it.
    Ok(unnamed::link(&file, path).is_ok())
}

fn from_named(folder: &Path, path: &Path, content: &[u8]) -> io::Result<()> {
    temporary(folder, content, None)?.persist_noclobber(path).map(drop).map_err(|failed| failed.error)
}

/// Puts a private file in the place of the one that `old` describes, in one step.
pub fn replace(path: &Path, old: &Metadata, content: &[u8]) -> io::Result<()> {
    let folder = unnamed::folder_of(path);
    let file = temporary(folder, content, Some(path))?;
    keep_owner(file.as_file(), old);
    let mut name = file.into_temp_path();
    when_free(|| std::fs::rename(&name, path))?;
    name.disable_cleanup(true);
    unnamed::keep_names(folder);
    Ok(())
}

/// Windows refuses a step while another process has its file open, as a virus scanner may. There, this tries for ten seconds.
pub fn when_free<T>(mut step: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    let tries = if cfg!(windows) { 1000 } else { 0 };
    for _ in 0..tries {
        match step() {
            Err(error) if matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION)) => {}
            outcome => return outcome,
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    step()
}

/// If root replaces a user's key, the user must still be able to read it. Anyone else may be refused, and owns it.
#[cfg(unix)]
fn keep_owner(file: &File, old: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(file, Some(old.uid()), Some(old.gid()));
}

/// On Windows the file was made with that right.
#[cfg(not(unix))]
fn keep_owner(_file: &File, _old: &Metadata) {}

/// The temporary file is private too, and is removed on any error. Only a kill can leave it behind.
fn temporary(folder: &Path, content: &[u8], _replaced: Option<&Path>) -> io::Result<NamedTempFile> {
    // Reports a missing folder without the name of the temporary file.
    folder.metadata()?;
    let mut builder = tempfile::Builder::new();
    builder.prefix(".fourfold-key-");
    #[cfg(not(windows))]
    let file = builder.tempfile_in(folder)?;
    #[cfg(windows)]
    let file = builder.make_in(folder, |name| crate::arch::create_private(name, _replaced))?;
    fill(file.as_file(), content)?;
    Ok(file)
}

fn fill(mut file: &File, content: &[u8]) -> io::Result<()> {
    // The file began with at most these bits, but the umask may have taken some. FAT has no modes and refuses.
    #[cfg(unix)]
    let _ = file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600));
    file.write_all(content)?;
    file.sync_all()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// As when another process takes the name just after the first look.
    #[test]
    fn neither_way_replaces_a_file_or_leaves_one_behind() {
        let folder = tempfile::tempdir().unwrap();
        let (folder, path) = (folder.path(), &folder.path().join("key"));
        from_named(folder, path, b"first").unwrap();
        assert!(!from_unnamed(folder, path, b"second").unwrap());
        assert_eq!(from_named(folder, path, b"third").unwrap_err().kind(), io::ErrorKind::AlreadyExists);
        assert_eq!(fs::read(path).unwrap(), b"first");
        assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
    }
}
