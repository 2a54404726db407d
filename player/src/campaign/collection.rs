//! A player's cards, and the decks made of them. A deck is a list with a name for each copy, and
//! several decks may use the same copy.

use evc_terms::names::{self, capitalised, counted};
use evc_vm::{Card, Deck};

use super::{Campaign, Result, refuse};

fn copies_in(cards: &[String], card: &str) -> u32 {
    cards.iter().filter(|other| *other == card).count() as u32
}

impl Campaign {
    /// Each card with its copies, in the order of the set.
    pub fn collection(&self) -> Vec<(&str, u32)> {
        let cards = self.rules.cards().flat_map(|card| card.levels());
        let counted = cards.map(|card| (card.name(), self.owned(card.name())));
        counted.filter(|&(_, copies)| copies > 0).collect()
    }

    /// The cards that the game no longer has. They are kept, in case they come back.
    pub fn lost_cards(&self) -> Vec<(&str, u32)> {
        let cards = (self.progress.cards.iter()).map(|(name, &copies)| (name.as_str(), copies));
        (cards.filter(|(name, _)| self.rules.find_card(name).is_none())).collect()
    }

    pub fn owned(&self, card: &str) -> u32 {
        self.progress.cards.get(card).copied().unwrap_or(0)
    }

    /// How many copies no deck needs.
    pub fn spare(&self, card: &str) -> u32 {
        let needed = (self.progress.decks.values()).map(|deck| copies_in(deck, card));
        self.owned(card).saturating_sub(needed.max().unwrap_or(0))
    }

    pub fn decks(&self) -> Vec<&str> {
        self.progress.decks.keys().map(String::as_str).collect()
    }

    pub fn deck(&self, name: &str) -> Option<&[String]> {
        self.progress.decks.get(name).map(Vec::as_slice)
    }

    /// The one that duels are played with.
    pub fn chosen_deck(&self) -> &str {
        &self.progress.chosen_deck
    }

    /// Why these cards cannot be played, if they cannot.
    pub fn deck_problems(&self, cards: &[String]) -> Vec<String> {
        let mut problems = self.shortages(cards);
        let broken = Deck::legal(&self.rules, cards).err();
        problems.extend(broken.map(|problem| sentence(&problem)));
        problems
    }

    /// The error says why one more copy does not fit.
    pub fn can_add(&self, cards: &[String], card: &str) -> std::result::Result<(), String> {
        let more = [cards, &[card.to_owned()]].concat();
        if copies_in(&more, card) > self.owned(card) {
            return Err(format!("You have no further copy of {card}."));
        }
        let known = more
            .iter()
            .filter(|name| self.rules.find_card(name).is_some());
        self.rules
            .card(card)
            .map_err(|problem| sentence(&problem))?;
        let deck = Deck::of(&self.rules, &known.collect::<Vec<_>>())?;
        (deck.excess(&self.rules)).map_or(Ok(()), |problem| Err(sentence(&problem)))
    }

    /// Keeps what fits of these cards, and adds others of the collection until they can be played.
    pub fn fill_deck(&self, cards: &[String]) -> Option<Vec<String>> {
        let mut deck = Vec::new();
        for card in cards {
            deck.extend(self.can_add(&deck, card).ok().map(|()| card.clone()));
        }
        let limits = self.rules.deck_limits();
        let design = |name: &str| Some(*Deck::of(&self.rules, &[name]).ok()?.designs().first()?);
        let chosen = self.deck(self.chosen_deck()).unwrap_or_default();
        let candidates: Vec<&str> = (chosen.iter().map(String::as_str))
            .chain(self.collection().into_iter().map(|(name, _)| name))
            .collect();
        while !self.deck_problems(&deck).is_empty() {
            let designs: Vec<_> = deck.iter().filter_map(|name| design(name)).collect();
            let lacks = |card| limits.needs_met_by(&designs, card);
            let has_room = |card| limits.are_plain() || limits.has_room(&designs, card);
            let fitting = (candidates.iter()).filter(|card| {
                self.can_add(&deck, card).is_ok() && design(card).is_some_and(has_room)
            });
            let best = fitting.min_by_key(|card| std::cmp::Reverse(design(card).map(lacks)))?;
            deck.push((*best).to_owned());
        }
        Some(deck)
    }

