//! The deck rules that some cards break, each told in a designer's words.

use std::collections::BTreeMap;
use std::ops::Range;

use evc_bytecode::{DeckLimit, DeckMeasure, DeckPremise, DesignId, PoolId, Standing};
use evc_terms::names::counted;

use super::{Deck, DeckLine, DeckProblem};
use crate::Rules;
use crate::deck_limits::{Quota, namesakes};

/// The cards of a deck, and the rules that they are held to.
pub(super) struct Contents<'a> {
    rules: &'a Rules,
    format: Option<usize>,
    /// A sideboard that the rules do not speak of is left out.
    has_sideboard: bool,
    cards: BTreeMap<DesignId, Copies>,
    /// For each design, the first with its printed name.
    names: Vec<DesignId>,
}

#[derive(Default)]
struct Copies {
    in_deck: usize,
    in_sideboard: usize,
    /// The last line that names the card.
    span: Range<usize>,
}

impl<'a> Contents<'a> {
    fn new(rules: &'a Rules, format: Option<usize>) -> Self {
        let mut limits = rules.deck_rules().limits_in(format);
        Self {
            rules,
            format,
            has_sideboard: limits.any(|limit| limit.measure == DeckMeasure::Sideboard),
            cards: BTreeMap::new(),
            names: namesakes(rules.program()),
        }
    }

    pub fn of(rules: &'a Rules, format: Option<usize>, deck: &Deck) -> Self {
        let mut contents = Self::new(rules, format);
        for (cards, is_sideboard) in [(&deck.cards, false), (&deck.sideboard, true)] {
            (cards.iter()).for_each(|&card| contents.add(card, 1, is_sideboard, 0..0));
        }
        contents
    }

    pub fn of_lines(rules: &'a Rules, format: Option<usize>, lines: &[DeckLine]) -> Self {
        let mut contents = Self::new(rules, format);
        for line in lines.iter().filter(|it| !it.is_aside || it.is_sideboard) {
            contents.add(line.design, line.count, line.is_aside, line.span.clone());
        }
        contents
    }

    fn add(&mut self, card: DesignId, count: usize, is_sideboard: bool, span: Range<usize>) {
        if count > 0 && (self.has_sideboard || !is_sideboard) {
            let copies = self.cards.entry(card).or_default();
            copies.span = span;
            match is_sideboard {
                true => copies.in_sideboard += count,
                false => copies.in_deck += count,
            }
        }
    }

    /// If the deck may grow, only those that further cards would not mend.
    pub fn problems(&self, may_grow: bool) -> Vec<DeckProblem> {
        let limits = self.rules.deck_rules().limits_in(self.format);
        let mut holding = Vec::from_iter(limits.filter(|limit| {
            (limit.given.iter())
                .all(|premise| self.witness(premise).is_some() == premise.is_present)
        }));
        // A deck that lacks its hero is told so, and not that each card is of another class.
        let is_unmet = |limit: &&DeckLimit| {
            let is_binding = limit.is_plain_count() && !limit.warning;
            is_binding && limit.min == 1 && self.amount(limit) == Some(0)
        };
        if may_grow || holding.iter().any(is_unmet) {
            holding.retain(|limit| limit.given.iter().all(|premise| premise.is_present));
        }
        let (by_card, whole): (Vec<_>, Vec<_>) =
            (holding.into_iter()).partition(|limit| limit.each || rules_cards_out(limit));
        let of_deck = (whole.iter()).filter_map(|limit| self.breach(limit, may_grow));
        let of_cards = self.cards.iter().filter_map(|(&card, copies)| {
            let (message, is_warning) = self.fault_of(card, &by_card, may_grow)?;
            Some(DeckProblem {
                span: Some(copies.span.clone()),
                message,
                is_warning,
            })
        });
        of_deck.chain(of_cards).collect()
    }

    fn is_in(&self, pool: Option<PoolId>, card: DesignId) -> bool {
        pool.is_none_or(|pool| self.rules.pool(pool).binary_search(&card).is_ok())
    }

    /// A card of the deck that the premise is about.
    fn witness(&self, premise: &DeckPremise) -> Option<DesignId> {
        let played = self.cards.iter().filter(|(_, copies)| copies.in_deck > 0);
        (played.map(|(&card, _)| card)).find(|&card| self.is_in(Some(premise.pool), card))
    }

    /// None for a sideboard that is not there.
    fn amount(&self, limit: &DeckLimit) -> Option<i64> {
        let count = |copies: &Copies| match limit.measure {
            DeckMeasure::Sideboard => copies.in_sideboard,
            _ => copies.in_deck,
        };
        let cards = self.cards.iter();
        let cards = cards.flat_map(|(&card, copies)| std::iter::repeat_n(card, count(copies)));
        let cards = Vec::from_iter(cards);
        (!cards.is_empty() || limit.measure != DeckMeasure::Sideboard)
            .then(|| Quota::of(self.rules.program(), limit, &self.names).amount(&cards))
    }

