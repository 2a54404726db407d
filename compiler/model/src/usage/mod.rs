//! What a game uses and changes anywhere. Checks and the code generator both need to know.

mod departed;
mod secrets;
mod things;

use std::collections::BTreeSet;

use evc_bytecode::{AttributeId, Holder, ZoneSet};
use rustc_hash::FxHashSet;

use crate::game::walk::{Node, Owner};
use crate::game::*;
use crate::{Site, with_room};

#[derive(Default)]
pub struct Usage {
    pub read_locals: FxHashSet<LocalId>,
    pub assigned_locals: FxHashSet<LocalId>,
    /// Those of them that may come to be below zero.
    pub recomputed_locals: FxHashSet<LocalId>,
    pub asks_about_steps: bool,
    pub read: FxHashSet<AttributeId>,
    pub written: FxHashSet<AttributeId>,
    pub printed_below_zero: FxHashSet<AttributeId>,
    pub modified: BTreeSet<(AttributeId, Layer)>,
    /// Their values are noted whenever a card leaves play.
    pub read_as_last: BTreeSet<AttributeId>,
    /// Values that are read as `last` ones without saying so, as their card may just have left.
    pub read_after_leaving: FxHashSet<(Site, AttributeId)>,
    pub phrases: FxHashSet<PhraseId>,
    pub announced: FxHashSet<PhraseId>,
    /// The events that something listens to.
    pub heard: FxHashSet<PhraseId>,
    /// The events that history asks about while their verb may still be running.
    pub asked_as_earlier: FxHashSet<PhraseId>,
    /// The slots of events whose card is moved by the verb that announces them.
    pub passages: FxHashSet<(PhraseId, usize)>,
    /// Those whose card is then moved out of play.
    pub farewells: FxHashSet<(PhraseId, usize)>,
    /// Those whose card has just been moved out of play.
    pub aftermaths: FxHashSet<(PhraseId, usize)>,
    /// An attribute, or an effect that outlives its step, holds a card.
    pub keeps_cards: bool,
    /// The attributes that have modifiers, and that are spent or watched for reaching a bound.
    pub vital: FxHashSet<AttributeId>,
    pub rankings: FxHashSet<usize>,
    pub zones: ZoneSet,
    /// Some step takes a player out of the game.
    pub eliminates: bool,
    /// Something asks for the cards of the pack, or for their copies.
    pub reads_pack: bool,
    pub secrets: secrets::Secrets,
    pub things: things::Things,
    /// The keywords that a card can get without printing them.
    pub grantable: FxHashSet<AttributeId>,
}

impl Usage {
    pub fn of(model: &Model) -> Self {
        let mut usage = Self::default();
        model.walk(&mut |owner, node| usage.note(model, owner, node));
        usage
            .written
            .extend(model.tests.iter().flat_map(|test| &test.given));
        let values = model.cards.iter().flat_map(|card| &card.printed);
        (usage.printed_below_zero).extend(values.filter(|(_, value)| *value < 0).map(|(id, _)| id));
        usage.keeps_cards |= (model.attribute_ids()).any(|(id, _)| usage.holds_a_card(model, id));
        usage.note_things(model);
        usage.note_vital(model);
        usage.secrets = secrets::Secrets::of(model);

        let mut moves = (Moves::anywhere(model), Moves::out_of_play(model));
        for phrase in &model.phrases {
            (phrase.roots().into_iter()).for_each(|root| usage.note_history(root, None));
            usage.note_passages(&mut moves, phrase.steps(), phrase.steps(), &[]);
            usage
                .aftermaths
                .extend(departed::aftermaths_in(model, phrase));
        }
        usage.note_late_reads(model);
        for (id, keyword) in model.attribute_ids() {
            if (keyword.abilities.iter()).any(|ability| usage.had_keyword(model, id, ability)) {
                usage.read_as_last.insert(id);
            }
        }
        usage
    }

    fn note_things(&mut self, model: &Model) {
        self.grantable.clone_from(&self.written);
        for card in &model.cards {
            self.things.has_faces |= card.back.is_some();
            self.things.has_targets |= !card.play.targets.is_empty();
            for ability in card
                .abilities
                .iter()
                .filter(|_| !card.play.targets.is_empty())
            {
                if let AbilityKind::Trigger(trigger) = &ability.kind {
                    (self.read_after_leaving).extend(departed::reads_in(
                        model,
                        trigger,
                        &card.play.targets,
                    ));
                }
            }
        }
        let things = &mut self.things;
        self.keeps_cards |= things.has_targets || things.has_grants || model.aiming.queue.is_some();
        if things.uses(Builtin::LoseAbilities) {
            let keywords = model.attribute_ids().filter(|(_, it)| it.is_keyword());
            for (id, _) in keywords {
                self.written.insert(id);
                things.set_for_good.insert(id);
            }
        }
    }

