//! Conditions, as clauses.

use evc_bytecode::{Comparison, Operator};
use evc_model::*;
use evc_terms::names::listed;

use super::grammar::{Words, denied, say_ending_once};
use super::selection::Purpose;
use super::writer::Writer;

impl<'a> Writer<'a> {
    pub fn condition(&mut self, condition: &'a Expr, is_denied: bool) -> String {
        let says = |subject: Words, predicate: &str| match is_denied {
            true => subject.does(&denied(predicate)),
            false => subject.does(predicate),
        };
        match &condition.kind {
            ExprKind::Not(inner) => self.condition(inner, !is_denied),
            ExprKind::And(..) | ExprKind::Or(..) => self.connected(condition, is_denied),
            ExprKind::Compare(how, left, right) => {
                self.comparison(if is_denied { how.negated() } else { *how }, left, right)
            }
            ExprKind::Is(subject, selection) => {
                let is_this = matches!(subject.kind, ExprKind::This);
                let (subject, description) = (self.value(subject), self.description(selection));
                // Whatever zone a card is in, that is its controller's.
                let description = if is_this {
                    description.replace("in any ", "in your ")
                } else {
                    description
                };
                says(subject, &format!("is {description}"))
            }
            ExprKind::Succeeded(step) => {
                let who = if self.others_steps.contains(step) {
                    "they"
                } else {
                    "you"
                };
                match (is_denied, self.offers.contains(step)) {
                    (false, _) => format!("{who} do"),
                    (true, true) => format!("{who} do not"),
                    (true, false) => format!("{who} cannot"),
                }
            }
            ExprKind::Attribute { attribute, of, .. } => {
                let name = &self.model.attribute(*attribute).title;
                match of {
                    Some(of) => says(self.value(of), &format!("is {name}")),
                    None if is_denied => name.replacen(" is ", " is not ", 1),
                    None => name.clone(),
                }
            }
            ExprKind::Call(call) => {
                let clause = self.in_passing(|writer| writer.call(call));
                if is_denied {
                    clause.denial()
                } else {
                    clause.statement()
                }
            }
            ExprKind::Constant(holds) => format!("this is {}", (*holds != 0) != is_denied),
            _ => says(self.value(condition), "holds"),
        }
    }

    /// What follows "is".
    fn description(&mut self, selection: &'a Selection) -> String {
        let core = self.core(selection);
        let is_named = matches!(selection.filters.first(), Some(Filter::Named(_)));
        let has_noun =
            selection.kinds != ANY_KIND || is_named || core.is_yours || !selection.is_a_test();
        match core.qualities() {
            _ if has_noun => self.selection(selection, Purpose::Any).text,
            none if none.is_empty() => "in play".into(),
            qualities => qualities,
        }
    }

    /// Parts that begin alike say their beginning once: "you control a Fox and an Owl".
    fn connected(&mut self, condition: &'a Expr, is_denied: bool) -> String {
        let is_and = matches!(condition.kind, ExprKind::And(..));
        let mut parts = Vec::new();
        let mut pending = vec![condition];
        while let Some(part) = pending.pop() {
            match &part.kind {
                ExprKind::And(one, other) if is_and => pending.extend([&**other, &**one]),
                ExprKind::Or(one, other) if !is_and => pending.extend([&**other, &**one]),
                ExprKind::And(..) | ExprKind::Or(..) => {
                    parts.push(format!("({})", self.condition(part, is_denied)))
                }
                _ => parts.push(self.condition(part, is_denied)),
            }
        }
        for opening in [
            "you control ",
            "you have ",
            "your opponent controls ",
            "it is ",
        ] {
            if parts.iter().all(|part| part.starts_with(opening)) {
                parts[1..]
                    .iter_mut()
                    .for_each(|part| part.replace_range(..opening.len(), ""));
            }
        }
        say_ending_once(&mut parts, |last| last.rfind(" in "));
        listed(&parts, if is_and != is_denied { "and" } else { "or" })
    }

