//! Costs: the steps before the colon of an activated ability, and those that somebody `could` do.

use evc_model::*;

use super::ability::TriggerHeading;
use super::frequency::{self, Limits};
use super::other::Antecedent;
use super::{Binding, Parser, Scope, Tok, aim, reference, step, value};

/// "pay RED, tap this, targeting a creature, once per turn"
pub(super) fn activation(parser: &mut Parser<'_>) -> Option<TriggerHeading> {
    let kinds = parser.scope.this.filter(|_| parser.takes_yielding)?;
    let start = parser.at;
    let this = Expr {
        kinds,
        ..parser.expr(start, Ty::Card, ExprKind::This)
    };
    let pattern = EventPattern {
        event: parser.model.activation(),
        slots: vec![Slot::Any, Slot::Is(this)],
        site: parser.site_from(start),
    };
    let mut heading = TriggerHeading::new(pattern, parser.scope.made_pure());
    let (mut costs, mut limits) = (with_x(parser), Limits::new());
    loop {
        let is_option = parser
            .attempt(|parser| option(parser, &mut heading, &mut limits))
            .is_some();
        if !is_option {
            costs.steps.push(cost(parser, costs.x)?);
        }
        if !parser.comma() || parser.peek() == Some(Tok::Word("reads")) {
            break;
        }
    }
    if heading.frequency.every_nth.is_some() {
        let help = "It can have `once per turn`, `only once` or `at most 2 times`.";
        return parser.refuse(
            start,
            Code::NeverWorks,
            "an activated ability cannot wait for its nth time",
            help,
        );
    }
    name_x(&mut heading.scope, costs.x);
    if let Some(step) = costs.offering() {
        let offered = Binding::new(step.result(), step.result_type(), ANY_KIND);
        heading.scope.mention(offered);
        heading.scope.antecedents.push(Antecedent::earlier(offered));
    }
    heading.costs = Some(costs);
    Some(heading)
}

fn option(
    parser: &mut Parser<'_>,
    heading: &mut TriggerHeading,
    limits: &mut Limits,
) -> Option<()> {
    let start = parser.at;
    if heading.condition.is_none() && parser.eat("only if") {
        heading.condition = Some(value::of_type(parser, Ty::Flag)?);
    } else if parser.eat("at once") {
        heading.is_at_once = true;
    } else if !parser.eat("at will")
        && parser
            .attempt(|it| aim::targeting(it, &mut heading.targets))
            .is_none()
    {
        frequency::limit(parser, start, heading, limits)?;
    }
    Some(())
}

/// What follows "extra cost:". It is added to those of the card's earlier lines.
pub fn extra(parser: &mut Parser<'_>, earlier: &Costs) -> Option<Costs> {
    let x = earlier.x.or(with_x(parser).x);
    let steps = parser.separated("and", |parser| cost(parser, x))?;
    Some(Costs {
        steps: [&earlier.steps[..], &steps].concat(),
        x,
    })
}

/// Costs without steps, and with an X if the line has that word and the game does not.
fn with_x(parser: &Parser<'_>) -> Costs {
    let is_taken = parser
        .model
        .attributes
        .iter()
        .any(|attribute| attribute.name.text == "X");
    let token = parser
        .tokens
        .iter()
        .find(|token| token.kind == Tok::Word("X"));
    Costs {
        steps: Vec::new(),
        x: token
            .filter(|_| !is_taken)
            .map(|token| LocalId::named(token.site)),
    }
}

pub fn name_x(scope: &mut Scope, x: Option<LocalId>) {
    if let Some(x) = x {
        scope.name("X", Binding::new(x, Ty::Number, ANY_KIND));
    }
}

fn cost(parser: &mut Parser<'_>, x: Option<LocalId>) -> Option<Stmt> {
    let start = parser.at;
    let mut scope = Scope {
        is_pure: false,
        is_cost: true,
        has_body: false,
        ..parser.scope.clone()
    };
    name_x(&mut scope, x);
    let step = parser.within(scope, step::action)?;
    Some(Stmt::new(step, parser.site_from(start)))
}

/// "you could sacrifice a creature", "enemy could not discard 2 cards"
pub(super) fn could(parser: &mut Parser<'_>) -> Option<(Expr, bool)> {
    (parser.takes_yielding && parser.has_ahead("could")).then_some(())?;
    let start = parser.at;
    let who = value::of_type(parser, Ty::Player)?;
    parser.words("could")?;
    let is_denied = parser.eat("not");
    let scope = parser.scope.handed_to(&who, LocalId::chooser(who.site));
    let step = parser.within(scope, |parser| cost(parser, None))?;
    Some((
        parser.expr(start, Ty::Flag, ExprKind::Could(Box::new(who), vec![step])),
        is_denied,
    ))
}

/// What follows "may" on its own line.
pub(super) fn offered(parser: &mut Parser<'_>, who: &Expr) -> Option<Stmt> {
    parser.takes_yielding.then_some(())?;
    let scope = parser.scope.handed_to(who, LocalId::chooser(who.site));
    parser.within(scope, |parser| cost(parser, None))
}

/// A card that is chosen for a cost is the payer's own, and lies where the verb wants it.
pub(super) fn narrow(parser: &Parser<'_>, start: usize, given: &mut Expr, hole: &Hole) {
    let ExprKind::Select(cards) = &mut given.kind else {
        return;
    };
    let is_picked = !matches!(cards.picker, Picker::InOrder);
    if !(is_picked && cards.item == Ty::Card && matches!(cards.source, Source::Usual)) {
        return;
    }
    let wanted = hole
        .filter
        .as_ref()
        .and_then(|filter| filter.source.zones());
    if let Some(zones) = wanted.filter(|zones| zones.0 & !parser.model.in_play().0 != 0) {
        cards.source = Source::Zones(zones);
    }
    if !cards
        .filters
        .iter()
        .any(|filter| matches!(filter, Filter::Side(_)))
    {
        cards
            .filters
            .push(Filter::Side(reference::doer(parser, start)));
    }
}
