//! Runs the stages, and holds what comes of them.

use std::borrow::Borrow;
use std::io;
use std::path::Path;
use std::sync::Arc;

use evc_codegen::faces;
use evc_host::threads::with_full_stack;
use evc_lint::{LintOptions, Page};
use evc_load::{Assets, DeckFile, Files, Loaded, Tests, load, stored};
use evc_model::{Code, Diagnostic, Model, Site, Sources, Usage, limits};
use evc_notation::Position;
use evc_notation::scenario::Scenario;
use evc_resolve::{check, declare};
use evc_story::{CampaignTests, Extras, Wanted};
use evc_vm::{Event, Rules};

use crate::decks;

/// A game as far as it could be compiled, with all that was found on the way.
pub struct Compilation {
    sources: Sources,
    diagnostics: Vec<Diagnostic>,
    rules: Option<Rules>,
    card_count: usize,
    position: Option<Position>,
    tests: Vec<CompiledTest>,
    pages: Vec<Page>,
    /// What a bundle keeps of the source.
    stored_items: Vec<Site>,
    pub model: Arc<Model>,
}

struct CompiledTest {
    name: String,
    site: Site,
    step_sites: Vec<Site>,
    scenario: Scenario,
    /// Those of the campaign, for a test of it.
    rules: Option<Rules>,
}

#[derive(Clone, Debug)]
pub struct TestResult {
    pub name: String,
    pub site: Site,
    pub failure: Option<TestFailure>,
}

#[derive(Clone, Debug)]
pub struct TestFailure {
    /// It points at the step that failed, with the expected value and the real one.
    pub diagnostic: Diagnostic,
    /// What led there.
    pub events: Vec<Event>,
}

/// Compiles a source file, or a folder that holds one game. It fails only if that cannot be read.
///
/// Tests add code to the game, so compile without them for a bundle or a record.
pub fn compile(files: &dyn Files, path: &Path, tests: Tests) -> io::Result<Compilation> {
    compile_with_lints(files, path, tests, &LintOptions::default())
}

/// As [`compile`], with other levels for the warnings, or with a table of texts to check.
pub fn compile_with_lints(
    files: &dyn Files,
    path: &Path,
    tests: Tests,
    lints: &LintOptions,
) -> io::Result<Compilation> {
    compile_with_extras(files, path, (tests, tests.into()), lints)
}

/// Compiles a game with its variants and its campaign, which [`Tests::None`] leaves out.
pub fn compile_whole(
    files: &dyn Files,
    path: &Path,
    lints: &LintOptions,
) -> io::Result<Compilation> {
    compile_with_extras(files, path, (Tests::None, Wanted::All), lints)
}

fn compile_with_extras(
    files: &dyn Files,
    path: &Path,
    (tests, wanted): (Tests, Wanted),
    lints: &LintOptions,
) -> io::Result<Compilation> {
    let mut loaded = load(files, path, tests)?;
    let extras = Extras::gather(files, path, &mut loaded, wanted);
    Ok(with_full_stack(|| {
        Compilation::with_extras(loaded, extras, lints)
    }))
}

/// Compiles a game together with a file of `given` lines, for [`Compilation::position`].
pub fn compile_with_position(
    files: &dyn Files,
    path: &Path,
    position: &Path,
) -> io::Result<Compilation> {
    let mut loaded = load(files, path, Tests::None)?;
    loaded.add_position(files, position)?;
    Ok(with_full_stack(|| {
        Compilation::new(loaded, &LintOptions::default())
    }))
}

/// Reads the source in a bundle again, to check texts or a `position` against it. The rules stay
/// those of the bundle, whose path is for messages. It fails if the bundle has no source.
pub fn compile_bundled(
    (rules, path): (&Rules, &Path),
    position: Option<(&dyn Files, &Path)>,
    lints: &LintOptions,
) -> io::Result<Compilation> {
    let mut loaded = stored::load(rules.source(), path)?;
    if let Some((files, position)) = position {
        loaded.add_position(files, position)?;
    }
    Ok(with_full_stack(|| {
        Compilation::against(Some(rules.clone()), loaded, lints)
    }))
}

