//! What steps do, as far as can be told without running them.

use std::collections::BTreeMap;

use evc_bytecode::ZoneSet;
use rustc_hash::FxHashMap;

use super::walk::Node;
use super::*;
use crate::with_room;

/// Finds out whether steps always move a card into one of some zones.
pub struct Moves<'a> {
    model: &'a Model,
    into: ZoneSet,
    by_hole: FxHashMap<LocalId, bool>,
}

impl<'a> Moves<'a> {
    pub fn anywhere(model: &'a Model) -> Self {
        Self {
            model,
            into: ZoneSet::ANYWHERE,
            by_hole: FxHashMap::default(),
        }
    }

    pub fn out_of_play(model: &'a Model) -> Self {
        Self {
            into: model.zones_where(|zone| !zone.in_play),
            ..Self::anywhere(model)
        }
    }

    pub fn in_steps(&mut self, steps: &[Stmt], is_card: &dyn Fn(&Expr) -> bool) -> bool {
        let moves = |step: &Stmt| match &step.kind {
            StmtKind::Do(call, _) => self.in_call(call, is_card),
            StmtKind::If {
                then, otherwise, ..
            } => self.in_steps(then, is_card) && self.in_steps(otherwise, is_card),
            _ => false,
        };
        with_room(|| steps.iter().any(moves))
    }

    fn in_call(&mut self, call: &Call, is_card: &dyn Fn(&Expr) -> bool) -> bool {
        let phrase = self.model.phrase(call.phrase);
        let mut given = call.arguments.iter().zip(&phrase.holes);
        let Some((_, hole)) = given.find(|(given, _)| given.as_ref().is_some_and(is_card)) else {
            return false;
        };
        if let Body::Builtin(builtin) = phrase.body {
            let is_elsewhere = |given: &Expr| match given.kind {
                ExprKind::Zone { zone, .. } => !self.into.contains(zone),
                _ => false,
            };
            let goes_elsewhere = call.arguments.iter().flatten().any(is_elsewhere);
            return builtin.is_move() && !goes_elsewhere;
        }
        let local = hole.local();
        if let Some(&known) = self.by_hole.get(&local) {
            return known;
        }
        // The verb may use itself.
        self.by_hole.insert(local, false);
        let moves = self.in_steps(phrase.steps(), &|expr| expr.is_local(local));
        self.by_hole.insert(local, moves);
        moves
    }
}

impl Model {
    /// Whether all that a verb does is to move its card.
    pub fn only_moves(&self, verb: &Phrase) -> bool {
        let [only] = verb.steps() else {
            return false;
        };
        verb.returns.is_none()
            && matches!(only.kind, StmtKind::Do(_, Ty::Card))
            && self.moves_own_card(verb, only)
    }

    /// Whether a step does what its verb is for, so that the verb falls short if it does.
    pub fn decides(&self, verb: &Phrase, step: &Stmt) -> bool {
        let steps = match verb.steps() {
            [steps @ .., last] if matches!(last.kind, StmtKind::Return(Some(_))) => steps,
            steps => steps,
        };
        let is_last = steps.last().is_some_and(|last| std::ptr::eq(last, step));
        match &step.kind {
            _ if !is_last => self.moves_own_card(verb, step),
            // A verb that is meant to do nothing has done that.
            StmtKind::Group(none) if none.is_empty() && steps.len() == 1 => false,
            _ if steps.len() == 1 => true,
            StmtKind::If { otherwise, .. } if otherwise.is_empty() => false,
            // To tidy up after each of no cards is no failure.
            _ if step.is_about_all() => false,
            _ => self.names_from_outside(&[Node::Stmt(step)]).len() > 1,
        }
    }

    /// Whether it is a step of the verb itself that moves the card which the verb gives back.
    pub fn moves_own_card(&self, verb: &Phrase, step: &Stmt) -> bool {
        let is_own = |card: &Expr| match (verb.target(), verb.steps().last().map(|last| &last.kind))
        {
            (Some(hole), _) => card.is_local(verb.holes[hole].local()),
            (_, Some(StmtKind::Return(Some(given)))) => card.is_same_name(given),
            _ => false,
        };
        verb.steps().iter().any(|own| std::ptr::eq(own, step))
            && Moves::anywhere(self).in_steps(std::slice::from_ref(step), &is_own)
    }
}

