//! The board as one viewer may see it.

use evc_bytecode::Comparison;
use evc_bytecode::{Attribute, AttributeId, Exposure, Holder, MAX_SEATS, Sort, Zone, ZoneId};
use evc_terms::names::listed;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Rules;
use crate::machine::Claim;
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

    /// Whether the viewer sees an attribute of this player, or of a card that they control.
    pub(crate) fn sees(self, attribute: &Attribute, holder: u8) -> bool {
        attribute.secret.is_none_or(|secret| match self {
            Self::Seat(seat) => secret.is_seen_by_holder && seat + 1 == usize::from(holder),
            Self::Spectator => false,
            Self::Referee => true,
        })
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
    /// The seat that has won, if just one has.
    pub winner: Option<usize>,
    /// All seats that have won.
    pub winners: Vec<usize>,
    /// The game has ended, and everybody has lost.
    pub lost: bool,
    /// The seats of each team. It is empty while everybody plays alone.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub teams: Vec<Vec<usize>>,
    /// The seats that are out of the game.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub eliminated: Vec<usize>,
    /// Each seat's final score, once a game that has one is over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scores: Option<Vec<i64>>,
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

/// Of a card that the viewer does not know, there are only the slot and the facts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[deny(missing_docs)]
pub struct CardView {
    /// Its name.
    pub card: Option<String>,
    /// The viewer's own for the card, which only an engine gives.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<u32>,
    /// What the viewer has been told of it, until all know the card.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub facts: Vec<CardFact>,
    /// Its text as it is now, where that is not the printed one. With markup.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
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

/// Something that a seat has been told of a card.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[deny(missing_docs)]
pub struct CardFact {
    /// An attribute's name, or `kind`.
    pub attribute: String,
    /// `is`, `is not`, `has`, `lacks`, `below`, `at most`, `above` or `at least`.
    pub relation: String,
    /// For tags and kinds a list, of which the card has one or lacks all.
    pub value: Value,
    /// In a few words, such as "not RED".
    pub text: String,
}

impl CardFact {
    pub(crate) fn of(claim: Claim, rules: &Rules) -> Self {
        let program = rules.program();
        let attribute = claim.attribute.map(|id| &program.attributes[id.index()]);
        let kinds =
            (program.kinds.iter().enumerate()).filter(|(bit, _)| claim.value >> bit & 1 != 0);
        let sort = attribute.map_or(Sort::Number, |attribute| attribute.sort);
        let value = match attribute {
            Some(_) => values::to_json(rules, sort, claim.value),
            None => kinds.map(|(_, kind)| kind.as_str()).collect(),
        };
        let (relation, lead) = match claim.comparison {
            Comparison::Equal => ("is", ""),
            Comparison::Unequal => ("is not", "not "),
            Comparison::Overlaps => ("has", ""),
            Comparison::Disjoint => ("lacks", "not "),
            Comparison::Less => ("below", "below "),
            Comparison::AtMost => ("at most", "at most "),
            Comparison::Greater => ("above", "above "),
            Comparison::AtLeast => ("at least", "at least "),
        };
        let words = |value: &Value| values::to_words(sort, value);
        let text = match (attribute, &value) {
            (_, Value::Array(names)) => {
                let is_whole = matches!(claim.comparison, Comparison::Equal | Comparison::Unequal);
                let names = Vec::from_iter(names.iter().map(words));
                format!(
                    "{lead}{}",
                    listed(&names, if is_whole { "and" } else { "or" })
                )
            }
            (Some(attribute), Value::Bool(is_set)) => match *is_set == lead.is_empty() {
                true => attribute.title.clone(),
                false => format!("not {}", attribute.title),
            },
            (Some(attribute), Value::Number(number)) => {
                format!("{} {lead}{number}", attribute.title)
            }
            _ => format!("{lead}{}", words(&value)),
        };
        Self {
            attribute: attribute
                .map_or("kind", |attribute| &attribute.name)
                .to_owned(),
            relation: relation.to_owned(),
            value,
            text,
        }
    }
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
        let mut game = Game::idle(self.rules.clone(), machine);
        let mut looking = Looking {
            grants: game.grants(),
            game,
            viewer,
            is_detailed,
            steps_left: match self.ending {
                Some(Ending::Faulty(_)) => STEP_BUDGET,
                _ => i64::MAX,
            },
        };
        let mut teams = self.teams();
        if teams.len() == self.seats() {
            teams.clear();
        }
        let has_result = (self.ending.as_ref()).is_some_and(|it| !matches!(it, Ending::Faulty(_)));
        View {
            teams,
            eliminated: self.eliminated(),
            winners: (self.ending.as_ref()).map_or(Vec::new(), |ending| ending.winners().to_vec()),
            lost: self.ending == Some(Ending::Lost),
            scores: has_result.then(|| looking.game.final_scores()).flatten(),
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
    grants: Vec<super::live_text::Grant>,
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
        let told = self.game.machine.board.memory.facts_of(card);
        let facts = (told.filter(|fact| self.viewer.knows(fact.seats) && state.known != u8::MAX))
            .map(|fact| CardFact::of(fact.claim, &self.game.rules))
            .collect();
        if !self.viewer.knows(state.known) {
            return CardView {
                slot,
                facts,
                ..CardView::default()
            };
        }
        CardView {
            card: (self.game.rules.name_of(state.design.into())).map(str::to_owned),
            id: None,
            text: (is_detailed && self.steps_left >= 0 && self.game.ending.is_none())
                .then(|| self.game.live_text(card, &self.grants))
                .flatten(),
            facts,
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
            let holder = self.game.machine.board.player_behind(attribute.holder, row);
            let is_seen =
                attribute.exposure != Exposure::Internal && self.viewer.sees(attribute, holder);
            if !is_seen || !applies(attribute) {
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
