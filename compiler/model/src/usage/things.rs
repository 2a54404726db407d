//! What a game does with targets, granted abilities and lasting changes. It pays for no more.

use evc_terms::ids::AttributeId;
use rustc_hash::FxHashSet;

use crate::game::*;
use crate::walk::Node;

#[derive(Default)]
pub struct Things {
    builtins: Vec<Builtin>,
    pub has_targets: bool,
    pub has_grants: bool,
    /// The events about its own card that some granted ability reacts to.
    pub echoed: FxHashSet<PhraseId>,
    /// The attributes that some step changes for a while, and those that some step sets for good.
    pub changed_for_a_while: FxHashSet<AttributeId>,
    pub set_for_good: FxHashSet<AttributeId>,
    pub has_faces: bool,
    /// The rules' words for triggers that something asks a card about.
    pub asked_triggers: std::collections::BTreeSet<usize>,
}

impl Things {
    pub fn uses(&self, builtin: Builtin) -> bool {
        self.builtins.contains(&builtin)
    }

    /// Whether the effects on a card must be found again, to be copied or ended.
    pub fn has_hosts(&self, model: &Model) -> bool {
        use Builtin::{Duplicate, LoseChanges, Mimic};
        let is_handled = [Duplicate, LoseChanges, Mimic]
            .into_iter()
            .any(|it| self.uses(it));
        let mut changed = self.changed_for_a_while.iter();
        self.has_grants || changed.any(|&id| is_handled || model.attribute(id).is_by_arrival())
    }

    /// Whether a lasting change to it can be ended by a later `set`.
    pub fn is_overridden(&self, model: &Model, id: AttributeId) -> bool {
        self.changed_for_a_while.contains(&id)
            && self.set_for_good.contains(&id)
            && model.attribute(id).is_overridden_by_set()
    }

    pub(super) fn note(&mut self, model: &Model, node: Node<'_>) {
        match node {
            Node::Call(call) => {
                if let Body::Builtin(builtin) = model.phrase(call.phrase).body
                    && !self.uses(builtin)
                {
                    self.builtins.push(builtin);
                }
            }
            Node::Ability(Ability {
                kind: AbilityKind::Trigger(trigger),
                ..
            }) => {
                self.has_targets |= !trigger.targets.is_empty();
            }
            Node::Stmt(step) => self.note_step(step),
            Node::Expr(Expr {
                kind: ExprKind::HasTrigger(_, alias),
                ..
            }) => _ = self.asked_triggers.insert(*alias),
            _ => {}
        }
    }

    fn note_step(&mut self, step: &Stmt) {
        match &step.kind {
            StmtKind::Change { edits, .. } => {
                let sets = edits.iter().filter(|edit| edit.operator.is_none());
                self.set_for_good.extend(sets.map(|edit| edit.attribute));
            }
            StmtKind::LastingChange(change) => {
                (self.changed_for_a_while).extend(change.edits.iter().map(|edit| edit.attribute));
            }
            StmtKind::Choose { options, .. } => {
                self.has_targets |= options.iter().any(|option| !option.targets.is_empty());
            }
            StmtKind::Grant(grant) => {
                self.has_grants = true;
                for ability in &grant.abilities {
                    if let AbilityKind::Trigger(Trigger {
                        pattern,
                        costs: None,
                        ..
                    }) = &ability.kind
                    {
                        self.echoed.extend(pattern.about().map(|_| pattern.event));
                    }
                }
            }
            _ => {}
        }
    }
}
