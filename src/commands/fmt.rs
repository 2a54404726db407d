//! `evc fmt`: finds sources and lays them out.

use std::path::{Path, PathBuf};

use evc_driver::Files;
use evc_host::Snapshot;
use evc_player::printable;

use crate::failure::{Failure, Status};
use crate::files::{self, Disk, has_extension};
use crate::game::sources_below;
use crate::{Outcome, output, report};

/// Lay out source files, keeping their comments
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:\n  evc fmt\n  evc fmt cards.evc --check")]
pub struct Fmt {
    /// Files, or folders to search [default: this folder]
    paths: Vec<PathBuf>,

    /// Change nothing, and fail if a file would change
    #[arg(long)]
    check: bool,
}

impl Fmt {
    pub fn run(&self) -> Outcome {
        let here = self.paths.is_empty().then(PathBuf::new);
        let mut status = Status::Well;
        for path in self.paths.iter().chain(&here) {
            let sources = match Disk.list(path) {
                Some(_) => sources_below(path),
                None => vec![path.clone()],
            };
            if sources.is_empty() {
                let folder = if here.is_some() { Path::new(".") } else { path };
                status = Failure::in_file(folder, "there is no .evc file here or below").report();
            }
            for source in sources {
                status = status.max(self.format(&source).unwrap_or_else(Failure::report));
            }
        }
        Ok(status)
    }

    fn format(&self, path: &Path) -> Outcome {
        let unreadable = |cause| Failure::unreadable(path, cause);
        let mut file = Snapshot::read(path).map_err(unreadable)?;
        let (text, _) = file.decode().map_err(unreadable)?;
        if !has_extension(path, "evc") {
            return Err(Failure::in_file(path, "only .evc files can be formatted"));
        }
        let name = printable(&path.to_string_lossy());
        match evc_driver::format(path, &text) {
            Ok(tidy) if tidy == text => Ok(Status::Well),
            Ok(_) if self.check => {
                output::line(format!("{name} would be formatted"));
                Ok(Status::Findings)
            }
            Ok(tidy) => {
                (file.rewrite(&tidy)).map_err(|cause| files::cannot_write(path, &cause))?;
                output::line(format!("formatted {name}"));
                Ok(Status::Well)
            }
            Err((errors, sources)) => {
                errors
                    .iter()
                    .for_each(|error| output::aside(report::rendered(error, &sources)));
                Err(Failure::findings(format!(
                    "{} is left as it is",
                    path.display()
                )))
            }
        }
    }
}
