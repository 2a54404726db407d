//! Picks the events that a player wants to read.

use evc_runtime::bytecode::Exposure;
use evc_runtime::{Event, EventKind, Rules};

use crate::face::attribute;
use crate::style::{HEADING, QUIET, paint, printable};

/// The line for an event, unless it is one of the many that only a designer cares about.
pub(crate) fn line(rules: &Rules, event: &Event, seat: usize) -> Option<String> {
    let program = rules.program();
    let is_in_play = |zone: &str| program.zones.iter().any(|z| z.name == zone && z.in_play);
    let is_told = match &event.kind {
        EventKind::TurnBegan { .. } | EventKind::Finished { .. } => {
            return Some(paint(HEADING, &event.text));
        }
        EventKind::Announced { name, .. } => {
            let is_major = program
                .hooks
                .iter()
                .any(|hook| hook.name == *name && !hook.minor);
            return is_major.then(|| format!("  {}", printable(&event.text)));
        }
        EventKind::Chose {
            seat: who, phase, ..
        } => *who != seat && phase.is_none(),
        EventKind::Changed {
            attribute: name, ..
        } => attribute(rules, name)
            .is_some_and(|found| matches!(found.exposure, Exposure::Shown | Exposure::Keyword)),
        EventKind::Moved { card, from, to, .. } => {
            let is_own_gain = card.is_some()
                && to
                    .as_ref()
                    .is_some_and(|to| to.seat == Some(seat) && !is_in_play(&to.zone))
                && from
                    .as_ref()
                    .is_some_and(|from| is_hidden(rules, &from.zone));
            event.cause.is_some() || from.is_none() || is_own_gain
        }
        _ => true,
    };
    let text = match &event.cause {
        Some(cause) => format!("{} ({cause})", event.text),
        None => event.text.clone(),
    };
    is_told.then(|| format!("    {}", paint(QUIET, &text)))
}

fn is_hidden(rules: &Rules, zone: &str) -> bool {
    let mut zones = rules.program().zones.iter();
    zones.any(|z| z.name == zone && z.visibility == evc_runtime::bytecode::Visibility::Nobody)
}
