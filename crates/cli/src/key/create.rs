//! Creating a private file whole or not at all, and never over another.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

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

/// The temporary file is private too, and is removed on any error. Only a kill can leave it behind.
fn from_named(folder: &Path, path: &Path, content: &[u8]) -> io::Result<()> {
    // Reports a missing folder without the name of the temporary file.
    folder.metadata()?;
    let file = tempfile::Builder::new().prefix(".fourfold-key-").tempfile_in(folder)?;
    fill(file.as_file(), content)?;
    file.persist_noclobber(path).map(drop).map_err(|failed| failed.error)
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
