//! Says whether a text describes a card, and if not, where they part.

mod clash;
mod differences;
mod wording;

use std::ops::Range;

use evc_model::behaviour::{Behaviour, Detail, Sort};
use evc_model::{AbilityKind, Card, Model};
use evc_text::Texts;

use self::clash::Clash;
use self::differences::Difference;
use crate::reader::{Extent, MARGIN, WithSlots};
use crate::{Reader, Reading, Setting, Unread};

/// With more differences, the text may only be putting the same thing another way.
const MOST_DIFFERENCES: usize = 3;

pub enum Verdict {
    Agrees,
    Differs(Mismatch),
    /// It reads as a card of another build, which may yet come to the same.
    Unlike(Unread),
    /// Some of its words cannot be read, or only by guessing.
    Unread(Unread),
}

pub struct Mismatch {
    /// The bytes of the text that are at fault.
    pub place: Range<usize>,
    pub message: String,
}

impl Reader {
    /// `told` is the card, with all that the text should tell.
    pub fn compare(
        &self,
        setting: Setting<'_>,
        told: &Card,
        (written, slot): WithSlots<'_>,
    ) -> Verdict {
        let model = setting.model;
        let done = self.printed_behaviour(model, told);
        let mut nearest: Option<(Vec<Difference>, Reading)> = None;
        let rank = |(found, reading): &(Vec<Difference>, Reading)| {
            (
                found.iter().any(|it| !it.is_sure),
                found.len() + usize::from(reading.misprint.is_some()),
            )
        };
        let read = self.read(setting, (written, slot), Extent::Whole, &mut |reading| {
            let said = self.printed_behaviour(model, &reading.card);
            let next = (differences::between(&said, &done, &reading), reading);
            let goes_on = rank(&next) != (false, 0);
            // A less likely reading has to be nearer to the card, and not only plainer in how it differs.
            let is_better = |known: &(Vec<Difference>, Reading)| {
                rank(&next) < rank(known)
                    && (next.1.cost == known.1.cost || rank(&next).1 < rank(known).1)
            };
            if nearest.as_ref().is_none_or(is_better) {
                nearest = Some(next);
            }
            goes_on
        });
        let (found, reading) = match (read, nearest) {
            (Err(unread), _) => {
                let wrong = self.clash(setting, told, (written, slot), Extent::Parts);
                return match wrong {
                    Some(mismatch) => Verdict::Differs(mismatch),
                    None if unread.has_a_sense => Verdict::Unlike(unread),
                    None => Verdict::Unread(unread),
                };
            }
            (_, nearest) => nearest.expect("a text that is read has a reading"),
        };
        if let Some(place) = reading.misprint.clone().filter(|_| found.is_empty()) {
            return Verdict::Differs(wording::misprint(written, place));
        }
        let [said, done] = [&reading.card, told].map(|card| self.described(model, card));
        if found.is_empty() || said == done {
            return Verdict::Agrees;
        }
        if found.len() > MOST_DIFFERENCES || found.iter().any(|it| !it.is_sure) {
            if let Some(mismatch) = self.clash(setting, told, (written, slot), Extent::Whole) {
                return Verdict::Differs(mismatch);
            }
            let reason = format!("seems to mean \"{said}\", which may not be what the card does");
            let unread = Unread::whole(written, reason);
            return match reading.is_a_guess() {
                true => Verdict::Unread(unread),
                false => Verdict::Unlike(unread),
            };
        }
        Verdict::Differs(match found.iter().any(|it| it.is_of_order) {
            true => Mismatch {
                place: 0..written.len(),
                message: "the text has the steps in another order than the behaviour".to_owned(),
            },
            false => wording::mismatch(written, &said, &done),
        })
    }

    /// What is plainly wrong in each of the likeliest readings.
    fn clash(
        &self,
        setting: Setting<'_>,
        told: &Card,
        text: WithSlots<'_>,
        extent: Extent,
    ) -> Option<Mismatch> {
        let (model, written) = (setting.model, text.0);
        let done = self.printed_behaviour(model, told);
        let (mut first, mut least_cost) = (None, None);
        let read = self.read(setting, text, extent, &mut |reading| {
            if reading.cost > *least_cost.get_or_insert(reading.cost) + MARGIN {
                return false;
            }
            let said = self.printed_behaviour(model, &reading.card);
            let label = || self.false_label(model, &reading.card, told);
            let found = (reading
                .misprint
                .clone()
                .map(|place| wording::misprint(written, place)))
            .or_else(|| label().map(|label| wording::mismatch(written, &label, "")))
            .or_else(|| {
                let is_sure = |(own, _): &Clash<'_>| {
                    !reading.has_a_guess()
                        || matches!(own.sort, Sort::Number | Sort::Edit | Sort::Formula)
                };
                clash::first(&said, &done)
                    .filter(is_sure)
                    .map(|it| wording::clash(written, it))
            });
            first = found.map(|found| first.take().unwrap_or(found));
            first.is_some()
        });
        read.ok().and(first)
    }

    /// A keyword, or a label such as "Battlecry:", that the card has not.
    fn false_label(&self, model: &Model, said: &Card, done: &Card) -> Option<String> {
        let aliases = |card: &Card| {
            Vec::from_iter(
                card.abilities
                    .iter()
                    .filter_map(|ability| match &ability.kind {
                        AbilityKind::Trigger(trigger) => trigger.alias,
                        AbilityKind::Static(_) => None,
                    }),
            )
        };
        let labels = aliases(said)
            .into_iter()
            .filter(|it| !aliases(done).contains(it));
        let mut labels =
            labels.filter_map(|it| model.aliases[it].reads.as_ref()?.strip_suffix(':'));
        let keywords = said
            .printed
            .iter()
            .filter(|(id, _)| done.printed(*id).is_none());
        let mut keywords = keywords
            .map(|&(id, _)| model.attribute(id))
            .filter(|it| it.is_keyword());
        let keyword = keywords
            .next()
            .filter(|_| done.abilities.iter().all(|it| it.clauses().is_empty()));
        labels
            .next()
            .or(keyword.map(|it| &*it.title))
            .map(str::to_owned)
    }

    /// With what its set phrases say, such as how long it lasts.
    fn printed_behaviour(&self, model: &Model, card: &Card) -> Behaviour {
        let phrased = card
            .printed
            .iter()
            .filter(|(id, _)| self.voice.set_phrase(*id).is_some());
        Behaviour::of(model, card, Detail::Printed).with_values(model, phrased.copied())
    }

    /// Without its limit, which has a rule of its own.
    fn described(&self, model: &Model, card: &Card) -> String {
        let card = Card {
            limit: None,
            ..card.clone()
        };
        evc_terms::markup::plain(&Texts::of(model, &self.voice, &card).described).replace('\n', " ")
    }
}
