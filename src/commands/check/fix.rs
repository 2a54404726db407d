//! `--fix` and `--diff`. Files are mended in memory, and checked again until nothing is left to
//! mend. Only then is anything written.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use evc_driver::{BUILT_IN, Diagnostic, Files, LintOptions, TextEdit};
use evc_host::{Form, Snapshot, decode_exactly};
use evc_terms::names::counted;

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
    old: Snapshot,
    form: Form,
    /// A table has its line ends as they were saved, and a source has `\n`.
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

    fn read_asset(&self, path: &Path) -> io::Result<evc_driver::Asset> {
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
            None => decode_exactly(&evc_host::read_bytes(path)?).map(|(text, _)| text),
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
            // A game with errors has no behaviour yet that a fix could change.
            let behaviour = checked.behaviour_hash();
            if behaviour.is_some()
                && (after.behaviour_hash() != behaviour || after.counts != checked.counts)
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
            self.file(path, checked_text)?.mend(fixes);
        }
        Ok(!by_file.is_empty())
    }

    fn file(&mut self, path: &Path, checked_text: &str) -> Result<&mut MendedFile, Failure> {
        use std::collections::btree_map::Entry;
        let entry = match self.by_identity.entry(Disk.identity(path)) {
            Entry::Occupied(entry) => return Ok(entry.into_mut()),
            Entry::Vacant(entry) => entry,
        };
        let file = MendedFile::of(path, checked_text);
        Ok(entry.insert(file.map_err(|cause| files::cannot_write(path, &cause))?))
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
            let name = report::slashed(file.old.path());
            let [old, new] = [file.old.bytes(), &file.form.encode(&file.new)]
                .map(|bytes| decode_exactly(bytes).unwrap_or_default().0);
            let changes = similar::TextDiff::from_lines(&old, &new);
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
    /// Fails if the file no longer holds the text that was checked.
    fn of(path: &Path, checked_text: &str) -> io::Result<Self> {
        let old = Snapshot::read(path)?;
        let mut readings = [old.decode()?, decode_exactly(old.bytes())?].into_iter();
        let checked = readings.find(|(text, _)| text == checked_text);
        let (new, form) = checked.ok_or_else(evc_host::changed_meanwhile)?;
        Ok(Self {
            old,
            form,
            new,
            fix_count: 0,
        })
    }

    fn mend(&mut self, fixes: &[&[TextEdit]]) {
        let (mut text, mut done) = (String::new(), None);
        for edits in fixes {
            if done.is_some_and(|end| edits[0].site.range().start <= end) {
                continue;
            }
            for edit in *edits {
                text += &self.new[done.unwrap_or(0)..edit.site.range().start];
                text += &edit.replacement;
                done = Some(edit.site.range().end);
            }
            self.fix_count += 1;
        }
        self.new = text + &self.new[done.unwrap_or(0)..];
    }

    fn write(&self) -> Result<(), Failure> {
        let path = self.old.path();
        (self.old.clone().replace(&self.form.encode(&self.new)))
            .map_err(|cause| files::cannot_write(path, &cause))?;
        let count = counted(self.fix_count, "finding");
        output::note(&format!("mended {count} in {}", path.display()));
        Ok(())
    }
}
