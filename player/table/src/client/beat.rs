//! One event as it is shown: how long it takes, and what it draws the eye to.

use std::collections::BTreeSet;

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
        let laid_by = seats_in_trick(&cue, after);
        let seconds = match cue.kind {
            _ if spotlight.is_some() => 1.3,
            CueKind::TurnBegan if has_banners(after) => 0.8,
            CueKind::TurnBegan => 0.1,
            CueKind::Moved if laid_by > 1 && laid_by == after.seats.len() => 1.3,
            CueKind::Moved if laid_by > 0 && !is_repeated => 0.6,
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

/// Among many seats the turn passes too often for that, and the plates show it.
pub(crate) fn has_banners(scene: &Scene) -> bool {
    scene.seats.len() <= 2
}

/// How many seats have a card in the shared zone to which one has just added theirs.
fn seats_in_trick(cue: &Cue, scene: &Scene) -> usize {
    let is_from_a_seat = cue.from.is_some_and(|from| from.seat.is_some());
    let pieces = cue.to.filter(|_| is_from_a_seat).map(|to| scene.pieces(to));
    let seats = pieces
        .into_iter()
        .flatten()
        .filter_map(|piece| piece.origin);
    BTreeSet::from_iter(seats).len()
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

/// What another seat plays from its hand or springs from hiding, and a card that is revealed where
/// the viewer saw none.
/// One without a text is plain enough where it lies, unless it comes into play.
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
    let (place, piece) = after.find(id)?;
    let design = rules.find_card(piece.card.card.as_ref()?)?;
    let is_news = match (cue.kind, cue.from.zip(cue.to)) {
        (CueKind::Revealed, _) => {
            let is_spread_out =
                rules.zone(place.zone).shape != Shape::Pile && design.text().is_empty();
            before.find(id).is_none() && !is_spread_out
        }
        (CueKind::Moved, Some((from, to))) => {
            let (source, target) = (rules.zone(from.zone), rules.zone(to.zone));
            source.visibility == Visibility::Holder
                && (target.in_play || !design.text().is_empty())
                && (target.shape != Shape::Pile || source.in_play)
                && from.seat.map(Viewer::Seat) != Some(viewer)
                && (before.find(id).is_none() || viewer == Viewer::Referee)
        }
        _ => false,
    };
    is_news.then(|| piece.card.clone())
}
