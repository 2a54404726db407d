//! The facts of abilities and their steps.

use super::{Summary, thing};
use crate::gist::{Meaning as M, *};
use crate::plan::*;
use evc_model::with_room;

impl Summary<'_> {
    pub(super) fn effect(&mut self, effect: &Effect) {
        match effect {
            Effect::Standing { condition, groups } => {
                condition.iter().for_each(|it| self.premise("while", it));
                groups.iter().flatten().for_each(|it| self.act(it));
            }
            Effect::Playable(condition) => self.premise("only if", condition),
            Effect::ExtraCost(steps) => self.steps(steps),
            Effect::Reaction(reaction) => {
                self.frequency(reaction);
                self.occasion(reaction);
                (reaction.condition.iter()).for_each(|it| self.premise("if", it));
                self.steps(&reaction.steps);
            }
        }
    }

    fn frequency(&mut self, reaction: &Reaction) {
        let words = self.english.frequency(reaction);
        if !words.is_empty() {
            self.open(None, &words);
            self.note(M::When);
        }
        if reaction.once_per_turn {
            self.moment(Time::EachTurn, None, &words);
            self.limit(Limit::Per, &words);
            self.note(M::Turn);
        }
        if let Some(times @ 2..) = reaction.at_most {
            self.amount(
                Amount::bounded(times, Unit::Unknown, Some(Bound::AtMost)),
                &words,
            );
        }
    }

    fn occasion(&mut self, reaction: &Reaction) {
        let (words, opener) = (
            self.english.occasion(reaction),
            self.english.opener(reaction),
        );
        match &reaction.occasion {
            Occasion::Unsaid | Occasion::Settled => {}
            Occasion::Paid(costs) => self.steps(costs),
            Occasion::Worded(alias) => self.act(alias),
            Occasion::Phase(phase) => {
                self.open(None, &words);
                self.phase(phase);
            }
            Occasion::Event(event) => {
                self.open(Some((M::When, opener.clone())), &words);
                self.statement(event);
            }
        }
        if let Some(nth) = reaction.nth {
            self.amount(Amount::new(Some(nth), Unit::Unknown), &opener);
            self.gist.meanings.extend([M::Every, M::Ordinal(nth)]);
        }
    }

    fn phase(&mut self, time: &PhaseTime) {
        let side = time.whose.as_ref().and_then(thing::side_of);
        self.moment(Time::Phase(time.phase), side, &self.english.phase(time));
        time.whose.iter().for_each(|player| self.thing(player));
        self.gist.meanings.extend(time.is_next.then_some(M::Next));
    }

    fn until(&mut self, end: &Until) {
        let words = self.english.until(end);
        self.open(Some((M::Until, "until".into())), &words);
        match end {
            Until::Event(event) => return self.statement(event),
            Until::Either(ends) => return ends.iter().for_each(|end| self.until(end)),
            Until::Phase(phase) => self.phase(phase),
            Until::TurnEnd => self.note(M::Turn),
        }
        self.moment(Time::Limited, None, &words);
    }

    /// A clause that begins with "if" or "while".
    fn premise(&mut self, opener: &str, condition: &Condition) {
        let words = format!("{opener} {}", self.english.condition(condition));
        self.open(Some((M::If, opener.into())), &words);
        // "If you do" goes without saying.
        if !matches!(
            condition,
            Condition::Done {
                outcome: Outcome::Done,
                ..
            }
        ) {
            self.limit(Limit::If, &words);
        }
        self.condition(condition);
    }

    /// A statement that is a clause of its own.
    fn act(&mut self, statement: &Statement) {
        let is_first = self.is_at_start;
        self.open(None, &self.english.statement(statement));
        match &statement.predicate {
            Predicate::Worded(wording) => self.worded(statement, wording, None, is_first),
            _ => self.statement(statement),
        }
    }

    pub(super) fn steps(&mut self, steps: &[Step]) {
        with_room(|| steps.iter().for_each(|step| self.step(step)));
    }

    fn step(&mut self, step: &Step) {
        match step {
            Step::Act(act) => {
                act.statements.iter().for_each(|it| self.act(it));
                act.until.iter().for_each(|end| self.until(end));
            }
            Step::Group(steps) => self.steps(steps),
            Step::If {
                condition,
                then,
                otherwise,
                ..
            } => {
                self.premise("if", condition);
                self.steps(then);
                self.otherwise(otherwise.as_deref());
            }
            Step::Instead {
                less,
                condition,
                more,
            } => {
                self.premise("if", condition);
                self.steps(more);
                self.otherwise(Some(less));
            }
            Step::ForEach(each, body) => {
                let words = format!("for {}", self.english.thing(each));
                self.open(None, &words);
                self.limit(Limit::Per, &words);
                self.thing(each);
                self.steps(body);
            }
            Step::Repeat { times, body, .. } => {
                self.steps(body);
                match times {
                    Thing::Number(number) => {
                        let amount = Amount::new(Some(*number), Unit::Unknown);
                        self.amount(amount, &self.english.times(times));
                    }
                    _ => self.formula(times),
                }
            }
            Step::While(condition, body) => {
                self.premise("while", condition);
                self.steps(body);
            }
            Step::Stop => {
                self.open(None, "stop");
                self.limit(Limit::Prohibition, "stop");
            }
            Step::May {
                who,
                steps,
                declined,
                ..
            } => {
                self.open(None, &format!("{} may", self.english.thing(who)));
                self.limit(Limit::May, "may");
                self.thing(who);
                self.steps(steps);
                if declined.is_some() {
                    self.limit(Limit::Failure, "do not");
                    self.note(M::If);
                }
                self.otherwise(declined.as_deref());
            }
            Step::Choose(who, count, alternatives) => {
                self.thing(who);
                count.iter().for_each(|count| self.thing(&count.number));
                self.note(M::Pick(Pick::Chosen));
                for alternative in alternatives {
                    self.open(None, "choose one");
                    alternative.subject.iter().for_each(|it| self.thing(it));
                    self.steps(&alternative.steps);
                    alternative
                        .condition
                        .iter()
                        .for_each(|it| self.premise("if", it));
                }
            }
            Step::Secretly(choice, body) => {
                self.act(choice);
                self.note(M::Per);
                self.steps(body);
            }
            Step::SecretTurn(who, body) => {
                self.thing(who);
                self.steps(body);
            }
            Step::Later(end, effect) => {
                end.iter().for_each(|end| self.until(end));
                self.effect(effect);
            }
        }
    }

    fn otherwise(&mut self, steps: Option<&[Step]>) {
        if let Some(steps) = steps {
            self.note(M::Otherwise);
            self.steps(steps);
        }
    }
}
