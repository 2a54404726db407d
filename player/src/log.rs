//! Picks the events that a player wants to read.

use evc_runtime::bytecode::{Exposure, Visibility};
use evc_runtime::{Event, EventKind, Rules, Whereabouts};

use crate::face::attribute;
use crate::style::{HEADING, QUIET, paint, printable};

/// Leaves out the many events that only a designer cares about.
pub(crate) fn lines(rules: &Rules, events: &[Event], seat: usize) -> Vec<String> {
    let line = |(index, event): (usize, &Event)| {
        let neighbours = &events[index.saturating_sub(1)..events.len().min(index + 2)];
        match &event.kind {
            EventKind::TurnBegan { .. } | EventKind::Finished { .. } => {
                Some(paint(HEADING, &event.text))
            }
            EventKind::Announced { .. } => {
                is_major(rules, event).then(|| format!("  {}", printable(&event.text)))
            }
            _ if !is_told(rules, event, neighbours, seat) => None,
            _ => Some(paint(
                QUIET,
                &match &event.cause {
                    Some(cause) => format!("    {} ({cause})", event.text),
                    None => format!("    {}", event.text),
                },
            )),
        }
    };
    events.iter().enumerate().filter_map(line).collect()
}

fn is_major(rules: &Rules, event: &Event) -> bool {
    let EventKind::Announced { name, .. } = &event.kind else {
        return false;
    };
    (rules.program().hooks.iter()).any(|hook| hook.name == *name && !hook.minor)
}

fn is_told(rules: &Rules, event: &Event, neighbours: &[Event], seat: usize) -> bool {
    let is_unseen = |place: &Option<Whereabouts>| {
        let mut zones = rules.program().zones.iter();
        let zone = place
            .as_ref()
            .and_then(|place| zones.find(|zone| zone.name == place.zone));
        zone.is_some_and(|zone| zone.visibility == Visibility::Nobody)
    };
    match &event.kind {
        EventKind::Chose {
            seat: who, phase, ..
        } => *who != seat && phase.is_none(),
        EventKind::Changed {
            attribute: name,
            from,
            ..
        } => {
            let is_shown = |exposure| matches!(exposure, Exposure::Shown | Exposure::Keyword);
            !from.is_null() && attribute(rules, name).is_some_and(|found| is_shown(found.exposure))
        }
        EventKind::Moved { to, .. } if is_unseen(to) => event.cause.is_some(),
        EventKind::Moved {
            card: None, from, ..
        } => event.cause.is_some() || !is_unseen(from),
        // The rules' own words for it, such as "is destroyed", say enough.
        EventKind::Moved {
            card: Some(card), ..
        } => !(neighbours.iter()).any(|other| is_major(rules, other) && other.text.contains(card)),
        _ => true,
    }
}
