//! Notes what happens, with who knew each card at that moment, so that any seat's account of it
//! can be written later.

use evc_bytecode::{AttributeId, FunctionId, HookId, LabelId, PromptId, Sort, SourceLine};

use super::{Board, Loaded};
use super::{Claim, Slip, Verdict};

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub happening: Happening,
    pub cause: Sighting,
    /// Its third part counts the events under way in all functions.
    pub line: SourceLine,
    /// Only while a move is filmed.
    pub board: Option<Box<Board>>,
}

impl Entry {
    /// How many announced events it is part of, one within the other. Minor ones do not count.
    pub fn depth(&self) -> u8 {
        self.line.2
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Happening {
    TurnBegan {
        player: u8,
        round: u32,
    },
    Moved {
        card: Sighting,
        from: usize,
    },
    Changed {
        /// None for the game.
        holder: Option<Datum>,
        attribute: AttributeId,
        from: Datum,
        to: Datum,
    },
    Became {
        from: Sighting,
        to: Sighting,
    },
    Revealed(Sighting),
    Shuffled(usize),
    /// No event tells of it.
    Slipped(Vec<Slip>),
    /// The claim holds of the `fitting` cards, and of none of the `others`.
    Told {
        seats: u8,
        claim: Claim,
        /// Each with its index in its pile.
        fitting: Vec<(Sighting, usize)>,
        others: Vec<Sighting>,
    },
    /// The seats of a team that a player has joined.
    Joined {
        player: u8,
        team: u8,
    },
    Eliminated(u8),
    Announced(HookId, Vec<Datum>),
    Cancelled(HookId),
    /// A change that no event tells of, such as who goes next. It shows that a handler has worked.
    Untold,
    /// No event tells of it.
    Reacted {
        handler: FunctionId,
        depth: usize,
        adjustment: Option<Adjustment>,
    },
    Chose {
        player: u8,
        prompt: PromptId,
        label: LabelId,
        value: Option<Datum>,
    },
    Finished(Verdict),
    /// The move goes on, and is too long to be told.
    Omitted,
}

impl Happening {
    /// Whether it makes an event, at least for the referee.
    pub fn is_told(&self) -> bool {
        !matches!(self, Self::Untold | Self::Reacted { .. } | Self::Slipped(_))
    }

    pub fn announced(&self) -> Option<HookId> {
        match self {
            Self::Announced(hook, _) => Some(*hook),
            _ => None,
        }
    }

    /// Those that it is about, in the order of its words.
    pub fn cards(&self) -> Vec<Sighting> {
        let data = match self {
            Self::Moved { card, .. } | Self::Became { to: card, .. } | Self::Revealed(card) => {
                return vec![*card];
            }
            Self::Changed { holder: datum, .. } | Self::Chose { value: datum, .. } => {
                datum.as_slice()
            }
            Self::Announced(_, payload) => payload,
            Self::Told { fitting, .. } => return fitting.iter().map(|&(card, _)| card).collect(),
            _ => &[],
        };
        data.iter().flat_map(Datum::cards).copied().collect()
    }

    /// About how many plain ones would take as much room.
    pub(super) fn size(&self) -> usize {
        let payload = match self {
            Self::Announced(_, payload) => payload,
            Self::Slipped(slips) => return 1 + slips.len() / 16,
            Self::Told {
                fitting, others, ..
            } => return 1 + (fitting.len() + others.len()) / 4,
            _ => return 1,
        };
        let size = |datum: &Datum| match datum {
            Datum::Cards(cards) => cards.len() / 4,
            _ => 0,
        };
        1 + payload.iter().map(size).sum::<usize>()
    }
}

/// What a handler made of the last changeable part of its payload, as a modifier does of a value.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Adjustment {
    pub hook: HookId,
    /// The first part of the payload.
    pub subject: i64,
    pub from: i64,
    pub to: i64,
}

/// A card as it was at one moment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sighting {
    /// Its row on the board.
    pub id: u16,
    /// As a register holds it.
    pub design: u32,
    pub known: u8,
    pub controller: u8,
    pub pile: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Datum {
    Plain(Sort, i64),
    Card(Sighting),
    Cards(Vec<Sighting>),
}

impl Datum {
    pub fn cards(&self) -> &[Sighting] {
        match self {
            Self::Plain(..) => &[],
            Self::Card(card) => std::slice::from_ref(card),
            Self::Cards(cards) => cards,
        }
    }

    /// As a register held it. A list has no such value.
    pub fn value(&self) -> i64 {
        match self {
            Self::Plain(_, value) => *value,
            Self::Card(card) => card.id.into(),
            Self::Cards(_) => 0,
        }
    }
}

impl Board {
    pub fn sighting(&self, card: usize) -> Sighting {
        let state = &self.cards[card];
        Sighting {
            id: card as u16,
            design: state.design,
            known: state.known & !state.secret_from,
            controller: state.controller,
            pile: state.pile.into(),
        }
    }

    /// A card as the cause of something. An effect goes by the card that made it.
    pub fn doer(&self, card: usize) -> Sighting {
        Sighting {
            design: self.cards[card].doer(),
            ..self.sighting(card)
        }
    }

    pub fn datum(&self, sort: Sort, value: i64) -> Datum {
        match sort {
            Sort::Card => Datum::Card(self.sighting(value as usize)),
            Sort::Cards => {
                let cards = self.lists[value as usize].iter();
                Datum::Cards(cards.map(|&card| self.sighting(card as usize)).collect())
            }
            _ => Datum::Plain(sort, value),
        }
    }

    pub fn entry(&self, happening: Happening, cause: usize, line: SourceLine) -> Entry {
        let is_filmed = self.progress.is_filmed && happening.is_told();
        Entry {
            board: is_filmed.then(|| Box::new(self.clone())),
            happening,
            cause: self.doer(cause),
            line,
        }
    }

    /// What it would mean to store this value, if anything.
    pub(super) fn change(
        &self,
        loaded: &Loaded,
        attribute: AttributeId,
        row: usize,
        value: i64,
    ) -> Option<Happening> {
        let sort = loaded.program.attributes[attribute.index()].sort;
        let old = self.stored(loaded, attribute, row);
        let holder = match row.cmp(&loaded.layout.game_row) {
            std::cmp::Ordering::Less => Some(Datum::Plain(Sort::Player, row as i64)),
            std::cmp::Ordering::Equal => None,
            std::cmp::Ordering::Greater => Some(Datum::Card(self.sighting(row))),
        };
        (row != 0 && old != value).then(|| Happening::Changed {
            holder,
            attribute,
            from: self.datum(sort, old),
            to: self.datum(sort, value),
        })
    }
}
