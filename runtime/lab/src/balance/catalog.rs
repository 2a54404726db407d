//! The cards that are measured, and which design of each version of the game is which card.
//!
//! All the levels of a card count as one. Versions are matched by names and former names.

use std::collections::HashMap;

use evc_bytecode::{Design, DesignId, FunctionId, Standing};
use evc_vm::{Deck, Rules};
use serde::{Deserialize, Serialize};

use crate::decks::design_named;
use crate::stats::Contest;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Entry {
    pub name: String,
    pub kind: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Ability {
    /// An index into the entries.
    pub card: usize,
    /// The event that it waits for, or the value that it modifies.
    pub trigger: String,
    pub file: String,
    pub line: u32,
}

#[derive(Debug)]
pub(super) struct Version {
    pub rules: Rules,
    /// For each of its designs, an index into the current version's entries.
    cards: Vec<Option<usize>>,
    /// For each design of the current version, its own.
    designs: Vec<Option<DesignId>>,
    /// The earlier version has none of these.
    pub entries: Vec<Entry>,
    pub abilities: Vec<Ability>,
    pub ability_of: HashMap<FunctionId, usize>,
}

fn is_playable(design: &Design) -> bool {
    !matches!(design.standing, Standing::Draft | Standing::Internal)
}

impl Version {
    pub fn current(rules: &Rules) -> Self {
        let designs = rules.designs();
        let mut version = Self::empty(rules, designs.len());
        for (id, design) in (0..)
            .map(DesignId)
            .zip(designs)
            .filter(|(_, design)| is_playable(design))
        {
            let first_level = design
                .face
                .first_level
                .and_then(|first| version.card_of(first));
            let card = first_level.unwrap_or_else(|| {
                version.entries.push(entry(rules, id));
                version.entries.len() - 1
            });
            version.cards[id.index()] = Some(card);
            version.designs[id.index()] = Some(id);
            version.add_abilities(id, card);
        }
        version
    }

    pub fn earlier(old: &Rules, current: &Self, contest: Contest) -> Result<Self, String> {
        let new = &current.rules;
        if old.name() != new.name() {
            return Err(format!(
                "the old version is of another game: `{}`, not `{}`",
                old.name(),
                new.name()
            ));
        }
        if old.has_decks() != new.has_decks() || !old.seats().contains(&contest.seats) {
            return Err("the old version cannot be played with the same seats and decks".into());
        }
        let mut version = Self::empty(old, current.designs.len());
        for (id, design) in (0..).map(DesignId).zip(new.designs()) {
            let mut names = [&design.face.name]
                .into_iter()
                .chain(&design.face.former_names);
            let found = names.find_map(|name| design_named(old, name).ok());
            if let Some(own) =
                found.filter(|own| is_playable(design) && is_playable(old.design(*own)))
            {
                version.designs[id.index()] = Some(own);
                version.cards[own.index()] = current.card_of(id);
            }
        }
        Ok(version)
    }

    fn empty(rules: &Rules, current_designs: usize) -> Self {
        Self {
            rules: rules.clone(),
            cards: vec![None; rules.designs().len()],
            designs: vec![None; current_designs],
            entries: Vec::new(),
            abilities: Vec::new(),
            ability_of: HashMap::new(),
        }
    }

    pub fn card_of(&self, design: DesignId) -> Option<usize> {
        *self.cards.get(design.index())?
    }

    /// Whether it has a design of the current version.
    pub fn has(&self, design: DesignId) -> bool {
        self.designs[design.index()].is_some()
    }

    /// The names of its own cards that fit.
    pub fn names_where(&self, fits: impl Fn(DesignId) -> bool) -> Vec<String> {
        let designs = (0..).map(DesignId).zip(self.rules.designs());
        let cards = designs.filter(|&(id, design)| {
            is_playable(design) && design.face.first_level.is_none() && fits(id)
        });
        cards.map(|(_, design)| design.face.name.clone()).collect()
    }

    /// The cards are of the current version.
    pub fn deck_of(&self, cards: &[DesignId]) -> Deck {
        Deck::of_designs(
            cards
                .iter()
                .filter_map(|card| self.designs[card.index()])
                .collect(),
        )
    }

    /// Those written on the card itself, and not those of its keywords or its kind.
    fn add_abilities(&mut self, id: DesignId, card: usize) {
        let own = self.rules.card_with(id);
        for handler in &own.design().handlers {
            let Some(line) = own.line_of(handler) else {
                continue;
            };
            let ability = Ability {
                card,
                trigger: self.rules.hooks()[handler.hook.index()].name.clone(),
                file: own.file().unwrap_or_default().to_owned(),
                line,
            };
            let known = self.abilities.iter().rposition(|other| *other == ability);
            let index = known.unwrap_or_else(|| {
                self.abilities.push(ability);
                self.abilities.len() - 1
            });
            self.ability_of.insert(handler.function, index);
        }
    }
}

fn entry(rules: &Rules, id: DesignId) -> Entry {
    let card = rules.card_with(id);
    Entry {
        name: card.name().to_owned(),
        kind: card.kind().to_owned(),
    }
}
