//! Sums up a plan as the facts that a true text for it may state.
//!
//! The facts come from the parts of the plan. Only the designer's own words in it, which are
//! templates and names, are [read](crate::read). English is set just to quote a fact.

mod statement;
mod thing;
mod words;

use std::rc::Rc;

use evc_bytecode::AttributeId;
use evc_model::Model;
use evc_terms::inflection::with_number;
use evc_terms::{markup, names};

use crate::gist::{Meaning as M, *};
use crate::plan::*;
use crate::read::{Cast, Lexicon};
use crate::set::English;

/// How the card's generated text says a fact.
#[derive(Clone, Debug, Default)]
pub struct Quote {
    pub words: String,
    pub clause: Rc<str>,
    /// The text that is checked has to tell it.
    pub is_due: bool,
}

pub type Done<T> = Fact<T, Quote>;

pub struct Summary<'a> {
    model: &'a Model,
    lexicon: &'a Lexicon,
    cast: &'a Cast<'a>,
    english: English<'a>,
    gist: Gist<Quote>,
    /// The number of the clause that is being summed up, and its words.
    clause: (usize, Rc<str>),
    /// The word that opens that clause, if it says when or on what condition.
    opener: Option<(M, String)>,
    /// No clause of this ability has come yet.
    is_at_start: bool,
    is_due: bool,
}

impl<'a> Summary<'a> {
    pub fn new(model: &'a Model, lexicon: &'a Lexicon, cast: &'a Cast<'a>) -> Self {
        Self {
            model,
            lexicon,
            cast,
            english: English::new(model),
            gist: Gist::default(),
            clause: Default::default(),
            opener: None,
            is_at_start: true,
            is_due: true,
        }
    }

    /// If only some abilities are `told`, by their places, nothing else is due.
    pub fn of_plan(mut self, plan: &Plan, told: Option<&[usize]>) -> Gist<Quote> {
        self.is_due = told.is_none();
        for &(id, value) in &plan.keywords {
            self.keyword(id, value);
        }
        for (phrase, value) in &plan.set_phrases {
            let sentence = with_number(phrase, *value);
            self.open(None, sentence.trim_end_matches('.'));
            self.name(&sentence, false);
        }
        for (place, effect) in plan.effects.iter().enumerate() {
            self.is_due = told.is_none_or(|told| told.contains(&place));
            self.is_at_start = true;
            self.effect(effect);
        }
        // In "4 damage, and damage equal to…", the unit needs no second mention.
        let measured = self.gist.amounts.iter().filter(|it| it.value.is_some());
        let measured = Vec::from_iter(measured.map(|it| (it.clause, it.unit)));
        (self.gist.amounts)
            .retain(|it| it.value.is_some() || !measured.contains(&(it.clause, it.unit)));
        self.gist
    }

    fn keyword(&mut self, id: AttributeId, value: i64) {
        let keyword = self.model.attribute(id);
        self.open(None, &keyword.title);
        let known = self.gist.labels.len();
        match keyword.ty {
            evc_model::Ty::Number => {
                let words = format!("{} {value}", keyword.title);
                self.measure(id, Some(value), &words, |_| {});
            }
            _ => self.name(&keyword.title, false),
        }
        (self.gist.labels[known..].iter_mut()).for_each(|label| label.is_own = true);
    }

    /// Begins a clause.
    fn open(&mut self, opener: Option<(M, String)>, words: &str) {
        let is_first = std::mem::take(&mut self.is_at_start);
        let in_case = |words: &str| match is_first {
            true => names::capitalised(words),
            false => words.to_owned(),
        };
        self.clause = (self.clause.0 + 1, in_case(&markup::plain(words)).into());
        self.opener = opener.map(|(meaning, words)| (meaning, in_case(&words)));
        self.gist
            .meanings
            .extend(self.opener.as_ref().map(|(it, _)| it.clone()));
    }

    fn fact<T>(&self, what: T, words: &str) -> Done<T> {
        Fact {
            what,
            at: Quote {
                words: markup::plain(words),
                clause: Rc::clone(&self.clause.1),
                is_due: self.is_due,
            },
            clause: self.clause.0,
            is_aside: false,
        }
    }

    fn note(&mut self, meaning: M) {
        self.gist.meanings.push(meaning);
    }

    fn limit(&mut self, limit: Limit, words: &str) {
        self.gist.limits.push(self.fact(limit, words));
        self.gist.meanings.extend(match limit {
            Limit::Per => Some(M::Per),
            Limit::May => Some(M::May),
            Limit::Failure | Limit::Prohibition => Some(M::Not),
            _ => None,
        });
    }

    fn amount(&mut self, amount: Amount, words: &str) {
        self.gist.amounts.push(self.fact(amount, words));
    }

    fn moment(&mut self, time: Time, side: Option<Side>, words: &str) {
        let is_object = false;
        self.gist.moments.push(self.fact(
            Moment {
                time,
                side,
                is_object,
            },
            words,
        ));
        if time == Time::Limited {
            self.amount(Amount::loose_one(Unit::Turns), words);
        }
    }

    fn effect(&mut self, effect: &Effect) {
        match effect {
            Effect::Standing { condition, groups } => {
                condition.iter().for_each(|it| self.premise("while", it));
                groups.iter().flatten().for_each(|it| self.act(it));
            }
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

    fn steps(&mut self, steps: &[Step]) {
        steps.iter().for_each(|step| self.step(step));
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
                self.premise("as long as", condition);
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
            Step::ChooseOne(who, alternatives) => {
                self.thing(who);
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
