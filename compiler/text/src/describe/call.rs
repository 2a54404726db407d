//! Verbs and other phrases with their arguments, as clauses.

use evc_model::*;
use evc_terms::inflection::with_article;

use super::grammar::{Words, infinitive};
use super::selection::Purpose;
use super::template::Said;
use super::writer::Writer;

impl<'a> Writer<'a> {
    /// After another player has been the subject, an order would seem to be theirs.
    pub fn order(&mut self, clause: &Said) -> String {
        if let Some(asked) = self.asked.as_deref() {
            let other =
                (clause.subject.as_ref()).filter(|who| ![asked, "them"].contains(&&*who.text));
            let deed = match &clause.subject {
                Some(_) => infinitive(&clause.predicate),
                None => clause.predicate.clone(),
            };
            return match (std::mem::take(&mut self.is_after_may), other) {
                (true, None) => deed,
                (true, Some(other)) => format!("have {} {deed}", other.text),
                (false, None) => format!("they {deed}"),
                (false, Some(_)) => clause.statement(),
            };
        }
        let is_yours = clause.subject.as_ref().is_none_or(Words::is_you);
        let is_player = clause
            .subject
            .as_ref()
            .is_some_and(|s| s.text.contains("opponent") || s.text.contains("player"));
        match std::mem::replace(&mut self.is_after_other_player, is_player)
            && is_yours
            && clause.subject.is_some()
        {
            true => clause.statement(),
            false => clause.order(),
        }
    }

    pub fn verb(&mut self, call: &'a Call) -> String {
        let phrase = self.model.phrase(call.phrase);
        let doer = call
            .who()
            .filter(|doer| !matches!(doer.kind, ExprKind::You));
        self.aliases.extend(call.doer.zip(call.who()));
        let outer = std::mem::replace(&mut self.doer, doer);
        let verb = infinitive(
            phrase
                .name
                .split(' ')
                .find(|word| !word.starts_with('('))
                .unwrap_or_default(),
        );
        let clause = self.measuring(&verb, |writer| writer.call(call));
        self.doer = outer;
        let multiplied = call
            .arguments
            .iter()
            .flatten()
            .map(|argument| self.multiplier(argument));
        let multiplier: String = multiplied.collect();
        match clause.subject.is_none() && phrase.takes_steps() {
            true => clause.predicate + &multiplier,
            false => self.order(&clause) + &multiplier,
        }
    }

    /// A phrase with its arguments. What multiplies a verb's number is left to the caller.
    pub fn call(&mut self, call: &'a Call) -> Said {
        let phrase = self.model.phrase(call.phrase);
        if phrase.role == Role::Adjective {
            return Said {
                subject: call.arguments[0]
                    .as_ref()
                    .map(|subject| self.value(subject)),
                predicate: format!("is {}", phrase.reads),
            };
        }
        let is_given = |hole: usize| call.arguments[hole].is_some();
        self.phrase(phrase, &is_given, &mut |writer, hole| {
            let default = phrase.holes[hole].default.as_ref();
            let is_subject = default.is_some_and(|default| matches!(default.kind, ExprKind::You));
            let default = call.actor.as_deref().filter(|_| is_subject).or(default);
            let argument = call.arguments[hole].as_ref().or(default)?;
            let words = writer.argument(phrase, argument);
            writer.was_formula = argument.ty == Ty::Number && words.text.contains(' ');
            Some(words)
        })
    }

    fn argument(&mut self, phrase: &Phrase, argument: &'a Expr) -> Words {
        let is_verb = phrase.role == Role::Verb;
        match &argument.kind {
            ExprKind::ForEach { amount, .. } if is_verb => self.value(amount),
            ExprKind::Constant(1..) if argument.ty == Ty::Design && phrase.returns.is_some() => {
                Words::one(with_article(&self.value(argument).text))
            }
            ExprKind::Select(all) if !is_verb && argument.ty.is_list() => {
                self.selection(all, Purpose::All)
            }
            ExprKind::Select(all) if is_whole_list(all) => Words::one(self.each(argument)),
            _ => self.value(argument),
        }
    }
}

/// "each of them"
fn is_whole_list(selection: &Selection) -> bool {
    let is_among_list = matches!(&selection.source, Source::Among(list) if list.ty.is_list());
    is_among_list && selection.filters.is_empty() && selection.is_a_test()
}
