//! The facts of statements and conditions.

use evc_bytecode::{AttributeId, Comparison, Operator};

use super::Summary;
use super::thing::{bound_of, side_of};
use crate::gist::{Meaning as M, *};
use crate::plan::*;

impl Summary<'_> {
    /// One that lies within the clause that is open.
    pub(super) fn statement(&mut self, statement: &Statement) {
        let (subject, is_denied) = (statement.subject.as_ref(), statement.is_denied);
        if let Predicate::Worded(wording) = &statement.predicate {
            // Inside another statement, its verb is no order.
            let opener = self.opener.clone().or(Some((M::With, String::new())));
            return self.worded(statement, wording, opener, false);
        }
        if let (Some(Thing::Attribute(id, _, holder)), Predicate::Is(bound)) =
            (subject, &statement.predicate)
        {
            self.rated(*id, Some(bound), &self.english.statement(statement));
            return holder.iter().for_each(|holder| self.thing(holder));
        }
        subject.into_iter().for_each(|subject| self.thing(subject));
        self.gist.meanings.extend(is_denied.then_some(M::Not));
        self.predicate(&statement.predicate, subject.and_then(side_of), is_denied);
        statement
            .multipliers
            .iter()
            .for_each(|it| self.multiplier(it));
    }

    fn predicate(&mut self, predicate: &Predicate, side: Option<Side>, is_denied: bool) {
        let flag = |id: &AttributeId| Thing::Quality(Quality::Flag(*id));
        match predicate {
            Predicate::Worded(_) | Predicate::IsTrue => {}
            Predicate::Is(what) | Predicate::IsAlso(what) => self.described(what, is_denied),
            Predicate::IsNoLonger(what) | Predicate::Loses(what) => self.described(what, true),
            Predicate::Becomes(what) | Predicate::AlsoBecomes(what) => {
                self.note(M::Become);
                self.thing(what);
            }
            Predicate::Make(target, id) => {
                self.note(M::Become);
                self.thing(target);
                self.thing(&flag(id));
            }
            Predicate::Chooses(what) | Predicate::ChoosesInSecret(what) => {
                self.note(M::Pick(Pick::Chosen));
                self.thing(what);
            }
            Predicate::Exists(what)
            | Predicate::Controls(what)
            | Predicate::Holds(what)
            | Predicate::Acquires(what)
            | Predicate::Note(what)
            | Predicate::Take(what) => self.thing(what),
            Predicate::Has(rating) if rating.bound.is_none() => {
                self.described(&flag(&rating.attribute), is_denied);
            }
            Predicate::Has(rating) => self.rating(rating),
            Predicate::Lacks(id) => self.described(&flag(id), true),
            Predicate::HasChanged(changes) => self.changes(changes, side, true),
            Predicate::GainsOrLoses(changes) => self.changes(changes, side, false),
            Predicate::Give { to, changes, .. } => {
                self.changes(changes, side_of(to), true);
                self.thing(to);
            }
            Predicate::HasComputed(id, operator, amount) => {
                let place = Thing::Attribute(*id, evc_model::Reading::Current, None);
                self.assignment(&place, *operator, amount);
            }
            Predicate::Assign(place, operator, amount) => self.assignment(place, *operator, amount),
            Predicate::Scale(place, over, under) => {
                [place, over, under]
                    .into_iter()
                    .for_each(|it| self.thing(it));
            }
        }
    }

    fn changes(&mut self, changes: &[Change], side: Option<Side>, is_signed: bool) {
        for change in changes {
            let words = self.english.change(change, is_signed);
            let way = if change.is_loss {
                Direction::Down
            } else {
                Direction::Up
            };
            self.moved(
                change.attribute,
                &change.amount,
                (Movement::Moves(way), side),
                &words,
            );
            if let Some((_, limit)) = change.limit {
                self.amount(Amount::new(Some(limit), Unit::Unknown), &limit.to_string());
            }
        }
    }

    fn moved(
        &mut self,
        id: AttributeId,
        amount: &Thing,
        (movement, side): (Movement, Option<Side>),
        words: &str,
    ) {
        self.measure(id, amount.number(), words, |amount| {
            (amount.movement, amount.side) = (movement, side);
            amount.is_loose = amount.value.is_none();
        });
        if amount.number().is_none() {
            self.formula(amount);
        }
    }

    fn assignment(&mut self, place: &Thing, operator: Option<Operator>, amount: &Thing) {
        let movement = match operator {
            None => Some(Movement::Set),
            Some(Operator::Add) => Some(Movement::Moves(Direction::Up)),
            Some(Operator::Subtract) => Some(Movement::Moves(Direction::Down)),
            _ => None,
        };
        let words = self.clause.1.to_string();
        match (place, movement, amount.number()) {
            (Thing::Attribute(id, _, holder), Some(movement), number) => {
                // "Set it to its Cost" is no formula that a text must mark as one.
                match number {
                    Some(_) => self.moved(*id, amount, (movement, None), &words),
                    None => self.measure(*id, None, &words, |it| it.movement = movement),
                }
                holder.iter().for_each(|holder| self.thing(holder));
            }
            (_, Some(movement), Some(number)) => {
                let amount = Amount::new(Some(number), Unit::Unknown);
                self.amount(Amount { movement, ..amount }, &words);
            }
            _ => {
                self.thing(place);
                amount.number().into_iter().for_each(|_| self.thing(amount));
            }
        }
        if amount.number().is_none() {
            self.thing(amount);
        }
    }

    /// What takes the place of a number.
    pub(super) fn formula(&mut self, amount: &Thing) {
        self.limit(Limit::Per, &self.english.thing(amount));
        self.thing(amount);
    }

    pub(super) fn multiplier(&mut self, multiplier: &Multiplier) {
        self.limit(Limit::Per, &self.english.multiplier(multiplier));
        self.thing(&multiplier.each);
        match &multiplier.cap {
            Some(Thing::Number(cap)) => {
                let mut amount = Amount::bounded(*cap, Unit::Unknown, Some(Bound::AtMost));
                let (way, sign) = match multiplier.is_loss {
                    true => (Direction::Down, '-'),
                    false => (Direction::Up, '+'),
                };
                (amount.movement, amount.is_loose) = (Movement::Moves(way), false);
                self.amount(amount, &format!("at most {sign}{cap}"));
                self.note(M::Bound(Bound::AtMost));
            }
            cap => cap.iter().for_each(|cap| self.thing(cap)),
        }
    }

    pub(super) fn rating(&mut self, rating: &Rating) {
        self.rated(
            rating.attribute,
            rating.bound.as_ref(),
            &self.english.rating(rating),
        );
    }

    fn rated(&mut self, id: AttributeId, bound: Option<&Thing>, words: &str) {
        let Some(Thing::Bounded(how, number)) = bound else {
            self.measure(id, None, words, |_| {});
            return bound.into_iter().for_each(|it| self.thing(it));
        };
        self.measure(id, number.number(), words, |amount| {
            if let Some(value) = amount.value {
                *amount = Amount::bounded(value, amount.unit, bound_of(*how));
            }
        });
        self.note_bound(*how);
        if number.number().is_none() {
            self.described(number, *how == Comparison::Unequal);
        }
    }

    pub(super) fn note_bound(&mut self, how: Comparison) {
        let denial = (how == Comparison::Unequal).then_some(M::Not);
        self.gist
            .meanings
            .extend(bound_of(how).map(M::Bound).or(denial));
    }

    pub(super) fn condition(&mut self, condition: &Condition) {
        match condition {
            Condition::Chance(percent) => {
                self.amount(
                    Amount::new(Some(*percent), Unit::Unknown),
                    &format!("{percent}%"),
                );
            }
            Condition::Holds(statement) => self.statement(statement),
            Condition::Joined { parts, is_all } => {
                self.joined(parts, *is_all, |summary, part| summary.condition(part));
            }
            Condition::Past(past) => self.past(past),
            Condition::Could { who, steps, .. } => {
                self.thing(who);
                self.steps(steps);
            }
            Condition::Never(past) => {
                self.note(M::Not);
                self.past(past);
            }
            Condition::Done {
                outcome: Outcome::Done,
                ..
            }
            | Condition::Constant(_) => {}
            Condition::Done { .. } => {
                self.limit(Limit::Failure, &self.english.condition(condition))
            }
            Condition::AnyThere(is_any) => self.gist.meanings.extend((!is_any).then_some(M::Not)),
        }
    }

    /// Notes whether the cards that the parts name are all wanted, or any one of them.
    pub(super) fn joined<T>(&mut self, parts: &[T], is_all: bool, sum_up: impl Fn(&mut Self, &T)) {
        for (place, part) in parts.iter().enumerate() {
            let known = self.gist.labels.len();
            sum_up(self, part);
            let named =
                (self.gist.labels[known..].iter()).find(|it| matches!(it.meaning, M::Card(_)));
            match named
                .filter(|_| place > 0)
                .map(|name| name.at.words.clone())
            {
                Some(name) if is_all => self.limit(Limit::AllNamed, &format!("and {name}")),
                Some(name) => self.limit(Limit::AnyNamed, &format!("or {name}")),
                None => {}
            }
        }
    }

    pub(super) fn past(&mut self, past: &Past) {
        self.statement(&past.event);
        match past.is_this_turn {
            true => self.moment(Time::Limited, None, "this turn"),
            false => self.moment(Time::ThisGame, None, "this game"),
        }
    }
}
