//! Every change to a document goes through here, and can be undone.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use evc_assist::Splice;

use super::history::{Change, Step};
use super::{Anchor, Document, Fix, Project};

impl Project {
    /// One step of the history, with changes to any files. A file that is not there is begun.
    pub fn edit(&mut self, label: &str, changes: Vec<Change>) {
        let selected = self.selected_name().map(str::to_owned);
        self.make_step(label, changes, false);
        self.snap_selection(selected);
    }

    /// Gives a range new text, as typing does: one step holds a run of changes with one label.
    pub fn type_over(&mut self, label: &str, path: &Path, range: Range<usize>, text: &str) {
        let old = self
            .document(path)
            .and_then(|d| d.text().get(range.clone()));
        if let Some(splice) = old.and_then(|old| Splice::between(old, text)) {
            let change = (path.to_owned(), vec![splice.shifted(range.start)]);
            self.make_step(label, vec![change], true);
        }
    }

    fn make_step(&mut self, label: &str, mut changes: Vec<Change>, may_grow: bool) {
        changes.retain(|(path, splices)| self.is_writable(path) && !splices.is_empty());
        if !changes.is_empty() {
            changes.reverse();
            let label = label.to_owned();
            let inverse = self.take(Step { label, changes });
            self.history.record(inverse, may_grow);
        }
    }

    /// Gives the step that takes it back.
    fn take(&mut self, step: Step) -> Step {
        let mut changes = Vec::new();
        for (path, mut splices) in step.changes.into_iter().rev() {
            splices.sort_by_key(|splice| splice.range.start);
            let document = self.documents.entry(path.clone());
            let inverse = document
                .or_insert_with(|| Document::new(&path))
                .apply(&splices);
            changes.push((path, inverse));
        }
        self.follow_selection();
        self.compile();
        Step { changes, ..step }
    }

    /// Gives the place that changed.
    pub fn undo(&mut self) -> Option<Anchor> {
        let step = self.history.done.pop()?;
        let (inverse, place) = self.retrace(step);
        self.history.undone.push(inverse);
        place
    }

    pub fn redo(&mut self) -> Option<Anchor> {
        let step = self.history.undone.pop()?;
        let (inverse, place) = self.retrace(step);
        self.history.done.push(inverse);
        place
    }

    fn retrace(&mut self, step: Step) -> (Step, Option<Anchor>) {
        self.history.close_step();
        let selected = self.selected_name().map(str::to_owned);
        let inverse = self.take(step);
        self.snap_selection(selected);
        let place = match &inverse.changes[..] {
            [.., (path, splices)] if splices.len() == 1 => {
                let is_alone = inverse.changes.iter().all(|(other, _)| other == path);
                let document = self.document(path).filter(|_| is_alone);
                document.map(|document| document.anchor(splices[0].range.clone()))
            }
            _ => None,
        };
        (inverse, place)
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.history.done.last().map(|step| step.label.as_str())
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.history.undone.last().map(|step| step.label.as_str())
    }

    /// Does nothing if the words that it would replace have been changed meanwhile.
    pub fn apply_fix(&mut self, fix: &Fix) {
        let mut changes: BTreeMap<PathBuf, Vec<Splice>> = BTreeMap::new();
        for (place, old, new) in &fix.edits {
            let found = self.locate(place);
            let Some((_, range)) = found.filter(|(d, at)| d.text()[at.clone()] == *old) else {
                return;
            };
            changes
                .entry(place.path.clone())
                .or_default()
                .push(Splice::new(range, new));
        }
        self.edit("the fix", changes.into_iter().collect());
    }
}
