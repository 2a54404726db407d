//! Says whether a text describes a card, and if not, where they part.

mod differences;
mod wording;

use std::ops::Range;

use evc_model::behaviour::{Behaviour, Detail};
use evc_model::{Card, Model};
use evc_text::Texts;

use self::differences::Difference;
use crate::{Reader, Reading, Setting, Unread};

/// With more differences, the text may only be putting the same thing another way.
const MOST_DIFFERENCES: usize = 2;

pub enum Verdict {
    Agrees,
    Differs(Mismatch),
    /// It cannot be read, or reads as a card of another build.
    Open(Unread),
}

pub struct Mismatch {
    /// The bytes of the text that are at fault.
    pub place: Range<usize>,
    pub message: String,
}

impl Reader {
    /// `told` is the card, with all that the text should tell. `slot` gives the number that stands
    /// in braces.
    pub fn compare(
        &self,
        setting: Setting<'_>,
        told: &Card,
        (written, slot): (&str, &dyn Fn(&str) -> Option<i64>),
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
        let read = self.read(setting, (written, slot), &mut |reading| {
            let said = self.printed_behaviour(model, &reading.card);
            let next = (differences::between(&said, &done, &reading), reading);
            let goes_on = rank(&next) != (false, 0);
            if nearest
                .as_ref()
                .is_none_or(|known| rank(&next) < rank(known))
            {
                nearest = Some(next);
            }
            goes_on
        });
        let (found, reading) = match (read, nearest) {
            (Err(unread), _) => return Verdict::Open(unread),
            (_, nearest) => nearest.expect("a text that is read has a reading"),
        };
        if let Some(place) = reading.misprint.clone().filter(|_| found.is_empty()) {
            let message = format!(
                "the text says `{}`, but that card prints otherwise",
                wording::quoted(written, &place)
            );
            return Verdict::Differs(Mismatch { place, message });
        }
        let [said, done] = [&reading.card, told].map(|card| self.described(model, card));
        if found.is_empty() || said == done {
            return Verdict::Agrees;
        }
        if found.len() > MOST_DIFFERENCES || found.iter().any(|it| !it.is_sure) {
            let reason = format!("seems to mean \"{said}\", which may not be what the card does");
            return Verdict::Open(Unread {
                place: 0..written.len(),
                reason,
            });
        }
        Verdict::Differs(match found.iter().any(|it| it.is_of_order) {
            true => Mismatch {
                place: 0..written.len(),
                message: "the text has the steps in another order than the behaviour".to_owned(),
            },
            false => wording::mismatch(written, &said, &done),
        })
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
