//! What a game uses and changes anywhere. Checks and the code generator both need to know.

use std::collections::BTreeSet;

use evc_runtime::bytecode::{AttributeId, ZoneSet};
use rustc_hash::FxHashSet;

use crate::model::walk::{Node, Owner};
use crate::model::*;

#[derive(Default)]
pub(crate) struct Usage {
    pub read_locals: FxHashSet<LocalId>,
    pub assigned_locals: FxHashSet<LocalId>,
    pub read: FxHashSet<AttributeId>,
    pub written: FxHashSet<AttributeId>,
    pub modified: BTreeSet<(AttributeId, Layer)>,
    /// Their values are noted whenever a card leaves play.
    pub read_as_last: BTreeSet<AttributeId>,
    pub phrases: FxHashSet<PhraseId>,
    pub announced: FxHashSet<PhraseId>,
    /// The events that something listens to.
    pub heard: FxHashSet<PhraseId>,
    pub rankings: FxHashSet<usize>,
    pub zones: ZoneSet,
}

impl Usage {
    pub fn of(model: &Model) -> Self {
        let mut usage = Self::default();
        model.walk(&mut |owner, node| usage.note(model, owner, node));
        usage
            .written
            .extend(model.tests.iter().flat_map(|test| &test.given));
        usage
    }

    pub fn is_modified(&self, attribute: AttributeId) -> bool {
        let layers = (attribute, Layer::Set)..=(attribute, Layer::Multiply);
        self.modified.range(layers).next().is_some()
    }

    /// Whether a card's value can be other than the printed one.
    pub fn varies(&self, model: &Model, id: AttributeId) -> bool {
        let attribute = model.attribute(id);
        self.written.contains(&id)
            || self.is_modified(id)
            || attribute.is_computed
            || (attribute.is_keyword() && model.ability_guard.is_some())
    }

    fn note(&mut self, model: &Model, owner: Owner, node: Node<'_>) {
        match node {
            Node::Expr(expr) => self.note_expr(expr),
            Node::Stmt(stmt) => self.note_stmt(model, stmt),
            Node::Selection(selection) => {
                self.rankings.extend(selection.ranking);
                if let Source::Zones(zones) = selection.source {
                    self.zones.0 |= zones.0;
                }
            }
            Node::Filter(Filter::Tagged(attribute, _)) => _ = self.read.insert(*attribute),
            Node::Call(call) if owner != Owner::Phrase(call.phrase) => {
                self.phrases.insert(call.phrase);
                if let Body::State(attribute) = model.phrase(call.phrase).body {
                    self.read.insert(attribute);
                }
            }
            Node::Pattern(pattern) => {
                self.phrases.insert(pattern.event);
                self.heard.insert(pattern.event);
            }
            Node::Clause(Clause { edit, .. }) => {
                self.modified.insert((edit.attribute, Layer::of(edit)));
            }
            _ => {}
        }
    }

    fn note_expr(&mut self, expr: &Expr) {
        match expr.kind {
            ExprKind::Local(local) | ExprKind::Succeeded(local) => {
                _ = self.read_locals.insert(local)
            }
            ExprKind::Attribute {
                attribute, reading, ..
            } => {
                self.read.insert(attribute);
                self.read_as_last
                    .extend((reading == Reading::Last).then_some(attribute));
            }
            ExprKind::Zone { zone, .. } => self.zones.0 |= ZoneSet::of(zone).0,
            _ => {}
        }
    }

    fn note_stmt(&mut self, model: &Model, stmt: &Stmt) {
        match &stmt.kind {
            StmtKind::Change { edits, .. } => {
                self.written.extend(edits.iter().map(|e| e.attribute))
            }
            StmtKind::Assign { local, .. } => {
                self.assigned_locals.insert(*local);
                self.read_locals.insert(*local);
            }
            StmtKind::Announce(call) => {
                self.announced.insert(call.phrase);
                for (argument, hole) in call.arguments.iter().zip(&model.phrase(call.phrase).holes)
                {
                    if let (Some(ExprKind::Local(local)), true) =
                        (argument.as_ref().map(|a| &a.kind), hole.is_changeable)
                    {
                        self.assigned_locals.insert(*local);
                    }
                }
            }
            _ => {}
        }
    }
}
