//! Conditions.

use evc_bytecode::{AttributeId, Comparison, Operator};
use evc_model::*;

use super::noun::share_place;
use super::selection::Purpose;
use super::writer::{Mention, Writer};
use crate::plan::*;

impl<'a> Writer<'a> {
    pub fn condition(&mut self, condition: &'a Expr, is_denied: bool) -> Condition {
        with_room(|| self.condition_by_kind(condition, is_denied))
    }

    /// None for bookkeeping.
    pub fn said_condition(&mut self, condition: Option<&'a Expr>) -> Option<Condition> {
        let said = condition.filter(|holds| !self.model.is_bookkeeping(holds));
        said.map(|holds| self.condition(holds, false))
    }

    /// "a random number from 1 to 4 is 1", in percent if that is a whole number.
    fn chance(&self, condition: &Expr) -> Option<i64> {
        let ExprKind::Compare(how, roll, bound) = &condition.kind else {
            return None;
        };
        let ExprKind::Call(roll) = &roll.kind else {
            return None;
        };
        let (Body::Builtin(Builtin::Roll), [Some(low), Some(high)]) =
            (&self.model.phrase(roll.phrase).body, &roll.arguments[..])
        else {
            return None;
        };
        let (low, high, bound) = (low.constant()?, high.constant()?, bound.constant()?);
        let all =
            Some(high.checked_sub(low)?.checked_add(1)?).filter(|all| (2..=100).contains(all))?;
        let hits = (low..=high).filter(|&face| how.holds(face, bound)).count() as i64;
        (100 * hits % all == 0).then_some(100 * hits / all)
    }

    fn condition_by_kind(&mut self, condition: &'a Expr, is_denied: bool) -> Condition {
        if let Some(percent) = self.chance(condition) {
            // The slots keep the numbers of the roll.
            self.in_passing(|writer| {
                walk::Node::Expr(condition).walk(&mut |node| {
                    if let walk::Node::Expr(part) = node
                        && let Some(number) = part.constant()
                    {
                        writer.number(number);
                    }
                })
            });
            return Condition::Chance(if is_denied { 100 - percent } else { percent });
        }
        let statement = match &condition.kind {
            ExprKind::Not(inner) => return self.condition(inner, !is_denied),
            ExprKind::And(..) | ExprKind::Or(..) => return self.connected(condition, is_denied),
            ExprKind::Compare(how, left, right) => {
                return self.comparison(if is_denied { how.negated() } else { *how }, left, right);
            }
            ExprKind::Could(who, steps) => {
                let doer = Some(&**who).filter(|who| !matches!(who.kind, ExprKind::You));
                self.locals.aliases.insert(LocalId::chooser(who.site), who);
                let who = self.value(who);
                let outer = std::mem::replace(&mut self.asked, doer.map(|_| who.clone()));
                let mut steps =
                    self.in_passing(|writer| writer.done_by(doer, |it| it.steps(steps)));
                self.asked = outer;
                if let Some(crate::plan::Step::Act(act)) = steps.first_mut() {
                    act.statements
                        .iter_mut()
                        .for_each(|statement| statement.mood = Mood::Order);
                }
                return Condition::Could {
                    who,
                    steps,
                    is_denied,
                };
            }
            ExprKind::HasTrigger(card, alias) => {
                let alias = &self.model.aliases[*alias];
                let label = alias
                    .reads
                    .as_deref()
                    .map(|words| words.trim_end_matches(':'));
                let label = label.filter(|words| words.eq_ignore_ascii_case(&alias.name.text));
                let has = self.worded(&format!("has {}", label.unwrap_or(&alias.name.text)));
                Statement::new(self.value(card), has.predicate)
            }
            ExprKind::Constant(holds) => return Condition::Constant((*holds != 0) != is_denied),
            ExprKind::Succeeded(step, _) => {
                return Condition::Done {
                    is_yours: !self.locals.others_steps.contains(step),
                    outcome: match (is_denied, self.locals.offers.contains(step)) {
                        (false, _) => Outcome::Done,
                        (true, true) => Outcome::Declined,
                        (true, false) => Outcome::Failed,
                    },
                };
            }
            ExprKind::Is(subject, selection) => {
                let is_this = matches!(subject.kind, ExprKind::This);
                let subject = self.value(subject);
                Statement::new(subject, Predicate::Is(self.description(selection, is_this)))
            }
            ExprKind::Attribute { attribute, of, .. } => match of {
                Some(of) if self.model.attribute(*attribute).is_had() => {
                    Statement::new(self.value(of), has(*attribute, None))
                }
                Some(of) => is(self.value(of), Quality::Flag(*attribute)),
                // A flag of the game is a sentence.
                None => self.worded(&self.model.attribute(*attribute).title),
            },
            ExprKind::Call(call) => self.in_passing(|writer| writer.call(call)),
            _ => Statement::new(self.value(condition), Predicate::IsTrue),
        };
        statement.denied_if(is_denied).into()
    }

