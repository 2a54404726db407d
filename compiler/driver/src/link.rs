//! The one stage that sees the whole set: it checks the cards together, and writes the bytecode.

use std::sync::Arc;

use evc_codegen::faces;
use evc_load::{Assets, Files, Item, TranslationFile, stored};
use evc_model::limits::{count_errors, has_too_many_errors};
use evc_model::{Card, Code, Diagnostic, IsCancelled, Model, Site, Sources, Usage};
use evc_resolve::check;
use evc_story::{CampaignTests, Extras};
use evc_vm::Rules;

use crate::blame::name_cards;
use crate::checked::Checked;
use crate::compilation::Compilation;
use crate::decks;
use crate::linting::{Faces, Lints};
use crate::testing::CompiledTest;
use crate::translations;

/// What the cards that stand in for broken ones may bring about.
const INDUCED: [Code; 4] = [
    Code::Unused,
    Code::IllegalDeck,
    Code::UnusualDeck,
    Code::StaleTranslation,
];

/// All that the link needs of the files.
pub struct LinkedFiles {
    /// The pictures and fonts.
    assets: Assets,
    translations: Vec<TranslationFile>,
}

impl Checked {
    pub fn link(self, files: &dyn Files) -> Compilation {
        let assets = self.read_assets(files);
        let linked = self.link_unless(assets, &|| false);
        linked.expect("nothing cancels it")
    }

    pub fn read_assets(&self, files: &dyn Files) -> LinkedFiles {
        let filled = Vec::from_iter(
            self.parts
                .cards
                .iter()
                .filter_map(|card| card.art_from_family()),
        );
        LinkedFiles {
            assets: Assets::read(files, &self.path, &self.items, &filled, &self.sources),
            translations: match self.options.bundle {
                Some(_) => Vec::new(),
                None => TranslationFile::all(files, &self.path),
            },
        }
    }

    /// None if it is cancelled.
    pub fn link_unless(
        mut self,
        LinkedFiles {
            assets,
            translations,
        }: LinkedFiles,
        is_cancelled: IsCancelled<'_>,
    ) -> Option<Compilation> {
        let stored_items = stored::sites(&self.items, &self.sources);
        let extras = self
            .extras
            .take()
            .filter(|_| count_errors(&self.found) == 0);
        // Unless the extras need them, the syntax trees go before the bytecode takes its room.
        let items = std::mem::take(&mut self.items);
        let extras = extras.map(move |extras| (extras, items));
        let mut link = Link {
            sources: self.sources.clone(),
            checked: &self,
            translations,
            found: Vec::new(),
            is_cancelled,
        };
        let game = match &extras {
            Some((extras, items)) => link.with_extras(&assets, extras, items)?,
            None => link.game(&assets)?,
        };
        link.finish(game, stored_items)
    }
}

struct Game {
    /// As it is written.
    model: Model,
    /// It has no error to play around.
    is_whole: bool,
    rules: Option<Rules>,
    tests: Vec<CompiledTest>,
}

struct Link<'a> {
    checked: &'a Checked,
    translations: Vec<TranslationFile>,
    sources: Sources,
    /// What only the link finds.
    found: Vec<Diagnostic>,
    is_cancelled: IsCancelled<'a>,
}

