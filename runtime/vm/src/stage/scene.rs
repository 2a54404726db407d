//! The board, with an identity for each card that the viewer knows.

use std::collections::BTreeMap;

use evc_bytecode::{DesignId, Sort, ZoneId};
use indexmap::IndexMap;
use serde_json::Value;

use crate::game::menu::Menu;
use crate::machine::{Loaded, Sighting};
use crate::{CardView, Decision, Game, Viewer};

/// One card, for the whole of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PieceId(pub(super) u16);

impl PieceId {
    pub(super) fn seen(card: Sighting, viewer: Viewer) -> Option<Self> {
        (card.design != 0 && viewer.knows(card.known)).then_some(Self(card.id))
    }
}

/// One seat's zone, or a shared one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Card(PieceId),
    Seat(usize),
    Game,
}

/// What an option is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// By its index in the place.
    Card(Place, usize),
    /// A card of the set, which is not on the table.
    Design(DesignId),
    Seat(usize),
    Zone(Place),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    /// None if the viewer does not know the card.
    pub id: Option<PieceId>,
    pub card: CardView,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    pub round: u32,
    pub active: usize,
    /// From the bottom or the left.
    pub places: BTreeMap<Place, Vec<Piece>>,
    /// The values of each seat.
    pub seats: Vec<IndexMap<String, Value>>,
    /// The values of the game.
    pub shared: IndexMap<String, Value>,
}

impl Scene {
    pub fn pieces(&self, place: Place) -> &[Piece] {
        self.places.get(&place).map_or(&[], Vec::as_slice)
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
}

impl Game {
    pub fn scene(&self, viewer: Viewer) -> Scene {
        let (loaded, board) = (self.rules.loaded(), &self.machine.board);
        let mut view = self.view(viewer);
        let mut places = BTreeMap::new();
        let sides = [&mut view.shared].into_iter().chain(&mut view.players);
        for (player, side) in sides.enumerate() {
            for (zone, form) in (0..).map(ZoneId).zip(&loaded.program.zones) {
                let Some(cards) = side.zones.swap_remove(&form.name) else {
                    continue;
                };
                let ids = board.lists[loaded.layout.pile(zone, player)].iter();
                let pieces = ids.zip(cards).map(|(&id, card)| Piece {
                    id: PieceId::seen(board.sighting(id as usize), viewer),
                    card,
                });
                let seat = player.checked_sub(1);
                places.insert(Place { zone, seat }, pieces.collect());
            }
        }
        Scene {
            round: view.round,
            active: view.active,
            places,
            seats: (view.players.into_iter().map(|side| side.attributes)).collect(),
            shared: view.shared.attributes,
        }
    }
}

impl Decision<'_> {
    /// One for each option.
    pub fn targets(&self) -> Vec<Option<Target>> {
        let menu = Menu::new(*self, Viewer::Seat(self.seat()));
        let options = 0..self.offers.len();
        options.map(|option| self.target(option, &menu)).collect()
    }

    fn target(&self, option: usize, menu: &Menu<'_>) -> Option<Target> {
        let (loaded, board) = (self.game.rules.loaded(), &self.game.machine.board);
        let offer = self.offers.get(option)?;
        let value = usize::try_from(offer.value).ok()?;
        match loaded.program.labels[offer.label.index()].value? {
            Sort::Card => {
                let place = Place::of_pile(loaded, board.cards[value].pile.into())?;
                Some(Target::Card(place, menu.index(value)?))
            }
            Sort::Design => DesignId::from_value(offer.value).map(Target::Design),
            Sort::Player => value.checked_sub(1).map(Target::Seat),
            Sort::Zone => Place::of_pile(loaded, value).map(Target::Zone),
            _ => None,
        }
    }

    /// The card whose effect asks.
    pub fn asking_piece(&self) -> Option<PieceId> {
        let card = (self.game.machine.board).sighting(self.question.cause as usize);
        PieceId::seen(card, Viewer::Seat(self.seat()))
    }
}
