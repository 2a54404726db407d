//! Adds to a card what the rules take for granted.

use evc_bytecode::Comparison;
use evc_model::*;

use super::Binding;

/// A trigger passes over an event of which the assumption does not hold, unless that is its own.
pub(super) fn of_event(model: &Model, ability: &mut Ability) {
    let AbilityKind::Trigger(trigger) = &mut ability.kind else {
        return;
    };
    let pattern = &trigger.pattern;
    let assumption = model.assumptions.of_phrases.get(&pattern.event);
    let Some((condition, holes)) = assumption.filter(|_| pattern.about().is_none()) else {
        return;
    };
    let part = |&index: &usize| {
        let hole = &model.phrase(pattern.event).holes[index];
        Binding::new(LocalId::payload(pattern.site, index), hole.ty, hole.kinds).at(pattern.site)
    };
    let holds = call(*condition, holes.iter().map(part).collect(), pattern.site);
    // An event that it never hears does not use up a delayed trigger.
    trigger.waits |= ability.condition.is_none();
    add(&mut ability.condition, holds);
}

pub(super) fn of_random_pick(model: &Model, selection: &mut Selection) {
    let condition = model.assumptions.of_random_cards;
    if let Some(condition) = condition.filter(|_| is_random_in_play(selection)) {
        let candidate = Binding::candidate_of(selection).at(selection.site);
        let holds = call(condition, vec![candidate], selection.site);
        selection.filters.push(Filter::Where(holds));
    }
}

/// For a kind that says `only if it can begin`. A card's own `playable only if` takes its place.
pub fn of_first_steps(model: &Model, card: &mut Card) {
    if !model.kinds[card.kind].needs_a_beginning {
        return;
    }
    let has_own = !card.play.conditions.is_empty();
    for ability in &mut card.abilities {
        let AbilityKind::Trigger(trigger) = &mut ability.kind else {
            continue;
        };
        let event = &model.phrase(trigger.pattern.event).body;
        let is_prepared = matches!(event, Body::Event(event) if event.is_prepared);
        if let Some(StmtKind::Choose { options, .. }) =
            trigger.body.first_mut().map(|it| &mut it.kind)
            && as_offer(options).is_none()
        {
            for mode in options {
                let needs = needs(model, &mode.body);
                needs
                    .into_iter()
                    .for_each(|it| add(&mut mode.condition, it));
            }
        }
        for need in needs(model, &trigger.body) {
            match trigger.pattern.about() {
                None => add(&mut ability.condition, need),
                Some(_) if is_prepared && !has_own => card.play.conditions.push(need),
                Some(_) => {}
            }
        }
    }
}

/// What the first step assumes, and that the cards in play which it picks or names are there.
fn needs(model: &Model, steps: &[Stmt]) -> Vec<Expr> {
    let (assumed, given) = match steps.first().map(|step| (&step.kind, step.site)) {
        Some((StmtKind::Do(verb, _), site)) => (
            of_verb(model, verb, site),
            Vec::from_iter(verb.arguments.iter().flatten()),
        ),
        Some((StmtKind::Change { holder, .. }, _)) => (None, Vec::from_iter(holder)),
        _ => return Vec::new(),
    };
    let there = given.into_iter().filter_map(|cards| {
        let holds = is_there(model, cards)?;
        Some(call(model.assumptions.in_silence?, vec![holds], cards.site))
    });
    assumed.into_iter().chain(there).collect()
}

/// None if it would have to know what only the step can work out.
fn of_verb(model: &Model, verb: &Call, site: Site) -> Option<Expr> {
    let (condition, holes) = model.assumptions.of_phrases.get(&verb.phrase)?;
    let argument = |&index: &usize| {
        let default = model.phrase(verb.phrase).holes[index].default.as_ref();
        let given = verb.arguments[index].as_ref().or(default)?;
        is_known(given).then(|| given.clone())
    };
    let arguments = holes.iter().map(argument).collect::<Option<_>>()?;
    Some(call(*condition, arguments, site))
}

fn is_known(value: &Expr) -> bool {
    use ExprKind::{Ally, Constant, Enemy, This, You};
    matches!(value.kind, You | Enemy | Ally | This | Constant(_))
}

fn is_there(model: &Model, cards: &Expr) -> Option<Expr> {
    let made = |ty, kind| Expr {
        kind,
        ty,
        kinds: cards.kinds,
        site: cards.site,
    };
    let compared = |how, left, right| {
        made(
            Ty::Flag,
            ExprKind::Compare(how, Box::new(left), Box::new(right)),
        )
    };
    match &cards.kind {
        ExprKind::Select(picked) if is_random_in_play(picked) => {
            let names = model.names_from_outside(&[walk::Node::Expr(cards)]);
            names.into_keys().all(|name| name.is_none()).then_some(())?;
            let wanted = match &picked.take {
                Take::Count(count) => count.constant()?,
                Take::Nth(_) => 1,
                _ => return None,
            };
            let all = Selection {
                take: Take::All,
                picker: Picker::InOrder,
                ..(**picked).clone()
            };
            let all = made(Ty::Cards, ExprKind::Select(Box::new(all)));
            let count = made(Ty::Number, ExprKind::Count(Box::new(all)));
            let wanted = made(Ty::Number, ExprKind::Constant(wanted));
            Some(compared(Comparison::AtLeast, count, wanted))
        }
        ExprKind::Call(value) if cards.ty == Ty::Card => {
            value
                .arguments
                .iter()
                .flatten()
                .all(is_known)
                .then_some(())?;
            let nothing = made(Ty::Card, ExprKind::Constant(0));
            Some(compared(Comparison::Unequal, cards.clone(), nothing))
        }
        _ => None,
    }
}

fn is_random_in_play(selection: &Selection) -> bool {
    selection.item == Ty::Card
        && matches!(
            (&selection.picker, &selection.source),
            (Picker::Random, Source::Usual)
        )
}

fn call(condition: PhraseId, arguments: Vec<Expr>, site: Site) -> Expr {
    let arguments = arguments.into_iter().map(Some).collect();
    flag(ExprKind::Call(Call::new(condition, arguments)), site)
}

fn add(condition: &mut Option<Expr>, more: Expr) {
    *condition = Some(match condition.take() {
        Some(own) => {
            let site = own.site;
            flag(ExprKind::And(Box::new(own), Box::new(more)), site)
        }
        None => more,
    });
}

fn flag(kind: ExprKind, site: Site) -> Expr {
    Expr {
        kind,
        ty: Ty::Flag,
        kinds: ANY_KIND,
        site,
    }
}
