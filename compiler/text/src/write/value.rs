//! Values, as things.

use evc_bytecode::{Comparison, Operator, ZoneSet};
use evc_model::ListOrder;
use evc_model::*;

use super::noun::share_place;
use super::selection::Purpose;
use super::writer::{Mention, Writer};
use crate::plan::*;
use crate::plan::{Measure, Sorting};
use crate::voice::{Filler, Part, attribute_name};

impl<'a> Writer<'a> {
    pub fn value(&mut self, expr: &'a Expr) -> Thing {
        (self.as_heard(expr)).unwrap_or_else(|| with_room(|| self.value_by_kind(expr)))
    }

    fn value_by_kind(&mut self, expr: &'a Expr) -> Thing {
        match &expr.kind {
            ExprKind::Constant(value) => self.constant(expr.ty, *value),
            ExprKind::This => self.this(),
            ExprKind::You => Thing::YOU,
            ExprKind::Ally => Thing::Person(Person::Ally),
            ExprKind::Enemy if self.model.has_teams() && !self.has_one_opponent() => {
                Thing::Person(Person::NextOpponent)
            }
            ExprKind::Enemy if self.has_one_opponent() => Thing::Person(Person::Opponent),
            ExprKind::Enemy => Thing::Person(Person::Next),
            ExprKind::Local(local) => self.local(*local, expr),
            ExprKind::Attribute {
                attribute,
                of,
                reading,
            } => {
                let is_letter = attribute_name(self.model.attribute(*attribute)).len() == 1;
                match is_letter && *reading == Reading::Current {
                    true => Thing::Letter(*attribute),
                    false => Thing::Attribute(*attribute, *reading, self.optional(of)),
                }
            }
            ExprKind::Zone { zone, player } => {
                Thing::Zone(self.place(ZoneSet::of(*zone), player.as_deref()))
            }
            ExprKind::Select(selection) => self.selection(selection, Purpose::Target),
            ExprKind::Joined(parts) => {
                let mut parts: Vec<Thing> = parts.iter().map(|part| self.value(part)).collect();
                share_place(parts.iter_mut().map(picked_noun).collect());
                self.mention(expr.ty, Mention::Other);
                Thing::Joined(parts)
            }
            ExprKind::Call(call) if expr.ty != Ty::Flag => self.value_call(call),
            ExprKind::Compute(operator, left, right) => self.arithmetic(*operator, left, right),
            ExprKind::ForEach { amount, list, cap } => {
                let base = self.boxed(amount);
                Thing::Multiplied(base, Box::new(self.for_each(amount, list, cap.as_deref())))
            }
            ExprKind::Count(list) => match list.kind {
                ExprKind::Local(it) if self.focus.that_many == Mention::Local(it) => {
                    Thing::THAT_MANY
                }
                _ => Thing::Count(Box::new(self.all(list))),
            },
            ExprKind::Fold {
                operator,
                value,
                list,
                ..
            } => match value.kind {
                ExprKind::Attribute {
                    attribute, reading, ..
                } => Thing::Fold(*operator, attribute, reading, Box::new(self.all(list))),
                ExprKind::Call(ref call) => {
                    let name = self.voice.reading(call.phrase).property();
                    let own_name = || self.model.phrase(call.phrase).possession_name().into();
                    let name = name.unwrap_or_else(own_name);
                    Thing::FoldOfValue(*operator, name, Box::new(self.all(list)))
                }
                _ => Thing::Nothing,
            },
            ExprKind::Variety { value, list, .. } => {
                let measure = value.as_ref().map(|value| Box::new(self.measure(value)));
                Thing::Variety(measure, Box::new(self.all(list)))
            }
            ExprKind::Sorted(list, order) => {
                let list = if list.ty == Ty::Zone {
                    self.each(list)
                } else {
                    self.value(list)
                };
                self.sorted(list, order)
            }
            ExprKind::History(history) => {
                let holes = &self.model.phrase(history.pattern.event).holes;
                let summed = (history.summed).map(|part| holes[part].name.text.as_str().into());
                Thing::History(self.past(history), summed)
            }
            ExprKind::ChosenNumber { low, high, chooser } => {
                let ends = Box::new([self.value(low), self.value(high)]);
                Thing::Range(ends, Some(self.boxed(chooser)))
            }
            ExprKind::PickedMember {
                set,
                chooser,
                except,
            } => {
                let picking = self.optional(chooser).map_or(Picking::Random, Picking::By);
                self.member(*set, picking, except)
            }
            ExprKind::Steps(steps) => Thing::Steps(self.steps(steps)),
            _ => Thing::Whether(Box::new(self.condition(expr, false))),
        }
    }

