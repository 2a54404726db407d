//! Notes what happens, with who knew each card at that moment, so that any seat's account of it
//! can be written later.

use super::{Board, Tables};
use crate::bytecode::{AttributeId, FunctionId, HookId, LabelId, PromptId, Sort, SourceLine};

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub happening: Happening,
    pub cause: Sighting,
    pub line: SourceLine,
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
    Announced(HookId, Vec<Datum>),
    Cancelled(HookId),
    /// No event tells of it.
    Reacted {
        handler: FunctionId,
        depth: usize,
    },
    Chose {
        player: u8,
        prompt: PromptId,
        label: LabelId,
        value: Option<Datum>,
    },
    Finished(u8),
}

/// A card as it was at one moment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sighting {
    /// As a register holds it.
    pub design: u32,
    pub known: u8,
    pub pile: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Datum {
    Plain(Sort, i64),
    Card(Sighting),
    Cards(Vec<Sighting>),
}

impl Board {
    pub fn sighting(&self, card: usize) -> Sighting {
        let state = &self.cards[card];
        Sighting {
            design: state.design,
            known: state.known,
            pile: state.pile.into(),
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
        Entry {
            happening,
            cause: self.sighting(cause),
            line,
        }
    }

    /// What it would mean to store this value, if anything.
    pub(super) fn change(
        &self,
        tables: &Tables,
        attribute: AttributeId,
        row: usize,
        value: i64,
    ) -> Option<Happening> {
        let sort = tables.program.attributes[attribute.index()].sort;
        let old = self.stored(tables, attribute, row);
        let holder = match row.cmp(&tables.layout.game_row) {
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
