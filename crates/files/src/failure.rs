//! Why a task failed, in words for the user.

use std::fmt::Display;
use std::io;

/// The result of a task.
pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// Each kind becomes an exit status in the command, and a class of exception in Python.
#[derive(Debug)]
pub enum Failure {
    /// A negative verdict or a refused input.
    Refused(String),
    /// The task was called wrongly.
    Usage(String),
    /// The system could not do what was asked.
    Io(io::Error),
    /// The reader of standard output went away, as `head` does. That needs no message.
    ClosedPipe,
}

impl Failure {
    pub fn refused(subject: impl Display, reason: impl Display) -> Self {
        Self::Refused(format!("{subject}: {reason}"))
    }

    /// Puts the subject before an error of the system, which keeps its kind.
    pub fn io(subject: impl Display, error: io::Error) -> Self {
        Self::io_of_kind(error.kind(), subject, error)
    }

    pub fn io_of_kind(kind: io::ErrorKind, subject: impl Display, reason: impl Display) -> Self {
        Self::Io(io::Error::new(kind, format!("{subject}: {reason}")))
    }
}

impl From<fourfold::Error> for Failure {
    fn from(error: fourfold::Error) -> Self {
        use fourfold::Error::{Random, Threads};
        match error {
            Random | Threads => Self::Io(io::Error::other(error.to_string())),
            _ => Self::Refused(error.to_string()),
        }
    }
}

/// Such as "1 row" and "2 rows".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