    pub fn member(&mut self, set: usize, picking: Picking, except: &'a [Expr]) -> Thing {
        let member = Thing::Member(set, picking);
        match except {
            [] => member,
            _ => Thing::Except(
                Box::new(member),
                except.iter().map(|it| self.value(it)).collect(),
            ),
        }
    }

    /// Of a value of the candidate.
    fn measure(&mut self, value: &'a Expr) -> Measure {
        match &value.kind {
            ExprKind::Attribute {
                attribute, reading, ..
            } => Measure::Attribute(*attribute, *reading),
            ExprKind::Call(call) if call.arguments.len() == 1 => {
                let phrase = self.model.phrase(call.phrase);
                Measure::Named(match phrase.wordings.is_empty() {
                    true => phrase.reads.as_str().into(),
                    false => (self.voice.reading(call.phrase).property())
                        .unwrap_or_else(|| phrase.possession_name().into()),
                })
            }
            _ => Measure::Formula(self.in_passing(|writer| writer.value(value))),
        }
    }

    pub fn sorted(&mut self, list: Thing, order: &'a ListOrder) -> Thing {
        let sorting = match order {
            ListOrder::By { key, descending } => Sorting::By {
                measure: self.measure(&key.expr),
                descending: *descending,
            },
            ListOrder::Ranking(ranking) => Sorting::Ranking(*ranking),
            ListOrder::Chosen(who) if self.is_doer(who) => Sorting::Chosen(None),
            ListOrder::Chosen(who) => {
                Sorting::Chosen(Some(self.value(who)).filter(|who| !who.is_you()))
            }
        };
        Thing::Sorted(Box::new(list), Box::new(sorting))
    }

    fn boxed(&mut self, expr: &'a Expr) -> Box<Thing> {
        Box::new(self.value(expr))
    }

    fn optional(&mut self, expr: &'a Option<Box<Expr>>) -> Option<Box<Thing>> {
        expr.as_ref().map(|expr| self.boxed(expr))
    }

    pub fn bound(&mut self, how: Comparison, number: &'a Expr) -> Thing {
        Thing::Bounded(how, self.boxed(number))
    }

    fn constant(&mut self, ty: Ty, value: i64) -> Thing {
        match Thing::constant(ty, value) {
            Thing::Number(number) => Thing::Number(self.number(number)),
            Thing::Design(id, _) => Thing::Design(id, self.apposition.take()),
            other => other,
        }
    }

    fn local(&mut self, local: LocalId, expr: &'a Expr) -> Thing {
        if let Some(target) = self.locals.targets.remove(&local) {
            return self.target(target);
        }
        if self.locals.unknowns.contains(&local) {
            return Thing::X;
        }
        if let Some((_, value)) = self.locals.postponed.take_if(|(own, _)| *own == local) {
            let thing = self.value(value);
            self.mention(expr.ty, Mention::Local(local));
            return thing;
        }
        match (self.locals.aliases.get(&local), &self.parameter) {
            (Some(meaning), _) if self.is_doer(meaning) => Thing::THEY,
            (Some(&meaning), _) => self.value(meaning),
            (_, Some((parameter, number))) if *parameter == local => number.clone(),
            _ if let Some(&name) = self.locals.yours.get(&local) => {
                self.named(local, name, expr.ty)
            }
            _ => self.reference(local, expr),
        }
    }

    /// A pronoun, if nothing has come between.
    fn reference(&mut self, local: LocalId, expr: &Expr) -> Thing {
        let ty = match self.locals.singles.contains(&local) {
            true => expr.ty.singular(),
            false => expr.ty,
        };
        let (mention, focus) = (Mention::Local(local), &mut self.focus);
        let name = self.locals.names.get(&local).copied();
        let is_latest = match ty {
            Ty::Card | Ty::Design => {
                std::mem::replace(&mut focus.it, mention) == mention
                    && !std::mem::take(&mut focus.has_named_itself)
            }
            Ty::Number => focus.that_many == mention && name.is_none(),
            ty if ty.is_list() => std::mem::replace(&mut focus.them, mention) == mention,
            _ => false,
        };
        let is_latest = is_latest && !self.locals.needed.contains(&local);
        let name = name.filter(|name| !matches!(*name, "card" | "target" | "who"));
        Thing::Reference(match (ty, is_latest, name) {
            (Ty::Number, true, _) => Reference::ThatMany(None),
            (ty, true, _) if ty.is_list() => Reference::Them,
            (_, true, _) => Reference::It,
            (Ty::Player, ..) => return Thing::Person(Person::That),
            (ty, _, Some(name)) => return self.named(local, name, ty),
            (Ty::Zone, ..) => return self.named(local, "zone", ty),
            (Ty::Number, ..) => Reference::ThatNumber,
            (Ty::Choice(set) | Ty::Tags(set), ..) => Reference::ThatMember(set),
            (Ty::Players, ..) => return Thing::Person(Person::Those),
            (ty, ..) if ty.is_list() => Reference::Those(self.head(expr.kinds)),
            _ => Reference::That(self.head(expr.kinds)),
        })
    }

