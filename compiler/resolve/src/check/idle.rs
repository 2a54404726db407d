//! Refuses a line that can never work.

use evc_bytecode::{Shape, ZoneSet};
use evc_model::retire::{NO_ABILITY, NO_STEP};
use evc_model::walk::{Node, Owner, Portion};
use evc_model::*;

pub(super) fn check<'a>(
    model: &'a Model,
    portion: Portion<'a>,
    sources: &Sources,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let mut checker = Checker {
        model,
        sources,
        diagnostics,
    };
    model.walk_in(portion, &mut |owner, node| match node {
        _ if owner == Owner::Test => {}
        Node::Stmt(step) => checker.step(step),
        Node::Call(call) => checker.amounts(call),
        Node::Ability(ability) => checker.ability(ability),
        Node::Expr(Expr {
            kind: ExprKind::Steps(steps),
            ..
        }) => checker.block(steps),
        _ => {}
    });
    for card in portion.cards(model) {
        (card.abilities.iter()).for_each(|ability| checker.bearer(1 << card.kind, ability));
    }
    if !portion.has_rules() {
        return;
    }
    let phases = model.phases.iter().map(|phase| &phase.steps[..]);
    let bodies = model.phrases.iter().map(Phrase::steps).chain(phases);
    (bodies.chain([&model.setup[..]])).for_each(|steps| checker.block(steps));
    let of_kinds = (model.kinds.iter().enumerate())
        .map(|(bit, kind)| (model.kinds_called(bit), &kind.abilities));
    let of_keywords = (model.attributes.iter()).map(|keyword| (keyword.kinds, &keyword.abilities));
    for (kinds, abilities) in of_kinds.chain(of_keywords) {
        (abilities.iter()).for_each(|ability| checker.bearer(kinds, ability));
    }
}

