//! Where on the table an event happens.

use evc_bytecode::Sort;
use serde::{Deserialize, Serialize};

use super::{PieceId, Place, Subject};
use crate::machine::{Datum, Entry, Happening, Loaded, Sighting};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cue {
    pub kind: CueKind,
    /// The card whose effect it is.
    pub cause: Option<PieceId>,
    /// What it is about, in the order of its words.
    pub subjects: Vec<Subject>,
    /// Where a card that moves comes from.
    pub from: Option<Place>,
    /// Where a card goes, or the zone that is shuffled.
    pub to: Option<Place>,
}

/// As [`EventKind`](crate::EventKind).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CueKind {
    TurnBegan,
    Moved,
    Changed,
    Became,
    Revealed,
    Announced,
    Cancelled,
    Chose,
    Other,
}

impl Cue {
    /// `id` is the viewer's for a card.
    pub(super) fn new(
        loaded: &Loaded,
        entry: &Entry,
        id: impl Fn(Sighting) -> Option<PieceId>,
    ) -> Self {
        let card = |card: &Sighting| id(*card).map(Subject::Card);
        let of_datum = |datum: &Datum| match datum {
            Datum::Plain(Sort::Player, player @ 1..) => vec![Subject::Seat(*player as usize - 1)],
            _ => datum.cards().iter().filter_map(card).collect(),
        };
        let of_data = |data: &[Datum]| data.iter().flat_map(of_datum).collect();
        let of_card = |it: &Sighting| Vec::from_iter(card(it));
        let (kind, subjects) = match &entry.happening {
            Happening::TurnBegan { .. } => (CueKind::TurnBegan, Vec::new()),
            Happening::Moved { card, .. } => (CueKind::Moved, of_card(card)),
            Happening::Changed { holder: None, .. } => (CueKind::Changed, vec![Subject::Game]),
            Happening::Changed { holder, .. } => (CueKind::Changed, of_data(holder.as_slice())),
            Happening::Became { to, .. } => (CueKind::Became, of_card(to)),
            Happening::Revealed(card) => (CueKind::Revealed, of_card(card)),
            Happening::Announced(_, payload) => (CueKind::Announced, of_data(payload)),
            Happening::Cancelled(_) => (CueKind::Cancelled, Vec::new()),
            Happening::Chose { value, .. } => (CueKind::Chose, of_data(value.as_slice())),
            _ => (CueKind::Other, Vec::new()),
        };
        let place = |pile| Place::of_pile(loaded, pile);
        let (from, to) = match entry.happening {
            Happening::Moved { card, from } => (place(from), place(card.pile)),
            Happening::Shuffled(pile) => (None, place(pile)),
            _ => (None, None),
        };
        Self {
            kind,
            cause: id(entry.cause),
            subjects,
            from,
            to,
        }
    }
}
