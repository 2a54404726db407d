//! One event as it is shown: how long it takes, and what it draws the eye to.

use evc_bytecode::{Attribute, Exposure, Holder, Shape, Sort, Visibility};
use evc_vm::stage::{Cue, CueKind, Line, Scene, Subject, Weight};
use evc_vm::{CardView, Rules, Viewer};

use super::counters;

pub(crate) struct Beat {
    pub cue: Cue,
    pub line: Option<Line>,
    /// The numbers on the table that it has changed, by way of a modifier too.
    pub changes: Vec<Change>,
    /// A card that has just come to light, which is shown large.
    pub spotlight: Option<CardView>,
    /// At the usual speed.
    pub seconds: f32,
}

pub(crate) struct Change {
    pub subject: Subject,
    pub attribute: String,
    pub title: String,
    pub amount: i64,
}

impl Beat {
    /// `previous` is the beat before it in the same move.
    pub fn new(
        rules: &Rules,
        viewer: Viewer,
        (cue, line): (Cue, Option<Line>),
        (before, after): (&Scene, &Scene),
        previous: Option<&Self>,
    ) -> Self {
        let changes = changes(rules, before, after);
        let spotlight = spotlight(rules, viewer, &cue, before, after);
        let is_repeated = previous.is_some_and(|previous| {
            (previous.cue.from, previous.cue.to) == (cue.from, cue.to)
                && previous.cue.cause == cue.cause
                && previous.cue.kind == cue.kind
        });
        let seconds = match cue.kind {
            _ if spotlight.is_some() => 1.3,
            CueKind::TurnBegan => 0.8,
            CueKind::Moved if is_repeated => 0.1,
            CueKind::Moved => 0.28,
            CueKind::Changed if changes.is_empty() && line.is_none() => 0.0,
            CueKind::Changed if is_repeated => 0.2,
            CueKind::Changed if cue.cause.is_some() => 0.5,
            CueKind::Announced if matches!(cue.subjects[..], [Subject::Seat(_), ..]) => 0.1,
            CueKind::Chose if line.as_ref().is_some_and(|it| it.weight == Weight::Major) => 0.1,
            CueKind::Chose | CueKind::Cancelled | CueKind::Became => 0.7,
            _ => 0.3,
        };
        Self {
            cue,
            line,
            changes,
            spotlight,
            seconds,
        }
    }
}

fn changes(rules: &Rules, before: &Scene, after: &Scene) -> Vec<Change> {
    let mut changes = Vec::new();
    let mut compare = |subject, attribute: &Attribute, title: &str| {
        if attribute.sort != Sort::Number {
            return;
        }
        let name = attribute.name.as_str();
        let number = |scene: &Scene| scene.values(subject)?.get(name)?.as_i64();
        let pair = number(after).zip(number(before));
        let amount = pair.map_or(0, |(new, old)| new.saturating_sub(old));
        changes.extend((amount != 0).then(|| Change {
            subject,
            attribute: name.to_owned(),
            title: title.to_owned(),
            amount,
        }));
    };
    let seats = (0..after.seats.len()).map(Subject::Seat);
    for subject in seats.chain([Subject::Game]) {
        for counter in counters::of(rules, subject) {
            compare(subject, counter.attribute, &counter.label);
        }
    }
    let in_play = (after.places.iter()).filter(|(place, _)| rules.zone(place.zone).in_play);
    for (place, pieces) in in_play {
        let has_stayed = |id: &_| before.pieces(*place).iter().any(|it| it.id == Some(*id));
        for id in pieces.iter().filter_map(|it| it.id).filter(has_stayed) {
            for attribute in rules.attributes() {
                if (attribute.holder, attribute.exposure) == (Holder::Card, Exposure::Shown) {
                    compare(Subject::Card(id), attribute, &attribute.title);
                }
            }
        }
    }
    changes
}

/// What another seat plays from its hand, and a card that is revealed where the viewer saw none.
fn spotlight(
    rules: &Rules,
    viewer: Viewer,
    cue: &Cue,
    before: &Scene,
    after: &Scene,
) -> Option<CardView> {
    let &[Subject::Card(id)] = &cue.subjects[..] else {
        return None;
    };
    let is_news = match (cue.kind, cue.from.zip(cue.to)) {
        (CueKind::Revealed, _) => before.find(id).is_none(),
        (CueKind::Moved, Some((from, to))) => {
            let (source, target) = (rules.zone(from.zone), rules.zone(to.zone));
            source.visibility == Visibility::Holder
                && target.shape != Shape::Pile
                && from.seat.map(Viewer::Seat) != Some(viewer)
                && (before.find(id).is_none() || viewer == Viewer::Referee)
        }
        _ => false,
    };
    let (_, piece) = after.find(id).filter(|_| is_news)?;
    Some(piece.card.clone())
}
