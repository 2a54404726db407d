//! Undo and redo, across all the files of a game.

use std::path::{Path, PathBuf};
use std::time::Duration;

use evc_assist::Splice;
use evc_host::Stopwatch;

/// A longer pause in the typing begins a new step.
const PAUSE: Duration = Duration::from_millis(1200);

/// Splices in one file, in order.
pub type Change = (PathBuf, Vec<Splice>);

/// What one undo takes back. The last change is made first.
pub struct Step {
    pub label: String,
    pub changes: Vec<Change>,
}

#[derive(Default)]
pub struct History {
    pub done: Vec<Step>,
    pub undone: Vec<Step>,
    /// When the last step was added to, while it may still grow.
    open_since: Option<Stopwatch>,
}

impl History {
    /// A step that `may_grow` takes in the next one with its label, if that comes soon.
    pub fn record(&mut self, step: Step, may_grow: bool) {
        let is_open = may_grow && self.open_since.is_some_and(|since| since.elapsed() < PAUSE);
        match self.done.last_mut() {
            Some(last) if is_open && last.label == step.label => last.changes.extend(step.changes),
            _ => self.done.push(step),
        }
        self.undone.clear();
        self.open_since = may_grow.then(Stopwatch::start);
    }

    pub fn close_step(&mut self) {
        self.open_since = None;
    }

    /// For a file that is gone.
    pub fn forget(&mut self, path: &Path) {
        for steps in [&mut self.done, &mut self.undone] {
            for step in steps.iter_mut() {
                step.changes.retain(|(changed, _)| changed != path);
            }
            steps.retain(|step| !step.changes.is_empty());
        }
    }
}
