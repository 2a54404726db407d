//! A game whose rules, cards and tests have each been checked alone, and not yet linked.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use evc_load::{Assets, DeckFile, Files, Item, Loaded};
use evc_model::{Card, Diagnostic, Model, Site, Sources, limits};
use evc_story::Extras;
use evc_vm::Rules;

use crate::blame::name_cards;
use crate::options::Options;
use crate::parts::{CheckedGivens, Parts};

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
    /// What the lints have found in the cards, likewise.
    pub(crate) linted: Vec<Diagnostic>,
    are_rules_sound: bool,
}

impl Checked {
    pub(crate) fn new(
        path: &Path,
        options: Arc<Options>,
        loaded: Loaded,
        extras: Option<Extras>,
        parts: Arc<Parts>,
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
        found.extend(
            parts
                .cards
                .iter()
                .flat_map(|card| &card.diagnostics)
                .cloned(),
        );
        let of_givens = (parts.givens.iter().chain(&position)).map(|givens| &givens.diagnostics);
        let of_tests = parts.tests.iter().map(|test| &test.diagnostics);
        found.extend(of_givens.chain(of_tests).flatten().cloned());
        name_cards(&mut found, &parts.cards);
        Self {
            path: path.to_owned(),
            options,
            sources,
            items: Arc::new(loaded.items),
            decks: loaded.decks,
            extras: extras.map(Arc::new),
            parts,
            position,
            are_rules_sound: are_rules_sound && !limits::has_too_many_errors(&found),
            found,
            linted: Vec::new(),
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

    /// In the order of the files. The link adds those that need the whole set. Unless this is [for
    /// editing](Options::for_editing), it also adds the lints, when the syntax trees have made room.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.diagnostics_with(Vec::new(), Vec::new())
    }

    /// Placed, and each at its level.
    pub(crate) fn diagnostics_with(
        &self,
        of_set: Vec<Diagnostic>,
        linted: Vec<Diagnostic>,
    ) -> Vec<Diagnostic> {
        let mut found = arranged([of_set, self.found.clone()].concat(), &self.sources);
        limits::cut_short(&mut found);
        found.extend(self.linted.iter().cloned().chain(linted));
        let leveled = found.into_iter().filter_map(|it| self.at_level(it));
        arranged(leveled.collect(), &self.sources)
    }

    /// None if it is a warning that is allowed, or that is left out for a table of texts.
    fn at_level(&self, found: Diagnostic) -> Option<Diagnostic> {
        if self.options.lints.table.is_some() && !found.is_error() {
            return None;
        }
        let id = (found.card.as_ref()).and_then(|name| self.vocabulary().card_names.get(name));
        let card = id.and_then(|&id| self.parts.card(id));
        self.parts.rules.levels.apply(found, card)
    }

    pub(crate) fn wants_lints(&self) -> bool {
        let lints = &self.options.lints;
        self.are_rules_sound && !lints.skips_text && lints.table.is_none()
    }

    /// How long the typing should pause before a link is begun. It is about as long as the link
    /// takes, since one that the next key cancels has only been in that key's way.
    pub fn pause_before_link(&self) -> Duration {
        Duration::from_millis(40) + Duration::from_micros(30) * self.parts.cards.len() as u32
    }

    /// The cards that do not play as they are written.
    pub fn broken_cards(&self) -> impl Iterator<Item = &str> {
        let broken = self.parts.cards.iter().filter(|card| card.is_broken);
        broken.map(|card| card.name())
    }

    /// Each card that a family makes, with the place of that family.
    pub fn members(&self) -> impl Iterator<Item = (Site, &Card)> {
        let members = self.parts.cards.iter().filter(|card| card.is_member());
        members.map(|card| (self.sources.place(card.site), &*card.levels[0]))
    }

    /// A game of this one card, good only for drawing its faces. None if the card is broken.
    pub fn proof_of(&self, files: &dyn Files, name: &str) -> Option<Rules> {
        let (parts, rules) = (&self.parts, &self.parts.rules);
        let id = rules
            .model()
            .card_names
            .get(name)
            .filter(|_| self.are_rules_sound)?;
        let index = parts
            .index_of(*id)
            .filter(|&index| !parts.cards[index].is_broken)?;
        let mut items = rules.drawn_items.clone();
        items.push(self.items[rules.vocabulary.cards[index].0].clone());
        let filled = parts.cards[index].art_from_family();
        let assets = Assets::read(files, &self.path, &items, filled.as_slice(), &self.sources);
        parts.proof_sheet(&[index], &assets, &self.sources)
    }
}

/// Placed, and in the order of the files.
fn arranged(diagnostics: Vec<Diagnostic>, sources: &Sources) -> Vec<Diagnostic> {
    let mut placed = Vec::from_iter(diagnostics.into_iter().map(|it| it.placed(sources)));
    placed.sort_by_key(|diagnostic| diagnostic.site);
    placed.dedup();
    placed
}
