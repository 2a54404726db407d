//! `evc fmt`: finds sources and lays them out.

use std::path::{Path, PathBuf};

use evc_compiler::Files;
use evc_player::printable;

use crate::failure::{Failure, Status};
use crate::files::{self, Disk, has_extension};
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
        let mut sources = Vec::new();
        for path in self
            .paths
            .iter()
            .cloned()
            .chain(self.paths.is_empty().then(PathBuf::new))
        {
            match Disk.list(&path) {
                Some(_) => find_sources(&path, &mut sources),
                None => sources.push(path),
            }
        }
        if sources.is_empty() {
            output::note("there is no .evc file here");
        }
        let statuses = sources
            .iter()
            .map(|path| self.format(path).unwrap_or_else(Failure::report));
        Ok(statuses.max().unwrap_or(Status::Well))
    }

    fn format(&self, path: &Path) -> Outcome {
        let text = files::read(path)?;
        if !has_extension(path, "evc") {
            return Err(Failure::in_file(path, "only .evc files can be formatted"));
        }
        let name = printable(&path.to_string_lossy());
        match evc_compiler::format(path, &text) {
            Ok(tidy) if tidy == text => Ok(Status::Well),
            Ok(_) if self.check => {
                output::line(format!("{name} would be formatted"));
                Ok(Status::Findings)
            }
            Ok(tidy) => {
                files::rewrite(path, &tidy)?;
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

/// Hidden files, links and build caches are left alone.
fn find_sources(folder: &Path, sources: &mut Vec<PathBuf>) {
    let mut entries = Disk.list(folder).unwrap_or_default();
    entries.sort();
    for entry in entries {
        let name = entry.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with('.') || entry.is_symlink() {
            continue;
        }
        if !entry.is_dir() {
            sources.extend(has_extension(&entry, "evc").then_some(entry));
        } else if !entry.join("CACHEDIR.TAG").exists() {
            find_sources(&entry, sources);
        }
    }
}
