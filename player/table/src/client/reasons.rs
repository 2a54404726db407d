//! Why a value is what it is, in words.

use std::cmp::Ordering;

use evc_bytecode::{Exposure, Holder, Sort};
use evc_terms::names::capitalised;
use evc_terms::sentence::Voice;
use evc_vm::Rules;
use evc_vm::stage::{Explanation, Reason};
use serde_json::Value;

/// Of the changes to one value, only the newest are told one by one.
const MAX_CHANGES: usize = 5;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Account {
    /// "Level 3"
    pub heading: String,
    pub steps: Vec<Step>,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Step {
    /// "+2", or else a value.
    pub amount: String,
    /// Greater where it has raised a number.
    pub direction: Ordering,
    /// "Queen Bee"
    pub source: String,
}

impl Step {
    fn value(amount: String, source: &str) -> Self {
        Self {
            amount,
            direction: Ordering::Equal,
            source: source.to_owned(),
        }
    }

    fn change(reason: &Reason, source: String) -> Self {
        match reason.to.as_i64().zip(reason.from.as_i64()) {
            Some((to, from)) => Self {
                amount: signed(to.saturating_sub(from)),
                direction: to.cmp(&from),
                source,
            },
            None => Self::value(words(&reason.to), &source),
        }
    }
}

/// None if nothing has changed the value, or if it is a small matter: a minor flag, or a value that
/// is not shown and is back where it began.
pub(crate) fn account(explanation: &Explanation, rules: &Rules, voice: &Voice) -> Option<Account> {
    let attribute = rules.attributes().get(explanation.attribute.index())?;
    let is_back = explanation.modifiers.is_empty() && explanation.start == explanation.current;
    if (attribute.minor && attribute.sort == Sort::Flag)
        || (attribute.exposure == Exposure::Ordinary && is_back)
    {
        return None;
    }
    let named = |value: &Value| with_name(voice, attribute.sort, value);
    let with_names = |reason: &Reason| Reason {
        from: named(&reason.from),
        to: named(&reason.to),
        ..reason.clone()
    };
    let (start, current) = (named(&explanation.start), named(&explanation.current));
    let changes: Vec<Reason> = explanation.changes.iter().map(with_names).collect();
    let modifiers: Vec<Reason> = explanation.modifiers.iter().map(with_names).collect();
    let last = modifiers.last().or(changes.last())?;
    let changes = joined(&changes);
    let (older, newer) = changes.split_at(changes.len().saturating_sub(MAX_CHANGES));
    let (first, since) = match (older.last(), attribute.holder) {
        (Some(last), _) => (&last.to, "earlier"),
        _ if explanation.starts_as_printed => (&start, "printed"),
        (None, Holder::Card) => (&start, "earlier"),
        (None, _) if changes.is_empty() => (&start, "by the rules"),
        (None, _) => (&start, "at the start"),
    };
    let mut steps = vec![Step::value(words(first), since)];
    steps.extend(newer.iter().map(|it| Step::change(it, doer(it))));
    let lasting = |it: &Reason| Step::change(it, format!("{}, while it lasts", doer(it)));
    steps.extend(modifiers.iter().map(lasting));
    if last.to != current {
        steps.push(Step::value(format!("= {}", words(&current)), "the limit"));
    }
    Some(Account {
        heading: format!("{}: {}", capitalised(&attribute.title), words(&current)),
        steps,
    })
}

/// The value, with a name in the place of a seat's number.
pub(crate) fn with_name(voice: &Voice, sort: Sort, value: &Value) -> Value {
    match (sort, value.as_u64()) {
        (Sort::Player, Some(seat)) => voice.name(seat as usize).into(),
        _ => value.clone(),
    }
}

/// What one doer did in a row, in one direction, is one change.
fn joined(changes: &[Reason]) -> Vec<Reason> {
    let rises = |it: &Reason| Some(it.to.as_i64()? > it.from.as_i64()?);
    let is_alike = |one: &Reason, next: &Reason| {
        doer(one) == doer(next) && rises(one).is_some() && rises(one) == rises(next)
    };
    let join = |run: &[Reason]| Reason {
        from: run[0].from.clone(),
        ..run[run.len() - 1].clone()
    };
    changes.chunk_by(is_alike).map(join).collect()
}

fn doer(reason: &Reason) -> String {
    match &reason.card {
        Some(card) => card.clone(),
        None if reason.is_rule => "the rules".into(),
        None => "a hidden card".into(),
    }
}

pub(crate) fn signed(amount: i64) -> String {
    format!("{amount:+}").replace('-', "−")
}

pub(crate) fn words(value: &Value) -> String {
    match value {
        Value::Null => "none".into(),
        Value::Bool(true) => "yes".into(),
        Value::Bool(false) => "no".into(),
        Value::String(name) => name.clone(),
        Value::Array(tags) if tags.is_empty() => "none".into(),
        Value::Array(tags) => tags.iter().map(words).collect::<Vec<_>>().join(" "),
        number => number.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_that_is_a_player_is_shown_by_name() {
        let voice = Voice {
            names: vec!["You".into(), "Barry".into()],
            you: Some(0),
        };
        assert_eq!(with_name(&voice, Sort::Player, &1.into()), "Barry");
        assert_eq!(with_name(&voice, Sort::Player, &Value::Null), Value::Null);
        assert_eq!(with_name(&voice, Sort::Number, &1.into()), 1);
    }
}
