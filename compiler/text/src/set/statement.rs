//! Statements and conditions, with their verbs in agreement.

use evc_bytecode::Operator;
use evc_model::Reading;
use evc_terms::inflection::{agreeing, denied, infinitive, pluralised, with_article};

use super::{English, list, only_if, spaced};
use crate::plan::*;

/// A verb as it goes with "it", and what follows it.
type Verbal = (String, String);

impl English<'_> {
    pub(super) fn statements(self, statements: &[Statement]) -> String {
        list(statements, "and", |statement| self.statement(statement))
    }

    pub fn statement(self, statement: &Statement) -> String {
        let usual = || match &statement.subject {
            Some(subject) => self.said_of(subject, statement),
            None => self.without_subject(statement),
        };
        let own = (!self.voice.forms().is_empty()).then(|| self.reworded(statement));
        let clause = own.flatten().unwrap_or_else(usual);
        let multipliers = statement.multipliers.iter().map(|it| self.multiplier(it));
        spaced([clause].into_iter().chain(multipliers)) + &self.limit(&statement.predicate)
    }

    fn said_of(self, subject: &Thing, statement: &Statement) -> String {
        let is_relative = *subject == Thing::Reference(Reference::Which);
        let is_plural = self.is_plural(subject) || (is_relative && self.is_of_several);
        let own = is_plural.then_some(if subject.is_you() { "your" } else { "their" });
        let (mut verb, mut rest) = self.predicate(&statement.predicate, own);
        if statement.is_denied {
            let (auxiliary, after) = denied(&verb);
            (verb, rest) = (auxiliary, after + &rest);
        }
        // "a unit next to this card"
        let is_verb_unsaid = statement.shared == Shared::SubjectAndVerb
            || (is_relative
                && statement.mood == Mood::Fact
                && statement.predicate.verb() == Verb::Be
                && !statement.is_denied
                && !self.is_one_of_clauses
                && !matches!(statement.predicate, Predicate::Is(Thing::Bounded(..))));
        let (lead, verb) = match statement.mood {
            _ if is_verb_unsaid => return rest.trim_start().to_owned(),
            Mood::Order => (String::new(), infinitive(&verb)),
            Mood::Causative => (format!("have {}", self.thing(subject)), infinitive(&verb)),
            Mood::Would => (
                self.subject(subject),
                format!("would {}", infinitive(&verb)),
            ),
            Mood::DidNot if verb == "is" => (
                self.subject(subject),
                format!("{} not", agreeing("was", is_plural)),
            ),
            Mood::DidNot => (
                self.subject(subject),
                format!("did not {}", infinitive(&verb)),
            ),
            Mood::Past if verb != "was" => (self.subject(subject), verb),
            _ if statement.shared == Shared::Subject => (String::new(), agreeing(&verb, is_plural)),
            _ => (self.subject(subject), agreeing(&verb, is_plural)),
        };
        let also = matches!(statement.predicate, Predicate::AlsoBecomes(_));
        spaced([&lead, only_if(also, "also"), &(verb + &rest)])
    }

    fn without_subject(self, statement: &Statement) -> String {
        let Predicate::Worded(wording) = &statement.predicate else {
            let (verb, rest) = self.predicate(&statement.predicate, None);
            return verb + &rest;
        };
        let pieces = |pieces| self.pieces(pieces, None);
        let copula = wording.pieces.iter().position(|piece| piece.is("is"));
        match copula.map(|at| wording.pieces.split_at(at + 1)) {
            _ if !statement.is_denied => pieces(&wording.pieces),
            Some((before, after)) => format!("{} not{}", pieces(before), pieces(after)),
            None => format!("it is not so that {}", pieces(&wording.pieces)),
        }
    }

    /// The subject, and a verb that agrees with it.
    pub(super) fn does(self, subject: &Thing, verb: &str) -> String {
        spaced([self.subject(subject), agreeing(verb, subject.is_plural())])
    }

    /// `own` is the possessive for a subject that is no "it".
    pub(super) fn predicate(self, predicate: &Predicate, own: Option<&str>) -> Verbal {
        let thing = |thing| self.thing(thing);
        let name = |attribute| self.attribute(attribute, Reading::Current);
        let (verb, rest) = match predicate {
            Predicate::Worded(wording) => {
                return match &wording.pieces[..] {
                    [Piece::Word(verb), rest @ ..] => (verb.to_string(), self.pieces(rest, own)),
                    pieces => (String::new(), self.pieces(pieces, own)),
                };
            }
            Predicate::IsTrue => return ("holds".into(), String::new()),
            Predicate::Is(what) => ("is", thing(what)),
            Predicate::IsAlso(what) => ("is", format!("also {}", thing(what))),
            Predicate::IsNoLonger(what) => ("is", format!("no longer {}", thing(what))),
            Predicate::Loses(what) => ("loses", thing(what)),
            Predicate::Becomes(what) => ("becomes", thing(what)),
            Predicate::AlsoBecomes(what) => ("becomes", thing(what)),
            Predicate::Exists(what) if what.is_plural() => ("there are", thing(what)),
            Predicate::Exists(what) => ("there is", thing(what)),
            Predicate::Controls(what) => ("controls", thing(what)),
            Predicate::Holds(what) => ("has", thing(what)),
            Predicate::Has(rating) => ("has", self.rating(rating)),
            Predicate::Lacks(attribute) => ("has", format!("no {}", name(*attribute))),
            Predicate::HasChanged(changes) => ("has", self.changes(changes, true)),
            Predicate::HasComputed(attribute, operator, amount) => {
                let (name, own, by) = (name(*attribute), own.unwrap_or("its"), thing(amount));
                let words = match (operator, amount) {
                    (None, _) => format!("{name} equal to {by}"),
                    (Some(Operator::Multiply), Thing::Number(2)) => format!("double {name}"),
                    (Some(Operator::Multiply), _) => format!("{own} {name} multiplied by {by}"),
                    _ => format!("{own} {name} divided by {by}"),
                };
                ("has", words)
            }
            Predicate::Acquires(what) => ("gains", thing(what)),
            Predicate::GainsOrLoses(changes) => {
                let is_loss = changes.iter().all(|change| change.is_loss);
                (
                    if is_loss { "loses" } else { "gains" },
                    self.changes(changes, false),
                )
            }
            Predicate::Give {
                to,
                changes,
                is_recipient_first,
            } => match is_recipient_first {
                true => (
                    "give",
                    format!("{} {}", thing(to), self.changes(changes, true)),
                ),
                false => (
                    "give",
                    format!("{} to {}", self.changes(changes, true), thing(to)),
                ),
            },
            Predicate::Make(what, flag) => ("make", format!("{} {}", thing(what), name(*flag))),
            Predicate::Assign(place, operator, amount) => {
                let by = format!("{} by {}", thing(place), thing(amount));
                match (operator, amount) {
                    (None, _) => ("set", format!("{} to {}", thing(place), thing(amount))),
                    (Some(Operator::Multiply), Thing::Number(2)) => ("double", thing(place)),
                    (Some(Operator::Multiply), _) => ("multiply", by),
                    (Some(Operator::Divide), _) => ("divide", by + ", rounded down"),
                    (Some(Operator::Subtract), _) => ("lower", by),
                    _ => ("raise", by),
                }
            }
            Predicate::Scale(place, over, under) => {
                let [place, over, under] = [place, over, under].map(thing);
                (
                    "multiply",
                    format!("{place} by {over}/{under}, rounded down"),
                )
            }
            Predicate::Chooses(what) => ("chooses", thing(what)),
            Predicate::ChoosesInSecret(what) => ("chooses", format!("{} in secret", thing(what))),
            Predicate::Note(what) => ("note", thing(what)),
            Predicate::Take(what) => ("take", thing(what)),
        };
        (verb.into(), format!(" {rest}"))
    }

    fn pieces(self, pieces: &[Piece], own: Option<&str>) -> String {
        let follows_sign = |at: usize| matches!(&pieces[..at], [.., Piece::Word(word)] if word.ends_with(['+', '-']));
        let words = pieces.iter().enumerate().map(|(at, piece)| match piece {
            Piece::Word(word) => word.to_string(),
            Piece::Space => " ".into(),
            Piece::Own(word) => own.unwrap_or(word).into(),
            Piece::Thing(thing) => self.thing(thing),
            Piece::Owner(owner) => self.possessive(owner),
            Piece::As(card, noun) => format!("{} as {}", self.thing(card), with_article(noun)),
            Piece::Counted(Thing::Number(1), noun) if noun.contains(' ') || follows_sign(at) => {
                format!("1 {noun}")
            }
            Piece::Counted(Thing::Number(1), noun) => with_article(noun),
            Piece::Counted(number, noun) => match number.is_figure() || *number == Thing::THAT_MANY
            {
                true => format!("{} {}", self.thing(number), pluralised(noun)),
                false => format!("{} equal to {}", pluralised(noun), self.thing(number)),
            },
            Piece::Measured(amount, unit) => self.formula(amount, unit),
        });
        words.collect()
    }

    pub fn condition(self, condition: &Condition) -> String {
        match condition {
            Condition::Holds(statement) => self.statement(statement),
            Condition::Joined { parts, is_all } => list(
                parts,
                if *is_all { "and" } else { "or" },
                |part| match part {
                    Condition::Joined { .. } => format!("({})", self.condition(part)),
                    _ => self.condition(part),
                },
            ),
            Condition::Past(past) => self.past(past),
            // "A unit did not die" would be true of any that lived.
            Condition::Never(past)
                if matches!(past.event.subject, None | Some(Thing::Cards(_))) =>
            {
                let mut past = past.clone();
                past.event.mood = Mood::Past;
                format!("it is not so that {}", self.past(&past))
            }
            Condition::Never(past) => self.past(past),
            Condition::Done { is_yours, outcome } => {
                let verb = match outcome {
                    Outcome::Done => "do",
                    Outcome::Declined => "do not",
                    Outcome::Failed => "cannot",
                };
                format!("{} {verb}", if *is_yours { "you" } else { "they" })
            }
            Condition::Could {
                who,
                steps,
                is_denied,
            } => spaced([
                &self.subject(who),
                "could",
                only_if(*is_denied, "not"),
                &self.in_line(steps),
            ]),
            Condition::AnyThere(true) => "there are any".into(),
            Condition::AnyThere(false) => "there are none".into(),
            Condition::Chance(percent) => format!("a {percent}% chance comes true"),
            Condition::Constant(holds) => format!("this is {holds}"),
        }
    }

    pub(super) fn past(self, past: &Past) -> String {
        let span = if past.is_this_turn { "turn" } else { "game" };
        format!("{} earlier this {span}", self.statement(&past.event))
    }
}
