//! A pending decision and its options, as the seat that decides may see them.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::bytecode::{Sort, Visibility};
use crate::vm::{Offer, Question, seat_bit};
use crate::{Game, names, values};

/// A move in a record. A card is told by where it is, so no id lets a hidden one be tracked.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Move {
    /// Who moves, where several seats decide at once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seat: Option<usize>,
    pub action: String,
    /// Absent for a card that the seat does not know.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card: Option<String>,
    /// The card's place in its zone, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<usize>,
    /// The card's slot, from 1, in a zone that has slots.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slot: Option<u16>,
    /// Absent for the seat's own hand, unless the move would then be that of an earlier option.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub zone: Option<String>,
    /// The seat that was chosen, or whose zone it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<usize>,
    /// A number, or a name from a choice.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<Value>,
}

impl Move {
    /// Whether the other move has everything that this one gives. No action fits any action.
    fn fits(&self, other: &Self) -> bool {
        fn agrees<T: PartialEq>(given: &Option<T>, real: &Option<T>) -> bool {
            given.is_none() || given == real
        }
        (self.action.is_empty() || self.action == other.action)
            && agrees(&self.card, &other.card)
            && agrees(&self.index, &other.index)
            && agrees(&self.slot, &other.slot)
            && agrees(&self.zone, &other.zone)
            && agrees(&self.player, &other.player)
            && agrees(&self.value, &other.value)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            Some(self.action.clone()).filter(|action| !action.is_empty()),
            self.card.clone(),
            self.value
                .as_ref()
                .map(|v| values::to_words(Sort::Number, v)),
            self.zone.as_ref().map(|zone| format!("in {zone}")),
            self.player.map(|seat| format!("(seat {seat})")),
            self.index.map(|index| format!("at index {index}")),
        ];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        formatter.write_str(&parts.join(" "))
    }
}

/// One option of a decision.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// For a player to read.
    pub label: String,
    #[serde(rename = "move")]
    pub as_move: Move,
    pub passes: bool,
}

/// A question to one seat, with at least one option. The options are in a fixed order.
#[derive(Clone, Copy, Debug)]
pub struct Decision<'a> {
    pub(crate) game: &'a Game,
    pub(crate) question: &'a Question,
    pub(crate) offers: &'a [Offer],
}

impl<'a> Decision<'a> {
    #[inline]
    pub(crate) fn new(game: &'a Game, question: usize) -> Self {
        let questions = &game.machine.questions;
        Self {
            game,
            question: &questions.asked[question],
            offers: questions.offers(question),
        }
    }

    #[inline]
    pub fn seat(&self) -> usize {
        usize::from(self.question.player) - 1
    }

    #[inline]
    pub fn option_count(&self) -> usize {
        self.offers.len()
    }

    /// Whether the option is the one that the rules call passing.
    #[inline]
    pub fn passes(&self, option: usize) -> bool {
        self.offers.get(option).is_some_and(|offer| offer.passes)
    }

    /// How many decisions have been made in this turn, by any seat.
    #[inline]
    pub fn moves_this_turn(&self) -> u32 {
        self.game.machine.board.progress.moves
    }

