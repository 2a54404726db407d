//! The board, with an identity for each card that the viewer knows.

use std::collections::BTreeMap;

use evc_bytecode::ZoneId;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Target, Ties};
use crate::CardView;
use crate::machine::Loaded;

/// One viewer's name for a card, for as long as that viewer can follow it. They are counted in the
/// order in which the cards come into sight, and so tell nothing else.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PieceId(pub(super) u32);

/// One seat's zone, or a shared one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Place {
    pub zone: ZoneId,
    pub seat: Option<usize>,
}

impl Place {
    pub(super) fn of_pile(loaded: &Loaded, pile: usize) -> Option<Self> {
        let pile = &loaded.piles[pile];
        Some(Self {
            zone: pile.zone()?,
            seat: usize::from(pile.holder).checked_sub(1),
        })
    }
}

/// Something that has values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    Card(PieceId),
    Seat(usize),
    Game,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Piece {
    /// None if the viewer does not know the card.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<PieceId>,
    pub card: CardView,
    /// The seat that a known card in a shared zone has come from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scene {
    pub round: u32,
    pub active: usize,
    /// As a [`View`](crate::View) has them.
    pub teams: Vec<Vec<usize>>,
    pub eliminated: Vec<usize>,
    pub scores: Option<Vec<i64>>,
    /// From the bottom or the left.
    #[serde(with = "as_pairs")]
    pub places: BTreeMap<Place, Vec<Piece>>,
    #[serde(default, skip_serializing_if = "Ties::is_empty")]
    pub ties: Ties,
    /// The values of each seat.
    pub seats: Vec<IndexMap<String, Value>>,
    /// The values of the game.
    pub shared: IndexMap<String, Value>,
}

impl Scene {
    pub fn pieces(&self, place: Place) -> &[Piece] {
        self.places.get(&place).map_or(&[], Vec::as_slice)
    }

    /// The indices of those that do not lie under a host.
    pub fn lying(&self, place: Place) -> impl Iterator<Item = usize> {
        (0..self.pieces(place).len())
            .filter(move |&it| !self.ties.is_tucked(&Target::Card(place, it)))
    }

    pub fn piece_at(&self, target: &Target) -> Option<&Piece> {
        match *target {
            Target::Card(place, index) => self.pieces(place).get(index),
            _ => None,
        }
    }

    pub fn locate(&self, id: PieceId) -> Option<Target> {
        self.places.iter().find_map(|(place, pieces)| {
            let index = pieces.iter().position(|piece| piece.id == Some(id))?;
            Some(Target::Card(*place, index))
        })
    }

    pub fn find(&self, id: PieceId) -> Option<(Place, &Piece)> {
        self.places.iter().find_map(|(place, pieces)| {
            Some((*place, pieces.iter().find(|piece| piece.id == Some(id))?))
        })
    }

    pub fn values(&self, subject: Subject) -> Option<&IndexMap<String, Value>> {
        match subject {
            Subject::Card(id) => self.find(id).map(|(_, piece)| &piece.card.attributes),
            Subject::Seat(seat) => self.seats.get(seat),
            Subject::Game => Some(&self.shared),
        }
    }

    /// Becomes a later scene, which leaves out the places that have not changed.
    pub fn update(&mut self, later: &Self) {
        let mut places = std::mem::take(&mut self.places);
        self.clone_from(later);
        places.append(&mut self.places);
        self.places = places;
    }
}

/// In JSON the key of a map can only be text.
mod as_pairs {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::{BTreeMap, Piece, Place};

    type Places = BTreeMap<Place, Vec<Piece>>;

    pub fn serialize<S: Serializer>(places: &Places, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(places)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Places, D::Error> {
        Vec::<(Place, Vec<Piece>)>::deserialize(deserializer).map(Places::from_iter)
    }
}
