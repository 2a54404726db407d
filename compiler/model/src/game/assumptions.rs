//! What the rules take for granted, so that neither a card nor its text has to say it.

use rustc_hash::FxHashMap;

use super::*;

/// Each is a condition without words, which is added to the cards that it bears on.
#[derive(Clone, Default)]
pub struct Assumptions {
    /// For a verb or an event: its condition, and the holes that this takes.
    pub of_phrases: FxHashMap<PhraseId, (PhraseId, Vec<usize>)>,
    /// What must hold of a card in play for chance to pick it.
    pub of_random_cards: Option<PhraseId>,
    /// It holds if its one argument does, and keeps that out of the text.
    pub in_silence: Option<PhraseId>,
}

impl Model {
    /// Whether it is a condition whose words are empty, and so is never printed.
    pub fn is_bookkeeping(&self, condition: &Expr) -> bool {
        match &condition.kind {
            ExprKind::Call(call) => self.phrase(call.phrase).reads.is_empty(),
            ExprKind::Not(inner) => self.is_bookkeeping(inner),
            ExprKind::And(one, other) => self.is_bookkeeping(one) && self.is_bookkeeping(other),
            _ => false,
        }
    }

    /// Whether it is a step that is never printed: a verb whose words are empty, or a change of an
    /// attribute whose words are.
    pub fn is_bookkeeping_step(&self, step: &Stmt) -> bool {
        let is_unsaid = |edit: &Edit| self.attribute(edit.attribute).is_bookkeeping();
        match &step.kind {
            StmtKind::Do(call, _) => self.phrase(call.phrase).reads.is_empty(),
            StmtKind::Change { edits, .. } => edits.iter().all(is_unsaid),
            StmtKind::Require(condition) => self.is_bookkeeping(condition),
            _ => false,
        }
    }

    /// The player whose cards the filter takes, also if an adjective such as `friendly` says so.
    pub fn side_of<'a>(&'a self, filter: &'a Filter) -> Option<&'a Expr> {
        let call = match filter {
            Filter::Side(player) => return Some(player),
            Filter::Where(Expr {
                kind: ExprKind::Call(call),
                ..
            }) => self.phrase(call.phrase),
            _ => return None,
        };
        let (Role::Adjective, Body::Formula(formula)) = (call.role, &call.body) else {
            return None;
        };
        let ExprKind::Compare(Comparison::Equal, left, player) = &formula.kind else {
            return None;
        };
        let is_controller = matches!(&left.kind, ExprKind::Call(of)
            if matches!(self.phrase(of.phrase).body, Body::Builtin(Builtin::Inspect(bytecode::Property::Controller)))
                && of.arguments[0].as_ref().is_some_and(|it| it.is_local(call.holes[0].local())));
        (is_controller && matches!(player.kind, ExprKind::You)).then_some(player)
    }

    /// Whether an `if` in the trigger's heading plays otherwise than one around its steps: a limit
    /// is used up, the ability waits in a queue, or the rules answer to its reacting.
    pub fn minds_where_if_stands(&self, trigger: &Trigger, kinds: Kinds) -> bool {
        let hears_it = |ability: &Ability| {
            matches!(&ability.kind, AbilityKind::Trigger(own)
                if own.pattern.event == self.reacting() && own.pattern.slots[0].kinds() & kinds != 0)
        };
        trigger.frequency.counters() > 0
            || trigger.costs.is_some()
            || trigger.replaces
            || !trigger.targets.is_empty()
            || self.is_queued(trigger)
            || self.abilities.iter().any(hears_it)
    }
}