    pub fn prompt(&self) -> &'a str {
        &self.game.rules.program().prompts[self.question.prompt.index()].text
    }

    /// The phase whose actions are on offer. In the middle of an effect there is none.
    pub fn phase(&self) -> Option<&'a str> {
        Some(&self.game.rules.program().phases[self.phase_index()?])
    }

    pub(crate) fn phase_index(&self) -> Option<usize> {
        self.game.rules.program().prompts[self.question.prompt.index()].phase
    }

    /// The options without those that only name another copy of the same card in a hand.
    pub(crate) fn distinct_options(&self) -> Vec<usize> {
        let (tables, board) = (self.game.rules.tables(), &self.game.machine.board);
        let identity = |offer: &Offer| {
            let is_card = tables.program.labels[offer.label.index()].value == Some(Sort::Card);
            let (card, stride) = (
                is_card.then_some(offer.value as usize)?,
                tables.layout.stride,
            );
            let state = &board.cards[card];
            let cells = &board.cells[card * stride..][..stride];
            (tables.piles[usize::from(state.pile)].is_private).then_some((
                offer.label,
                state.design,
                state.pile,
                state.owner,
                cells,
            ))
        };
        let is_first = |&option: &usize| {
            let own = identity(&self.offers[option]);
            own.is_none()
                || self.offers[..option]
                    .iter()
                    .all(|other| identity(other) != own)
        };
        (0..self.offers.len()).filter(is_first).collect()
    }

    /// The name of the card whose effect asks.
    pub fn cause(&self) -> Option<&'a str> {
        self.known_name(self.question.cause as usize)
    }

    pub fn options(&self) -> Vec<Choice> {
        (0..self.offers.len())
            .map(|option| self.choice(option))
            .collect()
    }

    /// The option that a move names. A move may leave out fields; then it is the first that fits.
    pub fn find(&self, wanted: &Move) -> Option<usize> {
        let mut wanted = wanted.clone();
        if let Some(name) = &mut wanted.card {
            *name = self.game.rules.find_card(name)?.name().to_owned();
        }
        let moves: Vec<Move> = (self.options().into_iter().map(|choice| choice.as_move)).collect();
        let is_exact = |real: &Move| wanted.fits(real) && real.fits(&wanted);
        (moves.iter().position(is_exact))
            .or_else(|| moves.iter().position(|real| wanted.fits(real)))
    }

    /// The options as a list for a message.
    pub(crate) fn listed(&self) -> String {
        let options = self.options();
        let moves: Vec<String> = (options.iter().map(|o| format!("`{}`", o.as_move))).collect();
        names::listed(&moves, "and")
    }

    fn known_name(&self, card: usize) -> Option<&'a str> {
        let state = &self.game.machine.board.cards[card];
        let is_known = state.known & seat_bit(self.question.player) != 0;
        (self.game.rules.name_of(state.design.into())).filter(|_| is_known)
    }

    fn choice(&self, option: usize) -> Choice {
        let (rules, offer) = (&self.game.rules, &self.offers[option]);
        let label = &rules.program().labels[offer.label.index()];
        let mut as_move = Move {
            seat: (self.game.machine.questions.asked.len() > 1).then(|| self.seat()),
            action: label.name.clone(),
            ..Move::default()
        };
        let words = match label.value {
            None => String::new(),
            Some(Sort::Card) => self.describe_card(option, &mut as_move),
            Some(Sort::Zone) => self.describe_zone(offer.value as usize, &mut as_move),
            Some(sort) => {
                let json = values::to_json(rules, sort, offer.value);
                let words = values::to_words(sort, &json);
                match sort {
                    Sort::Design => as_move.card = Some(words.clone()),
                    Sort::Player => as_move.player = json.as_u64().map(|seat| seat as usize),
                    _ => as_move.value = Some(json),
                }
                words
            }
        };
        Choice {
            label: label.reads.replace("{}", &words),
            as_move,
            passes: label.passes,
        }
    }

    fn is_in_own_hand(&self, card: usize) -> bool {
        let tables = self.game.rules.tables();
        let pile = &tables.piles[usize::from(self.game.machine.board.cards[card].pile)];
        let zone = pile.zone().map(|zone| &tables.program.zones[zone.index()]);
        pile.holder == self.question.player
            && zone.is_some_and(|zone| zone.visibility == Visibility::Holder)
    }

    /// Whether an earlier option has the same card at the same index of another of the seat's hands.
    fn has_twin_in_other_hand(&self, option: usize) -> bool {
        let (board, offer) = (&self.game.machine.board, &self.offers[option]);
        let card = offer.value as usize;
        let earlier = self.offers[..option].iter();
        earlier
            .filter(|other| other.label == offer.label)
            .map(|other| other.value as usize)
            .any(|other| {
                board.cards[other].pile != board.cards[card].pile
                    && self.is_in_own_hand(other)
                    && self.known_name(other) == self.known_name(card)
                    && board.index_of(other) == board.index_of(card)
            })
    }

    fn describe_card(&self, option: usize, as_move: &mut Move) -> String {
        let card = self.offers[option].value as usize;
        let board = &self.game.machine.board;
        let tables = self.game.rules.tables();
        let name = self.known_name(card);
        as_move.card = name.map(str::to_owned);
        as_move.index = board.index_of(card);
        let name = name.unwrap_or("a hidden card");
        let pile = usize::from(board.cards[card].pile);
        let needs_no_zone = self.is_in_own_hand(card) && !self.has_twin_in_other_hand(option);
        if needs_no_zone || tables.piles[pile].zone().is_none() {
            return name.to_owned();
        }
        let state = &board.cards[card];
        as_move.slot = (tables.piles[pile].slots > 0).then_some(state.slot);
        let is_twin = |&other: &i64| {
            other as usize != card && self.known_name(other as usize) == as_move.card.as_deref()
        };
        let place = match (as_move.slot, as_move.index) {
            (Some(slot), _) => format!(", slot {slot}"),
            (_, Some(index)) if board.lists[pile].iter().any(is_twin) => {
                format!(", place {}", index + 1)
            }
            _ => String::new(),
        };
        format!("{name} ({}{place})", self.describe_zone(pile, as_move))
    }

    fn describe_zone(&self, pile: usize, as_move: &mut Move) -> String {
        let tables = self.game.rules.tables();
        let pile = &tables.piles[pile];
        let Some(zone) = pile.zone().map(|zone| &tables.program.zones[zone.index()]) else {
            return "nowhere".into();
        };
        as_move.zone = Some(zone.name.clone());
        as_move.player = usize::from(pile.holder).checked_sub(1);
        match as_move.player {
            None => zone.title.clone(),
            Some(seat) if seat == self.seat() => format!("your {}", zone.title),
            Some(seat) => format!("{}'s {}", values::player_name(seat), zone.title),
        }
    }
}
