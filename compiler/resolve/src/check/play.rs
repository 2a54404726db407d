//! Refuses what a card says about being played, if the rules never ask; and faces that do not pair.

use std::collections::HashSet;

use evc_bytecode::Standing;
use evc_model::walk::Node;
use evc_model::*;

pub(super) fn check(model: &Model, usage: &Usage, diagnostics: &mut Vec<Diagnostic>) {
    let mut require = |builtins: &[Builtin], site: Option<Site>, message: &str, help: &str| {
        let is_idle = !builtins.iter().any(|&builtin| usage.things.uses(builtin));
        let error = |site| Diagnostic::error(Code::NeverWorks, site, message).help(help);
        diagnostics.extend(site.filter(|_| is_idle).map(error));
    };
    let plays = || model.cards.iter().map(|card| &card.play);
    let target = || plays().find_map(|play| Some(play.targets.first()?.fitting.site));
    require(
        &[Builtin::Errand(Errand::IsPlayable)],
        plays()
            .find_map(|play| Some(play.conditions.first()?.site))
            .or_else(target),
        "the rules never ask whether a card can be played",
        "Add `only if card can be played` to the action that plays a card.",
    );
    require(
        &[Builtin::Aim(Aim::ToPrepare), Builtin::Aim(Aim::AtRandom)],
        plays().find_map(|play| Some(play.costs.steps.first()?.site)),
        "the rules never have an extra cost paid",
        "Add the step `prepare card` to the action that plays a card.",
    );

    let (mut activated, mut queued) = (None, None);
    model.walk(&mut |_, node| {
        if let Node::Ability(Ability {
            kind: AbilityKind::Trigger(trigger),
            site,
            ..
        }) = node
        {
            activated = activated.or(trigger.costs.as_ref().map(|_| *site));
            queued = queued.or(model.is_queued(trigger).then_some(*site));
        }
    });
    require(
        &[Builtin::Activate],
        activated,
        "this reads as an ability with costs, and the rules never let a player use one",
        "A trigger begins with `when` or `at`. For abilities with costs, the rules need \
         `action use (card: your card) in main phase, only if card can be activated: activate card`.",
    );
    require(
        &[Builtin::Errand(Errand::CarryOut)],
        queued,
        "abilities wait, and the rules never carry one out",
        "Add a step `carry out CARD` to the rules.",
    );
    faces(model, diagnostics);
}

fn faces(model: &Model, diagnostics: &mut Vec<Diagnostic>) {
    let mut backs = HashSet::new();
    for &(id, site) in model.cards.iter().flat_map(|card| &card.back) {
        let back = model.card(id);
        let problem = if back.back.is_some() {
            "has a back of its own"
        } else if back.standing == Standing::Collectible {
            "is not `uncollectible`"
        } else if !backs.insert(id) {
            "is the back of another card"
        } else {
            continue;
        };
        let message = format!(
            "`{}` cannot be this card's back, as it {problem}",
            back.name.text
        );
        diagnostics.push(Diagnostic::error(Code::BadDeclaration, site, message));
    }
}