    fn comparison(&mut self, how: Comparison, left: &'a Expr, right: &'a Expr) -> String {
        let is_any = match (how, right.constant()) {
            (Comparison::Greater | Comparison::Unequal, Some(0)) => Some(true),
            (Comparison::Equal | Comparison::AtMost, Some(0)) => Some(false),
            _ => None,
        };
        let not = |holds: bool| if holds { "" } else { "not " };
        match (&left.kind, is_any) {
            (ExprKind::Count(list), _) if let ExprKind::Select(selection) = &list.kind => {
                self.quantity(selection, how, right, is_any)
            }
            (ExprKind::Count(list), Some(is_any)) if list.ty == Ty::Zone => {
                format!("{} is {}empty", self.value(list).text, not(!is_any))
            }
            (ExprKind::Count(_), Some(is_any)) => (if is_any {
                "there are any"
            } else {
                "there are none"
            })
            .into(),
            (ExprKind::History(history), Some(true)) => self.past_event(history),
            (ExprKind::History(history), Some(false)) => {
                format!("it is not so that {}", self.past_event(history))
            }
            (ExprKind::Compute(Operator::Without, tags, own), Some(lacks)) => {
                let holder = match &own.kind {
                    ExprKind::Attribute { of: Some(of), .. } => self.value(of),
                    _ => self.value(own),
                };
                holder.does(&format!("is {}{}", not(!lacks), self.value(tags).text))
            }
            (
                ExprKind::Attribute {
                    attribute,
                    of: Some(of),
                    ..
                },
                _,
            ) if matches!(left.ty, Ty::Choice(_))
                || self.model.attribute(*attribute).is_keyword() =>
            {
                let (holder, keyword) = (self.value(of), &self.model.attribute(*attribute).title);
                match (left.ty, is_any) {
                    (Ty::Choice(_), _) => holder.does(&format!("is {}", self.bound(how, right))),
                    (_, Some(true)) => holder.does(&format!("has {keyword}")),
                    (_, Some(false)) => holder.does(&format!("does not have {keyword}")),
                    _ => holder.does(&format!("has {keyword} {}", self.bound(how, right))),
                }
            }
            _ => {
                let subject = self.value(left).text.replace("that many", "that number");
                let verb = if subject == "you" { "are" } else { "is" };
                format!("{subject} {verb} {}", self.bound(how, right))
            }
        }
    }

    /// "you control no units", "there are at least 2 cards in the market"
    fn quantity(
        &mut self,
        selection: &'a Selection,
        how: Comparison,
        wanted: &'a Expr,
        is_any: Option<bool>,
    ) -> String {
        if let Some(said) = is_any.and_then(|is_any| self.said_of_group(selection, is_any)) {
            return said;
        }
        let core = self.core(selection);
        let is_plural = is_any != Some(true) && wanted.constant() != Some(1);
        let things = match (is_any, how) {
            (Some(true), _) => core.indefinite("in"),
            (Some(false), _) => format!("no {}", core.bare(true, "in")),
            (_, how) => {
                let bound = match how {
                    Comparison::AtLeast => "at least",
                    Comparison::AtMost => "at most",
                    Comparison::Less => "fewer than",
                    Comparison::Greater => "more than",
                    Comparison::Unequal => "not exactly",
                    _ => "exactly",
                };
                format!(
                    "{bound} {} {}",
                    self.value(wanted).text,
                    core.bare(is_plural, "in")
                )
            }
        };
        match (core.is_yours, core.is_in_your_zone()) {
            (true, _) => format!("you control {things}"),
            (_, true) => format!("you have {things}"),
            _ => format!("there {} {things}", if is_plural { "are" } else { "is" }),
        }
    }

    /// "you played a unit earlier this turn"
    pub fn past_event(&mut self, history: &'a History) -> String {
        let clause = self.in_passing(|writer| writer.event(&history.pattern));
        let (verb, rest) = clause
            .predicate
            .split_once(' ')
            .unwrap_or((&clause.predicate, ""));
        let said = match (
            self.model.phrase(history.pattern.event).past_of(verb),
            &clause.subject,
        ) {
            (Some("was"), Some(subject)) => subject.does(&format!("was {rest}")),
            (Some(past), Some(subject)) => format!("{} {past} {rest}", subject.as_subject()),
            _ => clause.statement(),
        };
        format!(
            "{} earlier this {}",
            said.trim_end(),
            if history.this_turn { "turn" } else { "game" }
        )
    }
}