    /// Adds a deck, or replaces the one of that name. Only the chosen deck must be playable.
    pub fn save_deck(&mut self, name: &str, cards: &[String]) -> Result<()> {
        let name = deck_name(name)?;
        if name == self.chosen_deck() {
            self.require_free_deck()?;
            self.require_playable(cards)?;
        }
        (self.shortages(cards).into_iter().next()).map_or(Ok(()), refuse)?;
        self.change(|progress| drop(progress.decks.insert(name, cards.to_vec())))
    }

    pub fn choose_deck(&mut self, name: &str) -> Result<()> {
        self.require_free_deck()?;
        self.require_playable(self.require_deck(name)?)?;
        self.change(|progress| progress.chosen_deck = name.to_owned())
    }

    pub fn delete_deck(&mut self, name: &str) -> Result<()> {
        self.require_deck(name)?;
        if name == self.chosen_deck() {
            return refuse("You play with this deck. Choose another one first.");
        }
        self.change(|progress| drop(progress.decks.remove(name)))
    }

    pub fn rename_deck(&mut self, old: &str, new: &str) -> Result<()> {
        let (cards, new) = (self.require_deck(old)?.to_vec(), deck_name(new)?);
        if new != old && self.deck(&new).is_some() {
            return refuse(format!("You already have a deck called {new}."));
        }
        self.change(|progress| {
            progress.decks.remove(old);
            if progress.chosen_deck == old {
                progress.chosen_deck.clone_from(&new);
            }
            progress.decks.insert(new, cards);
        })
    }

    fn require_deck(&self, name: &str) -> Result<&[String]> {
        let missing = || refuse(format!("You have no deck called {name}."));
        self.deck(name).map_or_else(missing, Ok)
    }

    fn require_free_deck(&self) -> Result<()> {
        self.run().map_or(Ok(()), |run| {
            refuse(format!("You cannot change decks during {}.", run.series))
        })
    }

    pub(super) fn require_playable(&self, cards: &[String]) -> Result<()> {
        let problem = self.deck_problems(cards).into_iter().next();
        problem.map_or(Ok(()), |problem| {
            refuse(format!("This deck cannot be played. {problem}"))
        })
    }

    fn shortages(&self, cards: &[String]) -> Vec<String> {
        let mut short: Vec<&String> = cards.iter().collect();
        short.sort_unstable();
        short.dedup();
        short.retain(|card| copies_in(cards, card) > self.owned(card));
        let explain = |card: &String| {
            let needed = counted(copies_in(cards, card) as usize, "copy");
            format!(
                "It has {needed} of {card}, and you own {}.",
                self.owned(card)
            )
        };
        short.into_iter().map(explain).collect()
    }

    /// Follows renamed cards, tells of those that are gone, and sees to it that a deck can be made.
    pub(super) fn fit_collection_to_set(&mut self) {
        let rules = self.rules.clone();
        let current = |name: &str| rules.find_card(name).map_or(name, Card::name).to_owned();
        for (name, copies) in std::mem::take(&mut self.progress.cards) {
            self.progress.gain(&current(&name), copies);
        }
        for card in self.progress.decks.values_mut().flatten() {
            *card = current(card);
        }
        let lost = self.lost_cards().into_iter().map(|(card, copies)| {
            let copies = counted(copies as usize, "copy");
            format!(
                "{card} is no longer in the game. Your save keeps {copies}, in case it returns."
            )
        });
        self.notices = lost.collect();
        let chosen = self.deck(self.chosen_deck()).unwrap_or_default();
        if self.deck_problems(chosen).is_empty() {
            return;
        }
        let name = self.chosen_deck();
        (self.notices).push(format!(
            "Your deck \"{name}\" has to be mended before you play."
        ));
        self.progress.run = None;
        if self.fill_deck(&[]).is_none() {
            for card in &self.story.starting_deck {
                let missing = copies_in(&self.story.starting_deck, card) > self.owned(card);
                self.progress.gain(card, missing.into());
            }
            (self.notices).push("You get the cards of the starting deck again.".into());
        }
    }
}

fn deck_name(name: &str) -> Result<String> {
    match names::tidy(name) {
        name if name.is_empty() => refuse("A deck needs a name."),
        name => Ok(name),
    }
}

fn sentence(problem: &str) -> String {
    let stop = if problem.ends_with('?') { "" } else { "." };
    format!("{}{stop}", capitalised(&problem.replace('`', "")))
}
