//! A pending decision and its options, as the seat that decides may see them.

use evc_bytecode::Sort;
use evc_notation::Move;
use evc_terms::names;
use serde::Serialize;

use crate::game::menu::Menu;
use crate::machine::{Offer, Question, Sighting};
use crate::{Game, Viewer};

/// A message names no more options than this.
const MAX_LISTED: usize = 50;

/// One option of a decision.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[deny(missing_docs)]
pub struct Choice {
    /// For a player to read.
    pub label: String,
    /// As a record would hold it.
    #[serde(rename = "move")]
    pub as_move: Move,
    /// It is what the rules call passing.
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

    /// The whole game, with all that the seat may not know.
    #[inline]
    pub fn game(&self) -> &'a Game {
        self.game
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

    /// The same for each option in turn.
    #[inline]
    pub fn passing(&self) -> impl Iterator<Item = bool> {
        self.offers.iter().map(|offer| offer.passes)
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

    #[inline]
    pub fn phase_index(&self) -> Option<usize> {
        self.game.rules.program().prompts[self.question.prompt.index()].phase
    }

    /// The options without those that only name another copy of the same card in a hand.
    pub fn distinct_options(&self) -> Vec<usize> {
        let (loaded, board) = (self.game.rules.loaded(), &self.game.machine.board);
        let identity = |offer: &Offer| {
            let is_card = loaded.program.labels[offer.label.index()].value == Some(Sort::Card);
            let (card, stride) = (
                is_card.then_some(offer.value as usize)?,
                loaded.layout.stride,
            );
            let state = &board.cards[card];
            let cells = &board.cells[card * stride..][..stride];
            (loaded.piles[usize::from(state.pile)].is_private).then_some((
                offer.label,
                state.design,
                state.pile,
                state.owner,
                cells,
            ))
        };
        let mut seen = Vec::new();
        let is_first = |&option: &usize| match identity(&self.offers[option]) {
            Some(own) if seen.contains(&own) => false,
            own => {
                seen.extend(own);
                true
            }
        };
        (0..self.offers.len()).filter(is_first).collect()
    }

    pub(crate) fn asker(&self) -> Sighting {
        (self.game.machine.board).doer(self.question.cause as usize)
    }

    /// The name of the card whose effect asks.
    pub fn cause(&self) -> Option<&'a str> {
        let card = self.asker();
        let name = self.game.rules.name_of(card.design.into());
        name.filter(|_| Viewer::Seat(self.seat()).knows(card.known))
    }

    pub fn options(&self) -> Vec<Choice> {
        let menu = Menu::new(*self, Viewer::Seat(self.seat()));
        (0..self.offers.len()).map(|at| menu.choice(at)).collect()
    }

    /// One of the [options](Self::options).
    pub fn option(&self, option: usize) -> Option<Choice> {
        let menu = || Menu::new(*self, Viewer::Seat(self.seat()));
        (option < self.offers.len()).then(|| menu().choice(option))
    }

    /// The option that a move names. A move may leave out fields; then it is the first that fits.
    pub fn find(&self, wanted: &Move) -> Option<usize> {
        self.find_as(Viewer::Seat(self.seat()), wanted)
    }

    /// The options for several picks, each of which may be any of some moves. A move that comes
    /// twice means a further copy.
    pub fn find_several<'m>(&self, picks: impl Iterator<Item = &'m [Move]>) -> Option<Vec<usize>> {
        self.find_several_as(Viewer::Seat(self.seat()), picks)
    }

    pub(crate) fn find_several_as<'m>(
        &self,
        viewer: Viewer,
        picks: impl Iterator<Item = &'m [Move]>,
    ) -> Option<Vec<usize>> {
        let menu = Menu::new(*self, viewer);
        let choices = Vec::from_iter((0..self.offers.len()).map(|at| menu.choice(at)));
        let mut found = Vec::new();
        for readings in picks {
            let is_meant = |option: usize, wanted: &Move| {
                let mut wanted = wanted.clone();
                let card = (wanted.card.as_ref()).and_then(|name| self.game.rules.find_card(name));
                wanted.card = card.map(|card| card.name().to_owned()).or(wanted.card);
                wanted.fits(&choices[option].as_move)
            };
            let is_left = |option: usize| {
                found.iter().filter(|&&it| it == option).count() < self.times_on_offer(option)
            };
            let mut options =
                (0..choices.len()).filter(|&option| readings.iter().any(|it| is_meant(option, it)));
            let option = options.find(|&option| is_left(option))?;
            found.push(option);
        }
        Some(found)
    }

    /// A record may also name a card that its seat does not know.
    pub(crate) fn find_recorded(&self, made: &Move) -> Option<usize> {
        let is_placed = made.index.is_some();
        (self.find(made)).or_else(|| self.find_as(Viewer::Referee, made).filter(|_| is_placed))
    }

    pub(crate) fn find_as(&self, viewer: Viewer, wanted: &Move) -> Option<usize> {
        let mut wanted = wanted.clone();
        if let Some(name) = &mut wanted.card {
            *name = self.game.rules.find_card(name)?.name().to_owned();
        }
        let menu = Menu::new(*self, viewer);
        let mut first_fit = None;
        for option in (0..self.offers.len()).filter(|&option| menu.may_be(option, &wanted)) {
            let real = menu.choice(option).as_move;
            if wanted.fits(&real) {
                if real.fits(&wanted) {
                    return Some(option);
                }
                first_fit = first_fit.or(Some(option));
            }
        }
        first_fit
    }

    /// The options as a list for a message.
    pub fn listed(&self) -> String {
        let menu = Menu::new(*self, Viewer::Seat(self.seat()));
        quoted_list(self.offers.len(), |option| {
            menu.choice(option).as_move.to_string()
        })
    }
}

/// The first of so many options, for a message.
pub(crate) fn quoted_list(count: usize, words: impl Fn(usize) -> String) -> String {
    let mut moves = Vec::from_iter((0..count.min(MAX_LISTED)).map(|at| format!("`{}`", words(at))));
    moves.extend((count > MAX_LISTED).then(|| format!("{} more", count - MAX_LISTED)));
    names::listed(&moves, "and")
}
