//! Visits every node of the typed tree, parents first.

use super::*;
use crate::with_room;

#[derive(Clone, Copy)]
pub enum Node<'a> {
    Expr(&'a Expr),
    Stmt(&'a Stmt),
    Selection(&'a Selection),
    Filter(&'a Filter),
    Call(&'a Call),
    Pattern(&'a EventPattern),
    Ability(&'a Ability),
    Clause(&'a Clause),
}

/// The definition that a node belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Rules,
    Phrase(PhraseId),
    Card,
    Test,
}

/// All that a model holds, or one card or test that has been resolved against it.
#[derive(Clone, Copy)]
pub enum Portion<'a> {
    Whole,
    Card(&'a Card),
    Test(&'a Test),
}

impl<'a> Portion<'a> {
    pub fn has_rules(self) -> bool {
        matches!(self, Self::Whole)
    }

    pub fn cards(self, model: &'a Model) -> impl Iterator<Item = &'a Card> {
        let (all, one) = match self {
            Self::Whole => (&model.cards[..], None),
            Self::Card(card) => (&[][..], Some(card)),
            Self::Test(_) => (&[][..], None),
        };
        all.iter().map(|card| &**card).chain(one)
    }

    fn tests(self, model: &'a Model) -> impl Iterator<Item = &'a Test> {
        let (all, one) = match self {
            Self::Whole => (&model.tests[..], None),
            Self::Card(_) => (&[][..], None),
            Self::Test(test) => (&[][..], Some(test)),
        };
        all.iter().map(|test| &**test).chain(one)
    }
}

impl<'a> Node<'a> {
    pub fn walk(self, visit: &mut impl FnMut(Node<'a>)) {
        visit(self);
        with_room(|| self.children(&mut |child| child.walk(visit)));
    }

    /// Goes below a node only where `visit` says so.
    pub fn walk_while(self, visit: &mut impl FnMut(Node<'a>) -> bool) {
        if visit(self) {
            with_room(|| self.children(&mut |child| child.walk_while(visit)));
        }
    }

    pub fn any(self, test: &mut impl FnMut(Node<'a>) -> bool) -> bool {
        let mut is_found = false;
        self.walk_while(&mut |node| {
            is_found = is_found || test(node);
            !is_found
        });
        is_found
    }

    fn children(self, child: &mut dyn FnMut(Node<'a>)) {
        match self {
            Self::Expr(expr) => expr_children(expr, child),
            Self::Stmt(stmt) => stmt_children(stmt, child),
            Self::Selection(selection) => {
                if let Source::Among(list) = &selection.source {
                    child(Self::Expr(list));
                }
                (selection.take.numbers().into_iter().map(Self::Expr)).for_each(&mut *child);
                if let Picker::Chosen(chooser) = &selection.picker {
                    child(Self::Expr(chooser));
                }
                selection.filters.iter().map(Self::Filter).for_each(child);
            }
            Self::Filter(Filter::Side(expr) | Filter::OtherThan(expr) | Filter::Where(expr)) => {
                child(Self::Expr(expr));
            }
            Self::Filter(Filter::Not(filter)) => child(Self::Filter(filter)),
            Self::Filter(_) => {}
            Self::Call(call) => (call.arguments.iter().flatten())
                .chain(call.actor.as_deref())
                .map(Self::Expr)
                .for_each(child),
            Self::Pattern(pattern) => pattern.slots.iter().filter_map(slot_node).for_each(child),
            Self::Ability(ability) => {
                ability
                    .condition
                    .iter()
                    .map(Self::Expr)
                    .for_each(&mut *child);
                match &ability.kind {
                    AbilityKind::Trigger(trigger) => {
                        child(Self::Pattern(&trigger.pattern));
                        trigger
                            .targets
                            .iter()
                            .flat_map(Target::roots)
                            .for_each(&mut *child);
                        let costs = trigger.costs.iter().flat_map(|costs| &costs.steps);
                        costs.map(Self::Stmt).for_each(&mut *child);
                        trigger.body.iter().map(Self::Stmt).for_each(child);
                    }
                    AbilityKind::Static(clauses) => {
                        clauses.iter().map(Self::Clause).for_each(child)
                    }
                }
            }
            Self::Clause(clause) => {
                slot_node(&clause.subject).into_iter().for_each(&mut *child);
                clause
                    .others
                    .iter()
                    .filter_map(slot_node)
                    .for_each(&mut *child);
                child(Self::Expr(&clause.edit.value));
            }
        }
    }
}

fn slot_node(slot: &Slot) -> Option<Node<'_>> {
    match slot {
        Slot::Any => None,
        Slot::Is(expr) | Slot::Bound(_, expr) => Some(Node::Expr(expr)),
        Slot::Like(selection) => Some(Node::Selection(selection)),
    }
}

fn expr_children<'a>(expr: &'a Expr, child: &mut dyn FnMut(Node<'a>)) {
    use ExprKind as E;

    let mut exprs = |exprs: &[&'a Expr]| exprs.iter().for_each(|expr| child(Node::Expr(expr)));
    match &expr.kind {
        E::Constant(_) | E::This | E::You | E::Enemy | E::Ally | E::Local(_) | E::Succeeded(..) => {
        }
        E::Attribute { of, .. } | E::Zone { player: of, .. } => exprs(of.as_deref().as_slice()),
        E::Joined(parts) => parts.iter().for_each(|part| exprs(&[part])),
        E::Compute(_, left, right)
        | E::Compare(_, left, right)
        | E::And(left, right)
        | E::Or(left, right) => exprs(&[left, right]),
        E::ForEach { amount, list, cap } => {
            exprs(&[amount, list]);
            exprs(cap.as_deref().as_slice());
        }
        E::Count(inner) | E::Not(inner) | E::HasTrigger(inner, _) => exprs(&[inner]),
        E::Fold { value, list, .. } => exprs(&[value, list]),
        E::ChosenNumber { low, high, chooser } => exprs(&[low, high, chooser]),
        E::PickedMember {
            chooser, except, ..
        } => {
            exprs(chooser.as_deref().as_slice());
            except.iter().for_each(|other| exprs(&[other]));
        }
        E::Variety { value, list, .. } => {
            exprs(value.as_deref().as_slice());
            exprs(&[list]);
        }
        E::Sorted(list, order) => match &**order {
            ListOrder::By { key, .. } => exprs(&[list, &key.expr]),
            ListOrder::Ranking(_) => exprs(&[list]),
            ListOrder::Chosen(chooser) => exprs(&[list, chooser]),
        },
        E::Is(subject, selection) => {
            exprs(&[subject]);
            child(Node::Selection(selection));
        }
        E::Select(selection) => child(Node::Selection(selection)),
        E::Call(call) => child(Node::Call(call)),
        E::History(history) => child(Node::Pattern(&history.pattern)),
        E::Could(who, steps) => {
            exprs(&[who]);
            steps.iter().map(Node::Stmt).for_each(child);
        }
        E::Steps(steps) => steps.iter().map(Node::Stmt).for_each(child),
    }
}

fn stmt_children<'a>(stmt: &'a Stmt, child: &mut dyn FnMut(Node<'a>)) {
    use StmtKind as S;

    let mut parts = |exprs: &[&'a Expr], steps: &'a [Stmt]| {
        exprs.iter().for_each(|expr| child(Node::Expr(expr)));
        steps.iter().for_each(|step| child(Node::Stmt(step)));
    };
    match &stmt.kind {
        S::Change { holder, edits } => {
            parts(holder.as_ref().as_slice(), &[]);
            edits.iter().for_each(|edit| parts(&[&edit.value], &[]));
        }
        S::LastingChange(change) => {
            parts(&[&change.holder], &[]);
            (change.edits.iter()).for_each(|edit| parts(&[&edit.value], &[]));
            child(Node::Ability(&change.effect));
            change.until.iter().map(Node::Pattern).for_each(child);
        }
        S::Grant(grant) => {
            parts(&[&grant.holder], &[]);
            grant
                .abilities
                .iter()
                .map(Node::Ability)
                .for_each(&mut *child);
            grant.until.iter().map(Node::Pattern).for_each(child);
        }
        S::Group(steps) => parts(&[], steps),
        S::Assign { value, .. } | S::Let(_, value) | S::Require(value) | S::RunPhase(value, _) => {
            parts(&[value], &[]);
        }
        S::If {
            condition,
            then,
            otherwise,
        } => {
            parts(&[condition], then);
            parts(&[], otherwise);
        }
        S::ForEach { list, body, .. } | S::Repeat(list, body) | S::While(list, body) => {
            parts(&[list], body);
        }
        S::ForEachValue { values, body, .. } => parts(&Vec::from_iter(values.parts()), body),
        S::SecretTurn { players, body, .. } => parts(&[players], body),
        S::Tell(told) => parts(&[&told.players, &told.cards, &told.fact], &[]),
        S::Return(value) => parts(value.as_ref().as_slice(), &[]),
        S::Cancel | S::FallShort | S::RunSteps(_) => {}
        S::Choose {
            chooser,
            options,
            several,
        } => {
            parts(&[chooser], &[]);
            several.iter().for_each(|take| parts(&take.numbers(), &[]));
            for option in options {
                option
                    .subjects
                    .iter()
                    .for_each(|(_, list)| parts(&[list], &[]));
                parts(option.condition.as_ref().as_slice(), &option.body);
            }
            let targets = options.iter().flat_map(|option| &option.targets);
            targets.flat_map(Target::roots).for_each(child);
        }
        S::Secretly {
            players,
            choice,
            body,
            ..
        } => parts(&[players, choice], body),
        S::Do(call, _) | S::Announce(call) => child(Node::Call(call)),
        S::Linger { ability, until } => {
            child(Node::Ability(ability));
            until.iter().map(Node::Pattern).for_each(child);
        }
    }
}

impl Phrase {
    /// The nodes at the top of its holes and its body.
    pub fn roots(&self) -> Vec<Node<'_>> {
        let mut roots = Vec::new();
        for hole in &self.holes {
            roots.extend(hole.filter.iter().map(Node::Selection));
            roots.extend(hole.default.iter().map(Node::Expr));
            roots.extend(hole.values.iter().flat_map(Values::parts).map(Node::Expr));
        }
        match &self.body {
            Body::Steps(steps) => roots.extend(steps.iter().map(Node::Stmt)),
            Body::Formula(expr) => roots.push(Node::Expr(expr)),
            Body::Action(action) => {
                roots.extend(action.condition.iter().map(Node::Expr));
                roots.extend(action.steps.iter().map(Node::Stmt));
            }
            Body::Event(event) => roots.extend(event.orderer.iter().map(Node::Expr)),
            Body::Builtin(_) | Body::State(_) => {}
        }
        roots
    }
}

impl Model {
    /// As [`Node::walk_while`], and it goes on into each phrase that is used, once.
    pub fn reach<'a>(&'a self, roots: Vec<Node<'a>>, visit: &mut impl FnMut(Node<'a>) -> bool) {
        let mut seen = rustc_hash::FxHashSet::default();
        let mut pending = roots;
        while let Some(root) = pending.pop() {
            root.walk_while(&mut |node| {
                let goes_on = visit(node);
                if let (true, Node::Call(call)) = (goes_on, node)
                    && seen.insert(call.phrase)
                {
                    pending.extend(self.phrase(call.phrase).roots());
                }
                goes_on
            });
        }
    }

    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(Owner, Node<'a>)) {
        self.walk_in(Portion::Whole, visit);
    }

    pub fn walk_in<'a>(&'a self, portion: Portion<'a>, visit: &mut impl FnMut(Owner, Node<'a>)) {
        let mut walk = |owner, node: Node<'a>| node.walk(&mut |node| visit(owner, node));
        if portion.has_rules() {
            self.rule_roots().for_each(|node| walk(Owner::Rules, node));
            for (id, phrase) in (0..).map(PhraseId).zip(&self.phrases) {
                for node in phrase.roots() {
                    walk(Owner::Phrase(id), node);
                }
            }
        }
        for ability in portion.cards(self).flat_map(|card| &card.abilities) {
            walk(Owner::Card, Node::Ability(ability));
        }
        for node in portion.cards(self).flat_map(|card| card.play.roots()) {
            walk(Owner::Card, node);
        }
        for (step, _) in portion.tests(self).flat_map(|test| &test.steps) {
            match step {
                TestStep::Run(stmt) => walk(Owner::Test, Node::Stmt(stmt)),
                TestStep::ExpectCards(expr, _) | TestStep::ExpectFound(expr) => {
                    walk(Owner::Test, Node::Expr(expr))
                }
                TestStep::ExpectValue(real, _, expected) => {
                    walk(Owner::Test, Node::Expr(real));
                    walk(Owner::Test, Node::Expr(expected));
                }
                _ => {}
            }
        }
    }

    fn rule_roots(&self) -> impl Iterator<Item = Node<'_>> {
        let formulas = (self.attributes.iter())
            .flat_map(|a| [&a.low, &a.high, &a.base, &a.guard])
            .chain([&self.ability_guard])
            .flatten()
            .chain(self.melds.iter().flat_map(Melds::formulas))
            .chain(self.aiming.guards.iter().map(|(_, guard)| guard))
            .chain(self.rankings.iter().flat_map(|ranking| &ranking.keys));
        let final_score = &self.game.final_score;
        let exprs = formulas
            .map(|formula| &formula.expr)
            .chain(
                self.phrases
                    .iter()
                    .flat_map(|it| &it.holes)
                    .flat_map(|hole| &hole.shown),
            )
            .chain(&self.game.score)
            .chain(&final_score.score)
            .chain(final_score.tie_breaks.iter().map(|(key, _)| key));
        let steps = (self.setup.iter()).chain(self.phases.iter().flat_map(|phase| &phase.steps));
        let abilities = (self.abilities.iter())
            .chain(self.kinds.iter().flat_map(|kind| &kind.abilities))
            .chain(
                self.attributes
                    .iter()
                    .flat_map(|keyword| &keyword.abilities),
            );
        let brought = self.sweep.iter().flat_map(|sweep| &sweep.slots);
        let selections = (self.game.unseen.iter())
            .chain(self.game.pack.iter().map(|(cards, _)| cards))
            .chain(self.checks.iter().map(|check| &check.due))
            .chain(brought.map(|(_, cards)| cards));
        let patterns = self.aliases.iter().flat_map(|alias| &alias.pattern);
        (exprs.map(Node::Expr))
            .chain(steps.map(Node::Stmt))
            .chain(abilities.map(Node::Ability))
            .chain(self.deck_limits.iter().flat_map(DeckLimit::nodes))
            .chain(selections.map(Node::Selection))
            .chain(patterns.map(Node::Pattern))
            .chain(self.watch.roots())
    }
}
