//! Which seat each card in a shared zone has come from, as a card in a trick has.

use std::collections::HashMap;

use evc_runtime::bytecode::{Shape, ZoneId};
use evc_runtime::stage::{Film, PieceId, Place, Playback, Subject};
use evc_runtime::{EventKind, Game, Recording, Rules, View, Viewer};

/// Filming a move copies all events so far, which is too slow for a game that goes round in circles.
const MAX_MOVES: usize = 2_000;

#[derive(Default)]
pub(crate) struct Origins {
    /// Where each card lies, and the seat that it has come from.
    cards: HashMap<PieceId, (Place, usize)>,
    /// How many more are followed.
    moves_left: usize,
}

impl Origins {
    /// A game for one person, or without shared rows or slots, is not followed.
    pub fn of(recording: &Recording) -> Self {
        let (rules, mut origins) = (recording.game().rules(), Self::default());
        let program = rules.program();
        let has_spread = (program.zones.iter()).any(|it| it.shared && it.shape != Shape::Pile);
        if has_spread
            && !program.turns.first_seat_only
            && let Ok(mut playback) = Playback::new(recording.record(), Some(rules))
            && let Some(moves_left) = MAX_MOVES.checked_sub(playback.length())
        {
            origins.moves_left = moves_left;
            while let Some(film) = playback.advance() {
                origins.watch(rules, &film);
            }
        }
        origins
    }

    /// The move has yet to be made in the game.
    pub fn follow(&mut self, game: &Game, seat: usize, option: usize) {
        if self.moves_left == 0 {
            return self.cards.clear();
        }
        self.moves_left -= 1;
        self.watch(game.rules(), &game.film(seat, option));
    }

    fn watch(&mut self, rules: &Rules, film: &Film) {
        let is_spread = |place: &Place| {
            place.seat.is_none() && rules.program().zones[place.zone.index()].shape != Shape::Pile
        };
        for cue in film.cues(Viewer::Referee) {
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
    }

    /// The game's view, in which the `owner` of a card in a shared zone is the seat it came from.
    pub fn view(&self, game: &Game, viewer: Viewer) -> View {
        let mut view = game.view(viewer);
        let scene = (!self.cards.is_empty()).then(|| game.scene(viewer));
        for (zone, form) in (0..).map(ZoneId).zip(&game.rules().program().zones) {
            let cards = view.shared.zones.get_mut(&form.name).into_iter().flatten();
            let origin = |index: usize| {
                let pieces = scene.as_ref()?.pieces(Place { zone, seat: None });
                self.cards
                    .get(&pieces.get(index)?.id?)
                    .map(|&(_, seat)| seat)
            };
            for (index, card) in cards.enumerate() {
                card.owner = origin(index);
            }
        }
        view
    }
}
