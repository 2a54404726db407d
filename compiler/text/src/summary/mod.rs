//! Sums up a plan as the facts that a true text for it may state.
//!
//! The facts come from the parts of the plan. Only the designer's own words in it, which are
//! templates and names, are [read](crate::skim). English is set just to quote a fact.

mod cards;
mod statement;
mod step;
mod thing;
mod words;

use std::rc::Rc;

use evc_bytecode::AttributeId;
use evc_model::Model;
use evc_terms::inflection::with_number;
use evc_terms::{markup, names};

use crate::gist::{Meaning as M, *};
use crate::plan::*;
use crate::set::English;
use crate::skim::{Cast, Lexicon};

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
    pub fn new(
        model: &'a Model,
        voice: &'a crate::Voice,
        lexicon: &'a Lexicon,
        cast: &'a Cast<'a>,
    ) -> Self {
        Self {
            model,
            lexicon,
            cast,
            english: English::new(model, voice),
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
        plan.terms.iter().for_each(|term| self.effect(term));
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
}
