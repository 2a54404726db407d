//! Changes to attributes, in the usual words or the style's.

use evc_bytecode::Operator;
use evc_model::Reading;
use evc_terms::inflection::{is_plural, measured};
use evc_terms::names::listed;

use super::English;
use crate::plan::*;
use crate::voice::{Idiom, Shift};

impl English<'_> {
    /// None if the style has no words of its own for it.
    pub(super) fn reworded(self, statement: &Statement) -> Option<String> {
        let is_plain = matches!(statement.mood, Mood::Fact | Mood::Order);
        (is_plain && !statement.is_denied && statement.shared == Shared::Nothing).then_some(())?;
        let all = |changes| self.changes(changes, true);
        match (&statement.subject, &statement.predicate) {
            (_, Predicate::Give { to, changes, .. }) => (self.shift(Idiom::Given, to, changes))
                .or_else(|| {
                    is_this(to)
                        .then(|| self.idiom(Idiom::GiveThis, &[("changes", &all(changes))]))?
                })
                .or_else(|| self.idiom_of(Idiom::Give, to, &[("changes", &all(changes))])),
            (Some(card), Predicate::HasChanged(changes)) => (is_this(card)
                .then(|| self.shift(Idiom::ThisHasShift, card, changes))
                .flatten())
            .or_else(|| self.shift(Idiom::Has, card, changes))
            .or_else(|| {
                is_this(card).then(|| self.idiom(Idiom::ThisHas, &[("changes", &all(changes))]))?
            }),
            (
                Some(card),
                Predicate::Has(Rating {
                    attribute,
                    bound: Some(Thing::Bounded(how, amount)),
                    ..
                }),
            ) if *how == evc_bytecode::Comparison::Equal && statement.is_standing => self.idiom_of(
                Idiom::Has(*attribute, Shift::To),
                card,
                &[("amount", &self.thing(amount))],
            ),
            (Some(card), Predicate::GainsOrLoses(changes)) if !changes[0].is_loss => {
                match &changes[..] {
                    _ if is_this(card) => self.idiom(
                        Idiom::GiveThis,
                        &[("changes", &self.changes(changes, false))],
                    ),
                    [only]
                        if card.is_you()
                            && statement.mood == Mood::Order
                            && only.amount.is_figure() =>
                    {
                        self.idiom(
                            Idiom::Gain(only.attribute),
                            &[("amount", &self.thing(&only.amount))],
                        )
                    }
                    _ => None,
                }
            }
            (Some(card), Predicate::Acquires(what)) => {
                self.idiom_of(Idiom::GiveKeyword, card, &[("keyword", &self.thing(what))])
            }
            (Some(card), Predicate::Is(_)) if !statement.is_standing => {
                self.idiom_of(Idiom::Is(statement.adjective()?), card, &[])
            }
            (_, Predicate::Assign(place, None, amount)) => self.idiom(
                Idiom::Set,
                &[
                    ("value", &self.thing(place)),
                    ("amount", &self.thing(amount)),
                ],
            ),
            _ => None,
        }
    }

    /// Whether it begins with a subject, also where the style gives an order one.
    pub(super) fn has_a_subject(self, statement: &Statement) -> bool {
        match &statement.predicate {
            Predicate::Give { to, changes, .. } => self.shift(Idiom::Given, to, changes).is_some(),
            Predicate::Acquires(_) => self.form(Idiom::GiveKeyword).is_none(),
            Predicate::GainsOrLoses(changes) if statement.subject.as_ref().is_some_and(is_this) => {
                changes[0].is_loss
            }
            _ => statement.mood != Mood::Order,
        }
    }

    fn shift(
        self,
        idiom: fn(evc_bytecode::AttributeId, Shift) -> Idiom,
        card: &Thing,
        changes: &[Change],
    ) -> Option<String> {
        let [only] = changes else {
            return None;
        };
        let shift = if only.is_loss { Shift::Down } else { Shift::Up };
        let amount = only.amount.is_figure().then(|| self.thing(&only.amount))?;
        self.idiom_of(idiom(only.attribute, shift), card, &[("amount", &amount)])
    }

    pub(super) fn changes(self, changes: &[Change], is_signed: bool) -> String {
        let (mut parts, mut rest) = (Vec::new(), changes);
        while let Some((first, later)) = rest.split_first() {
            let pair = later
                .first()
                .and_then(|second| self.pair(first, second, is_signed));
            rest = &later[usize::from(pair.is_some())..];
            parts.push(pair.unwrap_or_else(|| self.change(first, is_signed)));
        }
        listed(&parts, "and")
    }

    /// "+1/+1"
    fn pair(self, one: &Change, other: &Change, is_signed: bool) -> Option<String> {
        let figure = |change: &Change| {
            let sign = if change.is_loss { "-" } else { "+" };
            (is_signed && change.amount.is_figure())
                .then(|| sign.to_owned() + &self.thing(&change.amount))
        };
        [(one, other), (other, one)]
            .into_iter()
            .find_map(|(first, second)| {
                let form = Idiom::Pair(first.attribute, second.attribute);
                self.form(form)?;
                self.idiom(
                    form,
                    &[("first", &figure(first)?), ("second", &figure(second)?)],
                )
            })
    }

    /// "+1 Level", "Level equal to its Cost"
    pub fn change(self, change: &Change, is_signed: bool) -> String {
        let unit = self.attribute(change.attribute, Reading::Current);
        let amount = self.thing(&change.amount);
        let sign = is_signed.then_some(if change.is_loss { "-" } else { "+" });
        let is_keyword = self.model.attribute(change.attribute).is_keyword();
        match (&change.amount, sign) {
            (Thing::Flag(_), _) => unit,
            _ if is_keyword && sign != Some("-") => self.keyword_with(change.attribute, &amount),
            (Thing::Number(number), _) => {
                format!("{}{}", sign.unwrap_or(""), measured(*number, &unit))
            }
            (figure, _) if figure.is_figure() => format!("{}{amount} {unit}", sign.unwrap_or("")),
            (formula, _) if *formula == Thing::THAT_MANY || !is_signed => {
                self.formula(formula, &unit)
            }
            _ if change.is_loss => format!("{unit} lowered by {amount}"),
            (formula, _) => format!("extra {}", self.formula(formula, &unit)),
        }
    }

    pub(super) fn formula(self, amount: &Thing, unit: &str) -> String {
        match *amount == Thing::THAT_MANY {
            true if is_plural(unit) => format!("that many {unit}"),
            true => format!("that much {unit}"),
            false => format!("{unit} equal to {}", self.thing(amount)),
        }
    }

    /// The floor or the ceiling of its changes, which comes after all else.
    pub(super) fn limit(self, predicate: &Predicate) -> String {
        let (Predicate::HasChanged(changes)
        | Predicate::GainsOrLoses(changes)
        | Predicate::Give { changes, .. }) = predicate
        else {
            return String::new();
        };
        match changes.last().and_then(|change| change.limit) {
            Some((Operator::Most, floor)) => {
                let own = self.idiom(Idiom::Floor, &[("amount", &floor.to_string())]);
                format!(
                    ", {}",
                    own.unwrap_or_else(|| format!("but not below {floor}"))
                )
            }
            Some((_, ceiling)) => format!(", but not above {ceiling}"),
            None => String::new(),
        }
    }
}

fn is_this(thing: &Thing) -> bool {
    matches!(thing, Thing::This(_))
}
