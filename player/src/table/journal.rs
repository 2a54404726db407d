//! The log, as the people at a table read it.

use evc_runtime::bytecode::{Shape, Sort, Visibility};
use evc_runtime::names::{capitalised, counted, listed};
use evc_runtime::stage::Subject;
use evc_runtime::{Event, EventKind, Rules, Viewer, Whereabouts};

use super::{Names, counters};
use crate::log::{self, Weight};

/// The most cards in one line.
const MAX_BATCH: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    pub weight: Weight,
    pub text: String,
    /// The card whose effect it is.
    pub cause: Option<String>,
    /// The card that it is mostly about.
    pub card: Option<String>,
    batch: Option<Batch>,
}

/// Cards that go the same way one after another share a line.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Batch {
    /// The words before and after several cards.
    around: (String, String),
    /// A hidden one has no name.
    cards: Vec<Option<String>>,
}

impl Batch {
    fn text(&self) -> String {
        let mut names: Vec<&str> = Vec::new();
        for name in self.cards.iter().flatten() {
            names.extend((!names.contains(&name.as_str())).then_some(name.as_str()));
        }
        let copies =
            |name: Option<&str>| self.cards.iter().filter(|it| it.as_deref() == name).count();
        let words = |name: &str| match copies(Some(name)) {
            1 => name.to_owned(),
            copies => format!("{name} ×{copies}"),
        };
        let hidden = (copies(None) > 0).then(|| counted(copies(None), "card"));
        let parts: Vec<String> = names.into_iter().map(words).chain(hidden).collect();
        format!(
            "{}{}{}",
            self.around.0,
            listed(&parts, "and"),
            self.around.1
        )
    }
}

#[derive(Default)]
pub(crate) struct Journal {
    /// Each with how often it came in a row.
    pub lines: Vec<(Line, usize)>,
}

/// How a journal ended at some moment. Later lines may have been joined to its last.
pub(crate) struct Ending {
    earlier_lines: usize,
    last: Option<(Line, usize)>,
}

impl Journal {
    pub fn ending(&self) -> Ending {
        Ending {
            earlier_lines: self.lines.len().saturating_sub(1),
            last: self.lines.last().cloned(),
        }
    }

    pub fn go_back_to(&mut self, ending: Ending) {
        self.lines.truncate(ending.earlier_lines);
        self.lines.extend(ending.last);
    }

