//! What the compiler says of the buffers.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use evc_assist::Vocabulary;
use evc_driver::{Checked, Compilation, Files, library_at};
use evc_render::Renderer;
use evc_vm::{Event, Rules};

use super::buffers::Buffers;
use super::catalogue::Catalogue;
use super::document::Anchor;
use super::families::Family;
use super::problems::{Placer, Problem};

/// What is known right after a key.
pub struct Report {
    pub(super) checked: Checked,
    pub vocabulary: Vocabulary,
    pub problems: Vec<Problem>,
    /// Sources and decks, in the order in which they were read. Tests and the campaign are not among them.
    pub files: Vec<PathBuf>,
    /// The cards that do not play as they are written.
    pub broken: HashSet<String>,
    pub(super) families: Vec<Family>,
    /// It draws the card that was in view, and no other.
    pub(super) proof: Option<Renderer>,
}

/// The whole set, linked.
pub struct Game {
    pub rules: Rules,
    pub renderer: Renderer,
    /// One for each translation.
    pub editions: Vec<Renderer>,
    pub catalogue: Catalogue,
    compilation: Compilation,
    revisions: HashMap<PathBuf, usize>,
}

pub struct TestReport {
    pub results: Vec<TestResult>,
    /// Those of the tests themselves, of variants and of the campaign.
    pub problems: Vec<Problem>,
}

pub struct TestResult {
    pub name: String,
    pub cards: Vec<String>,
    /// Its heading, or the step that failed.
    pub place: Anchor,
    /// The step that failed, what it expected, and what was found.
    pub failure: Option<String>,
}

impl Report {
    pub(super) fn new(checked: Checked, buffers: &Buffers, shown: Option<String>) -> Self {
        let sources = checked.sources();
        // The compiler has the libraries by heart, and reading them makes documents of them.
        for library in sources
            .files
            .iter()
            .filter(|file| library_at(&file.path).is_some())
        {
            let _ = buffers.read_shared(&library.path);
        }
        let placer = Placer::new(sources, buffers);
        let proof = shown.and_then(|name| checked.proof_of(buffers, &name));
        Self {
            vocabulary: Vocabulary::new(checked.vocabulary().clone(), sources),
            problems: placer.problems(&checked.diagnostics(), &[]),
            families: Family::all(&checked, &placer),
            files: sources.files.iter().map(|file| file.path.clone()).collect(),
            broken: checked.broken_cards().map(str::to_owned).collect(),
            proof: proof.as_ref().map(Renderer::new),
            checked,
        }
    }

    pub(super) fn has_broken_rule(&self) -> bool {
        !self.checked.are_rules_sound()
    }
}

impl Game {
    /// None if a rule is broken.
    pub(super) fn new(compilation: Compilation, buffers: &Buffers) -> Option<Self> {
        let rules = compilation.rules()?.clone();
        Some(Self {
            renderer: Renderer::new(&rules),
            editions: (rules.languages())
                .filter_map(|language| Some(Renderer::new(&rules.in_language(language).ok()?)))
                .collect(),
            catalogue: Catalogue::of(&rules),
            rules,
            compilation,
            revisions: buffers.revisions(),
        })
    }

    /// It draws in English if the game has no such language.
    pub fn renderer_in(&self, language: Option<&str>) -> &Renderer {
        let wanted = language.unwrap_or_default().replace('_', "-");
        let mut editions = self.editions.iter();
        let edition = editions.find(|it| it.rules().language().eq_ignore_ascii_case(&wanted));
        edition.unwrap_or(&self.renderer)
    }

    /// The line that an event of this game came from.
    pub fn origin(&self, event: &Event) -> Option<Anchor> {
        let site = self.compilation.line(event.file.as_ref()?, event.line?)?;
        let path = &self.compilation.sources().file(site).path;
        Some(Anchor {
            path: path.clone(),
            range: site.range(),
            revision: self.revisions.get(path).copied().unwrap_or(0),
        })
    }
}
