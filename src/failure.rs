//! How a command ends.

use std::fmt::Display;
use std::path::Path;
use std::process::ExitCode;

use crate::output;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Well = 0,
    Findings = 1,
    WrongCall = 2,
}

impl Status {
    pub fn findings_if(has_findings: bool) -> Self {
        if has_findings {
            Self::Findings
        } else {
            Self::Well
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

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
