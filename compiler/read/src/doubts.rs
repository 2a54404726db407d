//! Readings that compile, and that no designer is likely to mean.

use evc_model::walk::Node;
use evc_model::{AbilityKind, Body, Card, Expr, ExprKind, Model, Picker, Stmt, StmtKind, Trigger};
use evc_text::Voice;

pub fn is_doubtful(model: &Model, voice: &Voice, card: &Card) -> bool {
    card.abilities.iter().any(|ability| {
        let AbilityKind::Trigger(trigger) = &ability.kind else {
            return false;
        };
        let has = |is_it: &dyn Fn(Node<'_>) -> bool| Node::Ability(ability).any(&mut |it| is_it(it));
        let is_a_target = |node: Node<'_>| {
            matches!(node, Node::Expr(it) if card.play.targets.iter().any(|own| it.is_local(own.local())))
        };
        // Where a target is just "a unit", a trigger that says so may as well leave it to chance.
        let may_be_by_chance = trigger.costs.is_none()
            && (!trigger.targets.is_empty() || (!is_on_play(model, trigger) && has(&is_a_choice)));
        (voice.has_plain_targets() && may_be_by_chance)
            || (!is_on_play(model, trigger) && has(&is_a_target))
            || (model.kinds[card.kind].is_fleeting && has(&changes_itself))
    })
}

/// The rules have a name for it, and it does not look back on a card that is gone.
fn is_on_play(model: &Model, trigger: &Trigger) -> bool {
    let event = &model.phrase(trigger.pattern.event).body;
    trigger.alias.is_some() && !matches!(event, Body::Event(event) if event.looks_back)
}

fn is_a_choice(node: Node<'_>) -> bool {
    matches!(node, Node::Expr(Expr { kind: ExprKind::Select(cards), .. }) if matches!(cards.picker, Picker::Chosen(_)))
}

fn changes_itself(node: Node<'_>) -> bool {
    matches!(node, Node::Stmt(Stmt { kind: StmtKind::Change { holder: Some(holder), .. }, .. }) if matches!(holder.kind, ExprKind::This))
}
