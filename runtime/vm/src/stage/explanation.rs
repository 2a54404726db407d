//! Why a value is what it is: what was printed, the changes since, and the modifiers now at work.

use evc_bytecode::{Attribute, AttributeId, Exposure, Holder, Sort, Storage};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Camera, Subject};
use crate::machine::{Adjustment, Datum, Happening, Machine, Sighting};
use crate::rules::values;
use crate::{Game, Viewer};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Explanation {
    pub attribute: AttributeId,
    /// The value before the first of the changes.
    pub start: Value,
    /// Not so for a card that was changed out of the viewer's sight.
    pub starts_as_printed: bool,
    /// What has changed the stored value, the oldest first.
    pub changes: Vec<Reason>,
    /// What alters it for as long as that stays, in the order in which they apply.
    pub modifiers: Vec<Reason>,
    /// It may differ from the last reason's, where the rules set bounds.
    pub current: Value,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

impl Camera {
    /// Of each of the subject's values that anything has changed, but those that are cards. Only a
    /// game that keeps its events knows the changes.
    pub fn explain(&self, game: &Game, subject: Subject) -> Vec<Explanation> {
        let (loaded, board) = (game.rules.loaded(), &game.machine.board);
        let is_known = |&row: &usize| {
            (board.cards.get(row)).is_some_and(|card| self.viewer().knows(card.known))
        };
        let (holder, row) = match subject {
            Subject::Card(id) => (Holder::Card, self.row(id).filter(is_known)),
            Subject::Seat(seat) => (Holder::Player, (seat < game.seats()).then(|| seat + 1)),
            Subject::Game => (Holder::Game, Some(loaded.layout.game_row)),
        };
        let attributes = (0..).map(AttributeId).zip(&loaded.program.attributes);
        let explained = attributes.filter(|(_, attribute)| {
            attribute.holder == holder
                && attribute.exposure != Exposure::Internal
                && !matches!(attribute.sort, Sort::Card | Sort::Cards)
        });
        (explained.filter_map(|(id, _)| game.explain(self.viewer(), id, row?))).collect()
    }
}

impl Game {
    fn explain(&self, viewer: Viewer, id: AttributeId, row: usize) -> Option<Explanation> {
        let loaded = self.rules.loaded();
        let attribute = &loaded.program.attributes[id.index()];
        let holder = self.machine.board.player_behind(attribute.holder, row);
        viewer.sees(attribute, holder).then_some(())?;
        let (current, mut modifiers) = self.modifiers(id, attribute, row);
        let mut changes = self.changes(viewer, id, attribute, row);
        join_hidden(&mut modifiers, viewer);
        join_hidden(&mut changes, viewer);
        let json = |value| values::to_json(&self.rules, attribute.sort, value);
        let reason = |&(cause, from, to): &Step| Reason {
            card: (self.rules.name_of(cause.design.into()))
                .filter(|_| viewer.knows(cause.known))
                .map(str::to_owned),
            is_rule: cause.design == 0,
            from: json(from),
            to: json(to),
        };
        let &(_, start, _) = changes.first().or(modifiers.first())?;
        let is_as_printed = || {
            let printed = loaded.printed_row(self.machine.board.cards[row].design as usize);
            printed[loaded.layout.column(id)] == start
        };
        Some(Explanation {
            attribute: id,
            start: json(start),
            starts_as_printed: attribute.holder == Holder::Card && is_as_printed(),
            changes: changes.iter().map(reason).collect(),
            modifiers: modifiers.iter().map(reason).collect(),
            current: json(current),
        })
    }

    /// Back to the moment at which the value was last as printed, or its card came into sight. An
    /// older history would tell which of its copies the card is.
    fn changes(
        &self,
        viewer: Viewer,
        id: AttributeId,
        attribute: &Attribute,
        row: usize,
    ) -> Vec<Step> {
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
                    let mut cards = holder.iter().flat_map(Datum::cards);
                    if to.value() != value || cards.any(|card| !viewer.knows(card.known)) {
                        break;
                    }
                    steps.push((entry.cause, from.value(), value));
                    value = from.value();
                }
                Happening::Moved { card, from } if usize::from(card.id) == row => {
                    let has_left = loaded.piles[*from].in_play && !loaded.piles[card.pile].in_play;
                    let was_hidden = !viewer.knows(loaded.piles[*from].viewers);
                    if was_hidden || has_left && attribute.storage != Storage::Kept {
                        break;
                    }
                }
                Happening::Revealed(card)
                    if usize::from(card.id) == row && viewer != Viewer::Referee =>
                {
                    break;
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

/// The viewer sees what hidden cards have done in all, and not how many they are.
fn join_hidden(steps: &mut Vec<Step>, viewer: Viewer) {
    let is_hidden = |(cause, ..): &Step| cause.design != 0 && !viewer.knows(cause.known);
    steps.dedup_by(|next, step| {
        let is_joined = is_hidden(step) && is_hidden(next);
        if is_joined {
            step.2 = next.2;
        }
        is_joined
    });
    steps.retain(|(_, from, to)| from != to);
}