impl Node<'_> {
    /// Whether it runs the steps that a verb was given.
    pub fn runs_steps(self) -> bool {
        matches!(self, Self::Stmt(step) if matches!(step.kind, StmtKind::RunSteps(_)))
    }

    /// Whether it asks how an earlier step went.
    pub fn asks_about_a_step(self) -> bool {
        matches!(self, Self::Expr(expr) if matches!(expr.kind, ExprKind::Succeeded(..)))
    }

    /// Whether a player is asked here, and not only in something below.
    pub fn is_decision(self) -> bool {
        match self {
            Self::Expr(expr) => expr.chooser().is_some(),
            Self::Stmt(step) => {
                matches!(
                    step.kind,
                    StmtKind::Choose { .. } | StmtKind::Secretly { .. }
                )
            }
            _ => false,
        }
    }
}

impl Stmt {
    fn is_about_all(&self) -> bool {
        let is_all = |cards: &Expr| matches!(&cards.kind, ExprKind::Select(all) if all.is_a_test());
        match &self.kind {
            StmtKind::Do(call, _) => call.arguments.iter().flatten().any(is_all),
            StmtKind::Change { holder, .. } => holder.as_ref().is_some_and(is_all),
            StmtKind::ForEach { list, .. } => is_all(list),
            _ => false,
        }
    }

    /// Whether its own words ask a player, whatever its verb or its body does.
    pub fn has_own_decision(&self) -> bool {
        let mut is_found = false;
        Node::Stmt(self).walk_while(&mut |node| {
            let is_inner = matches!(node, Node::Stmt(inner) if !std::ptr::eq(inner, self));
            is_found |= !is_inner && node.is_decision();
            !is_inner
        });
        is_found
    }
}

impl Model {
    /// Whether it is a branch after which an "it" could mean a card that was named inside.
    pub fn names_a_card_aside(&self, branch: &Stmt) -> bool {
        let is_new = |card: Option<&Expr>| {
            card.is_none_or(|card| !matches!(card.kind, ExprKind::Local(_) | ExprKind::This))
        };
        let names_one = |step: &Stmt| {
            let card = match &step.kind {
                StmtKind::Do(call, _) => {
                    let target = self.phrase(call.phrase).target();
                    target.and_then(|hole| call.arguments[hole].as_ref())
                }
                StmtKind::Change { holder, .. } => holder.as_ref(),
                StmtKind::LastingChange(change) => Some(&change.holder),
                _ => None,
            };
            step.result_type() == Ty::Card && step.name.is_none() && is_new(card)
        };
        matches!(branch.kind, StmtKind::If { .. } | StmtKind::Choose { .. })
            && branch.blocks().into_iter().flatten().any(names_one)
    }

    /// Whether a step has both a number and several cards, either of which "that many" could mean.
    pub fn has_two_quantities(&self, step: &StmtKind) -> bool {
        match step {
            StmtKind::Do(call, ty) => {
                ty.is_list()
                    && call
                        .arguments
                        .iter()
                        .flatten()
                        .any(|given| given.ty == Ty::Number)
            }
            StmtKind::Change { holder, edits } => {
                change_result(holder.as_ref()).is_list()
                    && edits.iter().any(|edit| edit.value.ty == Ty::Number)
            }
            _ => false,
        }
    }

