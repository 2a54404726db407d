//! `--fix` and `--diff`. Files are mended in memory, and checked again until nothing is left to
//! mend. Only then is anything written.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use evc_compiler::{BUILT_IN, Diagnostic, Files, LintOptions, TextEdit};
use evc_files::Form;
use evc_runtime::names::counted;

use super::target::{Checked, Target};
use crate::failure::{Failure, Status};
use crate::files::{self, Disk};
use crate::{output, report};

/// One fix can uncover another fault, or wait for one that touches the same words.
const MAX_PASSES: usize = 20;

/// The disk, as it would be with the fixes made.
#[derive(Clone, Default)]
pub struct Mended {
    by_identity: BTreeMap<PathBuf, MendedFile>,
}

#[derive(Clone)]
struct MendedFile {
    path: PathBuf,
    form: Form,
    /// Both have their line ends as they were saved.
    old: String,
    new: String,
    fix_count: usize,
}

impl Files for Mended {
    fn read(&self, path: &Path) -> io::Result<String> {
        match self.by_identity.get(&Disk.identity(path)) {
            Some(file) => Ok(file.new.replace("\r\n", "\n").replace('\r', "\n")),
            None => Disk.read(path),
        }
    }

    fn read_asset(&self, path: &Path) -> io::Result<evc_compiler::Asset> {
        Disk.read_asset(path)
    }

    fn list(&self, folder: &Path) -> Option<Vec<PathBuf>> {
        Disk.list(folder)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        Disk.identity(path)
    }
}

impl Mended {
    /// With its line ends as they were saved, since a cell's may differ from a row's.
    pub fn exact_text(&self, path: &Path) -> io::Result<String> {
        match self.by_identity.get(&Disk.identity(path)) {
            Some(file) => Ok(file.new.clone()),
            None => evc_files::read_exactly(path).map(|(text, _)| text),
        }
    }

    /// Gives what is left after the fixes. If they would do harm, none is made.
    pub fn settle(&mut self, target: &Target, options: &LintOptions) -> Result<Checked, Failure> {
        let mut trial = self.clone();
        let mut checked = target.check(&trial, options)?;
        for _ in 0..MAX_PASSES {
            if !trial.mend(&checked)? {
                *self = trial;
                return Ok(checked);
            }
            let after = target.check(&trial, options)?;
            if after.behaviour_hash() != checked.behaviour_hash() || after.counts != checked.counts
            {
                break;
            }
            checked = after;
        }
        let is_pending = |found: &&Diagnostic| found.fix.as_ref().is_some_and(|fix| fix.is_safe);
        if let Some(pending) = checked.diagnostics.iter().find(is_pending) {
            output::aside(report::rendered(pending, &checked.sources));
        }
        Err(Failure::wrong_call(
            "the fixes do not settle or would change the game, so none is made\n\
             This is a fault in evc. Please report it, and mend or allow that finding meanwhile.",
        ))
    }

    /// Makes each safe fix that stays clear of the one before it. False if there is none.
    fn mend(&mut self, checked: &Checked) -> Result<bool, Failure> {
        let fixes = checked.diagnostics.iter().filter_map(|d| d.fix.as_ref());
        let mut by_file: BTreeMap<&Path, Vec<&[TextEdit]>> = BTreeMap::new();
        for fix in fixes.filter(|fix| fix.is_safe) {
            let path = checked.sources.start(fix.edits[0].site).path;
            by_file.entry(path).or_default().push(&fix.edits);
        }
        by_file.retain(|path, _| !path.starts_with(BUILT_IN));
        for (path, fixes) in &mut by_file {
            fixes.sort_by_key(|edits| edits[0].site);
            let checked_text = checked.sources.whole_text(fixes[0][0].site);
            self.file(path)?.mend(checked_text, fixes)?;
        }
        Ok(!by_file.is_empty())
    }

