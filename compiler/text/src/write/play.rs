//! Targets, costs and granted abilities.

use evc_model::*;

use super::writer::{Focus, Mention, Writer};
use crate::plan::{Act, Cards, Count, Effect, Predicate, Quantity, Statement, Step, Thing};

impl<'a> Writer<'a> {
    pub fn terms(&mut self, play: &'a Play) -> Vec<Effect> {
        let mut terms = Vec::new();
        for holds in &play.conditions {
            // The sentence begins by naming the card.
            self.focus = Focus {
                it: Mention::This,
                ..Focus::default()
            };
            terms.extend(self.said_condition(Some(holds)).map(Effect::Playable));
        }
        if !play.costs.steps.is_empty() {
            self.focus = Focus::default();
            terms.push(Effect::ExtraCost(self.costs(&play.costs)));
        }
        terms
    }

    pub fn costs(&mut self, costs: &'a Costs) -> Vec<Step> {
        self.locals.unknowns.extend(costs.x);
        let steps = costs
            .steps
            .iter()
            .flat_map(|step| self.steps(std::slice::from_ref(step)));
        let steps = steps.collect();
        self.focus = Focus::default();
        if let Some(step) = costs.offering() {
            self.mention(step.result_type(), Mention::Local(step.result()));
        }
        steps
    }

    /// Each is described where it is first spoken of.
    pub fn expect_targets(&mut self, targets: &'a [Target]) {
        (self.locals.targets).extend(targets.iter().map(|target| (target.local(), target)));
    }

    /// Where a target is just "a unit", "if a unit is hurt" would be about any. So it is chosen first.
    pub fn targets_before(&mut self, condition: &'a Expr) -> Vec<Step> {
        let mut untold = Vec::new();
        walk::Node::Expr(condition).walk(&mut |node| {
            if let walk::Node::Expr(Expr {
                kind: ExprKind::Local(local),
                ..
            }) = node
                && self.voice.has_plain_targets()
            {
                untold.extend(self.locals.targets.remove(local));
            }
        });
        let chosen = |target| {
            let choice = Statement::new(Some(Thing::YOU), Predicate::Chooses(self.target(target)));
            Step::Act(self.order(choice).into())
        };
        untold.into_iter().map(chosen).collect()
    }

    /// Whether it is the target that the style lets a verb leave out.
    pub fn is_usual_target(&self, given: &Expr) -> bool {
        let ExprKind::Local(local) = given.kind else {
            return false;
        };
        let is_usual = |target: &&Target| {
            let cards = &target.fitting;
            (target.fewest, target.most) == (1, 1)
                && cards.filters.is_empty()
                && cards.source.zones().is_none()
                && self
                    .form(crate::voice::Idiom::UsualTarget(cards.kinds))
                    .is_some()
        };
        self.locals.targets.get(&local).is_some_and(is_usual) && !self.is_spoken_of_elsewhere(local)
    }

    /// Whether the card has it anywhere but in a hole that can be left out, or goes on to speak of
    /// what such a verb has reached.
    fn is_spoken_of_elsewhere(&self, target: LocalId) -> bool {
        let (mut unsaid, mut uses) = (Vec::new(), Vec::new());
        let abilities = self.card.iter().flat_map(|card| &card.abilities);
        abilities.for_each(|ability| {
            walk::Node::Ability(ability).walk(&mut |node| match node {
                walk::Node::Stmt(
                    step @ Stmt {
                        kind: StmtKind::Do(call, _),
                        ..
                    },
                ) => {
                    let is_unsaid = |(hole, given): (usize, &Option<Expr>)| {
                        given.as_ref().is_some_and(|it| it.is_local(target))
                            && self
                                .form_of_verb(call)
                                .is_some_and(|form| form.template.can_leave_out(hole))
                    };
                    unsaid.extend(
                        call.arguments
                            .iter()
                            .enumerate()
                            .any(is_unsaid)
                            .then(|| step.result()),
                    );
                }
                walk::Node::Expr(Expr {
                    kind: ExprKind::Local(local),
                    ..
                }) => uses.push(*local),
                _ => {}
            })
        });
        uses.iter()
            .filter(|&&local| local == target || unsaid.contains(&local))
            .count()
            > unsaid.len()
    }

    pub fn target(&mut self, target: &'a Target) -> Thing {
        let noun = self.noun(&target.fitting);
        let [fewest, most] = [target.fewest, target.most].map(|count| count as i64);
        let count = ((fewest, most) != (1, 1)).then(|| Count {
            from: (0 < fewest && fewest < most).then(|| Thing::Number(self.number(fewest))),
            number: Thing::Number(self.number(most)),
            is_up_to: fewest < most,
        });
        self.mention(target.ty(), Mention::Local(target.local()));
        Thing::Cards(Box::new(Cards {
            quantity: Quantity::Target(count),
            ranking: None,
            noun,
            is_taken: false,
        }))
    }

    pub fn grant(&mut self, grant: &'a Grant) -> Act {
        let holder = self.value(&grant.holder);
        let outer = (
            self.focus,
            self.card.take(),
            self.doer.take(),
            self.asked.take(),
        );
        // In them "you" is another, so the one who grants them goes by name.
        let yours = Vec::from_iter(
            self.locals
                .yours
                .keys()
                .copied()
                .filter_map(|it| self.locals.aliases.remove_entry(&it)),
        );
        let effects = self.abilities(&grant.abilities);
        self.locals.aliases.extend(yours);
        (self.focus, self.card, self.doer, self.asked) = outer;
        Act {
            until: self.until(&grant.until),
            ..Statement::new(holder, Predicate::Acquires(Thing::Quoted(effects))).into()
        }
    }
}