impl Link<'_> {
    fn with_extras(&mut self, assets: &Assets, extras: &Extras, items: &[Item]) -> Option<Game> {
        let checked = self.checked;
        let (game, campaign) = extras.beside(items, &checked.sources, || self.game(assets));
        let mut game = game?;
        if let Some(rules) = game.rules.as_ref().filter(|_| game.is_whole) {
            let plain = (rules, &game.model, &self.sources);
            let (whole, found, tests) =
                extras.compile(items, plain, campaign, self.is_cancelled)?;
            game.rules = Some(whole);
            self.found.extend(found);
            if let Some(CampaignTests {
                rules,
                model,
                scenarios,
            }) = tests
            {
                (game.tests).extend(CompiledTest::all(&model, scenarios, Some(&rules)));
            }
        }
        Some(game)
    }

    fn game(&mut self, assets: &Assets) -> Option<Game> {
        let options = &self.checked.options;
        let model = self.model_as_written();
        let usage = Usage::of(&model);
        self.go_on()?;
        let is_complete = count_errors(&self.checked.found) == 0;
        if !has_too_many_errors(&self.checked.found) {
            check::together(
                (&model, &usage),
                is_complete,
                &self.sources,
                &mut self.found,
            );
        }
        self.go_on()?;
        let is_whole = is_complete && count_errors(&self.found) == 0;
        let (rules, tests) = match &options.bundle {
            Some(rules) if is_whole => (self.adopt(rules.clone(), &model), Vec::new()),
            None if is_whole => self.generate(&model, &usage, assets),
            None if options.plays_around_errors => self.play_around(&model, assets),
            _ => (None, Vec::new()),
        };
        self.go_on()?;
        Some(Game {
            model,
            is_whole,
            rules,
            tests,
        })
    }

    /// Adds the lints that are still to be run.
    fn finish(mut self, game: Game, stored_items: Vec<Site>) -> Option<Compilation> {
        let Checked {
            parts,
            options,
            position,
            ..
        } = self.checked;
        let proof = options.lints.proof(|| game.rules.clone());
        if let Some(proof) = &proof {
            self.found
                .extend(proof.check_files(&game.model, &self.sources));
        }
        name_cards(&mut self.found, &parts.cards);
        let linted = match game.rules.as_ref().filter(|_| self.checked.wants_lints()) {
            Some(rules) if !options.plays_around_errors => {
                let (faces, context) = (Faces::Linked(rules), (&self.sources, &**options));
                Lints::default().recall(parts, faces, context, self.is_cancelled)?
            }
            _ => Vec::new(),
        };
        let mut diagnostics = self.checked.diagnostics_with(self.found.clone(), linted);
        if let Some(table) = options
            .lints
            .table
            .as_ref()
            .filter(|_| game.rules.is_some())
        {
            let levels = &parts.rules.levels;
            let mut of_rows = table.lint(&game.model, levels, proof.as_ref(), &mut self.sources);
            of_rows.sort_by_key(|found| found.site);
            of_rows.dedup();
            diagnostics.extend(of_rows);
        }
        Some(Compilation {
            of_set: self.found,
            diagnostics,
            sources: self.sources,
            rules: game.rules,
            position: position.as_ref().map(|it| it.position.position.clone()),
            tests: game.tests,
            pages: parts.rules.pages.clone(),
            stored_items,
            model: Arc::new(game.model),
        })
    }

    fn go_on(&self) -> Option<()> {
        (!(self.is_cancelled)()).then_some(())
    }

    /// Of a broken card or test it has what could be read.
    fn model_as_written(&self) -> Model {
        let Checked {
            parts, position, ..
        } = self.checked;
        let mut model = parts.rules.model().clone();
        model.cards = (parts.cards.iter().flat_map(|card| card.levels.clone())).collect();
        model
            .cards
            .extend_from_slice(&parts.rules.model().cards[model.cards.len()..]);
        model.tests = parts
            .tests
            .iter()
            .filter_map(|it| it.test.clone())
            .collect();
        (model.tests).extend(position.iter().map(|it| Arc::new(it.position.clone())));
        model
    }

    /// Cards and pictures are found in the rules by their numbers in the model.
    fn adopt(&mut self, rules: Rules, model: &Model) -> Option<Rules> {
        let mut names = rules.designs().iter().map(|design| &design.face.name);
        let has_cards = (model.cards.iter()).all(|card| names.next() == Some(&card.name.text));
        if has_cards && model.face.files.len() <= rules.layout().assets.len() {
            return Some(rules);
        }
        let message = "the source in this bundle is not that of its game";
        let error = Diagnostic::error(Code::Internal, model.game.site, message);
        self.found.push(error.help("Build it again."));
        None
    }

    fn generate(
        &mut self,
        model: &Model,
        usage: &Usage,
        assets: &Assets,
    ) -> (Option<Rules>, Vec<CompiledTest>) {
        let errors_before = count_errors(&self.found);
        let (mut program, scenarios) = evc_codegen::generate(
            model,
            usage,
            &self.sources,
            self.is_cancelled,
            &mut self.found,
        );
        if count_errors(&self.found) > errors_before || (self.is_cancelled)() {
            return (None, Vec::new());
        }
        program.layout = faces::layout(model, assets, &mut self.found);
        match Rules::from_program(program) {
            Ok(mut rules) => {
                decks::bundle(
                    &mut rules,
                    &self.checked.decks,
                    &self.sources,
                    &mut self.found,
                );
                self.found.extend(translations::bundle(
                    (&mut rules, model),
                    &self.translations,
                    &self.checked.options.lints,
                    &mut self.sources,
                ));
                (Some(rules), CompiledTest::all(model, scenarios, None))
            }
            Err(error) => {
                self.found.push(
                    Diagnostic::error(Code::Internal, model.game.site, error.to_string())
                        .help("This is a fault in evc, and not in the game. Please report it."),
                );
                (None, Vec::new())
            }
        }
    }

    /// The game without its broken tests, and with something that works for each broken card.
    fn play_around(
        &mut self,
        written: &Model,
        assets: &Assets,
    ) -> (Option<Rules>, Vec<CompiledTest>) {
        if !self.checked.are_rules_sound() {
            return (None, Vec::new());
        }
        let parts = &self.checked.parts;
        let mut model = written.clone();
        model.cards = (0..parts.cards.len())
            .flat_map(|index| self.playable(index))
            .collect();
        let whole_tests = parts.tests.iter().filter(|test| !test.is_broken);
        model.tests = whole_tests.filter_map(|it| it.test.clone()).collect();
        let cycles = Vec::from_iter(self.found.iter().filter(|it| it.code == Code::Cycle));
        for card in &mut model.cards {
            if cycles.iter().any(|cycle| card.site.contains(cycle.site)) {
                Arc::make_mut(card).abilities.clear();
            }
        }
        let (usage, mut cycles) = (Usage::of(&model), Vec::new());
        check::cycles(&model, &usage, &mut cycles);
        if !cycles.is_empty() {
            return (None, Vec::new());
        }
        let known = std::mem::take(&mut self.found);
        let game = self.generate(&model, &usage, assets);
        let is_of_former_card = |site| self.sources.is_in_former_item(site);
        (self.found).retain(|it| !INDUCED.contains(&it.code) && !it.sites().any(is_of_former_card));
        self.found.extend(known);
        game
    }

    /// The levels of a card: as it is written, or as it last compiled, or else as a draft.
    fn playable(&mut self, index: usize) -> Vec<Arc<Card>> {
        let parts = &self.checked.parts;
        let card = &parts.cards[index];
        if !card.is_broken {
            return card.levels.clone();
        }
        let former = parts.former_cards.get(&index);
        let former = former
            .filter(|former| former.shape == card.shape())
            .map(|former| {
                (self.sources).add_former_item(former.item.id, former.text.clone(), card.site);
                parts
                    .rules
                    .check_card(&former.item, card.first, &self.sources)
            });
        former
            .filter(|it| !it.is_broken)
            .map_or_else(|| card.as_draft(), |it| it.levels)
    }
}