    pub fn add(&mut self, line: Line) {
        if let Some((last, count)) = self.lines.last_mut() {
            if let (Some(batch), Some(next)) = (&mut last.batch, &line.batch)
                && (&batch.around, &last.cause) == (&next.around, &line.cause)
                && batch.cards.len() < MAX_BATCH
            {
                batch.cards.extend_from_slice(&next.cards);
                last.text = batch.text();
                return;
            }
            if *last == line {
                *count += 1;
                return;
            }
        }
        self.lines.push((line, 1));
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
    let weighed = log::weights(rules, events, seat).into_iter().enumerate();
    let line = |(index, weight): (usize, Option<Weight>)| {
        let (event, weight) = (&events[index], weight?);
        let batched = journey(rules, names, event).or_else(|| showing(event));
        let (text, batch) = match (batched, log::cancelled(events, index)) {
            (Some((text, batch)), _) => (text, Some(batch)),
            (_, Some(stopped)) => (format!("Prevented: {}", names.put_in(&stopped.text)), None),
            _ => (wording(rules, names, event), None),
        };
        Some(Line {
            weight,
            text: capitalised(&text),
            cause: (event.cause.clone()).filter(|cause| !event.text.contains(cause)),
            card: card_of(rules, event).or_else(|| event.cause.clone()),
            batch,
        })
    };
    let mut lines: Vec<Option<Line>> = weighed.map(line).collect();
    put_deeds_first(rules, events, &mut lines);
    lines
}

/// A card is paid for before it is played, but "You play Pig" should head the lines about that.
fn put_deeds_first(rules: &Rules, events: &[Event], lines: &mut [Option<Line>]) {
    let is_move = |event: &Event| matches!(event.kind, EventKind::Chose { .. });
    for (start, event) in events.iter().enumerate() {
        let EventKind::Chose {
            action,
            value,
            phase: Some(_),
            ..
        } = &event.kind
        else {
            continue;
        };
        let mut labels = rules.program().labels.iter();
        let is_hidden =
            value.is_null() && labels.any(|it| it.name == *action && it.value.is_some());
        let is_about_it = |line: &Line| {
            line.card.is_some() && (is_hidden || line.card.as_deref() == value.as_str())
        };
        let holds = |at: usize, test: &dyn Fn(&Line) -> bool| lines[at].as_ref().is_some_and(test);
        let mut effects = (start + 1..events.len()).take_while(|&at| !is_move(&events[at]));
        let deed = effects.find(|&at| holds(at, &|line| line.weight != Weight::Minor));
        if let Some(deed) = deed.filter(|&at| holds(at, &is_about_it) && lines[start].is_none()) {
            lines.swap(start, deed);
        }
    }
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

/// A search shows many cards at once.
fn showing(event: &Event) -> Option<(String, Batch)> {
    let EventKind::Revealed { card, .. } = &event.kind else {
        return None;
    };
    let (_, how) = event.text.rsplit_once(" is ")?;
    let batch = Batch {
        around: (String::new(), format!(" are {how}")),
        cards: vec![Some(card.clone())],
    };
    Some((event.text.clone(), batch))
}

/// The table shows where a card comes from, so its sentence need not.
fn journey(rules: &Rules, names: &Names, event: &Event) -> Option<(String, Batch)> {
    let EventKind::Moved {
        card,
        from,
        to: Some(to),
        ..
    } = &event.kind
    else {
        return None;
    };
    let zone = |place: &Whereabouts| {
        rules
            .program()
            .zones
            .iter()
            .find(|it| it.name == place.zone)
    };
    let (source, target) = (from.as_ref().and_then(zone), zone(to)?);
    let is_drawn = source
        .is_some_and(|it| (it.shape, it.visibility) == (Shape::Pile, Visibility::Nobody))
        && (target.visibility, target.in_play) == (Visibility::Holder, false);
    let place = match to.seat {
        Some(seat) => format!(" {}", names.owned(seat, &target.title)),
        None => format!(" the {}", target.title),
    };
    let (before, one, several) = match (to.seat, source) {
        (Some(seat), _) if is_drawn => {
            (names.put_in(&format!("Player {} draws ", seat + 1)), "", "")
        }
        (_, Some(_)) => (String::new(), " goes to", " go to"),
        (_, None) => (String::new(), " appears in", " appear in"),
    };
    let place = if before.is_empty() { &place } else { "" };
    let text = format!(
        "{before}{}{one}{place}",
        card.as_deref().unwrap_or("a card")
    );
    let batch = Batch {
        around: (before, format!("{several}{place}")),
        cards: vec![card.clone()],
    };
    Some((text, batch))
}

/// With the table's own words for counters and options.
fn wording(rules: &Rules, names: &Names, event: &Event) -> String {
    let worded = || match &event.kind {
        &EventKind::TurnBegan { seat, round, .. } => {
            let turn = capitalised(&names.owned(seat, "turn"));
            Some(format!("Round {round} · {turn}"))
        }
        EventKind::Changed {
            card: None,
            seat,
            attribute,
            from,
            to,
            ..
        } => {
            let counters = counters::of(rules, seat.map_or(Subject::Game, Subject::Seat));
            let mut numbers = counters
                .into_iter()
                .filter(|it| it.attribute.sort == Sort::Number);
            let label = numbers.find(|it| it.attribute.name == *attribute)?.label;
            Some(match *seat {
                Some(seat) => format!("{}: {from} → {to}", names.owned(seat, &label)),
                None => format!("{label}: {from} → {to}"),
            })
        }
        EventKind::Chose { seat, action, .. } => {
            let mut looks = rules.program().layout.table.options.iter();
            let look = looks.find(|look| look.name == *action)?;
            let label = look.label.as_ref().filter(|label| !label.contains("{}"))?;
            Some(names.put_in(&format!("Player {} chooses: {label}", seat + 1)))
        }
        _ => None,
    };
    worded().unwrap_or_else(|| names.put_in(&event.text))
}