    /// What follows "is".
    fn description(&mut self, selection: &'a Selection, is_of_this: bool) -> Thing {
        let noun = self.noun(selection);
        let is_named = matches!(selection.filters.first(), Some(Filter::Named(_)));
        let has_noun =
            selection.kinds != ANY_KIND || is_named || noun.is_yours() || !selection.is_a_test();
        let mut thing = match has_noun {
            true => self.selection(selection, Purpose::Any),
            false => Thing::Qualities(Box::new(noun)),
        };
        let place = match &mut thing {
            Thing::Cards(cards) => cards.noun.place.as_mut(),
            Thing::Qualities(noun) => noun.place.as_mut(),
            _ => None,
        };
        // Whatever zone a card is in, that is its controller's.
        let shared = self.model.zones_where(|zone| zone.shared);
        if let Some(place) = place.filter(|place| is_of_this && place.zones.0 & !shared.0 != 0) {
            place.owner.get_or_insert(Box::new(Thing::YOU));
        }
        thing
    }

    fn connected(&mut self, condition: &'a Expr, is_denied: bool) -> Condition {
        let is_and = matches!(condition.kind, ExprKind::And(..));
        let (mut parts, mut pending) = (Vec::new(), vec![condition]);
        while let Some(part) = pending.pop() {
            match &part.kind {
                ExprKind::And(one, other) if is_and => pending.extend([&**other, &**one]),
                ExprKind::Or(one, other) if !is_and => pending.extend([&**other, &**one]),
                _ if is_and && self.model.is_bookkeeping(part) => {}
                _ => parts.push(self.condition(part, is_denied)),
            }
        }
        if parts.len() == 1 {
            return parts.remove(0);
        }
        let statements = parts.iter_mut().map(|part| match part {
            Condition::Holds(statement) => Some(&mut **statement),
            _ => None,
        });
        if let Some(mut statements) = statements.collect::<Option<Vec<_>>>() {
            share_opening(&mut statements);
            share_place(statements.into_iter().map(last_noun).collect());
        }
        Condition::Joined {
            parts,
            is_all: is_and != is_denied,
        }
    }