    pub fn named(&mut self, local: LocalId, name: &str, ty: Ty) -> Thing {
        self.locals.needed.insert(local);
        Thing::Reference(Reference::Named {
            name: spaced(name),
            is_plural: ty.is_list(),
        })
    }

    fn value_call(&mut self, call: &'a Call) -> Thing {
        let reading = self.voice.reading(call.phrase);
        if let ([Some(owner)], Some(name)) = (&call.arguments[..], reading.property()) {
            return Thing::Property(call.phrase, name, self.boxed(owner));
        }
        let wants_article =
            (reading.first_word()).is_some_and(|it| !matches!(&**it, "a" | "an" | "the" | "your"));
        Thing::Value(Box::new(self.call(call)), wants_article)
    }

    fn arithmetic(&mut self, operator: Operator, left: &'a Expr, right: &'a Expr) -> Thing {
        let is_tight = matches!(operator, Operator::Multiply | Operator::Divide);
        let mut operand = |expr: &'a Expr, is_right: bool| {
            let needs_brackets = match expr.kind {
                ExprKind::Compute(Operator::Add | Operator::Subtract, ..) => is_tight || is_right,
                ExprKind::Compute(..) => is_tight && is_right,
                ExprKind::Call(ref call) if !is_right => {
                    let last = self.voice.reading(call.phrase).parts.last();
                    matches!(last, Some(Part::Slot(gap)) if matches!(gap.filler, Filler::Hole(_, Ty::Number)))
                }
                _ => false,
            };
            match needs_brackets {
                true => Box::new(Thing::Bracketed(self.boxed(expr))),
                false => self.boxed(expr),
            }
        };
        let mut left = match (left.constant(), operator) {
            // The sign of "minus its Level" is no number for a slot.
            (Some(-1), Operator::Multiply) => Box::new(Thing::Number(-1)),
            _ => operand(left, false),
        };
        let right = operand(right, true);
        if operator == Operator::Multiply && left == right && *left != Thing::Number(2) {
            left.rename_that_many(&Reference::TheirNumber);
            return Thing::Square(left);
        }
        Thing::Arithmetic(operator, left, right)
    }

    pub fn multiplier(&mut self, amount: &'a Expr) -> Option<Multiplier> {
        match &amount.kind {
            ExprKind::ForEach { amount, list, cap } => {
                Some(self.for_each(amount, list, cap.as_deref()))
            }
            _ => None,
        }
    }

    fn for_each(&mut self, amount: &Expr, list: &'a Expr, cap: Option<&'a Expr>) -> Multiplier {
        Multiplier {
            each: self.in_passing(|writer| writer.each(list)),
            cap: cap.map(|cap| self.size("at most", cap)),
            is_loss: amount.constant().is_some_and(|amount| amount < 0),
        }
    }

    /// An amount without its sign, which a slot finds by the key.
    pub fn size(&mut self, key: &str, amount: &'a Expr) -> Thing {
        match (
            self.measuring(key, |writer| writer.value(amount)),
            amount.constant(),
        ) {
            (Thing::Number(number), Some(_)) => Thing::Number(number.saturating_abs()),
            (thing, _) => thing,
        }
    }
}

/// A name of the source, as words.
pub(super) fn spaced(name: &str) -> Word {
    name.replace(['-', '_'], " ").into()
}

/// The noun of some cards that are picked out of a place, if they end with that place.
fn picked_noun(thing: &mut Thing) -> Option<&mut Noun> {
    let Thing::Cards(cards) = thing else {
        return None;
    };
    let ends_with_place = match &cards.quantity {
        Quantity::Some | Quantity::Any => true,
        Quantity::Ordered { .. } => cards.ranking.is_some() || !cards.noun.is_any_card(),
        Quantity::Picked { chooser, .. } => chooser.is_none() && cards.ranking.is_none(),
        _ => false,
    };
    ends_with_place.then_some(&mut cards.noun)
}
