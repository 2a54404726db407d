//! Why a value is what it is: what was printed, the changes since, and the modifiers now at work.

use evc_bytecode::{Attribute, AttributeId, Holder, Sort, Storage};
use serde_json::Value;

use super::Subject;
use crate::machine::{Adjustment, Happening, Machine, Sighting};
use crate::rules::values;
use crate::{Game, Viewer};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    /// The value before the first of the changes.
    pub start: Value,
    /// What has changed the stored value, the oldest first.
    pub changes: Vec<Reason>,
    /// What alters it for as long as that stays, in the order in which they apply.
    pub modifiers: Vec<Reason>,
    /// It may differ from the last reason's, where the rules set bounds.
    pub current: Value,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    /// The card that did it, if the viewer knew it.
    pub card: Option<String>,
    /// No card did it.
    pub is_rule: bool,
    pub from: Value,
    pub to: Value,
}

/// A cause, and the values before and after.
type Step = (Sighting, i64, i64);

impl Game {
    /// None for an attribute that the subject lacks, or whose value is a card. Only a game that
    /// keeps its events knows the changes.
    pub fn explain(&self, viewer: Viewer, subject: Subject, name: &str) -> Option<Explanation> {
        let (loaded, board) = (self.rules.loaded(), &self.machine.board);
        let (holder, row) = match subject {
            Subject::Card(id) if viewer.knows(board.cards.get(usize::from(id.0))?.known) => {
                (Holder::Card, id.0.into())
            }
            Subject::Seat(seat) if seat < self.seats() => (Holder::Player, seat + 1),
            Subject::Game => (Holder::Game, loaded.layout.game_row),
            _ => return None,
        };
        let (id, attribute) = ((0..).map(AttributeId).zip(&loaded.program.attributes))
            .find(|(_, attribute)| attribute.name == name && attribute.holder == holder)
            .filter(|(_, attribute)| !matches!(attribute.sort, Sort::Card | Sort::Cards))?;
        let (current, modifiers) = self.modifiers(id, attribute, row);
        let changes = self.changes(id, attribute, row);
        let json = |value| values::to_json(&self.rules, attribute.sort, value);
        let reason = |&(cause, from, to): &Step| Reason {
            card: (self.rules.name_of(cause.design.into()))
                .filter(|_| viewer.knows(cause.known))
                .map(str::to_owned),
            is_rule: cause.design == 0,
            from: json(from),
            to: json(to),
        };
        let first = changes.first().or(modifiers.first());
        Some(Explanation {
            start: json(first.map_or(current, |&(_, from, _)| from)),
            changes: changes.iter().map(reason).collect(),
            modifiers: modifiers.iter().map(reason).collect(),
            current: json(current),
        })
    }

    /// Back to the moment at which the value was last as printed.
    fn changes(&self, id: AttributeId, attribute: &Attribute, row: usize) -> Vec<Step> {
        let loaded = self.rules.loaded();
        let mut value = self.machine.board.stored(loaded, id, row);
        let mut steps = Vec::new();
        for entry in self.machine.trace.iter().flatten().rev() {
            match &entry.happening {
                Happening::Changed {
                    holder,
                    attribute,
                    from,
                    to,
                } if *attribute == id
                    && holder.as_ref().is_none_or(|it| it.value() == row as i64) =>
                {
                    if to.value() != value {
                        break;
                    }
                    steps.push((entry.cause, from.value(), value));
                    value = from.value();
                }
                Happening::Moved { card, from } if usize::from(card.id) == row => {
                    let has_left = loaded.piles[*from].in_play && !loaded.piles[card.pile].in_play;
                    if has_left && attribute.storage != Storage::Kept {
                        break;
                    }
                }
                Happening::Became { to, .. } if usize::from(to.id) == row => break,
                _ => {}
            }
        }
        steps.reverse();
        steps
    }

    /// Works the value out on a machine of its own, and reads the marks that the modifiers leave.
    fn modifiers(&self, id: AttributeId, attribute: &Attribute, row: usize) -> (i64, Vec<Step>) {
        let (loaded, board) = (self.rules.loaded(), &self.machine.board);
        let mut game = Game::idle(self.rules.clone(), Machine::new(loaded, board.clone()));
        let current = game.current(id, row);
        let Some(getter) = attribute.getter else {
            return (current, Vec::new());
        };
        let mut machine = Machine::new(loaded, board.clone());
        machine.trace = Some(Vec::new());
        let (arguments, count) = self.getter_arguments(attribute.holder, row);
        // However it ends, the marks so far are all that there is to say.
        let _ = machine.call(loaded, getter, &arguments[..count]);
        // Working out one value may read others, which have modifiers of their own.
        let is_own = |adjustment: &Adjustment| {
            loaded.program.hooks[adjustment.hook.index()].modifies(attribute)
                && (attribute.holder == Holder::Game || adjustment.subject == row as i64)
        };
        let marks = machine.trace.into_iter().flatten();
        let steps = marks.filter_map(|entry| match entry.happening {
            Happening::Reacted {
                depth: 1,
                adjustment: Some(made),
                ..
            } if is_own(&made) => Some((entry.cause, made.from, made.to)),
            _ => None,
        });
        (current, steps.collect())
    }
}