struct Checker<'a> {
    model: &'a Model,
    sources: &'a Sources,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl Checker<'_> {
    fn refuse(&mut self, site: Site, (idle, stand_in): (Site, &str), message: String, help: &str) {
        let error = Diagnostic::error(Code::NeverWorks, site, message).help(help);
        self.diagnostics
            .push(error.retiring(self.sources, idle, stand_in));
    }

    fn refuse_step(&mut self, step: &Stmt, message: String, help: &str) {
        self.refuse(step.site, (step.extent, NO_STEP), message, help);
    }

    fn block(&mut self, steps: &[Stmt]) {
        let end = (steps.iter()).position(|step| matches!(step.kind, StmtKind::Return(_)));
        let unreached = end.map_or(&[][..], |end| &steps[end + 1..]);
        let is_empty = |step: &Stmt| matches!(&step.kind, StmtKind::Group(none) if none.is_empty());
        if let (Some(first), Some(last)) = (unreached.first(), unreached.last())
            && !unreached.iter().all(is_empty)
        {
            let idle = (first.extent.to(last.extent), NO_STEP);
            let help = "Put it before the step that leaves, or put that one under an `if`.";
            self.refuse(first.site, idle, "this step is never reached".into(), help);
        }
        for pair in steps.windows(2) {
            if let (
                StmtKind::Announce(call),
                StmtKind::If {
                    condition,
                    otherwise,
                    ..
                },
            ) = (&pair[0].kind, &pair[1].kind)
                && condition.asks_if_cancelled()
                && otherwise.is_empty()
                && !self.model.phrase(call.phrase).can_be_cancelled()
            {
                let name = &self.model.phrase(call.phrase).name;
                let help = "After the event's words, write `: can be cancelled`.";
                self.refuse_step(&pair[1], format!("`{name}` cannot be cancelled"), help);
            }
        }
    }

    fn step(&mut self, step: &Stmt) {
        let model = self.model;
        step.blocks()
            .into_iter()
            .for_each(|steps| self.block(steps));
        // The steps that a verb is given may hold a decision.
        if let Some(prompt) = &step.prompt
            && !model.reaches(Node::Stmt(step), |node| {
                node.is_decision() || node.runs_steps()
            })
        {
            self.diagnostics.push(
                Diagnostic::error(
                    Code::NeverWorks,
                    prompt.site,
                    "this step asks nobody anything",
                )
                .help("Write `a chosen …` or `you may`, or leave out the question.")
                .mended_by([(prompt.site, String::new())]),
            );
        }
        if let Some(message) = self.impossible_number(step) {
            return self.refuse_step(step, message.into(), "Check its numbers.");
        }
        let (holder, edits) = match &step.kind {
            StmtKind::Linger { ability, .. } => return self.late_changes(ability),
            StmtKind::Change {
                holder: Some(holder),
                edits,
            } => (holder, edits),
            StmtKind::LastingChange(change) => (&change.holder, &change.edits),
            StmtKind::Do(call, _)
                if matches!(
                    model.phrase(call.phrase).body,
                    Body::Builtin(Builtin::MakeChecks)
                ) && model.checks.is_empty() =>
            {
                let help = "A check begins with `whenever`, outside any card.";
                return self.refuse_step(step, "the rules have no checks".into(), help);
            }
            _ => return,
        };
        let mut forbidden =
            (edits.iter()).map(|edit| self.forbidden(edit, model.zones_of_cards(holder)));
        if let Some(Some(message)) = forbidden.next()
            && forbidden.all(|message| message.is_some())
        {
            self.refuse_step(step, message, WHERE_IT_CHANGES);
        }
    }

    fn impossible_number(&self, step: &Stmt) -> Option<&'static str> {
        let takes_none = |cards: &Expr| {
            let ExprKind::Select(some) = &cards.kind else {
                return false;
            };
            matches!(&some.take, Take::Count(n) | Take::UpTo(n) if n.constant() == Some(0))
        };
        match &step.kind {
            StmtKind::Let(_, value) => match &value.kind {
                ExprKind::ChosenNumber { low, high, .. } => {
                    (low.constant()? > high.constant()?).then_some("there is no such number")
                }
                _ => None,
            },
            StmtKind::Do(call, _) => {
                let given: Vec<&Expr> = call.arguments.iter().flatten().collect();
                if let Body::Builtin(Builtin::MoveToPlace) = self.model.phrase(call.phrase).body
                    && let ExprKind::Zone { zone, .. } = given[2].kind
                    && let Shape::Slots(slots) = self.model.zones[zone.index()].form.shape
                {
                    let is_slot = (1..=i64::from(slots)).contains(&given[1].constant()?);
                    return (!is_slot).then_some("the zone has no such slot");
                }
                given
                    .into_iter()
                    .any(takes_none)
                    .then_some("this takes no card")
            }
            _ => None,
        }
    }

    /// An effect has copies of the values that it keeps, so a change reaches only its own steps.
    fn late_changes(&mut self, effect: &Ability) {
        let root = Node::Ability(effect);
        let named = self.model.names_from_outside(&[root]);
        root.walk(&mut |node| {
            if let Node::Stmt(step) = node
                && let StmtKind::Assign { local, .. } = step.kind
                && let Some(None) = named.get(&Some(local))
            {
                let help = "Change it before the step that waits, or keep it in an attribute.";
                self.refuse_step(step, "by then it is too late to change this".into(), help);
            }
        });
    }

    /// Why the rules allow this change in none of these zones, if they do not.
    fn forbidden(&self, edit: &Edit, zones: Option<ZoneSet>) -> Option<String> {
        let attribute = self.model.attribute(edit.attribute);
        let (zones, allowed) = (zones?, self.model.zones_of_change(attribute)?);
        let (name, places) = (&attribute.name.text, self.model.describe_zones(zones));
        (zones.0 != 0 && zones.0 & allowed.0 == 0)
            .then(|| format!("the rules never let `{name}` change in {places}"))
    }

    fn ability(&mut self, ability: &Ability) {
        let model = self.model;
        if let AbilityKind::Trigger(trigger) = &ability.kind {
            self.block(&trigger.body);
        }
        let clauses = ability.clauses();
        for line in clauses.chunk_by(|one, other| one.candidate == other.candidate) {
            let (subject, zones) = match &line[0].subject {
                Slot::Like(cards) if cards.source.zones().is_some() => {
                    (cards.site, model.zones_of(cards))
                }
                Slot::Is(this) if line[0].subject.is_this() => {
                    (this.site, model.named_zones(ability))
                }
                _ => continue,
            };
            let forbidden = line
                .iter()
                .map(|clause| self.forbidden(&clause.edit, zones));
            if let Some(mut messages) = forbidden.collect::<Option<Vec<String>>>() {
                let site = subject.to(line[line.len() - 1].edit.site);
                let idle = if line.len() == clauses.len() {
                    ability.site
                } else {
                    site
                };
                self.refuse(
                    site,
                    (idle, NO_ABILITY),
                    messages.remove(0),
                    WHERE_IT_CHANGES,
                );
            }
        }
    }

    /// `kinds` is what the cards with the ability can be.
    fn bearer(&mut self, kinds: Kinds, ability: &Ability) {
        let model = self.model;
        let zones = match &ability.kind {
            AbilityKind::Trigger(trigger) => model.zones_of_trigger(ability, trigger, true),
            AbilityKind::Static(clauses) => {
                let zones =
                    (clauses.iter()).map(|clause| model.zones_of_clause(ability, clause, true));
                ZoneSet(zones.fold(ZoneSet::ANYWHERE.0, |all, zones| all & zones.0))
            }
        };
        if let AbilityKind::Trigger(trigger) = &ability.kind
            && let Some(first) = trigger.body.first()
        {
            self.first_step(first, zones);
        }
        if zones != ZoneSet::ANYWHERE && !model.may_hold(zones, kinds) {
            let place = match zones == model.in_play() || zones.0 == 0 {
                true => "play".into(),
                false => self.model.describe_zones(zones),
            };
            let message = format!(
                "{} is never in {place}, so this never works",
                model.describe_kinds(kinds)
            );
            let help = "An ability works while its card is in play, unless it names a zone, \
                        as in `while this is in your hand` or `, if this is in your hand`.";
            self.refuse(ability.site, (ability.site, NO_ABILITY), message, help);
        }
    }

    /// `zones` is where its card is as it begins.
    fn first_step(&mut self, step: &Stmt, zones: ZoneSet) {
        let StmtKind::Do(call, _) = &step.kind else {
            return;
        };
        let verb = self.model.phrase(call.phrase);
        for (given, hole) in call.arguments.iter().zip(&verb.holes) {
            if given
                .as_ref()
                .is_some_and(|card| matches!(card.kind, ExprKind::This))
                && let Some(wanted) = hole.filter.as_ref().and_then(|cards| cards.source.zones())
                && wanted.0 & zones.0 == 0
            {
                let message = format!(
                    "`{}` needs a card in {}",
                    verb.name,
                    self.model.describe_zones(wanted)
                );
                let help = "The ability works only elsewhere. Name the zone, as in \
                            `, if this is in your hand`.";
                return self.refuse_step(step, message, help);
            }
        }
    }

    fn amounts(&mut self, call: &Call) {
        let phrase = self.model.phrase(call.phrase);
        if !phrase.takes_amounts() {
            return;
        }
        for (given, hole) in call.arguments.iter().zip(&phrase.holes) {
            let Some(amount) = given.as_ref().or(hole.default.as_ref()) else {
                continue;
            };
            let each = match &amount.kind {
                ExprKind::ForEach { amount, .. } => amount,
                _ => amount,
            };
            if hole.is_amount() && each.constant().is_some_and(|number| number < 0) {
                let mend = match self.sources.file(hole.type_site).origin {
                    Origin::Own => (
                        hole.type_site,
                        format!("signed {}", self.sources.text(hole.type_site)),
                    ),
                    _ => (each.site, "0".into()),
                };
                self.diagnostics.push(
                    Diagnostic::error(
                        Code::NeverWorks,
                        each.site,
                        "an amount below zero counts as zero",
                    )
                    .related(hole.type_site, "this is an amount")
                    .help("A hole that takes numbers below zero is declared as a `signed number`.")
                    .mended_by([mend]),
                );
            }
        }
    }
}

const WHERE_IT_CHANGES: &str = "The attribute's `changes only if` says where it can.";
