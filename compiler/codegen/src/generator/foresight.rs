//! Tells which new cards the players can work out without seeing them.
//!
//! All know what the rules make from their own words, such as the pack, or seven coins for each
//! player. They do not know a card that chance, a choice or a hidden card has had a say in.

use evc_model::walk::Node;
use evc_model::{Expr, ExprKind, LocalId, Stmt, StmtKind, Ty};
use rustc_hash::FxHashMap;

use super::emitter::Emitter;

/// How many names are followed for one card.
const MAX_NAMES: usize = 200;

#[derive(Default)]
pub(super) struct Foresight<'a> {
    /// What decides whether the present step is reached. None is something that cannot be known.
    pub guards: Vec<Option<&'a Expr>>,
    /// What each name or hole has its value from.
    pub origins: FxHashMap<LocalId, &'a Expr>,
}

impl<'a> Foresight<'a> {
    /// Notes what a step decides, before it is written.
    pub fn enter(&mut self, step: &'a Stmt) {
        match &step.kind {
            StmtKind::If { condition, .. } | StmtKind::Require(condition) => {
                self.guards.push(Some(condition))
            }
            StmtKind::Choose { .. } | StmtKind::Secretly { .. } => self.guards.push(None),
            StmtKind::Let(local, origin)
            | StmtKind::ForEach {
                item: local,
                list: origin,
                ..
            } => {
                self.origins.insert(*local, origin);
            }
            _ => {}
        }
    }

    /// A step that may stop the rest still has a say in those.
    pub fn leave(&mut self, step: &Stmt, guards_before: usize) {
        let stops = |node: Node<'_>| matches!(node, Node::Stmt(inner) if matches!(inner.kind, StmtKind::Return(_) | StmtKind::Require(_)));
        if self.guards.len() > guards_before && !Node::Stmt(step).any(&mut { stops }) {
            self.guards.truncate(guards_before);
        }
    }
}

impl<'a> Emitter<'a, '_> {
    /// Whether all can tell what this hole holds, and that the present step is reached.
    pub fn is_foreseeable(&self, hole: LocalId) -> bool {
        let mut pending = self.foresight.guards.clone();
        pending.push(self.foresight.origins.get(&hole).copied());
        for _ in 0..MAX_NAMES {
            match pending.pop() {
                None => return true,
                Some(Some(expr)) if !self.looks_at_secrets(expr, &mut pending) => {}
                Some(_) => return false,
            }
        }
        false
    }

    /// Adds the origins of the names that it uses.
    fn looks_at_secrets(&self, expr: &'a Expr, origins: &mut Vec<Option<&'a Expr>>) -> bool {
        let mut is_found = false;
        self.model.reach(vec![Node::Expr(expr)], &mut |node| {
            is_found |= self.model.is_chance_or_choice(node)
                || match node {
                    Node::Selection(selection) => selection.item == Ty::Card,
                    Node::Expr(part) => self.is_secret_value(part, origins),
                    _ => false,
                };
            !is_found
        });
        is_found
    }

    fn is_secret_value(&self, expr: &Expr, origins: &mut Vec<Option<&'a Expr>>) -> bool {
        match expr.kind {
            ExprKind::Zone { .. } | ExprKind::Succeeded(..) | ExprKind::History(_) => true,
            ExprKind::Attribute { attribute, .. } => {
                self.model.attribute(attribute).is_private() || expr.ty == Ty::Card
            }
            ExprKind::Local(local) if self.generator.usage.assigned_locals.contains(&local) => true,
            ExprKind::Local(local) => {
                // One that has no value yet is a candidate or a hole of the expression itself.
                if self
                    .locals
                    .get(&local)
                    .is_some_and(|val| val.as_constant().is_none())
                {
                    origins.push(self.foresight.origins.get(&local).copied());
                }
                false
            }
            _ => false,
        }
    }
}
