//! Static abilities. Clauses in a row with one subject say it once.

use evc_bytecode::{Comparison, Operator};
use evc_model::*;

use super::change::{adds_a_number, is_loss};
use super::condition::{has, is};
use super::selection::Purpose;
use super::writer::{Mention, Writer};
use crate::plan::*;

impl<'a> Writer<'a> {
    pub fn standing(&mut self, clauses: &'a [Clause]) -> Vec<Vec<Statement>> {
        let is_said =
            |clause: &Clause| !self.model.attribute(clause.edit.attribute).is_bookkeeping();
        let groups = clauses
            .chunk_by(|one, other| has_same_subject(one, other) && is_said(one) == is_said(other));
        let groups = Vec::from_iter(groups.filter(|group| is_said(&group[0])));
        groups
            .into_iter()
            .map(|group| self.of_one_subject(group))
            .collect()
    }

    fn of_one_subject(&mut self, clauses: &'a [Clause]) -> Vec<Statement> {
        let mut subject = match &clauses[0].subject {
            Slot::Like(selection) => self.selection(selection, Purpose::All),
            Slot::Is(one) if matches!(one.kind, ExprKind::Enemy) && !self.has_one_opponent() => {
                Thing::Person(Person::EachOpponent)
            }
            Slot::Is(one) => self.value(one),
            _ => Thing::Game,
        };
        // They would be said to be "in play".
        if let Thing::Cards(cards) = &mut subject
            && !self.has_one_opponent()
            && clauses.iter().all(|it| self.model.works_outside_play(it))
        {
            cards.noun.side.take_if(|side| *side == Allegiance::Both);
        }
        let is_one_sum = |one: &Clause, other: &Clause| {
            adds_a_number(&one.edit)
                && adds_a_number(&other.edit)
                && one.candidate == other.candidate
        };
        let mut said: Vec<Statement> = Vec::new();
        for group in clauses.chunk_by(is_one_sum) {
            if !subject.is_you() {
                self.focus.it = Mention::Local(group[0].candidate);
            }
            let edits: Vec<&Edit> = group.iter().map(|clause| &clause.edit).collect();
            let mut statement = self.modifier(&subject, &edits, &group[0].others);
            if let Some(last) = said.last().filter(|_| statement.subject.is_some()) {
                statement.shared = shared(last, &statement);
            }
            statement.is_standing = true;
            said.push(statement);
        }
        self.focus.it = Mention::Other;
        said
    }

    fn modifier(&mut self, subject: &Thing, edits: &[&'a Edit], others: &'a [Slot]) -> Statement {
        let (edit, id) = (edits[0], edits[0].attribute);
        let (attribute, key) = (self.model.attribute(id), self.key_of(edit));
        let is_denied = edit.value.constant() == Some(0);
        if let Some(state) = self.model.state_phrase(id) {
            let holes = &self.model.phrase(state).holes;
            let statement = self.phrase(state, &|_| true, &mut |writer, index| match index
                .checked_sub(1)
                .map(|at| &others[at])
            {
                None => Some(subject.clone()),
                Some(Slot::Like(cards)) => Some(writer.selection(cards, Purpose::All)),
                Some(slot) => writer.part_of_event(&holes[index], slot, holes[index].local()),
            });
            return statement.denied_if(is_denied);
        }
        let is_plain_gain =
            adds_a_number(edit) && !is_loss(edit) && edit.value.constant().is_some();
        let is_bonus = subject.is_you() && is_plain_gain && edits.len() == 1;
        if let Some(template) = self.voice.bonus(id).filter(|_| is_bonus) {
            return self.filled(&template.said(&|_| true), None, &mut |writer, _| {
                Some(writer.measuring(key, |writer| writer.value(&edit.value)))
            });
        }
        let mut value = || self.measuring(key, |writer| writer.value(&edit.value));
        let says = |predicate| Statement::new(subject.clone(), predicate);
        match (attribute.ty, edit.operator) {
            _ if attribute.is_state => says(self.worded(&attribute.title).predicate),
            (Ty::Flag, _) if attribute.is_had() => match is_denied {
                true => says(Predicate::Lacks(id)),
                false => says(has(id, None)),
            },
            (Ty::Flag, _) => is(subject.clone(), Quality::Flag(id)).denied_if(is_denied),
            (ty, _) if attribute.has_parameter() && ty != Ty::Number => match is_denied {
                true => says(Predicate::Lacks(id)),
                false => says(has(id, Some(value()))),
            },
            (Ty::Tags(_), Some(Operator::Union)) => says(Predicate::IsAlso(value())),
            (Ty::Tags(_), Some(_)) => says(Predicate::Is(value())).denied_if(true),
            (Ty::Tags(_) | Ty::Choice(_), _) => says(Predicate::Is(value())),
            (_, None) if edit.value.constant().is_some() => says(has(
                id,
                Some(Thing::Bounded(Comparison::Equal, Box::new(value()))),
            )),
            (_, None | Some(Operator::Multiply | Operator::Divide)) => {
                says(Predicate::HasComputed(id, edit.operator, value()))
            }
            _ => {
                let mut statement = says(Predicate::HasChanged(self.changes(edits)));
                statement.multipliers.extend(self.multiplier(&edit.value));
                statement
            }
        }
    }
}

/// A verb that has just been said is not said again, unless its denial would seem to go on.
fn shared(last: &Statement, next: &Statement) -> Shared {
    let verb = next.predicate.verb();
    let is_denial = |it: &Statement| it.is_denied || matches!(it.predicate, Predicate::Lacks(_));
    let can_share = match verb {
        Verb::Other => false,
        Verb::Be => next.is_denied || !last.is_denied,
        _ => !is_denial(last) && !next.is_denied,
    };
    match last.subject.is_some() && can_share && verb == last.predicate.verb() {
        true => Shared::SubjectAndVerb,
        false => Shared::Subject,
    }
}

fn has_same_subject(one: &Clause, other: &Clause) -> bool {
    let is_same = match (&one.subject, &other.subject) {
        (Slot::Is(first), Slot::Is(second)) => matches!(
            (&first.kind, &second.kind),
            (ExprKind::This, ExprKind::This) | (ExprKind::You, ExprKind::You)
        ),
        _ => false,
    };
    is_same || one.candidate == other.candidate
}