    fn comparison(&mut self, how: Comparison, left: &'a Expr, right: &'a Expr) -> Condition {
        let is_any = match (how, right.constant()) {
            (Comparison::Greater | Comparison::Unequal, Some(0)) => Some(true),
            (Comparison::Equal | Comparison::AtMost, Some(0)) => Some(false),
            _ => None,
        };
        let statement = match (&left.kind, is_any) {
            (ExprKind::Count(list), _) if let ExprKind::Select(selection) = &list.kind => {
                match is_any.and_then(|is_any| self.said_of_group(selection, is_any)) {
                    Some(condition) => return condition,
                    None => self.quantity(selection, how, right, is_any),
                }
            }
            (ExprKind::Count(list), Some(is_any)) if list.ty == Ty::Zone => {
                is(self.value(list), Quality::Empty).denied_if(is_any)
            }
            (ExprKind::Count(_), Some(is_any)) => return Condition::AnyThere(is_any),
            (ExprKind::History(history), Some(true)) => return Condition::Past(self.past(history)),
            (ExprKind::History(history), Some(false)) => {
                let mut event = self.in_passing(|writer| writer.event(&history.pattern));
                event.mood = Mood::DidNot;
                return Condition::Never(Past {
                    event: Box::new(event),
                    is_this_turn: history.this_turn,
                });
            }
            (ExprKind::Compute(Operator::Without, tags, own), Some(lacks)) => {
                let holder = match &own.kind {
                    ExprKind::Attribute { of: Some(of), .. } => self.value(of),
                    _ => self.value(own),
                };
                Statement::new(holder, Predicate::Is(self.value(tags))).denied_if(lacks)
            }
            (
                ExprKind::Attribute {
                    attribute,
                    of: Some(of),
                    ..
                },
                _,
            ) if matches!(left.ty, Ty::Choice(_))
                && !self.model.attribute(*attribute).is_keyword() =>
            {
                Statement::new(self.value(of), Predicate::Is(self.bound(how, right)))
            }
            (
                ExprKind::Attribute {
                    attribute,
                    of: Some(of),
                    ..
                },
                _,
            ) if self.model.attribute(*attribute).is_keyword() => {
                let holder = self.value(of);
                let bound = is_any.is_none().then(|| self.bound(how, right));
                let lacks = is_any == Some(false) || how == Comparison::Disjoint;
                Statement::new(holder, has(*attribute, bound)).denied_if(lacks)
            }
            _ if matches!(how, Comparison::Overlaps | Comparison::Disjoint) => {
                let tags = self.value(left);
                let mut overlaps = self.worded("overlaps");
                if let Predicate::Worded(wording) = &mut overlaps.predicate {
                    wording
                        .pieces
                        .extend([Piece::Space, Piece::Thing(self.value(right))]);
                }
                Statement::new(tags, overlaps.predicate).denied_if(how == Comparison::Disjoint)
            }
            _ => {
                let mut subject = self.value(left);
                subject.rename_that_many(&Reference::ThatNumber);
                Statement::new(subject, Predicate::Is(self.bound(how, right)))
            }
        };
        statement.into()
    }

    /// "you control no units", "there are at least 2 cards in the market"
    fn quantity(
        &mut self,
        selection: &'a Selection,
        how: Comparison,
        wanted: &'a Expr,
        is_any: Option<bool>,
    ) -> Statement {
        let noun = self.noun(selection);
        let (is_yours, is_held) = (noun.is_yours(), noun.holder() == Some(&Thing::YOU));
        let things = noun.counted(match is_any {
            Some(true) => Quantity::Some,
            Some(false) => Quantity::None,
            None => Quantity::Bounded(how, self.value(wanted)),
        });
        match (is_yours, is_held) {
            (true, _) => Statement::new(Thing::YOU, Predicate::Controls(things)),
            (_, true) => Statement::new(Thing::YOU, Predicate::Holds(things)),
            _ => Statement::new(None, Predicate::Exists(things)),
        }
    }

    /// "every unit is asleep". `is_any` says whether it holds when the selection finds something.
    fn said_of_group(&mut self, group: &'a Selection, is_any: bool) -> Option<Condition> {
        let (last, filters) = group.filters.split_last().filter(|_| group.is_subject)?;
        let (statement, quantifier) = match (last, is_any) {
            (Filter::Where(statement), true) => (statement, Quantifier::Any),
            (Filter::Where(statement), false) => (statement, Quantifier::No),
            (Filter::Not(denied), _) if let Filter::Where(statement) = &**denied => match is_any {
                true => (statement, Quantifier::NotEvery),
                false => (statement, Quantifier::Every),
            },
            _ => return None,
        };
        let subject = (self.noun_with(group, filters)).counted(Quantity::Quantified(quantifier));
        let outer = std::mem::replace(&mut self.focus.it, Mention::Local(group.candidate));
        // After the card's own name, the member would not be called "it".
        let had_named_itself = std::mem::take(&mut self.focus.has_named_itself);
        let mut said = self.condition(statement, false);
        self.focus.it = outer;
        self.focus.has_named_itself |= had_named_itself;
        put_subject(said.first()?, subject)?;
        Some(said)
    }

