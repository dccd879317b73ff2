//! Recording in a key file which set of values it has masked, so that it never masks another.
//!
//! The record is in the file itself, and so stays with the key when that is moved or copied. The file is replaced in
//! one step, so that a full disk or a kill cannot cost the key.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::create;
use super::format::{self, KeyFile};
use crate::failure::{Failure, Result};
use crate::input::{self, Input};
use crate::{text, unnamed};

/// Refuses a key file that could not take the record, before the long work of masking begins.
pub fn check_recordable(path: &Path) -> Result<()> {
    let check = || {
        let (_, real) = open(path)?;
        tempfile::tempfile_in(unnamed::folder_of(&real)).map(drop)
    };
    check().map_err(unrecorded(path))
}

/// Records `set` in the file at `path`, unless it has a record already. Returns the record that it then has.
/// `public` is the public key that the file had when it was loaded.
pub fn record(path: &Path, public: &[u8], set: &[u8; 32]) -> Result<[u8; 32]> {
    let (_lock, file, real) = lock(path).map_err(unrecorded(path))?;
    let old = file.metadata().map_err(unrecorded(path))?;
    let mut input = Input::new(Ok(file), path.display().to_string())?;
    let text = text::read_small(&mut input)?;
    let key = KeyFile::parse(&text).ok().filter(|key| key.check(public).is_ok());
    let key = key.ok_or_else(|| Failure::refused(&input, "the key file has changed while the values were masked"))?;
    if let Some(earlier) = key.used_on {
        return Ok(earlier);
    }
    let text = format::with_record(&text, set);
    if text.len() > text::MAX_SMALL_FILE {
        return Err(unrecorded(path)(ErrorKind::FileTooLarge.into()));
    }
    drop(input);
    create::replace(&real, &old, &text).map_err(unrecorded(path))?;
    Ok(*set)
}

/// Opens the file that may be replaced, and gives its name with links followed.
fn open(path: &Path) -> io::Result<(File, PathBuf)> {
    if input::is_stdin(path) || !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a file with a name"));
    }
    let real = fs::canonicalize(path)?;
    let file = input::open_writable(&real)?;
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::nlink(&file.metadata()?) > 1 {
        return Err(io::Error::other("it has a second hard link, which would not get the record"));
    }
    Ok((file, real))
}

/// As `open`, after any other process has finished its own recording. The others wait until the first result is dropped.
#[cfg(not(windows))]
fn lock(path: &Path) -> io::Result<(File, File, PathBuf)> {
    loop {
        let (file, real) = open(path)?;
        file.lock()?;
        // The process that held the lock may have put a new file in this one's place.
        if same_file::Handle::from_file(file.try_clone()?)? == same_file::Handle::from_path(&real)? {
            return Ok((file.try_clone()?, file, real));
        }
    }
}

/// Windows cannot replace a file that is open, so the lock is another file, which goes when it is closed.
#[cfg(windows)]
fn lock(path: &Path) -> io::Result<(File, File, PathBuf)> {
    use std::os::windows::fs::OpenOptionsExt;
    use windows_sys::Win32::Storage::FileSystem::FILE_FLAG_DELETE_ON_CLOSE;

    let mut name = open(path)?.1.into_os_string();
    name.push(".fourfold-lock");
    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    let lock = create::when_free(|| options.open(&name))?;
    open(path).map(|(file, real)| (lock, file, real))
}

fn unrecorded(path: &Path) -> impl Fn(io::Error) -> Failure {
    move |error| {
        let advice = "`mask` needs a key file that it can write, in a folder that it can write";
        let subject = format!("cannot record in {} that the key is used", path.display());
        Failure::io_of_kind(error.kind(), subject, format_args!("{error}; {advice}"))
    }
}