    fn file(&mut self, path: &Path) -> Result<&mut MendedFile, Failure> {
        use std::collections::btree_map::Entry;
        let entry = match self.by_identity.entry(Disk.identity(path)) {
            Entry::Occupied(entry) => return Ok(entry.into_mut()),
            Entry::Vacant(entry) => entry,
        };
        let (old, form) =
            evc_files::read_exactly(path).map_err(|cause| Failure::unreadable(path, cause))?;
        Ok(entry.insert(MendedFile {
            path: path.to_owned(),
            form,
            new: old.clone(),
            old,
            fix_count: 0,
        }))
    }

    /// A file that cannot be written does not keep the others from being mended.
    pub fn write(&self) -> Status {
        let written = self.by_identity.values().map(MendedFile::write);
        let statuses = written.map(|done| done.map_or_else(Failure::report, |()| Status::Well));
        statuses.max().unwrap_or(Status::Well)
    }

    /// False if nothing would change.
    pub fn show_diff(&self) -> bool {
        for file in self.by_identity.values() {
            let name = report::slashed(&file.path);
            let changes = similar::TextDiff::from_lines(&file.old, &file.new);
            let diff = changes.unified_diff().header(&name, &name).to_string();
            let is_harmful = |c: char| c.is_control() && !matches!(c, '\n' | '\r' | '\t');
            let diff = diff.replace(is_harmful, "\u{FFFD}");
            output::line(diff.strip_suffix('\n').unwrap_or(&diff));
        }
        let count = self.by_identity.values().map(|file| file.fix_count).sum();
        output::note(&format!("`--fix` would mend {}", counted(count, "finding")));
        count > 0
    }
}

impl MendedFile {
    /// The sites lie in `checked_text`, which for a source has `\n` at the end of each line.
    fn mend(&mut self, checked_text: &str, fixes: &[&[TextEdit]]) -> Result<(), Failure> {
        let is_exact = checked_text == self.new;
        if !is_exact && with_line_ends_of(&self.new, checked_text) != self.new {
            return Err(self.changed_meanwhile());
        }
        let (mut text, mut done) = (String::new(), None);
        for edits in fixes {
            if done.is_some_and(|end| edits[0].site.range().start <= end) {
                continue;
            }
            for edit in *edits {
                text += &checked_text[done.unwrap_or(0)..edit.site.range().start];
                text += &edit.replacement;
                done = Some(edit.site.range().end);
            }
            self.fix_count += 1;
        }
        text += &checked_text[done.unwrap_or(0)..];
        self.new = match is_exact {
            true => text,
            false => with_line_ends_of(&self.new, &text),
        };
        Ok(())
    }

    fn write(&self) -> Result<(), Failure> {
        if evc_files::read_exactly(&self.path).is_ok_and(|(now, _)| now != self.old) {
            return Err(self.changed_meanwhile());
        }
        files::write(&self.path, &self.form.encode(&self.new))?;
        let count = counted(self.fix_count, "finding");
        output::note(&format!("mended {count} in {}", self.path.display()));
        Ok(())
    }

    fn changed_meanwhile(&self) -> Failure {
        let cause = "it changed while it was checked, and is left as it is";
        Failure::in_file(&self.path, cause)
    }
}

/// Ends each line of `text` as the same line of `saved` ends.
fn with_line_ends_of(saved: &str, text: &str) -> String {
    let starts_end = |&(at, end): &(usize, &str)| end == "\r" || !saved[..at].ends_with('\r');
    let mut ends = (saved.match_indices(['\r', '\n']).filter(starts_end)).map(|(at, end)| {
        match saved[at..].starts_with("\r\n") {
            true => "\r\n",
            false => end,
        }
    });
    let ended = |line: &str| match line.strip_suffix('\n') {
        Some(line) => format!("{line}{}", ends.next().unwrap_or("\n")),
        None => line.to_owned(),
    };
    text.split_inclusive('\n').map(ended).collect()
}