    pub fn past(&mut self, history: &'a History) -> Past {
        let mut event = self.in_passing(|writer| writer.event(&history.pattern));
        // The last form that the rules give for a word, as in `plays/played`.
        let mut parts = self
            .model
            .phrase(history.pattern.event)
            .wordings
            .iter()
            .flatten();
        if event.subject.is_some()
            && let Some(verb) = event.pieces().first_mut()
            && let Some(past) = parts.find_map(|part| match part {
                Part::Word(forms) if let [present, .., past] = &forms[..] => {
                    verb.is(present).then_some(past)
                }
                _ => None,
            })
        {
            *verb = Piece::Word(past.as_str().into());
            event.mood = Mood::Past;
        }
        Past {
            event: Box::new(event),
            is_this_turn: history.this_turn,
        }
    }
}

pub(super) fn is(subject: Thing, quality: Quality) -> Statement {
    Statement::new(subject, Predicate::Is(Thing::Quality(quality)))
}

pub(super) fn has(attribute: AttributeId, bound: Option<Thing>) -> Predicate {
    Predicate::Has(Rating {
        attribute,
        reading: Reading::Current,
        bound,
    })
}

/// Puts the subject where a statement first speaks of "it" or "that player".
fn put_subject(statement: &mut Statement, subject: Thing) -> Option<()> {
    let that_player = Thing::Person(Person::That);
    let Predicate::Exists(Thing::Cards(cards)) = &statement.predicate else {
        let opening = statement.opening()?;
        return (*opening == Thing::IT || *opening == that_player).then(|| *opening = subject);
    };
    let mut cards = cards.clone();
    cards
        .noun
        .holder()
        .filter(|holder| **holder == that_player)?;
    statement.subject = Some(subject);
    statement.predicate = match &mut cards.noun.place {
        Some(place) => {
            place.owner = Some(Box::new(Thing::THEY));
            Predicate::Holds(Thing::Cards(cards))
        }
        None => {
            (cards.noun.relatives).retain(|it| !matches!(it, Relative::ControlledBy(_)));
            Predicate::Controls(Thing::Cards(cards))
        }
    };
    Some(())
}

/// Statements that begin alike say their beginning once: "you control a Fox and an Owl".
fn share_opening(statements: &mut [&mut Statement]) {
    let opening = |statement: &Statement| {
        let verb = statement.predicate.verb();
        let is_usual = match statement.subject.as_ref()? {
            Thing::Reference(Reference::It) => verb == Verb::Be,
            you => {
                you.is_you() && matches!(verb, Verb::Control | Verb::Have) && !statement.is_denied
            }
        };
        is_usual.then_some(verb)
    };
    let [first, others @ ..] = statements else {
        return;
    };
    // In "it is not RED and BLUE", the denial would seem to hold for both.
    let is_alike = |other: &&mut Statement| {
        opening(other) == opening(first) && (other.is_denied || !first.is_denied)
    };
    if opening(first).is_some() && others.iter().all(is_alike) {
        (others.iter_mut()).for_each(|other| other.shared = Shared::SubjectAndVerb);
    }
}

fn last_noun(statement: &mut Statement) -> Option<&mut Noun> {
    match &mut statement.predicate {
        Predicate::Exists(Thing::Cards(cards))
        | Predicate::Holds(Thing::Cards(cards))
        | Predicate::Is(Thing::Cards(cards)) => Some(&mut cards.noun),
        _ => None,
    }
}
