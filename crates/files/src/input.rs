//! An open file or standard input, with the name that messages give it.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read, Seek, SeekFrom};
use std::path::Path;

use same_file::Handle;

use crate::failure::{Failure, Result};

/// Reads are unbuffered, so no secret stays in a buffer that cannot be wiped.
pub struct Input {
    file: File,
    name: String,
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Standard input can be read once; a second reader would silently find it empty.
pub fn check_one_stdin(paths: &[&Path]) -> Result<()> {
    match paths.iter().filter(|path| is_stdin(path) || **path == Path::new("/dev/stdin")).count() {
        0 | 1 => Ok(()),
        _ => Err(Failure::Usage("only one argument can be standard input".into())),
    }
}

/// Tells one file from all others. On Unix that holds only while the file is open, and Windows cannot replace an open file.
#[cfg(not(windows))]
type FileId = Handle;
#[cfg(windows)]
type FileId = (u64, u64);

/// None unless it is a regular file.
fn identify(handle: Handle) -> Option<FileId> {
    handle.as_file().metadata().ok().filter(|metadata| metadata.is_file())?;
    #[cfg(windows)]
    let handle =
        winapi_util::file::information(handle.as_file()).ok().map(|it| (it.volume_serial_number(), it.file_index()))?;
    Some(handle)
}

/// The regular files that a command reads, under whatever names or links.
pub struct Inputs(Vec<FileId>);

impl Inputs {
    pub fn new(paths: &[&Path]) -> Result<Self> {
        check_one_stdin(paths)?;
        // Opening a FIFO would wait for a writer, and closing it would cut that writer off.
        let handle = |path: &&Path| match path {
            path if is_stdin(path) => Handle::stdin().ok(),
            path if path.is_file() => Handle::from_path(path).ok(),
            _ => None,
        };
        Ok(Self(paths.iter().filter_map(handle).filter_map(identify).collect()))
    }

    pub fn contains(&self, file: Handle) -> bool {
        identify(file).is_some_and(|file| self.0.contains(&file))
    }

    /// Refuses `>> INPUT`, with which a command would damage its input, or read its own output without end.
    pub fn check_stdout(&self) -> Result<()> {
        match Handle::stdout().is_ok_and(|stdout| self.contains(stdout)) {
            true => Err(Failure::Usage("standard output goes to an input of this command".into())),
            false => Ok(()),
        }
    }
}

impl Input {
    pub fn open(path: &Path) -> Result<Self> {
        if is_stdin(path) { Self::stdin() } else { Self::new(File::open(path), path.display().to_string()) }
    }

    pub fn stdin() -> Result<Self> {
        #[cfg(not(windows))]
        let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
        #[cfg(windows)]
        let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
        Self::new(handle.map(File::from), "standard input".into())
    }

    pub fn new(file: io::Result<File>, name: String) -> Result<Self> {
        match file {
            Ok(file) => Ok(Self { file, name }),
            Err(error) => Err(Failure::io(format_args!("cannot open {name}"), error)),
        }
    }

    /// Reads what is there, waiting for at least one byte. Returns 0 at the end.
    pub fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        loop {
            match self.file.read(buffer) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => return result.map_err(|error| self.unreadable(error)),
            }
        }
    }

    /// Whether `read` is known to return at once.
    #[cfg(unix)]
    pub fn is_ready(&self) -> bool {
        use rustix::event::{PollFd, PollFlags, Timespec, poll};
        poll(&mut [PollFd::new(&self.file, PollFlags::IN)], Some(&Timespec::default())) == Ok(1)
    }

    #[cfg(not(unix))]
    pub fn is_ready(&self) -> bool {
        self.is_file()
    }

    /// The position to `seek` to for a second reading; none for a pipe or a terminal.
    pub fn position(&mut self) -> Option<u64> {
        // Seeking on a Windows pipe, or on some systems' terminals, reports success and does nothing.
        let can_tell = self.is_file() || cfg!(unix) && !self.file.is_terminal();
        self.file.stream_position().ok().filter(|_| can_tell)
    }

    pub fn seek(&mut self, position: u64) -> Result<()> {
        self.file.seek(SeekFrom::Start(position)).map(drop).map_err(|error| self.unreadable(error))
    }

    /// The length of a regular file.
    pub fn size(&self) -> Option<u64> {
        self.file.metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len())
    }

    /// Reads until `buffer` is full or the input ends, and returns the count.
    pub fn fill(&mut self, buffer: &mut [u8]) -> Result<usize> {
        let mut filled = 0;
        while filled < buffer.len() {
            match self.read(&mut buffer[filled..])? {
                0 => break,
                count => filled += count,
            }
        }
        Ok(filled)
    }

    /// All that is left, which must be public, and at most `limit` bytes.
    pub fn read_to_end(&mut self, limit: usize) -> Result<Vec<u8>> {
        let (mut bytes, limit) = (Vec::new(), limit as u64);
        let is_too_large = self.size().is_some_and(|size| size > limit);
        if is_too_large
            || (&self.file).take(limit + 1).read_to_end(&mut bytes).map_err(|error| self.unreadable(error))? as u64
                > limit
        {
            let limit = if limit < 1 << 20 { format!("{} KiB", limit >> 10) } else { format!("{} MiB", limit >> 20) };
            return Err(Failure::refused(self, format_args!("too large; the limit is {limit}")));
        }
        Ok(bytes)
    }

    fn is_file(&self) -> bool {
        self.size().is_some()
    }

    fn unreadable(&self, error: io::Error) -> Failure {
        Failure::io(format_args!("cannot read {self}"), error)
    }
}

impl Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// Opens a file that is to be replaced. Its folder alone would allow that, but a read-only file is meant to be kept,
/// even by root.
pub(crate) fn open_writable(path: &Path) -> io::Result<File> {
    if path.metadata()?.permissions().readonly() {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    File::options().read(true).write(true).open(path)
}