    pub fn reaches<'a>(&'a self, root: Node<'a>, test: impl Fn(Node<'a>) -> bool) -> bool {
        let mut is_found = false;
        self.reach(vec![root], &mut |node| {
            is_found |= test(node);
            !is_found
        });
        is_found
    }

    /// The names that some nodes use, each with one of its uses. The first, which is no name, is the
    /// source. Those that the nodes give themselves are left out.
    pub fn names_from_outside<'a>(
        &self,
        roots: &[Node<'a>],
    ) -> BTreeMap<Option<LocalId>, Option<&'a Expr>> {
        let mut named = BTreeMap::from([(None, None)]);
        let mut own = Vec::new();
        for root in roots {
            root.walk(&mut |node| match node {
                Node::Expr(expr) => match expr.kind {
                    ExprKind::This => _ = named.insert(None, Some(expr)),
                    ExprKind::Local(local) | ExprKind::Succeeded(local, _) => {
                        named.insert(Some(local), Some(expr));
                    }
                    ExprKind::Fold { candidate, .. } | ExprKind::Variety { candidate, .. } => {
                        own.push(candidate)
                    }
                    ExprKind::Sorted(_, ref order) if let ListOrder::By { key, .. } = &**order => {
                        own.push(key.subject)
                    }
                    _ => {}
                },
                Node::Stmt(step) => {
                    if let StmtKind::Assign { local, .. } = step.kind {
                        named.entry(Some(local)).or_insert(None);
                    }
                    own.extend([step.result(), step.shortfall(), LocalId::named(step.site)]);
                    match &step.kind {
                        StmtKind::Tell(told) => own.extend([told.player, told.candidate]),
                        StmtKind::SecretTurn { player, .. } => own.push(*player),
                        StmtKind::Choose { options, .. } => {
                            own.extend(
                                options.iter().flat_map(|it| &it.targets).map(Target::local),
                            );
                        }
                        _ => {}
                    }
                }
                Node::Selection(selection) => own.push(selection.candidate),
                Node::Clause(clause) => own.push(clause.candidate),
                Node::Ability(Ability {
                    kind: AbilityKind::Trigger(trigger),
                    ..
                }) => {
                    own.extend(trigger.targets.iter().map(Target::local));
                    own.extend(trigger.costs.as_ref().and_then(|costs| costs.x));
                }
                Node::Pattern(pattern) => {
                    let parts = 0..pattern.slots.len();
                    own.extend(parts.map(|index| LocalId::payload(pattern.site, index)));
                }
                _ => {}
            });
        }
        named.retain(|local, _| local.is_none_or(|local| !own.contains(&local)));
        named
    }

    pub fn has_chance_or_choice(&self, root: Node<'_>) -> bool {
        root.any(&mut |node| self.is_chance_or_choice(node))
    }

    pub fn is_chance_or_choice(&self, node: Node<'_>) -> bool {
        match node {
            Node::Selection(selection) => !matches!(selection.picker, Picker::InOrder),
            Node::Call(call) => {
                matches!(self.phrase(call.phrase).body, Body::Builtin(Builtin::Roll))
            }
            Node::Expr(expr) => {
                matches!(
                    expr.kind,
                    ExprKind::ChosenNumber { .. } | ExprKind::PickedMember { .. }
                ) || expr.chooser().is_some()
            }
            _ => false,
        }
    }

    /// Whether the `you` in a verb's steps is its unspoken subject, as in "take control of it".
    /// It is not if a hole stands for that player, or if the verb's text says "you" itself.
    pub fn has_unspoken_subject(&self, verb: &Phrase) -> bool {
        let is_person =
            |expr: &Expr| matches!(expr.kind, ExprKind::You | ExprKind::Enemy | ExprKind::Ally);
        let mut defaults = verb.holes.iter().flat_map(|hole| &hole.default);
        let mut words = verb.reads.split(|letter: char| !letter.is_alphabetic());
        if verb.takes_steps()
            || defaults.any(is_person)
            || words.any(|word| matches!(word, "you" | "your"))
        {
            return false;
        }
        let mut names_a_person = false;
        // A condition asks what the card may do, which is the same whoever does the step.
        self.reach(verb.roots(), &mut |node| match node {
            Node::Expr(expr) => {
                names_a_person |= is_person(expr);
                expr.ty != Ty::Flag
            }
            _ => true,
        });
        names_a_person
    }
}
