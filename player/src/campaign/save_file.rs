//! The save on the disk. It and the previous one beside it are each replaced whole or not at all,
//! and nothing is written over a file that has not been read and understood.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use evc_host::{Snapshot, is_changed_meanwhile};
use serde::Deserialize;

use super::progress::{FORMAT, Progress};
use super::{Error, Result};

/// How every save begins.
pub const SAVE_HEADING: &str = "// The progress in a campaign of evc.";

/// What was last read from it or written to it.
pub(super) struct SaveFile(Snapshot);

enum Flaw {
    Damaged(String),
    Newer(u32),
}

impl SaveFile {
    /// There is no progress if there is no file yet.
    pub fn open(path: &Path, game: &str) -> Result<(Self, Option<Progress>)> {
        let (file, text) =
            read(path).map_err(|cause| explain(path, Flaw::Damaged(cause.to_string())))?;
        let progress = text.as_deref().map(parse).transpose();
        let progress = progress.map_err(|flaw| explain(path, flaw))?;
        if let Some(other) = progress.as_ref().filter(|saved| saved.game != game) {
            let (path, other) = (path.display(), &other.game);
            return Err(Error::Save(format!(
                "{path} is a save of `{other}`, and not of `{game}`. It is left as it is."
            )));
        }
        Ok((Self(file), progress))
    }

    pub fn write(&mut self, progress: &Progress) -> Result<()> {
        let layout = ron::ser::PrettyConfig::new().depth_limit(2).new_line("\n");
        let text = ron::ser::to_string_pretty(progress, layout).expect("progress is plain data");
        let text = format!("{SAVE_HEADING}\n{text}\n");
        if self.0.bytes() != text.as_bytes() {
            (self.replace(&text)).map_err(|cause| cannot_write(self.0.path(), &cause))?;
        }
        Ok(())
    }

    fn replace(&mut self, text: &str) -> io::Result<()> {
        self.0
            .path()
            .parent()
            .map_or(Ok(()), evc_host::make_folder)?;
        self.0.forget_if_gone();
        if self.0.exists() {
            self.0.require_unchanged()?;
            evc_host::write(&previous(self.0.path()), self.0.bytes())?;
        }
        self.0.replace(text.as_bytes())
    }
}

pub(super) fn can_restore(path: &Path) -> bool {
    let is_damaged = match read(path) {
        Ok((_, text)) => text.is_some_and(|text| matches!(parse(&text), Err(Flaw::Damaged(_)))),
        Err(_) => evc_host::is_file(path),
    };
    is_damaged && whole_previous(path).is_some()
}

pub(super) fn restore(path: &Path) -> Result<PathBuf> {
    let Some(text) = whole_previous(path).filter(|_| can_restore(path)) else {
        let problem = match whole_previous(path) {
            Some(_) => "is not damaged",
            None => "has no whole save before it",
        };
        let path = path.display();
        return Err(Error::Save(format!(
            "{path} {problem}, so nothing is restored."
        )));
    };
    // The damaged save stays in its place until it has a copy, so that there is always one.
    let restored = Snapshot::read(path).and_then(|mut damaged| {
        let aside = damaged.keep_copy("damaged")?;
        damaged.replace(text.as_bytes()).map(|()| aside)
    });
    restored.map_err(|cause| cannot_write(path, &cause))
}

fn whole_previous(path: &Path) -> Option<String> {
    (read(&previous(path)).ok()?.1).filter(|text| parse(text).is_ok())
}

/// There is no text if there is no file.
fn read(path: &Path) -> io::Result<(Snapshot, Option<String>)> {
    if evc_host::exists(path) && !evc_host::is_file(path) {
        return Err(io::Error::other("it is not a file"));
    }
    let file = Snapshot::of(path)?;
    let (text, _) = file.decode()?;
    let text = file.exists().then_some(text);
    Ok((file, text))
}

fn parse(text: &str) -> std::result::Result<Progress, Flaw> {
    #[derive(Deserialize)]
    #[serde(rename = "Progress")]
    struct Heading {
        format: u32,
    }
    let damaged = |error: ron::error::SpannedError| {
        let place = error.span.start;
        Flaw::Damaged(format!(
            "line {}, column {}: {}",
            place.line, place.col, error.code
        ))
    };
    match ron::from_str(text).map_err(damaged)? {
        Heading { format: FORMAT } => ron::from_str(text).map_err(damaged),
        Heading { format } if format > FORMAT => Err(Flaw::Newer(format)),
        Heading { format } => Err(Flaw::Damaged(format!("there is no format {format}"))),
    }
}

fn explain(path: &Path, flaw: Flaw) -> Error {
    let name = path.display();
    Error::Save(match flaw {
        Flaw::Damaged(cause) => {
            format!("{name} cannot be read as a save ({cause}). It is left as it is.")
        }
        Flaw::Newer(format) => format!(
            "{name} has format {format}, and this evc reads format {FORMAT}; update evc. \
             It is left as it is."
        ),
    })
}

fn cannot_write(path: &Path, cause: &io::Error) -> Error {
    let path = path.display();
    Error::Save(match is_changed_meanwhile(cause) {
        true => format!("{path} cannot be saved: {cause}. Open the campaign again."),
        false => format!("{path} cannot be saved: {cause}."),
    })
}

fn previous(path: &Path) -> PathBuf {
    let mut name = OsString::from(path);
    name.push(".previous");
    name.into()
}