    /// Whether an ability of a keyword works for a card that had the keyword as it left play.
    pub fn had_keyword(&self, model: &Model, keyword: AttributeId, ability: &Ability) -> bool {
        let AbilityKind::Trigger(Trigger { pattern, .. }) = &ability.kind else {
            return false;
        };
        let is_aftermath = |slot| self.aftermaths.contains(&(pattern.event, slot));
        pattern.about().is_some_and(is_aftermath) && self.varies(model, keyword)
    }

    /// Whether it is given a card in play, which it may lose.
    pub fn holds_a_card(&self, model: &Model, id: AttributeId) -> bool {
        model.attribute(id).ty == Ty::Card && self.written.contains(&id)
    }

    /// `reacting` is the event of the trigger that the node is in, which is not counted yet anyway.
    fn note_history(&mut self, root: Node<'_>, reacting: Option<PhraseId>) {
        root.walk(&mut |node| {
            if let Node::Expr(expr) = node
                && let ExprKind::History(history) = &expr.kind
                && Some(history.pattern.event) != reacting
            {
                self.asked_as_earlier.insert(history.pattern.event);
            }
        });
    }

    fn note_late_reads(&mut self, model: &Model) {
        for (id, event) in model.phrases_in(Role::Event) {
            if matches!(&event.body, Body::Event(event) if event.looks_back) {
                self.aftermaths
                    .extend((0..event.holes.len()).map(|slot| (id, slot)));
            }
        }
        let mut reads = std::mem::take(&mut self.read_after_leaving);
        model.walk(&mut |_, node| {
            if let Node::Ability(Ability {
                kind: AbilityKind::Trigger(trigger),
                ..
            }) = node
                && let Some(slot) = trigger.pattern.about()
                && self.aftermaths.contains(&(trigger.pattern.event, slot))
            {
                reads.extend(departed::own_reads_in(model, trigger));
            }
        });
        reads.retain(|&(_, id)| self.varies(model, id));
        self.read_as_last.extend(reads.iter().map(|&(_, id)| id));
        self.read_after_leaving = reads;
    }

    fn note_vital(&mut self, model: &Model) {
        let watched = model.attribute_ids().filter(|&(id, attribute)| {
            let is_spent = attribute.holder != Holder::Card
                && attribute.low.is_some()
                && self.written.contains(&id);
            is_spent || attribute.when_changed.is_some()
        });
        let mut watched: Vec<AttributeId> = watched.map(|(id, _)| id).collect();
        let checks = model.checks.iter().map(|check| Node::Selection(&check.due));
        model.reach(checks.collect(), &mut |node| {
            if let Node::Expr(expr) = node
                && let ExprKind::Attribute { attribute, .. } = expr.kind
            {
                watched.push(attribute);
            }
            true
        });
        watched.retain(|&id| self.modified.contains(&(id, Layer::Add)));
        self.vital.extend(watched);
    }

    /// `after` is what follows the steps, in the blocks around them.
    fn note_passages(
        &mut self,
        moves: &mut (Moves<'_>, Moves<'_>),
        body: &[Stmt],
        steps: &[Stmt],
        after: &[&[Stmt]],
    ) {
        for (index, step) in steps.iter().enumerate() {
            let after = || [after, &[&steps[index + 1..]]].concat();
            match &step.kind {
                StmtKind::If {
                    then, otherwise, ..
                } => with_room(|| {
                    self.note_passages(moves, body, then, &after());
                    self.note_passages(moves, body, otherwise, &after());
                }),
                StmtKind::ForEach { body, .. } | StmtKind::ForEachValue { body, .. } => {
                    self.note_passages(moves, body, body, &[])
                }
                StmtKind::Announce(call) => {
                    let parts = call.arguments.iter().enumerate();
                    let parts = parts.filter_map(|(slot, part)| Some((slot, part.as_ref()?)));
                    for (slot, card) in parts.filter(|(_, part)| part.ty == Ty::Card) {
                        let is_card = &|other: &Expr| other.is_same_name(card);
                        if moves.0.in_steps(body, is_card) || moves.0.in_steps(steps, is_card) {
                            self.passages.insert((call.phrase, slot));
                        }
                        if (after().iter()).any(|later| moves.1.in_steps(later, is_card)) {
                            self.farewells.insert((call.phrase, slot));
                        }
                    }
                }
                _ => {}
            }
        }
    }

