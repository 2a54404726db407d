//! Which cards are exported, and how many of each.

use std::io;

use evc_vm::{Card, Deck, Rules};
use indexmap::{IndexMap, IndexSet};

use crate::{Face, Renderer, proof};

/// Cards of one game, each with its number of copies.
#[derive(Clone)]
pub struct PrintRun {
    pub(super) renderer: Renderer,
    pub(super) title: String,
    /// By the card's name, in the order of printing.
    pub(super) entries: IndexMap<String, usize>,
}

impl PrintRun {
    /// What the box holds: each card as often as the pack has it, and one of any other. Where the
    /// game says what its pack is, the only others are those that its cards can make.
    pub fn set(renderer: &Renderer) -> Self {
        let rules = renderer.rules();
        let fewest = usize::from(!rules.layout().prints_pack_alone);
        let mut run = Self::cards(renderer, []);
        for card in rules.cards() {
            let copies = card.copies().unwrap_or(1).max(fewest);
            card.levels()
                .for_each(|level| run.add(level.name(), copies));
        }
        if rules.layout().prints_pack_alone {
            for token in run.tokens() {
                run.entries.entry(token).or_insert(1);
            }
        }
        run
    }

    /// One of each card and each of its levels, in the pack or not.
    pub fn one_of_each(renderer: &Renderer) -> Self {
        Self::cards(renderer, all_cards(renderer.rules()))
    }

    /// Refuses to export over a file with these bytes if it is one of the game's own pictures, as
    /// it is in a folder of art that is named after its cards.
    pub fn refuse_own_picture(&self, old: &[u8]) -> io::Result<()> {
        let assets = &self.renderer.rules().layout().assets;
        match assets.iter().any(|asset| asset.bytes() == old) {
            true => Err(io::Error::other("it is a picture that the game uses")),
            false => Ok(()),
        }
    }

    /// A card that comes several times has that many copies.
    pub fn cards<'a>(renderer: &Renderer, cards: impl IntoIterator<Item = Card<'a>>) -> Self {
        let mut run = Self {
            renderer: renderer.clone(),
            title: renderer.rules().shown_title().to_owned(),
            entries: IndexMap::new(),
        };
        cards.into_iter().for_each(|card| run.add(card.name(), 1));
        run
    }

    pub fn deck(renderer: &Renderer, deck: &Deck) -> Self {
        let rules = renderer.rules();
        let names = deck.card_names(rules).into_iter();
        let mut run = Self::cards(renderer, names.filter_map(|name| rules.find_card(name)));
        if !deck.name().is_empty() {
            deck.name().clone_into(&mut run.title);
        }
        run
    }

    /// Adds copies of each card that these can make, and of those that they can make in turn.
    pub fn add_tokens(&mut self, copies: usize) {
        self.tokens()
            .iter()
            .for_each(|token| self.add(token, copies));
    }

    fn tokens(&self) -> Vec<String> {
        let rules = self.renderer.rules();
        let made_by = |name: &str| rules.layout().tokens.get(name).into_iter().flatten();
        let mut tokens: IndexSet<&String> =
            self.entries.keys().flat_map(|name| made_by(name)).collect();
        let mut next = 0;
        while let Some(&token) = tokens.get_index(next) {
            tokens.extend(made_by(token));
            next += 1;
        }
        let cards = tokens.into_iter().filter_map(|name| rules.find_card(name));
        cards.map(|card| card.name().to_owned()).collect()
    }

    /// Keeps the cards that are new, or look different from those of an older version.
    pub fn keep_changed_since(&mut self, old: &Rules) {
        let now = &self.renderer;
        let before = old.in_language(now.rules().language());
        let before = Renderer::new(before.as_ref().unwrap_or(old));
        let face = |renderer: &Renderer, name: &str| {
            (renderer.rules().find_card(name)).map(|card| renderer.face(card))
        };
        (self.entries).retain(|name, _| face(&before, name) != face(now, name));
    }

    /// The different cards, each with its number of copies.
    pub fn iter(&self) -> impl Iterator<Item = (Card<'_>, usize)> {
        let rules = self.renderer.rules();
        (self.entries.iter()).filter_map(|(name, &copies)| Some((rules.find_card(name)?, copies)))
    }

    /// With all copies.
    pub fn card_count(&self) -> usize {
        self.entries.values().sum()
    }

    /// What will not print as it should, in a sentence for each card and cause.
    pub fn flaws(&self) -> Vec<String> {
        let mut flaws = proof::flaws_of_layout(&self.renderer);
        for Item { name, face, .. } in self.items() {
            flaws.extend(face.flaws().iter().map(|flaw| format!("`{name}`: {flaw}")));
        }
        flaws
    }

    fn add(&mut self, name: &str, copies: usize) {
        if copies > 0 {
            *self.entries.entry(name.to_owned()).or_default() += copies;
        }
    }

    pub(super) fn items(&self) -> Vec<Item<'_>> {
        let items = self.iter().map(|(card, copies)| Item {
            name: card.name(),
            translated_name: card.translated_name(),
            face: self.renderer.face(card),
            copies,
        });
        items.collect()
    }
}

pub(super) struct Item<'a> {
    pub name: &'a str,
    pub translated_name: Option<String>,
    pub face: Face,
    pub copies: usize,
}

pub(super) fn all_cards(rules: &Rules) -> impl Iterator<Item = Card<'_>> {
    rules.cards().flat_map(Card::levels)
}
