use std::path::{Path, PathBuf};

use evc_compiler::Files;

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
        match evc_compiler::format(path, &text) {
            Ok(tidy) if tidy == text => Ok(Status::Well),
            Ok(_) if self.check => {
                output::line(format!("{} would be formatted", path.display()));
                Ok(Status::Findings)
            }
            Ok(tidy) => {
                files::rewrite(path, &tidy)?;
                output::line(format!("formatted {}", path.display()));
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

/// Hidden folders, links to folders and build caches are left alone.
fn find_sources(folder: &Path, sources: &mut Vec<PathBuf>) {
    let mut entries = Disk.list(folder).unwrap_or_default();
    entries.sort();
    for entry in entries {
        if entry
            .file_name()
            .is_some_and(|name| name.to_string_lossy().starts_with('.'))
        {
            continue;
        }
        if !entry.is_dir() {
            sources.extend(has_extension(&entry, "evc").then_some(entry));
        } else if !entry.is_symlink() && !entry.join("CACHEDIR.TAG").exists() {
            find_sources(&entry, sources);
        }
    }
}
