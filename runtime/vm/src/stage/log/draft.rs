//! The line for one event. The many that only a designer cares about have none.

use evc_bytecode::{
    AttributeId, Exposure, HookId, Label, LabelId, PromptId, Shape, Sort, Visibility, Zone,
};
use evc_terms::names::capitalised;
use evc_terms::sentence::{Sentence, Word};

use super::{Item, Line, Weight};
use crate::event::{Teller, choice};
use crate::machine::{Datum, Entry, Happening, Sighting};
use crate::rules::values;
use crate::{EventKind, Viewer};

/// A card is taken to be still appearing for so many events.
const WHILE_APPEARING: usize = 16;

pub(super) fn items<'a>(teller: Teller<'_>, entries: &'a [Entry]) -> Vec<Item<'a>> {
    let hooks = &teller.rules.program().hooks;
    let mut items = Vec::new();
    for (at, entry) in entries.iter().enumerate() {
        let Some((event, sentence)) = teller.event(entry) else {
            continue;
        };
        let mut cards = entry.happening.cards();
        cards.retain(|card| card.design != 0 && teller.viewer.knows(card.known));
        let mut item = Item {
            at,
            entry,
            line: None,
            event,
            sentence,
            is_major: (entry.happening.announced()).is_some_and(|hook| !hooks[hook.index()].minor),
            cards: cards.iter().map(|card| card.id).collect(),
        };
        let draft = Draft {
            teller,
            item: &item,
            earlier: &items,
        };
        item.line = draft.line(cards.first().and_then(|&card| teller.name(card)));
        items.push(item);
    }
    items
}

struct Draft<'a> {
    teller: Teller<'a>,
    item: &'a Item<'a>,
    earlier: &'a [Item<'a>],
}

impl<'a> Draft<'a> {
    fn line(&self, card: Option<String>) -> Option<Line> {
        let (item, cause) = (self.item, &self.item.event.cause);
        let sentence = self.sentence()?;
        let shown = |name: &str| self.teller.rules.shown_name(name);
        Some(Line {
            weight: match item.event.kind {
                EventKind::TurnBegan { .. } | EventKind::Finished { .. } => Weight::Heading,
                _ if item.is_major => Weight::Major,
                _ => Weight::Minor,
            },
            depth: match item.event.kind {
                EventKind::Finished { .. } => 0,
                _ => item.entry.depth(),
            },
            cause: cause.as_deref().filter(|it| !sentence.names(it)).map(shown),
            card: card.or_else(|| cause.clone()),
            sentence: sentence.renamed(shown),
        })
    }

    fn sentence(&self) -> Option<Sentence> {
        match self.item.entry.happening {
            Happening::TurnBegan { player, round } => Some(Sentence::from([
                Word::Text(format!("Round {round}")),
                Word::Break(" · ".into()),
                Word::Seat(usize::from(player) - 1).owning("turn"),
            ])),
            Happening::Announced(..) if !self.item.is_major => None,
            Happening::Moved { card, from } => self.journey(card, from),
            Happening::Changed {
                ref holder,
                attribute,
                ref from,
                ref to,
            } => self.change(holder.as_ref(), attribute, (from, to)),
            Happening::Cancelled(hook) => self.prevention(hook),
            Happening::Chose {
                prompt,
                label,
                ref value,
                ..
            } => self.choice(prompt, label, value.as_ref()),
            _ => Some(self.item.sentence.clone()),
        }
    }