/// What the later stages need of the files. It holds no syntax tree.
struct Declared {
    model: Model,
    sources: Sources,
    diagnostics: Vec<Diagnostic>,
    position: Option<Position>,
    stored_items: Vec<Site>,
    assets: Assets,
    decks: Vec<DeckFile>,
}

impl Declared {
    /// Files that are handed over are freed here, before the later stages take their memory.
    fn new(loaded: impl Borrow<Loaded>) -> Self {
        let loaded: &Loaded = loaded.borrow();
        let (items, position) = (&loaded.items, loaded.position.as_ref());
        let mut diagnostics = loaded.diagnostics.clone();
        let model = match evc_resolve::excess(items) {
            Some(refusal) => {
                diagnostics.push(refusal);
                Model::default()
            }
            None => declare::declare(items, position, &loaded.sources, &mut diagnostics),
        };
        Self {
            position: (position.and(model.tests.last())).map(|test| test.position.clone()),
            model,
            sources: loaded.sources.clone(),
            diagnostics,
            stored_items: stored::sites(loaded),
            assets: loaded.assets.clone(),
            decks: loaded.decks.clone(),
        }
    }
}

impl Compilation {
    pub fn with_extras(
        loaded: impl Borrow<Loaded> + Send,
        extras: Extras,
        lints: &LintOptions,
    ) -> Self {
        let (mut compilation, campaign) = extras.beside(|| Self::new(loaded, lints));
        let game = (compilation.rules()).map(|it| (it, &*compilation.model, compilation.sources()));
        if let Some((whole, found, tests)) = game.and_then(|game| extras.compile(game, campaign)) {
            let found = evc_lint::at_levels(&compilation.model, compilation.pages(), lints, found);
            compilation.extend(whole, found, tests);
        }
        compilation
    }

    pub fn new(loaded: impl Borrow<Loaded>, lints: &LintOptions) -> Self {
        Self::against(None, loaded, lints)
    }

    /// The rules of a bundle take the place of those that the files would give.
    fn against(
        bundled_rules: Option<Rules>,
        loaded: impl Borrow<Loaded>,
        lints: &LintOptions,
    ) -> Self {
        let Declared {
            mut model,
            sources,
            mut diagnostics,
            position,
            stored_items,
            assets,
            decks,
        } = Declared::new(loaded);
        let usage = Usage::of(&model);
        if !limits::has_too_many_errors(&diagnostics) {
            check::check(&model, &usage, &sources, &mut diagnostics);
        }
        if !diagnostics.iter().any(Diagnostic::is_error) {
            evc_text::describe_cards(&mut model, &mut diagnostics);
        }
        let model = Arc::new(model);
        let mut compilation = Self {
            sources,
            diagnostics,
            rules: None,
            position,
            card_count: model
                .cards
                .iter()
                .filter(|card| card.first_level.is_none())
                .count(),
            tests: Vec::new(),
            stored_items,
            pages: evc_lint::pages(&model.style),
            model: Arc::clone(&model),
        };
        match bundled_rules {
            _ if compilation.has_errors() => {}
            Some(rules) => compilation.adopt(rules, &model),
            None => compilation.generate(&model, &usage, &assets, &decks),
        }
        compilation.arrange_diagnostics(&model);
        evc_lint::lint(
            (&model, compilation.rules.as_ref()),
            &compilation.pages,
            lints,
            &mut compilation.sources,
            &mut compilation.diagnostics,
        );
        compilation
    }

    /// Cards and pictures are found in the rules by their numbers in the model.
    fn adopt(&mut self, rules: Rules, model: &Model) {
        let mut names = rules.designs().iter().map(|design| &design.face.name);
        let has_cards = (model.cards.iter()).all(|card| names.next() == Some(&card.name.text));
        if has_cards && model.face.files.len() <= rules.layout().assets.len() {
            self.rules = Some(rules);
        } else {
            let message = "the source in this bundle is not that of its game";
            self.diagnostics.push(
                Diagnostic::error(Code::Internal, model.game.site, message).help("Build it again."),
            );
        }
    }

