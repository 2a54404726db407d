//! The log, as the people at a table read it.

use evc_runtime::bytecode::{Shape, Visibility, Zone};
use evc_runtime::stage::Subject;
use evc_runtime::{Event, EventKind, Rules, Viewer, Whereabouts, names};

use super::{Names, counters};
use crate::log::{self, Weight};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    pub weight: Weight,
    pub text: String,
    /// The card whose effect it is.
    pub cause: Option<String>,
    /// The card that it is mostly about.
    pub card: Option<String>,
}

#[derive(Default)]
pub(crate) struct Journal {
    /// Each with how often it came in a row.
    pub lines: Vec<(Line, usize)>,
}

impl Journal {
    pub fn add(&mut self, line: Line) {
        match self.lines.last_mut() {
            Some((last, count)) if *last == line => *count += 1,
            _ => self.lines.push((line, 1)),
        }
    }
}

/// For each event its line, if it has one.
pub(super) fn lines(
    rules: &Rules,
    names: &Names,
    events: &[Event],
    viewer: Viewer,
) -> Vec<Option<Line>> {
    let seat = match viewer {
        Viewer::Seat(seat) => Some(seat),
        _ => None,
    };
    let weighed = events.iter().zip(log::weights(rules, events, seat));
    let line = |(event, weight): (&Event, Option<Weight>)| {
        let card = card_of(rules, event);
        Some(Line {
            weight: weight?,
            text: names::capitalised(&names.put_in(&wording(rules, names, event))),
            cause: (event.cause.clone()).filter(|cause| !event.text.contains(cause)),
            card: card.or_else(|| event.cause.clone()),
        })
    };
    weighed.map(line).collect()
}

fn card_of(rules: &Rules, event: &Event) -> Option<String> {
    let named = |value: &serde_json::Value| {
        let name = value.as_str().filter(|it| rules.find_card(it).is_some());
        name.map(str::to_owned)
    };
    match &event.kind {
        EventKind::Moved { card, .. } | EventKind::Changed { card, .. } => card.clone(),
        EventKind::Became { to: card, .. } | EventKind::Revealed { card, .. } => Some(card.clone()),
        EventKind::Announced { payload, .. } => payload.values().find_map(named),
        EventKind::Chose { value, .. } => named(value),
        _ => None,
    }
}

/// The table shows where a card comes from, so its sentence need not.
fn wording(rules: &Rules, names: &Names, event: &Event) -> String {
    let table = &rules.program().layout.table;
    let zone = |place: &Whereabouts| -> Option<&Zone> {
        (rules.program().zones.iter()).find(|zone| zone.name == place.zone)
    };
    let worded = || match &event.kind {
        EventKind::TurnBegan { seat, round, .. } => {
            let turn = names.put_in(&format!("Player {}'s turn", seat + 1));
            Some(format!("Round {round} · {turn}"))
        }
        EventKind::Moved {
            card,
            from: Some(from),
            to: Some(to),
            ..
        } => {
            let (card, source, target) = (card.as_deref(), zone(from)?, zone(to)?);
            let (card, title) = (card.unwrap_or("a card"), &target.title);
            let is_drawn = (source.shape, source.visibility) == (Shape::Pile, Visibility::Nobody)
                && (target.visibility, target.in_play) == (Visibility::Holder, false);
            Some(match to.seat.map(|seat| seat + 1) {
                Some(number) if is_drawn => format!("Player {number} draws {card}"),
                Some(number) => format!("{card} goes to Player {number}'s {title}"),
                None => format!("{card} goes to the {title}"),
            })
        }
        EventKind::Changed {
            card: None,
            seat,
            attribute,
            from,
            to,
            ..
        } if to.is_number() => {
            let mut counters = counters::of(rules, seat.map_or(Subject::Game, Subject::Seat));
            counters.retain(|counter| counter.attribute.name == *attribute);
            let holder = seat.map(|seat| format!("Player {}'s ", seat + 1));
            let (holder, label) = (holder.unwrap_or_default(), &counters.first()?.label);
            Some(format!("{holder}{label}: {from} → {to}"))
        }
        EventKind::Chose { seat, action, .. } => {
            let look = table.options.iter().find(|look| look.name == *action)?;
            let label = look.label.as_ref().filter(|label| !label.contains("{}"))?;
            Some(format!("Player {} chooses: {label}", seat + 1))
        }
        _ => None,
    };
    worded().unwrap_or_else(|| event.text.clone())
}