    fn breach(&self, limit: &DeckLimit, may_grow: bool) -> Option<DeckProblem> {
        let amount = self.amount(limit)?;
        let holder = match limit.measure {
            DeckMeasure::Sideboard => "sideboard",
            _ => "deck",
        };
        // The rule may name its bound, as in "the limit of your hero", and not give it.
        let bound = if amount > limit.max.into() {
            limit.max
        } else {
            limit.min
        };
        let figure = match limit.words.split(' ').any(|word| word == bound.to_string()) {
            true => String::new(),
            false => format!(", which is {bound}"),
        };
        is_broken(limit, amount, may_grow).then(|| DeckProblem {
            span: None,
            message: format!(
                "{}{figure}, and this {holder} has {amount}",
                self.demand(limit)
            ),
            is_warning: limit.warning,
        })
    }

    /// What is wrong with the card, and whether that is only a warning.
    fn fault_of(
        &self,
        card: DesignId,
        limits: &[&DeckLimit],
        may_grow: bool,
    ) -> Option<(String, bool)> {
        let design = self.rules.design(card);
        let name = &design.face.name;
        let broken = limits.iter().filter(|limit| {
            let (copies, _) = self.copies(card, limit.pool);
            self.is_in(limit.pool, card) && is_broken(limit, copies as i64, may_grow)
        });
        let broken = broken.min_by_key(|limit| (limit.warning, limit.each));
        let (copies, has) = self.copies(card, None);
        let message = match (design.standing, design.limit, broken) {
            (Standing::Draft, ..) => format!("`{name}` is a draft, and cannot be played"),
            (Standing::Uncollectible, ..) => (self.rules.ban_of(card))
                .unwrap_or_else(|| format!("`{name}` cannot be put in a deck")),
            (_, Some(limit), _) if copies > limit as usize => {
                format!("{has}, which is limited to {limit}")
            }
            (.., Some(limit)) => return Some((self.objection(card, limit), limit.warning)),
            _ => return None,
        };
        Some((message, false))
    }

    /// How many cards of the pool have the card's printed name, and the words that say so.
    fn copies(&self, card: DesignId, pool: Option<PoolId>) -> (usize, String) {
        let is_alike = |other: DesignId| self.names[other.index()] == self.names[card.index()];
        let alike =
            (self.cards.iter()).filter(|&(&other, _)| is_alike(other) && self.is_in(pool, other));
        let in_sideboard: usize = alike.clone().map(|(_, it)| it.in_sideboard).sum();
        let count = in_sideboard + alike.map(|(_, it)| it.in_deck).sum::<usize>();
        let holder = match in_sideboard {
            0 => "this deck has",
            _ => "this deck and its sideboard have",
        };
        let name = &self.rules.design(card).face.name;
        (
            count,
            format!("{holder} {} of `{name}`", counted(count, "copy")),
        )
    }

    fn objection(&self, card: DesignId, limit: &DeckLimit) -> String {
        if limit.each {
            let (_, has) = self.copies(card, limit.pool);
            return format!("{has}, and {}", self.demand(limit));
        }
        let name = &self.rules.design(card).face.name;
        let (setting, words) = (self.setting(limit), &limit.words);
        match (limit.measure, limit.warning) {
            (_, true) => format!("`{name}` goes against the advice `{words}`{setting}"),
            (DeckMeasure::Banned, _) => format!("`{name}` is banned{setting}"),
            _ => format!("`{name}` breaks the rule `{words}`{setting}"),
        }
    }

    fn demand(&self, limit: &DeckLimit) -> String {
        let verb = if limit.warning { "advise" } else { "ask for" };
        match self.setting(limit).trim_start() {
            "" => format!("the rules {verb} {}", limit.words),
            setting => format!("{setting} the rules {verb} {}", limit.words),
        }
    }

    /// Such as " in standard with `Witch`".
    fn setting(&self, limit: &DeckLimit) -> String {
        let formats = &self.rules.deck_rules().formats;
        let format = limit.format.map(|it| format!(" in {}", formats[it].name));
        let witnesses = limit.given.iter().filter_map(|it| self.witness(it));
        let names = witnesses.map(|card| format!("`{}`", self.rules.design(card).face.name));
        let names = Vec::from_iter(names).join(" and ");
        let with = if names.is_empty() { "" } else { " with " };
        format!("{}{with}{names}", format.unwrap_or_default())
    }
}

/// Such a limit is about each card by itself, and so holds for a sideboard too.
fn rules_cards_out(limit: &DeckLimit) -> bool {
    let is_count = matches!(limit.measure, DeckMeasure::Cards | DeckMeasure::Banned);
    is_count && limit.max == 0 && limit.min == 0
}

fn is_broken(limit: &DeckLimit, amount: i64, may_grow: bool) -> bool {
    let is_too_low = limit.min > 0 && amount < limit.min.into() && !may_grow;
    is_too_low || (limit.max < u32::MAX && amount > limit.max.into())
}
