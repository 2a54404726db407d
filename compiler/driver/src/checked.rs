//! A game whose rules, cards and tests have each been checked alone, and not yet linked.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use evc_bytecode::AttributeId;
use evc_load::{Assets, DeckFile, Files, Item, Loaded};
use evc_model::{Card, Diagnostic, ItemId, Model, Sources, limits};
use evc_story::Extras;
use evc_vm::Rules;
use rustc_hash::FxHashMap;

use crate::memory::Parts;
use crate::options::Options;
use crate::parts::{CheckedCard, CheckedGivens};

/// It is cheap to clone, so that one thread can show it while another links it.
#[derive(Clone)]
pub struct Checked {
    pub(crate) path: PathBuf,
    pub(crate) options: Arc<Options>,
    pub(crate) sources: Sources,
    pub(crate) items: Arc<Vec<Item>>,
    pub(crate) decks: Vec<DeckFile>,
    pub(crate) extras: Option<Arc<Extras>>,
    pub(crate) parts: Arc<Parts>,
    /// One that was typed into a file of its own.
    pub(crate) position: Option<Arc<CheckedGivens>>,
    /// Those of all parts, not yet placed.
    pub(crate) found: Vec<Diagnostic>,
    are_rules_sound: bool,
}

impl Checked {
    pub(crate) fn new(
        path: &Path,
        options: Arc<Options>,
        loaded: Loaded,
        extras: Option<Extras>,
        parts: Parts,
    ) -> Self {
        let (rules, sources) = (&parts.rules, loaded.sources);
        let position = (loaded.position).map(|lines| Arc::new(rules.check_givens(&lines)));
        let mut found = loaded.diagnostics;
        let is_of_card =
            |found: &Diagnostic| (parts.cards.iter()).any(|card| card.site.item == found.site.item);
        let are_rules_sound = rules.are_sound
            && !limits::has_too_many_errors(&found)
            && (found.iter()).all(|it| !rules.is_spoilt_by(it, &sources) || is_of_card(it));
        found.extend_from_slice(&rules.diagnostics);
        let of_cards = parts.cards.iter().map(|card| &card.diagnostics);
        let of_givens = (parts.givens.iter().chain(&position)).map(|givens| &givens.diagnostics);
        let of_tests = parts.tests.iter().map(|test| &test.diagnostics);
        found.extend(of_cards.chain(of_givens).chain(of_tests).flatten().cloned());
        name_cards(&mut found, &parts.cards);
        Self {
            path: path.to_owned(),
            options,
            sources,
            items: Arc::new(loaded.items),
            decks: loaded.decks,
            extras: extras.map(Arc::new),
            parts: Arc::new(parts),
            position,
            are_rules_sound: are_rules_sound && !limits::has_too_many_errors(&found),
            found,
        }
    }

    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// The rules, and of each card its name and kind.
    pub fn vocabulary(&self) -> &Arc<Model> {
        &self.parts.rules.vocabulary.model
    }

    /// Whether there is a game to link, if only around its broken cards.
    pub fn are_rules_sound(&self) -> bool {
        self.are_rules_sound
    }

    /// In the order of the files. The link adds those that need the whole set.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.diagnostics_with(Vec::new())
    }

    pub(crate) fn diagnostics_with(&self, mut more: Vec<Diagnostic>) -> Vec<Diagnostic> {
        let (model, lints) = (self.vocabulary(), &self.options.lints);
        let pages = evc_lint::pages(&model.style);
        more.extend(evc_lint::at_levels(
            model,
            &pages,
            lints,
            self.found.clone(),
        ));
        arranged(more, &self.sources)
    }

    /// The cards that do not play as they are written.
    pub fn broken_cards(&self) -> impl Iterator<Item = &str> {
        let broken = self.parts.cards.iter().filter(|card| card.is_broken);
        broken.map(|card| card.name())
    }

    /// A game of this one card, good only for drawing its faces. None if the card is broken.
    pub fn proof_of(&self, files: &dyn Files, name: &str) -> Option<Rules> {
        let (model, places) = (self.vocabulary(), &self.parts.rules.vocabulary.cards);
        let id = model
            .card_names
            .get(name)
            .filter(|_| self.are_rules_sound)?;
        let index = places.binary_search_by_key(id, |&(_, first)| first).ok()?;
        let card = self.parts.cards.get(index).filter(|card| !card.is_broken)?;
        let mut items = self.parts.rules.drawn_items.clone();
        items.push(self.items[places[index].0].clone());
        let assets = Assets::read(files, &self.path, &items, &self.sources);
        let levels: Vec<&Card> = card.levels.iter().map(|level| &**level).collect();
        let printed = printed_attributes(model, &self.parts.cards);
        let proof = evc_codegen::proof_sheet(model, &levels, &printed, &assets, &self.sources);
        Rules::from_program(proof).ok()
    }
}

/// Those that some card prints. Where a game does not say what its faces show, they show these.
pub(crate) fn printed_attributes(model: &Model, cards: &[Arc<CheckedCard>]) -> Vec<AttributeId> {
    let mut is_printed = vec![false; model.attributes.len()];
    for card in cards.iter().filter(|card| !card.is_broken) {
        for (id, _) in &card.levels[0].printed {
            is_printed[id.index()] = true;
        }
    }
    let ids = model.attribute_ids().map(|(id, _)| id);
    ids.filter(|id| is_printed[id.index()]).collect()
}

/// Says of each diagnostic which card it is in.
pub(crate) fn name_cards(diagnostics: &mut [Diagnostic], cards: &[Arc<CheckedCard>]) {
    let mut by_item: FxHashMap<ItemId, Vec<&mut Diagnostic>> = FxHashMap::default();
    for diagnostic in diagnostics {
        by_item
            .entry(diagnostic.site.item)
            .or_default()
            .push(diagnostic);
    }
    for card in cards {
        for diagnostic in by_item.get_mut(&card.site.item).into_iter().flatten() {
            if card.site.contains(diagnostic.site) {
                diagnostic.card = Some(card.name().to_owned());
            }
        }
    }
}

/// Placed, and in the order of the files.
pub(crate) fn arranged(diagnostics: Vec<Diagnostic>, sources: &Sources) -> Vec<Diagnostic> {
    let mut placed = Vec::from_iter(diagnostics.into_iter().map(|it| it.placed(sources)));
    placed.sort_by_key(|diagnostic| diagnostic.site);
    placed.dedup();
    limits::cut_short(&mut placed);
    placed
}
