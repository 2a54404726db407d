//! Picks the events that a player wants to read.

use evc_runtime::bytecode::{Exposure, Visibility};
use evc_runtime::{Event, EventKind, Rules, Whereabouts};

use crate::face::attribute;
use crate::style::{HEADING, QUIET, paint, printable};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Weight {
    Heading,
    Major,
    Minor,
}

/// For each event its weight. The many that only a designer cares about have none.
pub(crate) fn weights(rules: &Rules, events: &[Event], seat: Option<usize>) -> Vec<Option<Weight>> {
    let weight = |(index, event): (usize, &Event)| {
        let neighbours = &events[index.saturating_sub(1)..events.len().min(index + 2)];
        match &event.kind {
            EventKind::TurnBegan { .. } | EventKind::Finished { .. } => Some(Weight::Heading),
            EventKind::Announced { .. } => is_major(rules, event).then_some(Weight::Major),
            EventKind::Cancelled { .. } if is_own_replacement(events, index) => None,
            _ => is_told(rules, event, neighbours, seat).then_some(Weight::Minor),
        }
    };
    events.iter().enumerate().map(weight).collect()
}

/// The announcement that the event at this index cancels.
pub(crate) fn cancelled(events: &[Event], index: usize) -> Option<&Event> {
    let EventKind::Cancelled { name: wanted, .. } = &events[index].kind else {
        return None;
    };
    let is_it =
        |event: &&Event| matches!(&event.kind, EventKind::Announced { name, .. } if name == wanted);
    events[..index].iter().rev().find(is_it)
}

/// A card that does something of its own in place of the usual has not been stopped.
fn is_own_replacement(events: &[Event], index: usize) -> bool {
    let Some(EventKind::Announced { payload, .. }) = cancelled(events, index).map(|it| &it.kind)
    else {
        return false;
    };
    let subject = payload.values().next().and_then(|value| value.as_str());
    subject.is_some() && subject == events[index].cause.as_deref()
}

/// For a terminal.
pub(crate) fn lines(rules: &Rules, events: &[Event], seat: usize) -> Vec<String> {
    let line = |(event, weight): (&Event, Option<Weight>)| {
        Some(match (weight?, &event.cause) {
            (Weight::Heading, _) => paint(HEADING, &event.text),
            (Weight::Major, _) => format!("  {}", printable(&event.text)),
            (Weight::Minor, Some(cause)) => paint(QUIET, &format!("    {} ({cause})", event.text)),
            (Weight::Minor, None) => paint(QUIET, &format!("    {}", event.text)),
        })
    };
    let weighed = events.iter().zip(weights(rules, events, Some(seat)));
    weighed.filter_map(line).collect()
}

pub(crate) fn is_major(rules: &Rules, event: &Event) -> bool {
    let EventKind::Announced { name, .. } = &event.kind else {
        return false;
    };
    (rules.program().hooks.iter()).any(|hook| hook.name == *name && !hook.minor)
}

fn is_told(rules: &Rules, event: &Event, neighbours: &[Event], seat: Option<usize>) -> bool {
    let is_unseen = |place: &Option<Whereabouts>| {
        let mut zones = rules.program().zones.iter();
        let zone = place
            .as_ref()
            .and_then(|place| zones.find(|zone| zone.name == place.zone));
        zone.is_some_and(|zone| zone.visibility == Visibility::Nobody)
    };
    match &event.kind {
        EventKind::Chose {
            seat: who,
            action,
            value,
            phase,
            ..
        } => {
            // An action with a card is told by what the card does.
            let mut labels = rules.program().labels.iter();
            let is_bare = value.is_null()
                && labels.any(|it| it.name == *action && it.value.is_none() && !it.passes);
            Some(*who) != seat && (phase.is_none() || is_bare)
        }
        EventKind::Changed {
            card,
            attribute: name,
            from,
            ..
        } => {
            let is_shown = |exposure| matches!(exposure, Exposure::Shown | Exposure::Keyword);
            let is_first_of_a_card = card.is_some() && from.is_null();
            !is_first_of_a_card
                && attribute(rules, name).is_some_and(|found| is_shown(found.exposure))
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
