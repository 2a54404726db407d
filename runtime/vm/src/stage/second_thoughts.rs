//! Whether a move that has been begun can be taken back.

use crate::{Bookmark, Decision, EventKind, Game, Viewer};

impl Game {
    /// Whether the seat is asked on in the same move, and since then has had no clue and no word
    /// from another seat. Chance, and the cards that it has seen, are for the caller to mind.
    pub fn is_still_asking(&self, seat: usize, since: Bookmark) -> bool {
        let goes_on = |decision: Decision<'_>| decision.phase().is_none();
        let is_news = |kind: EventKind| match kind {
            EventKind::Chose { seat: chooser, .. } => chooser != seat,
            EventKind::Told { .. } | EventKind::TurnBegan { .. } => true,
            _ => false,
        };
        let mut events = self.events_since(since, Viewer::Seat(seat));
        self.decision_of(seat).is_some_and(goes_on) && !events.any(|event| is_news(event.kind))
    }

    /// Whether the seat has seen a card that it did not know at that earlier moment.
    pub fn has_shown_more_than(&self, earlier: &Self, seat: usize) -> bool {
        let viewer = Viewer::Seat(seat);
        let is_new = |row: usize| {
            let card = earlier.machine.board.cards.get(row);
            card.is_none_or(|card| card.design == 0 || !viewer.knows(card.known))
        };
        let entries = self.entries_since(earlier.bookmark()).iter();
        let mut sightings = entries.flat_map(|entry| entry.happening.cards());
        sightings.any(|it| it.design != 0 && viewer.knows(it.known) && is_new(it.id.into()))
    }
}