    fn generate(&mut self, model: &Model, usage: &Usage, assets: &Assets, decks: &[DeckFile]) {
        let (mut program, scenarios) =
            evc_codegen::generate(model, usage, &self.sources, &mut self.diagnostics);
        if self.has_errors() {
            return;
        }
        program.layout = faces::layout(model, assets, &mut self.diagnostics);
        match Rules::from_program(program) {
            Ok(mut rules) => {
                decks::bundle(&mut rules, decks, &self.sources, &mut self.diagnostics);
                self.rules = Some(rules);
            }
            Err(error) => self.diagnostics.push(
                Diagnostic::error(Code::Internal, model.game.site, error.to_string())
                    .help("This is a fault in evc, and not in the game. Please report it."),
            ),
        }
        self.add_tests(model, scenarios, None);
    }

    /// Takes the rules with their variants and campaign, and what compiling those has found.
    pub fn extend(
        &mut self,
        whole: Rules,
        mut found: Vec<Diagnostic>,
        tests: Option<CampaignTests>,
    ) {
        self.rules = Some(whole);
        found.sort_by_key(|diagnostic| diagnostic.site);
        found.dedup();
        self.diagnostics.extend(found);
        if let Some(tests) = tests {
            self.add_tests(&tests.model, tests.scenarios, Some(&tests.rules));
        }
    }

    fn add_tests(&mut self, model: &Model, scenarios: Vec<Scenario>, rules: Option<&Rules>) {
        let compiled = model
            .tests
            .iter()
            .zip(scenarios)
            .map(|(test, scenario)| CompiledTest {
                name: test.name.clone(),
                site: test.site,
                step_sites: test.steps.iter().map(|(_, site)| *site).collect(),
                scenario,
                rules: rules.cloned(),
            });
        self.tests.extend(compiled);
    }

    /// Puts them in the order of the files, and names the card that each is in.
    fn arrange_diagnostics(&mut self, model: &Model) {
        self.diagnostics.sort_by_key(|diagnostic| diagnostic.site);
        self.diagnostics.dedup();
        limits::cut_short(&mut self.diagnostics);
        let mut cards: Vec<_> = model
            .cards
            .iter()
            .filter(|card| card.first_level.is_none())
            .map(|card| (card.site, &card.name.text))
            .collect();
        cards.sort_unstable();
        for diagnostic in &mut self.diagnostics {
            let start = |site: &Site| (site.file, site.start);
            let later = cards.partition_point(|(site, _)| start(site) <= start(&diagnostic.site));
            let around = cards[..later]
                .last()
                .filter(|(site, _)| site.contains(diagnostic.site));
            if let Some((_, name)) = around {
                diagnostic.card = Some((*name).clone());
            }
        }
    }

    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// A page for each code, with the rules for text as this game's style makes them.
    pub fn pages(&self) -> &[Page] {
        &self.pages
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// There are none if a source has an error. A deck or a picture that has one is only left out.
    pub fn rules(&self) -> Option<&Rules> {
        self.rules.as_ref()
    }

    /// The [rules](Self::rules) as a bundle that also holds their source, for [`compile_bundled`].
    pub fn to_bundle(&self) -> Option<String> {
        let source = stored::parts(&self.stored_items, &self.sources);
        Some(self.rules.as_ref()?.to_bundle_with(source))
    }

    pub fn position(&self) -> Option<&Position> {
        self.position.as_ref()
    }

    pub fn card_count(&self) -> usize {
        self.card_count
    }

    /// Runs each test whose name is wanted.
    pub fn run_tests(&self, is_wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = TestResult> {
        let tests = self.tests.iter().filter(move |test| is_wanted(&test.name));
        tests.filter_map(|test| Some(test.run(test.rules.as_ref().or(self.rules())?)))
    }
}

impl CompiledTest {
    fn run(&self, rules: &Rules) -> TestResult {
        let failure = rules.run_test(&self.scenario).err().map(|failure| {
            let site = failure.step.map_or(self.site, |step| self.step_sites[step]);
            TestFailure {
                diagnostic: Diagnostic::error(Code::TestFailed, site, self.name.as_str())
                    .help(format!("expected: {}", failure.expected))
                    .help(format!("   found: {}", failure.found)),
                events: failure.events,
            }
        });
        TestResult {
            name: self.name.clone(),
            site: self.site,
            failure,
        }
    }
}
