//! What comes of all the stages.

use std::sync::Arc;

use evc_lint::Page;
use evc_load::stored;
use evc_model::behaviour::{Behaviour, Detail};
use evc_model::{Diagnostic, Model, Site, Sources};
use evc_notation::Position;
use evc_vm::Rules;

use crate::checked::Checked;
use crate::testing::{CompiledTest, TestResult};

/// A game as far as it could be compiled, with all that was found on the way.
pub struct Compilation {
    pub(crate) sources: Sources,
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// Those of them that only the link finds, not yet placed.
    pub(crate) of_set: Vec<Diagnostic>,
    pub(crate) rules: Option<Rules>,
    pub(crate) position: Option<Position>,
    pub(crate) tests: Vec<CompiledTest>,
    pub(crate) pages: Vec<Page>,
    /// What a bundle keeps of the source.
    pub(crate) stored_items: Vec<Site>,
    pub model: Arc<Model>,
}

impl Compilation {
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// In the order of the files.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Those of a `later` check, until that is linked too: its own, and what this link has found in
    /// the items that are still the same.
    pub fn diagnostics_of(&self, later: &Checked) -> Vec<Diagnostic> {
        let stands = |site: Site| {
            let (then, now) = (self.sources.file(site), &later.sources.files);
            let file = now.get(self.sources.file_index(site) as usize);
            later.sources.is_in_present_item(site)
                || (!self.sources.is_in_present_item(site)
                    && file
                        .is_some_and(|file| (&file.path, &file.text) == (&then.path, &then.text)))
        };
        let standing = self.of_set.iter().filter(|found| found.sites().all(stands));
        later.diagnostics_with(standing.cloned().collect(), Vec::new())
    }

    /// A page for each code, with the rules for text as this game's style makes them.
    pub fn pages(&self) -> &[Page] {
        &self.pages
    }

    /// The usual wordings of generated text that a style can replace, each once.
    pub fn wordings(&self) -> Vec<String> {
        let mut seen = std::collections::HashSet::new();
        let all = evc_text::voice::Idiom::all(&self.model)
            .into_iter()
            .map(|(_, usual)| usual);
        all.filter(|usual| !usual.is_empty() && seen.insert(usual.to_lowercase()))
            .collect()
    }

    /// What each card does, by its name: in a form that can be compared, and in words.
    pub fn behaviours(&self) -> std::collections::HashMap<&str, (Behaviour, &str)> {
        let cards = self.model.cards.iter();
        cards
            .map(|card| {
                (
                    &*card.name.text,
                    (
                        Behaviour::of(&self.model, card, Detail::All),
                        &*card.described,
                    ),
                )
            })
            .collect()
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// There are none if a source has an error that is not [played
    /// around](crate::Options::plays_around_errors). A deck or a picture that has one is left out.
    pub fn rules(&self) -> Option<&Rules> {
        self.rules.as_ref()
    }

    /// The [rules](Self::rules) as a bundle that also holds their source.
    pub fn to_bundle(&self) -> Option<String> {
        let source = stored::parts(&self.stored_items, &self.sources);
        Some(self.rules.as_ref()?.to_bundle_with(source))
    }

    pub fn position(&self) -> Option<&Position> {
        self.position.as_ref()
    }

    pub fn card_count(&self) -> usize {
        let cards = self.model.cards.iter();
        cards.filter(|card| card.first_level.is_none()).count()
    }

    /// The row that an event names. In a broken card it is the heading.
    pub fn line(&self, file: &str, line: u32) -> Option<Site> {
        let files = &self.sources.files;
        let index = files.iter().position(|source| source.stored_name == file)?;
        let row = files[index].line_range(line.checked_sub(1)? as usize)?;
        Some(Site::in_file(index as u32, row))
    }

    /// Runs each test whose name is wanted, as the iterator is advanced.
    pub fn run_tests(&self, is_wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = TestResult> {
        let tests = self.tests.iter().filter(move |test| is_wanted(&test.name));
        tests
            .filter_map(|test| Some(test.run(test.rules.as_ref().or(self.rules())?, &self.sources)))
    }
}
