//! Which seat each card in a shared zone has come from, as a card in a trick has.

use std::collections::HashMap;

use evc_runtime::bytecode::{Shape, ZoneId};
use evc_runtime::stage::{Cue, Film, Piece, PieceId, Place, Playback, Subject};
use evc_runtime::{EventKind, Game, Recording, Rules, View, Viewer};

/// Filming a move copies all events so far, which is too slow for a game that goes round in circles.
const MAX_MOVES: usize = 2_000;

#[derive(Clone, Default)]
pub(crate) struct Origins {
    /// Where each card lies, and the seat that it has come from.
    cards: HashMap<PieceId, (Place, usize)>,
    /// How many more are followed.
    moves_left: usize,
}

impl Origins {
    /// A game for one person, or without shared rows or slots, is not followed.
    pub fn are_followed(rules: &Rules) -> bool {
        let program = rules.program();
        let has_spread = (program.zones.iter()).any(|it| it.shared && it.shape != Shape::Pile);
        has_spread && !program.turns.first_seat_only
    }

    pub fn of(recording: &Recording) -> Self {
        let rules = recording.game().rules();
        if Self::are_followed(rules)
            && let Ok(playback) = Playback::new(recording.record(), Some(rules))
        {
            return Self::after_each_step(playback).pop().unwrap_or_default();
        }
        Self::default()
    }

    /// The playback has yet to begin. There are none for a game that is not followed.
    pub fn after_each_step(mut playback: Playback) -> Vec<Self> {
        let rules = playback.game().rules().clone();
        let (mut origins, mut steps) = (Self::default(), Vec::new());
        if Self::are_followed(&rules) && playback.length() <= MAX_MOVES {
            while let Some(film) = playback.advance() {
                origins.moves_left = MAX_MOVES - playback.position();
                origins.watch(&rules, &film);
                steps.push(origins.clone());
            }
        }
        steps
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
        for cue in film.cues(Viewer::Referee) {
            self.note(rules, &cue);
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
