//! Why a command failed, and the exit status that says so.

use std::fmt::Display;
use std::process::ExitCode;

use crate::terminal;

pub type Result<T> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// A negative verdict or a refused input.
    Refused(String),
    /// The command was called wrongly.
    Usage(String),
    /// The system could not do what was asked.
    Io(String),
    /// The reader of standard output went away, as `head` does. That needs no message.
    ClosedPipe,
}

impl Failure {
    pub fn refused(subject: impl Display, reason: impl Display) -> Self {
        Self::Refused(format!("{subject}: {reason}"))
    }

    pub fn io(subject: impl Display, reason: impl Display) -> Self {
        Self::Io(format!("{subject}: {reason}"))
    }

    pub fn report(self) -> ExitCode {
        let (status, message) = match self {
            Self::Refused(message) => (1, message),
            Self::Usage(message) | Self::Io(message) => (2, message),
            Self::ClosedPipe => return ExitCode::from(2),
        };
        terminal::note(format_args!("fourfold: {message}"));
        ExitCode::from(status)
    }
}

impl From<fourfold::Error> for Failure {
    fn from(error: fourfold::Error) -> Self {
        use fourfold::Error::{Random, Threads};
        match error {
            Random | Threads => Self::Io(error.to_string()),
            _ => Self::Refused(error.to_string()),
        }
    }
}
