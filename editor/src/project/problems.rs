//! The compiler's diagnostics, at places that follow later edits.

use std::collections::HashSet;
use std::path::Path;

use evc_assist::Splice;
use evc_driver::{Diagnostic, Severity, Site, Sources};

use super::buffers::Buffers;
use super::document::Anchor;

/// A fix with a longer title is told by the words that it changes.
const LONGEST_TITLE: usize = 70;

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub severity: Severity,
    pub code: String,
    pub message: String,
    /// The label and the help.
    pub notes: Vec<String>,
    pub place: Anchor,
    pub fix: Option<Fix>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub title: String,
    /// A place, what stood there, and what should.
    pub edits: Vec<(Anchor, String, String)>,
}

impl Problem {
    fn identity(&self) -> (&Path, usize, &str) {
        (&self.place.path, self.place.range.start, &self.code)
    }
}

/// Turns the compiler's places into anchors.
pub struct Placer<'a> {
    sources: &'a Sources,
    buffers: &'a Buffers,
}

impl<'a> Placer<'a> {
    pub fn new(sources: &'a Sources, buffers: &'a Buffers) -> Self {
        Self { sources, buffers }
    }

    pub fn anchor(&self, site: Site) -> Anchor {
        (self.buffers).anchor(&self.sources.file(site).path, site.range())
    }

    /// Those that are not `known`.
    pub fn problems(&self, diagnostics: &[Diagnostic], known: &[Problem]) -> Vec<Problem> {
        let known: HashSet<_> = known.iter().map(Problem::identity).collect();
        let all = diagnostics.iter().map(|found| self.problem(found));
        all.filter(|it| !known.contains(&it.identity())).collect()
    }

    fn problem(&self, diagnostic: &Diagnostic) -> Problem {
        let fix = diagnostic.fix.as_ref().map(|fix| {
            let edits = fix.edits.iter().map(|edit| {
                let old = self.sources.text(edit.site).to_owned();
                (self.anchor(edit.site), old, edit.replacement.clone())
            });
            let edits: Vec<_> = edits.collect();
            Fix {
                title: short_title(fix.title(self.sources), &edits),
                edits,
            }
        });
        // The fix's button already says what was meant.
        let repeats_fix = fix.is_some() && diagnostic.meant.is_some();
        let label = Some(&diagnostic.label).filter(|label| !label.is_empty() && !repeats_fix);
        Problem {
            severity: diagnostic.severity,
            code: diagnostic.code.to_string(),
            message: diagnostic.message.clone(),
            notes: label.into_iter().chain(&diagnostic.help).cloned().collect(),
            place: self.anchor(diagnostic.site),
            fix,
        }
    }
}

fn short_title(title: String, edits: &[(Anchor, String, String)]) -> String {
    let [(_, old, new)] = edits else {
        return title;
    };
    let Some(change) = Splice::between(old, new).filter(|_| title.len() > LONGEST_TITLE) else {
        return title;
    };
    let start = old[..change.range.start].rfind(' ').map_or(0, |at| at + 1);
    let unchanged = old[change.range.end..].split_once(' ');
    let tail = unchanged.map_or(0, |(_, later_words)| later_words.len() + 1);
    let (old, new) = (&old[start..old.len() - tail], &new[start..new.len() - tail]);
    match format!("Replace `{old}` with `{new}`") {
        short if short.len() <= LONGEST_TITLE => short,
        _ => "Take the suggested words".to_owned(),
    }
}
