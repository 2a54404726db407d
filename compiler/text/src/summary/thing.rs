//! The facts of noun phrases.

use evc_bytecode::{Comparison, Operator};
use evc_model::with_room;

use super::Summary;
use crate::gist::{Meaning as M, *};
use crate::plan::*;
use crate::plan::{Measure, Sorting};

/// Whose side a player is on, where that is certain.
pub(super) fn side_of(thing: &Thing) -> Option<Side> {
    match thing {
        Thing::Person(Person::You) => Some(Side::You),
        Thing::Person(Person::Any) => Some(Side::Both),
        Thing::Person(Person::That | Person::Those | Person::They | Person::Ally) => None,
        Thing::Cards(players) if players.noun.side == Some(Allegiance::Allied) => None,
        Thing::Person(_) => Some(Side::Enemy),
        Thing::Cards(players) if players.noun.head == Head::Player => {
            let noun = &players.noun;
            let is_other = noun.is_other
                || noun.side == Some(Allegiance::Enemy)
                || noun.relatives.contains(&Relative::OtherThan(Thing::YOU));
            Some(if is_other { Side::Enemy } else { Side::Both })
        }
        _ => None,
    }
}

pub(super) fn bound_of(how: Comparison) -> Option<Bound> {
    match how {
        Comparison::AtMost => Some(Bound::AtMost),
        Comparison::AtLeast => Some(Bound::AtLeast),
        Comparison::Less => Some(Bound::Below),
        Comparison::Greater => Some(Bound::Above),
        _ => None,
    }
}

