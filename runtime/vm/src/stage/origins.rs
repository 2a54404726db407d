//! Which seat each card in a shared zone has come from, as a card in a trick has.

use std::collections::HashMap;

use evc_bytecode::{Shape, Standing, ZoneId};

use super::Place;
use crate::machine::{Entry, Happening};
use crate::{Bookmark, Game, Rules, View, Viewer};

/// It follows the cards that lie face down too.
#[derive(Clone, Debug, Default)]
pub struct Origins {
    /// By its row: the pile that a card lies in, and the seat that it has come from.
    cards: HashMap<u16, (usize, usize)>,
}

impl Origins {
    pub fn of(game: &Game) -> Self {
        let mut origins = Self::default();
        origins.follow(game, Bookmark::default());
        origins
    }

    /// Takes in what has happened since then.
    pub fn follow(&mut self, game: &Game, since: Bookmark) {
        for entry in game.entries_since(since) {
            self.note(&game.rules, entry);
        }
    }

    pub(super) fn note(&mut self, rules: &Rules, entry: &Entry) {
        let (loaded, program) = (rules.loaded(), rules.program());
        let is_spread = |place: Place| {
            place.seat.is_none() && program.zones[place.zone.index()].shape != Shape::Pile
        };
        match entry.happening {
            // In a game for one person there is nothing to tell apart.
            Happening::Moved { card, from } if !program.turns.first_seat_only => {
                let earlier = self.cards.remove(&card.id).map(|(_, seat)| seat);
                let seat = Place::of_pile(loaded, from).and_then(|from| from.seat);
                // An ability that waits has come from no zone.
                let design = program.designs.get((card.design as usize).wrapping_sub(1));
                let is_ability = design.is_some_and(|it| it.standing == Standing::Ability);
                let user = usize::from(card.controller)
                    .checked_sub(1)
                    .filter(|_| is_ability);
                if let Some(seat) = seat.or(earlier).or(user)
                    && Place::of_pile(loaded, card.pile).is_some_and(is_spread)
                {
                    self.cards.insert(card.id, (card.pile, seat));
                }
            }
            // It may be meant to hide whose card is whose.
            Happening::Shuffled(shuffled) => self.cards.retain(|_, (pile, _)| *pile != shuffled),
            _ => {}
        }
    }

    pub(super) fn seat_of(&self, row: u16) -> Option<usize> {
        self.cards.get(&row).map(|&(_, seat)| seat)
    }

    /// The game's view, in which the `owner` of a card in a shared zone is the seat it came from.
    pub fn view(&self, game: &Game, viewer: Viewer) -> View {
        let (loaded, mut view) = (game.rules.loaded(), game.view(viewer));
        for (zone, form) in (0..).map(ZoneId).zip(&loaded.program.zones) {
            let Some(cards) = view.shared.zones.get_mut(&form.name) else {
                continue;
            };
            let rows = &game.machine.board.lists[loaded.layout.pile(zone, 0)];
            for (card, &row) in cards.iter_mut().zip(rows) {
                card.owner = self.seat_of(row as u16).filter(|_| card.card.is_some());
            }
        }
        view
    }
}
