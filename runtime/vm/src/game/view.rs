//! The board as one viewer may see it.

use evc_bytecode::{Attribute, AttributeId, Exposure, Holder, MAX_SEATS, Sort, Zone, ZoneId};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::machine::Machine;
use crate::rules::values;
use crate::{Ending, Game, STEP_BUDGET};

/// Who is looking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[deny(missing_docs)]
pub enum Viewer {
    /// From 0.
    Seat(usize),
    /// Sees only what is public.
    Spectator,
    /// Sees everything.
    Referee,
}

impl Viewer {
    /// Whether the viewer is among those who know a card.
    pub(crate) fn knows(self, known: u8) -> bool {
        match self {
            Self::Seat(seat) => seat < MAX_SEATS && known >> seat & 1 != 0,
            Self::Spectator => known == u8::MAX,
            Self::Referee => true,
        }
    }
}

/// The board, as one viewer may see it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[deny(missing_docs)]
pub struct View {
    /// From 1, or 0 during the set-up.
    pub round: u32,
    /// The seat whose turn it is.
    pub active: usize,
    /// The game has ended.
    pub over: bool,
    /// A seat.
    pub winner: Option<usize>,
    /// Seat by seat.
    pub players: Vec<Side>,
    /// The game's own attributes, and the shared zones.
    pub shared: Side,
}

/// Current values and zones, under the names that the rules give them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[deny(missing_docs)]
pub struct Side {
    /// With their modifiers.
    pub attributes: IndexMap<String, Value>,
    /// From the bottom or the left.
    pub zones: IndexMap<String, Vec<CardView>>,
}

/// Of a card that the viewer does not know, there is only the slot.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[deny(missing_docs)]
pub struct CardView {
    /// Its name.
    pub card: Option<String>,
    /// From 1, in a zone with slots.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slot: Option<u16>,
    /// A seat.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<usize>,
    /// Current values, with their modifiers.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub attributes: IndexMap<String, Value>,
}

impl Game {
    pub fn view(&self, viewer: Viewer) -> View {
        self.view_in_detail(viewer, &|_| true)
    }

    /// Gives the attributes of the cards in some zones only.
    pub(crate) fn view_in_detail(
        &self,
        viewer: Viewer,
        is_detailed: &dyn Fn(&Zone) -> bool,
    ) -> View {
        // Current values are computed by the game's own code, which needs a machine to run on.
        let machine = Machine::new(self.rules.loaded(), self.machine.board.clone());
        let mut looking = Looking {
            game: Game::idle(self.rules.clone(), machine),
            viewer,
            is_detailed,
            steps_left: match self.ending {
                Some(Ending::Faulty(_)) => STEP_BUDGET,
                _ => i64::MAX,
            },
        };
        View {
            round: self.round(),
            active: self.active_seat(),
            over: self.ending.is_some(),
            winner: match self.ending {
                Some(Ending::Won(seat)) => Some(seat),
                _ => None,
            },
            players: (1..=self.seats()).map(|seat| looking.side(seat)).collect(),
            shared: looking.side(0),
        }
    }
}

struct Looking<'a> {
    game: Game,
    viewer: Viewer,
    is_detailed: &'a dyn Fn(&Zone) -> bool,
    /// A runaway may leave thousands of cards that all modify one another.
    steps_left: i64,
}

impl Looking<'_> {
    fn current(&mut self, id: AttributeId, row: usize) -> i64 {
        let loaded = self.game.rules.loaded();
        let is_modified = loaded.program.attributes[id.index()].getter.is_some();
        if !is_modified || self.steps_left < 0 || self.game.ending.is_some() {
            return self.game.machine.board.stored(loaded, id, row);
        }
        let value = self.game.current(id, row);
        self.steps_left -= self.game.machine.steps_taken();
        value
    }

    fn side(&mut self, player: usize) -> Side {
        let rules = self.game.rules.clone();
        let layout = &rules.loaded().layout;
        let attributes = match player {
            0 => self.attributes(layout.game_row, |a| a.holder == Holder::Game),
            _ => self.attributes(player, |a| a.holder == Holder::Player),
        };
        let mut zones = IndexMap::new();
        for (index, zone) in rules.program().zones.iter().enumerate() {
            if zone.shared == (player == 0) && !zone.internal {
                let pile = layout.pile(ZoneId::new(index), player);
                let cards = self.game.machine.board.lists[pile].to_vec();
                let is_detailed = (self.is_detailed)(zone);
                let views = cards
                    .iter()
                    .map(|&card| self.card(card as usize, is_detailed));
                zones.insert(zone.name.clone(), views.collect());
            }
        }
        Side { attributes, zones }
    }

    fn card(&mut self, card: usize, is_detailed: bool) -> CardView {
        let state = self.game.machine.board.cards[card];
        let has_slots = self.game.rules.loaded().piles[usize::from(state.pile)].slots > 0;
        let slot = has_slots.then_some(state.slot);
        if !self.viewer.knows(state.known) {
            return CardView {
                slot,
                ..CardView::default()
            };
        }
        CardView {
            card: (self.game.rules.name_of(state.design.into())).map(str::to_owned),
            slot,
            owner: usize::from(state.owner).checked_sub(1),
            attributes: self.attributes(card, |attribute| {
                is_detailed
                    && attribute.holder == Holder::Card
                    && attribute.kinds >> state.kind & 1 != 0
            }),
        }
    }

    fn attributes(
        &mut self,
        row: usize,
        applies: impl Fn(&Attribute) -> bool,
    ) -> IndexMap<String, Value> {
        let rules = self.game.rules.clone();
        let mut found = IndexMap::new();
        for (index, attribute) in rules.program().attributes.iter().enumerate() {
            if attribute.exposure == Exposure::Internal || !applies(attribute) {
                continue;
            }
            let mut value = self.current(AttributeId::new(index), row);
            if attribute.sort == Sort::Card {
                let other = &self.game.machine.board.cards[value as usize];
                value = if self.viewer.knows(other.known) {
                    other.design.into()
                } else {
                    0
                };
            }
            let value = values::to_json(&rules, attribute.sort, value);
            found.insert(attribute.name.clone(), value);
        }
        found
    }
}