impl Summary<'_> {
    pub(super) fn thing(&mut self, thing: &Thing) {
        with_room(|| self.described(thing, false));
    }

    /// If it `is_denied`, so are its tags and names.
    pub(super) fn described(&mut self, thing: &Thing, is_denied: bool) {
        self.gist.meanings.extend(side_of(thing).map(M::Side));
        let english = self.english;
        let words = || english.thing(thing);
        match thing {
            Thing::Number(0) => {}
            Thing::Number(number) => {
                self.amount(
                    Amount::new(Some(number.saturating_abs()), Unit::Unknown),
                    &words(),
                );
            }
            Thing::Letter(id) => self.measure(*id, None, &words(), |_| {}),
            Thing::Nothing => self.note(M::Not),
            Thing::Reference(reference) => self.reference(reference, &words()),
            Thing::Design(id, noun) => {
                let noun = Noun {
                    head: Head::Named(vec![*id]),
                    apposition: noun.clone(),
                    ..Noun::default()
                };
                let target = self.noun(&noun, is_denied);
                self.target(target, &noun, &words());
                self.amount(Amount::loose_one(Unit::Cards), &words());
            }
            Thing::Quality(quality) => self.quality(quality, is_denied),
            Thing::Qualities(noun) => drop(self.noun(noun, is_denied)),
            Thing::Cards(cards) => self.cards(cards, is_denied),
            Thing::Joined(parts) => self.joined(parts, true, |it, part| it.thing(part)),
            Thing::Zone(place) => self.place(place, ""),
            Thing::Attribute(id, reading, holder) => {
                self.measure(*id, None, &english.attribute(*id, *reading), |_| {});
                holder.iter().for_each(|holder| self.thing(holder));
            }
            Thing::Fold(_, id, reading, all) => {
                self.measure(*id, None, &english.attribute(*id, *reading), |_| {});
                self.gist
                    .meanings
                    .extend([Pick::Most, Pick::Least].map(M::Pick));
                self.thing(all);
            }
            Thing::FoldOfValue(_, name, all) => {
                self.name(name, false);
                (self.gist.meanings).extend([Pick::Most, Pick::Least].map(M::Pick));
                self.thing(all);
            }
            Thing::Variety(measure, all) => {
                self.limit(Limit::Per, &words());
                measure.iter().for_each(|measure| self.measured(measure));
                self.thing(all);
            }
            Thing::Sorted(all, sorting) => {
                self.thing(all);
                match &**sorting {
                    Sorting::By { measure, .. } => {
                        self.measured(measure);
                        self.gist
                            .meanings
                            .extend([Pick::Most, Pick::Least].map(M::Pick));
                    }
                    Sorting::Ranking(ranking) => {
                        self.name(&self.model.rankings[*ranking].reads, false)
                    }
                    Sorting::Chosen(who) => who.iter().for_each(|who| self.thing(who)),
                }
            }
            Thing::Span(ends) => ends.iter().for_each(|end| self.thing(end)),
            Thing::Except(member, others) => {
                self.thing(member);
                self.note(M::Not);
                others.iter().for_each(|other| self.described(other, true));
            }
            Thing::Property(_, name, owner) => {
                self.name(name, false);
                self.thing(owner);
            }
            Thing::Value(value, _) => self.statement(value),
            Thing::Arithmetic(operator, left, right) => self.arithmetic(*operator, left, right),
            Thing::Indefinite(inner)
            | Thing::OneOf(inner)
            | Thing::Square(inner)
            | Thing::Bracketed(inner) => self.thing(inner),
            Thing::EachOf(all) => {
                self.note(M::Every);
                self.thing(all);
            }
            Thing::Multiplied(amount, multiplier) => {
                self.thing(amount);
                self.multiplier(multiplier);
            }
            Thing::Count(all) => {
                self.limit(Limit::Per, &words());
                self.thing(all);
            }
            Thing::History(past, _) => {
                self.limit(Limit::Per, &words());
                self.past(past);
            }
            Thing::Bounded(how, bound) => {
                self.note_bound(*how);
                match bound.number().filter(|number| *number != 0) {
                    Some(number) => self.amount(
                        Amount::bounded(number, Unit::Unknown, bound_of(*how)),
                        &words(),
                    ),
                    None => self.described(bound, *how == Comparison::Unequal),
                }
            }
            Thing::Range(ends, chooser) => {
                (ends.iter().chain(chooser.as_deref())).for_each(|it| self.thing(it));
            }
            Thing::Member(_, Picking::Random) => self.pick(Pick::Random, "random"),
            Thing::Member(_, Picking::By(who)) => self.thing(who),
            Thing::Steps(steps) => {
                let outer = (self.clause.clone(), self.opener.take());
                self.steps(steps);
                (self.clause.1, self.opener) = (outer.0.1, outer.1);
            }
            Thing::Whether(condition) => self.condition(condition),
            Thing::Quoted(effects) => {
                let outer = (self.clause.clone(), self.opener.take());
                effects.iter().for_each(|effect| self.effect(effect));
                (self.clause.1, self.opener) = (outer.0.1, outer.1);
            }
            Thing::X
            | Thing::Live(_)
            | Thing::Parameter
            | Thing::Flag(_)
            | Thing::Anything
            | Thing::Game
            | Thing::Person(_)
            | Thing::This(_)
            | Thing::Member(..) => {}
        }
    }

    fn measured(&mut self, measure: &Measure) {
        match measure {
            Measure::Attribute(id, _) => {
                self.measure(*id, None, &self.english.measure(measure), |_| {})
            }
            Measure::Named(name) => self.name(name, false),
            Measure::Formula(formula) => self.thing(formula),
        }
    }

    pub(super) fn reference(&mut self, reference: &Reference, words: &str) {
        match reference {
            Reference::ThatMany(noun) => {
                self.limit(Limit::Per, words);
                noun.iter().for_each(|noun| self.name(noun, false));
            }
            Reference::That(head) | Reference::Those(head) => {
                let target = Target {
                    kinds: self.kinds(head),
                    is_reference: true,
                    ..Target::default()
                };
                self.gist.targets.push(self.fact(target, words));
            }
            Reference::Named { name, .. } => self.name(name, false),
            _ => {}
        }
    }

    fn arithmetic(&mut self, operator: Operator, left: &Thing, right: &Thing) {
        self.thing(left);
        let way = match operator {
            Operator::Add => Some(Direction::Up),
            Operator::Subtract => Some(Direction::Down),
            _ => None,
        };
        let Some((way, number)) = way.zip(right.number()) else {
            return self.thing(right);
        };
        let mut amount = Amount::new(Some(number), Unit::Unknown);
        (amount.movement, amount.is_loose) = (Movement::Moves(way), false);
        self.amount(amount, &number.to_string());
    }
}
