//! The save on the disk. It and the previous one beside it are each replaced whole or not at all,
//! and nothing is written over a file that has not been read and understood.

use std::ffi::OsString;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::progress::{FORMAT, Progress};
use super::{Error, Result};

pub(super) struct SaveFile {
    path: PathBuf,
    /// What was last read from it or written to it.
    text: Option<String>,
}

enum Flaw {
    Damaged(String),
    Newer(u32),
}

impl SaveFile {
    /// There is no progress if there is no file yet.
    pub fn open(path: &Path, game: &str) -> Result<(Self, Option<Progress>)> {
        let text = read(path).map_err(|cause| explain(path, Flaw::Damaged(cause.to_string())))?;
        let progress = text.as_deref().map(parse).transpose();
        let progress = progress.map_err(|flaw| explain(path, flaw))?;
        if let Some(other) = progress.as_ref().filter(|saved| saved.game != game) {
            let (path, other) = (path.display(), &other.game);
            return Err(Error::Save(format!(
                "{path} is a save of `{other}`, and not of `{game}`. It is left as it is."
            )));
        }
        let path = path.to_owned();
        Ok((Self { path, text }, progress))
    }

    pub fn write(&mut self, progress: &Progress) -> Result<()> {
        let layout = ron::ser::PrettyConfig::new().depth_limit(2).new_line("\n");
        let text = ron::ser::to_string_pretty(progress, layout).expect("progress is plain data");
        let text = format!("// The progress in a campaign of evc.\n{text}\n");
        if self.text.as_ref() != Some(&text) {
            self.replace(&text)
                .map_err(|cause| cannot_write(&self.path, &cause))?;
            self.text = Some(text);
        }
        Ok(())
    }

    fn replace(&self, text: &str) -> io::Result<()> {
        if read(&self.path)?.is_some_and(|found| Some(found) != self.text) {
            return Err(io::Error::other(
                "another program has changed it; open the campaign again",
            ));
        }
        self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
        if let Some(last) = &self.text {
            evc_files::write(&previous(&self.path), last.as_bytes())?;
        }
        evc_files::write(&self.path, text.as_bytes())
    }
}

pub(super) fn can_restore(path: &Path) -> bool {
    let is_damaged = match read(path) {
        Ok(text) => text.is_some_and(|text| matches!(parse(&text), Err(Flaw::Damaged(_)))),
        Err(_) => path.is_file(),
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
    let mut free = (1..).map(|number| beside(path, &format!(".damaged-{number}")));
    let aside = free.find(|name| !name.exists()).unwrap_or_default();
    // The damaged save stays in its place until it has a copy, so that there is always one.
    let kept = fs::read(path).and_then(|damaged| evc_files::write(&aside, &damaged));
    (kept.and_then(|()| evc_files::write(path, text.as_bytes())))
        .map_err(|cause| cannot_write(path, &cause))?;
    Ok(aside)
}

fn whole_previous(path: &Path) -> Option<String> {
    (read(&previous(path)).ok()?).filter(|text| parse(text).is_ok())
}

fn read(path: &Path) -> io::Result<Option<String>> {
    match fs::metadata(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        Ok(found) if !found.is_file() => Err(io::Error::other("it is not a file")),
        _ => evc_files::read_with_form(path).map(|(text, _)| Some(text)),
    }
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
    Error::Save(format!("{} cannot be saved: {cause}.", path.display()))
}

fn previous(path: &Path) -> PathBuf {
    beside(path, ".previous")
}

fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = OsString::from(path);
    name.push(suffix);
    name.into()
}
