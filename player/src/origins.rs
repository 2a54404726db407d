//! Which seat each card in a shared zone has come from, as a card in a trick has.

use std::collections::HashMap;

use evc_runtime::bytecode::{Shape, ZoneId};
use evc_runtime::stage::{Cue, Piece, PieceId, Place, Subject};
use evc_runtime::{Bookmark, EventKind, Game, Rules, View, Viewer};

#[derive(Clone, Default)]
pub(crate) struct Origins {
    /// Where each card lies, and the seat that it has come from.
    cards: HashMap<PieceId, (Place, usize)>,
}

impl Origins {
    /// A game for one person, or without shared rows or slots, is not followed.
    pub fn are_followed(rules: &Rules) -> bool {
        let program = rules.program();
        let has_spread = (program.zones.iter()).any(|it| it.shared && it.shape != Shape::Pile);
        has_spread && !program.turns.first_seat_only
    }

    pub fn of(game: &Game) -> Self {
        let mut origins = Self::default();
        origins.follow(game, Bookmark::default());
        origins
    }

    /// Takes in what has happened since then.
    pub fn follow(&mut self, game: &Game, since: Bookmark) {
        if Self::are_followed(game.rules()) {
            for cue in game.film_since(since).cues(Viewer::Referee) {
                self.note(game.rules(), &cue);
            }
        }
    }

    /// The cue is one of the referee's, who can follow a card that lies face down.
    pub fn note(&mut self, rules: &Rules, cue: &Cue) {
        let is_spread = |place: &Place| {
            place.seat.is_none() && rules.program().zones[place.zone.index()].shape != Shape::Pile
        };
        match (&cue.event.kind, &cue.subjects[..]) {
            (EventKind::Moved { .. }, &[Subject::Card(card)]) => {
                let earlier = self.cards.remove(&card).map(|(_, seat)| seat);
                let seat = cue.from.and_then(|from| from.seat).or(earlier);
                if let Some(origin) = cue.to.filter(is_spread).zip(seat) {
                    self.cards.insert(card, origin);
                }
            }
            // It may be meant to hide whose card is whose.
            (EventKind::Shuffled { .. }, _) => {
                self.cards.retain(|_, (place, _)| Some(*place) != cue.to);
            }
            _ => {}
        }
    }

    /// A card that its viewer does not know has none.
    pub fn seat_of(&self, piece: &Piece) -> Option<usize> {
        self.cards.get(&piece.id?).map(|&(_, seat)| seat)
    }

    /// The game's view, in which the `owner` of a card in a shared zone is the seat it came from.
    pub fn view(&self, game: &Game, viewer: Viewer) -> View {
        let mut view = game.view(viewer);
        let scene = (!self.cards.is_empty()).then(|| game.scene(viewer));
        for (zone, form) in (0..).map(ZoneId).zip(&game.rules().program().zones) {
            let cards = view.shared.zones.get_mut(&form.name).into_iter().flatten();
            let origin = |index: usize| {
                let pieces = scene.as_ref()?.pieces(Place { zone, seat: None });
                self.seat_of(pieces.get(index)?)
            };
            for (index, card) in cards.enumerate() {
                card.owner = origin(index);
            }
        }
        view
    }
}