    pub fn is_modified(&self, attribute: AttributeId) -> bool {
        let layers = (attribute, Layer::Arrival)..=(attribute, Layer::Multiply);
        self.modified.range(layers).next().is_some()
    }

    /// Whether a card's value can be other than the printed one.
    pub fn varies(&self, model: &Model, id: AttributeId) -> bool {
        self.written.contains(&id) || self.is_derived(model, id)
    }

    /// Whether its current value can be other than the stored one.
    pub fn is_derived(&self, model: &Model, id: AttributeId) -> bool {
        let attribute = model.attribute(id);
        self.is_modified(id)
            || attribute.is_computed
            || (attribute.is_keyword() && model.ability_guard.is_some())
    }

    fn note(&mut self, model: &Model, owner: Owner, node: Node<'_>) {
        self.things.note(model, node);
        match node {
            Node::Expr(expr) => self.note_expr(expr),
            Node::Stmt(stmt) => self.note_stmt(model, stmt),
            Node::Selection(selection) => {
                self.rankings.extend(selection.ranking);
                self.reads_pack |= selection.is_of_pack;
                if let Source::Zones(zones) = selection.source {
                    self.zones.0 |= zones.0;
                }
            }
            Node::Filter(Filter::Tagged(attribute, _)) => _ = self.read.insert(*attribute),
            Node::Call(call) if owner != Owner::Phrase(call.phrase) => {
                self.phrases.insert(call.phrase);
                match model.phrase(call.phrase).body {
                    Body::State(attribute) => _ = self.read.insert(attribute),
                    Body::Builtin(Builtin::Eliminate) => self.eliminates = true,
                    Body::Builtin(Builtin::Copies) => self.reads_pack = true,
                    _ => {}
                }
            }
            Node::Pattern(pattern) => {
                self.phrases.insert(pattern.event);
                self.heard.insert(pattern.event);
            }
            Node::Ability(ability) => {
                if let AbilityKind::Trigger(trigger) = &ability.kind {
                    self.note_history(node, Some(trigger.pattern.event));
                    self.read_after_leaving
                        .extend(departed::reads_in(model, trigger, &[]));
                }
            }
            Node::Clause(clause) => {
                self.modified.insert((clause.edit.attribute, clause.layer));
            }
            _ => {}
        }
    }

    fn note_expr(&mut self, expr: &Expr) {
        match expr.kind {
            ExprKind::Local(local) => _ = self.read_locals.insert(local),
            ExprKind::Succeeded(shortfall, _) => {
                self.read_locals.insert(shortfall);
                self.asks_about_steps = true;
            }
            ExprKind::Attribute {
                attribute, reading, ..
            } => {
                self.read.insert(attribute);
                self.read_as_last
                    .extend((reading == Reading::Last).then_some(attribute));
            }
            ExprKind::Sorted(_, ref order) if let ListOrder::Ranking(ranking) = **order => {
                self.rankings.insert(ranking);
            }
            ExprKind::Zone { zone, .. } => self.zones.0 |= ZoneSet::of(zone).0,
            _ => {}
        }
    }

    fn note_stmt(&mut self, model: &Model, stmt: &Stmt) {
        match &stmt.kind {
            StmtKind::Change { edits, .. } => {
                self.written.extend(edits.iter().map(|e| e.attribute))
            }
            StmtKind::Assign { local, .. } => {
                self.assigned_locals.insert(*local);
                self.recomputed_locals.insert(*local);
                self.read_locals.insert(*local);
            }
            StmtKind::LastingChange(change) => {
                self.note_effect(model, &change.effect, &change.until);
            }
            StmtKind::Linger { ability, until } => self.note_effect(model, ability, until),
            StmtKind::Announce(call) => {
                self.announced.insert(call.phrase);
                for (argument, hole) in call.arguments.iter().zip(&model.phrase(call.phrase).holes)
                {
                    if let (Some(ExprKind::Local(local)), true) =
                        (argument.as_ref().map(|a| &a.kind), hole.is_changeable)
                    {
                        self.assigned_locals.insert(*local);
                        self.recomputed_locals
                            .extend(hole.is_signed.then_some(local));
                    }
                }
            }
            _ => {}
        }
    }

    fn note_effect(&mut self, model: &Model, ability: &Ability, until: &[EventPattern]) {
        let mut roots = vec![Node::Ability(ability)];
        roots.extend(until.iter().map(Node::Pattern));
        let mut named = model.names_from_outside(&roots).into_values().flatten();
        self.keeps_cards |=
            named.any(|name| name.ty == Ty::Card) || roots[0].any(&mut Node::runs_steps);
    }
}
