//! Changes to attributes, once or as a static ability.

use evc_bytecode::Operator;
use evc_model::*;
use evc_terms::names::listed;

use super::grammar::{Words, measured};
use super::selection::Purpose;
use super::template::Said;
use super::writer::{Mention, Writer};

fn adds_a_number(edit: &Edit) -> bool {
    matches!(edit.operator, Some(Operator::Add | Operator::Subtract))
}

/// The amount without its "for each".
fn base(amount: &Expr) -> &Expr {
    match &amount.kind {
        ExprKind::ForEach { amount, .. } => amount,
        _ => amount,
    }
}

fn is_loss(edit: &Edit) -> bool {
    (edit.operator == Some(Operator::Subtract))
        != base(&edit.value).constant().is_some_and(|n| n < 0)
}

impl<'a> Writer<'a> {
    /// The edits are all of one holder.
    pub fn change(&mut self, holder: Option<&'a Expr>, edits: &[&'a Edit]) -> String {
        let Some(holder) = holder else {
            let parts: Vec<String> = edits.iter().map(|edit| self.edit(None, edit)).collect();
            return listed(&parts, "and");
        };
        if !edits.iter().all(|edit| adds_a_number(edit)) {
            let parts: Vec<String> = edits
                .iter()
                .map(|edit| self.edit(Some(holder), edit))
                .collect();
            return listed(&parts, "and");
        }
        let is_player = holder.ty.item() == Ty::Player;
        let has_one_sign = edits.iter().all(|edit| is_loss(edit) == is_loss(edits[0]));
        let is_worked_out = edits
            .iter()
            .any(|edit| base(&edit.value).constant().is_none());
        let target = self.value(holder);
        let outer = self.doer;
        if is_player && !matches!(holder.kind, ExprKind::You) {
            self.aliases.insert(LocalId::doer(holder.site), holder);
            self.doer = Some(holder);
        }
        let loses_keyword = (edits.iter())
            .any(|edit| is_loss(edit) && self.model.attribute(edit.attribute).is_keyword());
        let text = if has_one_sign && (is_player || is_worked_out || loses_keyword) {
            let verb = if is_loss(edits[0]) { "loses" } else { "gains" };
            let predicate = format!("{verb} {}", self.amounts(edits, false));
            self.order(&Said {
                subject: Some(target),
                predicate,
            })
        } else if target.is_pronoun() || matches!(holder.kind, ExprKind::This | ExprKind::Local(_))
        {
            format!("give {} {}", target.text, self.amounts(edits, true))
        } else {
            format!("give {} to {}", self.amounts(edits, true), target.text)
        };
        let multiplier = self.multiplier(&edits[0].value);
        self.doer = outer;
        text + &multiplier
    }

    /// "+1 Level and +1 Health", "Level equal to its Cost"
    fn amounts(&mut self, edits: &[&'a Edit], is_signed: bool) -> String {
        let parts = edits.iter().map(|edit| {
            let attribute = self.model.attribute(edit.attribute);
            let unit = self.attribute_name(edit.attribute, Reading::Current);
            let amount = self.measuring(&attribute.name.text, |writer| {
                writer.value(base(&edit.value)).text
            });
            let sign = match (is_signed, is_loss(edit)) {
                (true, true) => "-",
                (true, _) => "+",
                _ => "",
            };
            match (amount.trim_start_matches('-'), base(&edit.value).constant()) {
                (amount, _) if attribute.is_keyword() && sign != "-" => format!("{unit} {amount}"),
                (amount, Some(_)) | (amount @ "{}", _) => {
                    measured(&format!("{sign}{amount}"), &unit)
                }
                (letter, _) if letter.len() == 1 => format!("{sign}{letter} {unit}"),
                ("that many", _) if unit.ends_with('s') => format!("that many {unit}"),
                ("that many", _) => format!("that much {unit}"),
                (amount, _) if sign == "-" => format!("less {unit} by {amount}"),
                (amount, _) if sign == "+" => format!("extra {unit} equal to {amount}"),
                (amount, _) => format!("{unit} equal to {amount}"),
            }
        });
        listed(&parts.collect::<Vec<_>>(), "and")
    }

    fn edit(&mut self, holder: Option<&'a Expr>, edit: &'a Edit) -> String {
        let attribute = self.model.attribute(edit.attribute);
        let name = self.attribute_name(edit.attribute, Reading::Current);
        let holder = holder.map(|holder| self.value(holder));
        match (holder, attribute.ty) {
            (Some(holder), Ty::Flag) if edit.value.constant() == Some(1) && !holder.is_you() => {
                match attribute.is_keyword() && !attribute.is_adjective {
                    true => holder.does(&format!("gains {name}")),
                    false => format!("make {} {name}", holder.text),
                }
            }
            (Some(holder), Ty::Flag | Ty::Tags(_) | Ty::Choice(_)) => {
                let predicate = match (edit.operator, edit.value.constant(), attribute.ty) {
                    (_, Some(0), Ty::Flag) => format!("is no longer {name}"),
                    (.., Ty::Flag) => format!("becomes {name}"),
                    (Some(Operator::Without), ..) => {
                        format!("is no longer {}", self.value(&edit.value).text)
                    }
                    (Some(_), ..) => match self.value(&edit.value).text {
                        all if all.starts_with("all ") => format!("gains {all}"),
                        tags => format!("also becomes {tags}"),
                    },
                    _ => format!("becomes {}", self.value(&edit.value).text),
                };
                holder.does(&predicate)
            }
            (holder, _) => {
                let place = holder.map_or(format!("the {name}"), |holder| holder.owning(&name));
                self.measuring(&attribute.name.text, |writer| {
                    writer.assignment(&place, edit.operator, &edit.value)
                })
            }
        }
    }

    /// "set its Health to 1", "double the amount"
    pub fn assignment(
        &mut self,
        place: &str,
        operator: Option<Operator>,
        value: &'a Expr,
    ) -> String {
        let amount = self.value(value).text;
        // "Set it to itself times 3 divided by 2" is a fraction.
        let own = [
            place.to_owned(),
            format!("its {}", place.rsplit(' ').next().unwrap_or_default()),
        ];
        let factor = own
            .iter()
            .find_map(|own| amount.strip_prefix(own)?.strip_prefix(" times "));
        match (
            operator,
            factor.and_then(|factor| factor.split_once(" divided by ")),
        ) {
            (None, Some((over, under))) => {
                format!("multiply {place} by {over}/{under}, rounded down")
            }
            (None, _) => format!("set {place} to {amount}"),
            (Some(Operator::Multiply), _) if amount == "2" => format!("double {place}"),
            (Some(Operator::Multiply), _) => format!("multiply {place} by {amount}"),
            (Some(Operator::Divide), _) => format!("divide {place} by {amount}, rounded down"),
            (Some(Operator::Subtract), _) => format!("lower {place} by {amount}"),
            _ => format!("raise {place} by {amount}"),
        }
    }

    /// Clauses in a row with one subject say it once.
    pub fn static_clauses(&mut self, clauses: &'a [Clause]) -> String {
        let groups: Vec<String> = clauses
            .chunk_by(has_same_subject)
            .map(|group| self.static_group(group))
            .collect();
        groups.join(", and ")
    }

    fn static_group(&mut self, clauses: &'a [Clause]) -> String {
        let subject = match &clauses[0].subject {
            Slot::Like(selection) => self.selection(selection, Purpose::All),
            Slot::Is(Expr {
                kind: ExprKind::Enemy,
                ..
            }) if !self.has_one_opponent() => Words::one("each opponent"),
            Slot::Is(one) => self.value(one),
            _ => Words::one("the game"),
        };
        let mut said: Vec<String> = Vec::new();
        for group in clauses.chunk_by(|one, other| {
            adds_a_number(&one.edit)
                && adds_a_number(&other.edit)
                && one.candidate == other.candidate
        }) {
            if !subject.is_you() {
                self.it = Mention::Local(group[0].candidate);
            }
            let edits: Vec<&Edit> = group.iter().map(|clause| &clause.edit).collect();
            let clause = self.modifier(&subject, &edits);
            said.push(match (&clause.subject, said.is_empty()) {
                (Some(subject), false) => {
                    // A verb that has been said is not said again.
                    let predicate = subject.agreeing(&clause.predicate);
                    let (verb, rest) = predicate.split_once(' ').unwrap_or_default();
                    let is_repeated =
                        said[0].starts_with(&format!("{} {verb} ", subject.as_subject()));
                    if is_repeated {
                        rest.to_owned()
                    } else {
                        predicate.clone()
                    }
                }
                _ => clause.statement(),
            });
        }
        self.it = Mention::Other;
        listed(&said, "and")
    }

    fn modifier(&mut self, subject: &Words, edits: &[&'a Edit]) -> Said {
        let (model, edit) = (self.model, edits[0]);
        let attribute = model.attribute(edit.attribute);
        let is_denied = edit.value.constant() == Some(0);
        if let Some(state) = model.state_phrase(edit.attribute) {
            let state = model.phrase(state);
            let clause = self.phrase(state, &|_| true, &mut |_, _| Some(subject.clone()));
            return if is_denied {
                Said {
                    subject: None,
                    predicate: clause.denial(),
                }
            } else {
                clause
            };
        }
        let is_plain_gain =
            adds_a_number(edit) && !is_loss(edit) && edit.value.constant().is_some();
        if let Some(template) = (attribute.reads.as_ref()).filter(|t| {
            t.contains("{amount") && subject.is_you() && is_plain_gain && edits.len() == 1
        }) {
            return self.measuring(&attribute.name.text, |writer| {
                writer.template(template, &mut |writer, _| Some(writer.value(&edit.value)))
            });
        }
        let name = self.attribute_name(edit.attribute, Reading::Current);
        let mut value = || {
            self.measuring(&attribute.name.text, |writer| {
                writer.value(&edit.value).text
            })
        };
        let predicate = match (attribute.ty, edit.operator) {
            _ if attribute.is_state => name,
            (Ty::Flag, _) if attribute.is_keyword() && !attribute.is_adjective => {
                format!("has {}{name}", if is_denied { "no " } else { "" })
            }
            (Ty::Flag, _) => format!("is {}{name}", if is_denied { "not " } else { "" }),
            (Ty::Tags(_), Some(Operator::Union)) => format!("is also {}", value()),
            (Ty::Tags(_), Some(_)) => format!("is not {}", value()),
            (Ty::Tags(_) | Ty::Choice(_), _) => format!("is {}", value()),
            (_, None) if edit.value.constant().is_some() => format!("has {name} {}", value()),
            (_, None) => format!("has {name} equal to {}", value()),
            (_, Some(Operator::Multiply)) => match value() {
                twice if twice == "2" => format!("has double {name}"),
                factor => subject.with_own(&format!("has its {name} multiplied by {factor}")),
            },
            (_, Some(Operator::Divide)) => {
                subject.with_own(&format!("has its {name} divided by {}", value()))
            }
            _ => format!(
                "has {}{}",
                self.amounts(edits, true),
                self.multiplier(&edit.value)
            ),
        };
        Said {
            subject: Some(subject.clone()),
            predicate,
        }
    }
}

fn has_same_subject(one: &Clause, other: &Clause) -> bool {
    let (Slot::Is(first), Slot::Is(second)) = (&one.subject, &other.subject) else {
        return one.candidate == other.candidate;
    };
    match (&first.kind, &second.kind) {
        (ExprKind::This, ExprKind::This) | (ExprKind::You, ExprKind::You) => true,
        _ => one.candidate == other.candidate,
    }
}
