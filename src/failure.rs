//! What stops a command.

use std::fmt::Display;
use std::io;
use std::path::Path;

use crate::output;
pub use crate::status::Status;

/// Something that stops a command.
#[derive(Debug)]
pub struct Failure {
    status: Status,
    message: String,
}

impl Failure {
    pub fn wrong_call(message: impl Display) -> Self {
        Self {
            status: Status::WrongCall,
            message: message.to_string(),
        }
    }

    pub fn findings(message: impl Display) -> Self {
        Self {
            status: Status::Findings,
            message: message.to_string(),
        }
    }

    #[cfg(not(feature = "windows"))]
    pub fn without_windows() -> Self {
        Self::wrong_call(
            "this evc was built without windows; install it without `--no-default-features`",
        )
    }

    pub fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::wrong_call(format!("{}: {cause}", path.display()))
    }

    pub fn unreadable(path: &Path, cause: impl Display) -> Self {
        Self::wrong_call(format!("cannot read {}: {cause}", path.display()))
    }

    pub fn report(self) -> Status {
        output::error(&self.message);
        self.status
    }
}

/// Of a command that reads and writes for itself. A reader that has gone is no failure.
pub fn allow_closed_pipe(done: io::Result<()>) -> Result<(), Failure> {
    match done {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(Failure::wrong_call(cause)),
        _ => Ok(()),
    }
}