    fn zone(&self, pile: usize) -> Option<&'a Zone> {
        let loaded = self.teller.rules.loaded();
        Some(&loaded.program.zones[loaded.piles[pile].zone()?.index()])
    }

    /// The board shows where a card comes from, so its sentence need not.
    fn journey(&self, card: Sighting, from: usize) -> Option<Sentence> {
        let (source, target) = (self.zone(from), self.zone(card.pile)?);
        let name = self.teller.name(card);
        let is_unseen = |zone: &Zone| zone.visibility == Visibility::Nobody;
        let is_routine = is_unseen(target) || (name.is_none() && source.is_some_and(is_unseen));
        if is_routine && self.item.event.cause.is_none() {
            return None;
        }
        let is_drawn = source.is_some_and(|zone| zone.shape == Shape::Pile && is_unseen(zone))
            && (target.visibility, target.in_play) == (Visibility::Holder, false);
        let (to, place) = self.teller.whereabouts(card.pile)?;
        let cards = Word::Cards(vec![name]);
        let (verb, text) = (Word::verb, Word::text);
        let words = match (to.seat, source) {
            (Some(seat), _) if is_drawn => [Word::Seat(seat), verb("draws"), text(" "), cards],
            (_, Some(_)) => [cards, verb("goes"), text(" to "), place],
            (_, None) => [cards, verb("appears"), text(" in "), place],
        };
        Some(words.into())
    }

    /// A counter goes by the label that it has on the table.
    fn change(
        &self,
        holder: Option<&Datum>,
        id: AttributeId,
        (from, to): (&Datum, &Datum),
    ) -> Option<Sentence> {
        let rules = self.teller.rules;
        let attribute = &rules.program().attributes[id.index()];
        if attribute.minor || !matches!(attribute.exposure, Exposure::Shown | Exposure::Keyword) {
            return None;
        }
        let label = || capitalised(rules.counter_label(id).unwrap_or(&attribute.title));
        let value = match (holder, attribute.sort) {
            (Some(Datum::Card(card)), _) if self.is_being_made(*card) => return None,
            (Some(Datum::Card(card)), Sort::Number) if self.is_first_value(*card, id) => {
                let value = Word::Card(self.teller.name(*card)?).owning(&attribute.title);
                return Some(
                    Sentence::from(value)
                        .with_text(": ")
                        .then(self.teller.words(to)),
                );
            }
            (Some(Datum::Plain(_, player)), Sort::Number) => {
                Word::Seat(*player as usize - 1).owning(&label())
            }
            (None, Sort::Number) => Word::Text(label()),
            // Who deals, or what is trumps, is news whatever it was before.
            (None, _) if to.value() == 0 && attribute.sort != Sort::Flag => return None,
            (None, sort) if sort != Sort::Flag => {
                let start = Sentence::from([Word::Text(label()), Word::Break(": ".into())]);
                return Some(start.then(self.teller.words(to)));
            }
            _ => return Some(self.item.sentence.clone()),
        };
        Some(self.teller.change(value, from, to))
    }

    /// It is in no zone yet, or gets a value where it had none.
    fn is_being_made(&self, card: Sighting) -> bool {
        self.zone(card.pile).is_none()
            || matches!(&self.item.event.kind, EventKind::Changed { from, .. } if from.is_null())
    }

    /// A card that is given a value as it appears has never had the printed one.
    fn is_first_value(&self, card: Sighting, id: AttributeId) -> bool {
        let is_setting_up = |item: &&Item<'_>| match item.entry.happening {
            Happening::Changed { attribute, .. } => attribute != id || item.cards != [card.id],
            Happening::Moved { .. } | Happening::Announced(..) => !item.is_major,
            _ => false,
        };
        let is_its_appearance = |item: &Item<'_>| {
            item.cards == [card.id]
                && matches!(item.event.kind, EventKind::Moved { from: None, .. })
        };
        let recent = self.earlier.iter().rev().take(WHILE_APPEARING);
        recent.take_while(is_setting_up).any(is_its_appearance)
    }

    /// A card that does something of its own in place of the usual has not been stopped.
    fn prevention(&self, hook: HookId) -> Option<Sentence> {
        let is_it = |item: &&Item<'_>| item.entry.happening.announced() == Some(hook);
        let Some(stopped) = self.earlier.iter().rev().find(is_it) else {
            return Some(self.item.sentence.clone());
        };
        let is_own = stopped.cards.first() == Some(&self.item.entry.cause.id);
        let start = Sentence::from([Word::text("Prevented"), Word::Break(": ".into())]);
        (!is_own).then(|| start.then(stopped.sentence.clone()))
    }

    /// An action with a card is told by what the card does. A yes or a number needs its question.
    fn choice(&self, prompt: PromptId, label: LabelId, value: Option<&Datum>) -> Option<Sentence> {
        let EventKind::Chose {
            seat,
            phase,
            value: told,
            ..
        } = &self.item.event.kind
        else {
            return None;
        };
        let rules = self.teller.rules;
        let label = &rules.program().labels[label.index()];
        let is_bare = label.value.is_none() && !label.passes;
        if self.teller.viewer == Viewer::Seat(*seat) || (phase.is_some() && !is_bare) {
            return None;
        }
        // The board shows where a card was put.
        let question = &rules.program().prompts[prompt.index()].text;
        if rules
            .option_look(question)
            .is_some_and(|look| look.zone.is_some())
        {
            return None;
        }
        let is_terse = [Label::YES, Label::NO].contains(&label.name.as_str())
            || (label.value == Some(Sort::Number) && label.reads == "{}");
        let look = rules.option_look(&label.name);
        let words = || value.map_or_else(Sentence::default, |it| self.teller.words(it));
        let is_told = !told.is_null();
        Some(match look.and_then(|look| look.label.as_deref()) {
            Some(own) if label.value.is_none() => choice(*seat, Word::text(own).into()),
            Some(own) if is_told => choice(*seat, values::option(own, &words())),
            _ if is_terse && (is_told || value.is_none()) => {
                Sentence::from([Word::Seat(*seat), Word::verb("answers")])
                    .with_text(&format!(" “{question}”: "))
                    .then(values::option(&label.reads, &words()))
            }
            _ => self.item.sentence.clone(),
        })
    }
}
