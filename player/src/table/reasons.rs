//! Why a value is what it is, in words.

use evc_runtime::Game;
use evc_runtime::bytecode::{Attribute, Exposure, Holder};
use evc_runtime::names::capitalised;
use evc_runtime::stage::{Explanation, Reason, Subject};
use serde_json::Value;

use super::projector::Projector;

/// Of the changes to one value, only the newest are told one by one.
const MAX_CHANGES: usize = 5;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Account {
    /// "Level 3"
    pub heading: String,
    /// Such as "+2" and "Queen Bee".
    pub steps: Vec<(String, String)>,
}

/// One for each of a card's values that anything has changed.
pub(crate) fn of_card(game: &Game, projector: &Projector, card: Subject) -> Vec<Account> {
    let attributes = game.rules().program().attributes.iter();
    attributes
        .filter(|it| it.holder == Holder::Card && it.exposure != Exposure::Internal)
        .filter_map(|attribute| of_value(game, projector, card, attribute))
        .collect()
}

/// None if nothing has changed it.
pub(crate) fn of_value(
    game: &Game,
    projector: &Projector,
    subject: Subject,
    attribute: &Attribute,
) -> Option<Account> {
    let Explanation {
        start,
        changes,
        modifiers,
        current,
    } = game.explain(projector.viewer, subject, &attribute.name)?;
    let named = |value: &Value| projector.names.put_in_value(attribute.sort, value);
    let with_names = |reason: Reason| Reason {
        from: named(&reason.from),
        to: named(&reason.to),
        ..reason
    };
    let (start, current) = (named(&start), named(&current));
    let changes: Vec<Reason> = changes.into_iter().map(with_names).collect();
    let modifiers: Vec<Reason> = modifiers.into_iter().map(with_names).collect();
    let last = modifiers.last().or(changes.last())?;
    let changes = joined(&changes);
    let (older, newer) = changes.split_at(changes.len().saturating_sub(MAX_CHANGES));
    let mut steps = vec![match (older.last(), subject) {
        (Some(last), _) => (words(&last.to), "earlier".to_owned()),
        (None, Subject::Card(_)) => (words(&start), "printed".to_owned()),
        (None, _) if changes.is_empty() => (words(&start), "by the rules".to_owned()),
        (None, _) => (words(&start), "at the start".to_owned()),
    }];
    steps.extend(newer.iter().map(|it| (difference(it), doer(it))));
    let lasting = |it: &Reason| (difference(it), format!("{}, while it lasts", doer(it)));
    steps.extend(modifiers.iter().map(lasting));
    if last.to != current {
        steps.push((format!("= {}", words(&current)), "the limit".to_owned()));
    }
    Some(Account {
        heading: format!("{}: {}", capitalised(&attribute.title), words(&current)),
        steps,
    })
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

fn difference(reason: &Reason) -> String {
    match reason.to.as_i64().zip(reason.from.as_i64()) {
        Some((to, from)) => signed(to.saturating_sub(from)),
        None => words(&reason.to),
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
