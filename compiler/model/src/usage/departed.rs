//! Finds the values that an ability reads after their card may have left play. A player takes
//! "destroy it; gain life equal to its power" to mean the power that it had.

use evc_bytecode::{AttributeId, ZoneSet};
use rustc_hash::FxHashMap;

use crate::Site;
use crate::game::walk::Node;
use crate::game::*;

/// Each with its attribute.
pub(super) fn reads_in(
    model: &Model,
    trigger: &Trigger,
    card_targets: &[Target],
) -> Vec<(Site, AttributeId)> {
    // The names for cards that were in play, and whether a verb has been done since.
    let mut named: FxHashMap<LocalId, bool> = FxHashMap::default();
    let (mut reads, mut changed) = (Vec::new(), Vec::new());
    let costs = trigger.costs.iter().flat_map(|costs| &costs.steps);
    let mut steps: Vec<&Stmt> = costs.chain(&trigger.body).rev().collect();
    for target in trigger.targets.iter().chain(card_targets) {
        if is_within_play(model, model.zones_of(&target.fitting)) {
            named.insert(target.local(), false);
        }
    }
    while let Some(step) = steps.pop() {
        steps.extend(step.blocks().into_iter().flatten().rev());
        Node::Stmt(step).walk_while(&mut |node| match node {
            Node::Stmt(inner) => std::ptr::eq(inner, step),
            Node::Expr(expr) => {
                let read = read_of(expr, &|card| named.get(&card) == Some(&true));
                reads.extend(read.filter(|(_, id)| !changed.contains(id)));
                true
            }
            _ => true,
        });
        let is_in_play = |cards: &Expr| match cards.kind {
            ExprKind::Local(local) => named.contains_key(&local),
            _ => is_within_play(model, model.zones_of_cards(cards)),
        };
        match &step.kind {
            StmtKind::Let(local, cards) if is_in_play(cards) => _ = named.insert(*local, false),
            StmtKind::ForEach { item, list, .. } if is_in_play(list) => {
                named.insert(*item, false);
            }
            StmtKind::Change { holder, edits } => {
                // What it is given after it has left is not what it had.
                let has_left = |cards: &Expr| match cards.kind {
                    ExprKind::Local(local) => named.get(&local) == Some(&true),
                    _ => false,
                };
                if holder.as_ref().is_some_and(has_left) {
                    changed.extend(edits.iter().map(|edit| edit.attribute));
                }
                let was_in_play = holder.as_ref().is_some_and(is_in_play);
                named.extend(was_in_play.then_some((step.result(), true)));
            }
            StmtKind::Do(call, _) => {
                let verb = model.phrase(call.phrase);
                let was_in_play = verb.target().is_some_and(|target| {
                    wants_play(model, &verb.holes[target])
                        || call.arguments[target].as_ref().is_some_and(is_in_play)
                });
                named
                    .values_mut()
                    .for_each(|may_have_left| *may_have_left = true);
                named.extend(was_in_play.then_some((step.result(), true)));
            }
            _ => {}
        }
    }
    // A cost is what it would now take to play the card.
    reads.retain(|&(_, id)| !model.attribute(id).is_cost());
    reads
}

/// The numbers of its own card that a trigger reads, and does not change.
pub(super) fn own_reads_in(model: &Model, trigger: &Trigger) -> Vec<(Site, AttributeId)> {
    let (mut reads, mut changed) = (Vec::new(), Vec::new());
    for step in &trigger.body {
        Node::Stmt(step).walk_while(&mut |node| {
            match node {
                Node::Stmt(Stmt {
                    kind:
                        StmtKind::Change {
                            holder:
                                Some(Expr {
                                    kind: ExprKind::This,
                                    ..
                                }),
                            edits,
                        },
                    ..
                }) => changed.extend(edits.iter().map(|edit| edit.attribute)),
                Node::Expr(
                    read @ Expr {
                        kind:
                            ExprKind::Attribute {
                                attribute,
                                of: Some(of),
                                reading: Reading::Current,
                            },
                        ty: Ty::Number,
                        ..
                    },
                ) if matches!(of.kind, ExprKind::This) => reads.push((read.site, *attribute)),
                _ => {}
            }
            !matches!(node, Node::Ability(_))
        });
    }
    reads.retain(|(_, id)| {
        !changed.contains(id) && !model.attribute(*id).is_cost() && !model.attribute(*id).is_kept
    });
    reads
}

/// The slots of the events that a verb announces about a card which it has taken out of play.
pub(super) fn aftermaths_in(model: &Model, verb: &Phrase) -> Vec<(PhraseId, usize)> {
    let mut found = Vec::new();
    for hole in verb.holes.iter().filter(|hole| wants_play(model, hole)) {
        let is_card = |card: &Expr| card.is_local(hole.local());
        for (index, step) in verb.steps().iter().enumerate() {
            if let StmtKind::Announce(call) = &step.kind
                && Moves::out_of_play(model).in_steps(&verb.steps()[..index], &is_card)
            {
                let mut parts = call.arguments.iter();
                let slot = parts.position(|part| part.as_ref().is_some_and(is_card));
                found.extend(slot.map(|slot| (call.phrase, slot)));
            }
        }
    }
    found
}

fn wants_play(model: &Model, hole: &Hole) -> bool {
    is_within_play(
        model,
        hole.filter.as_ref().and_then(|cards| cards.source.zones()),
    )
}

fn is_within_play(model: &Model, zones: Option<ZoneSet>) -> bool {
    zones.is_some_and(|zones| zones.0 & !model.in_play().0 == 0)
}

fn read_of(expr: &Expr, may_have_left: &dyn Fn(LocalId) -> bool) -> Option<(Site, AttributeId)> {
    let (read, cards) = match &expr.kind {
        ExprKind::Attribute { of, .. } => (expr, of.as_deref()?),
        ExprKind::Fold { value, list, .. } => (&**value, &**list),
        _ => return None,
    };
    match (&read.kind, &cards.kind) {
        (
            ExprKind::Attribute {
                attribute,
                reading: Reading::Current,
                ..
            },
            ExprKind::Local(local),
        ) if read.ty == Ty::Number && may_have_left(*local) => Some((read.site, *attribute)),
        _ => None,
    }
}
