//! What a card does without saying so, because the rules' verbs do it.
//!
//! A text may mention these things, and need not.

use std::collections::HashSet;

use evc_bytecode::{AttributeId, DesignId, Operator, ZoneId};
use evc_model::walk::Node;
use evc_model::*;

/// All that some steps can come to, through the phrases that they use.
#[derive(Default)]
pub struct Reach {
    pub phrases: HashSet<PhraseId>,
    pub zones: HashSet<ZoneId>,
    /// The zones that cards are moved to.
    pub destinations: Vec<ZoneId>,
    pub read: HashSet<AttributeId>,
    pub changed: HashSet<AttributeId>,
    /// The numbers that attributes are compared with.
    pub thresholds: Vec<(AttributeId, i64)>,
    /// The numbers that are added to attributes, or taken from them.
    pub steps: Vec<(AttributeId, i64)>,
    pub cards: Vec<DesignId>,
    pub name_words: Vec<String>,
    pub has_enemy: bool,
    pub has_choice: bool,
}

impl Reach {
    pub fn of<'a>(model: &'a Model, roots: impl IntoIterator<Item = Node<'a>>) -> Self {
        let mut reach = Self::default();
        let mut pending: Vec<Node<'a>> = roots.into_iter().collect();
        while let Some(root) = pending.pop() {
            root.walk(&mut |node| {
                reach.note(model, node);
                if let Node::Call(call) = node
                    && reach.phrases.insert(call.phrase)
                {
                    pending.extend(model.phrase(call.phrase).roots());
                }
            });
        }
        reach
    }

    /// Only what the nodes say themselves, without the bodies of their phrases.
    pub fn direct<'a>(model: &'a Model, roots: impl IntoIterator<Item = Node<'a>>) -> Self {
        let mut reach = Self::default();
        for root in roots {
            root.walk(&mut |node| {
                reach.note(model, node);
                match node {
                    Node::Call(call) => reach.phrases.extend([call.phrase]),
                    Node::Pattern(pattern) => reach.phrases.extend([pattern.event]),
                    Node::Clause(clause) => reach
                        .phrases
                        .extend(model.state_phrase(clause.edit.attribute)),
                    _ => {}
                }
            });
        }
        reach
    }

    pub fn of_phrase(model: &Model, phrase: PhraseId) -> Self {
        Self::of(model, model.phrase(phrase).roots())
    }

    /// What the rules do when these attributes change.
    pub fn of_consequences(model: &Model, changed: &HashSet<AttributeId>) -> Self {
        let verbs = (changed.iter().map(|&id| model.attribute(id)))
            .flat_map(|it| it.when_changed.into_iter().chain(it.when_set));
        let reads_one = &mut |node: Node<'_>| matches!(node, Node::Expr(Expr { kind: ExprKind::Attribute { attribute, .. }, .. }) if changed.contains(attribute));
        let checks =
            (model.checks.iter()).filter(|check| Node::Selection(&check.due).any(reads_one));
        let verbs = verbs.map(|verb| (None, verb));
        let roots = (verbs
            .chain(checks.map(|check| (Some(Node::Selection(&check.due)), check.verb))))
        .flat_map(|(due, verb)| due.into_iter().chain(model.phrase(verb).roots()));
        Self::of(model, roots)
    }

    fn note(&mut self, model: &Model, node: Node<'_>) {
        match node {
            Node::Expr(expr) => self.note_value(expr),
            Node::Selection(selection) => {
                self.has_choice |= matches!(selection.picker, Picker::Chosen(_));
                let zones = selection.source.zones();
                self.zones.extend(zones.iter().flat_map(|set| set.iter()));
            }
            Node::Filter(Filter::Named(cards)) => self.cards.extend(cards),
            Node::Filter(Filter::NameWord(word, _)) => self.name_words.push(word.clone()),
            Node::Clause(clause) => self.changed.extend([clause.edit.attribute]),
            Node::Stmt(Stmt {
                kind: StmtKind::Change { edits, .. },
                ..
            }) => edits.iter().for_each(|edit| self.note_edit(edit)),
            Node::Stmt(Stmt {
                kind: StmtKind::Choose { .. } | StmtKind::Secretly { .. },
                ..
            }) => self.has_choice = true,
            Node::Call(call) => self.note_call(model, call),
            _ => {}
        }
    }

    fn note_edit(&mut self, edit: &Edit) {
        self.changed.insert(edit.attribute);
        if let ExprKind::Constant(number) = edit.value.kind {
            self.steps.push((edit.attribute, number.saturating_abs()));
        }
    }

    fn note_value(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Enemy => self.has_enemy = true,
            ExprKind::Zone { zone, .. } => self.zones.extend([*zone]),
            ExprKind::Attribute { attribute, .. } => self.read.extend([*attribute]),
            ExprKind::Constant(number @ 1..) if expr.ty == Ty::Design => {
                self.cards.push(DesignId::new(*number as usize - 1));
            }
            ExprKind::Compare(_, left, right) => {
                if let (ExprKind::Attribute { attribute, .. }, ExprKind::Constant(number)) =
                    (&left.kind, &right.kind)
                {
                    self.thresholds.push((*attribute, *number));
                }
            }
            _ => {}
        }
    }

    fn note_call(&mut self, model: &Model, call: &Call) {
        use evc_bytecode::Property;

        match model.phrase(call.phrase).body {
            Body::Builtin(Builtin::Inspect(Property::NextPlayer)) => self.has_enemy = true,
            Body::Builtin(
                Builtin::Move
                | Builtin::MoveToBottom
                | Builtin::MoveToPlace
                | Builtin::MoveFaceDown,
            ) => {
                if let Some(Some(Expr {
                    kind: ExprKind::Zone { zone, .. },
                    ..
                })) = call.arguments.last()
                {
                    self.destinations.push(*zone);
                }
            }
            _ => {}
        }
    }
}

/// For a verb such as "deal (amount) damage": the word after its number, and what that takes away.
pub fn lost_attribute(verb: &Phrase) -> Option<(&str, AttributeId)> {
    let Body::Steps(steps) = &verb.body else {
        return None;
    };
    let mut pairs = verb.wordings.iter().flat_map(|parts| parts.windows(2));
    pairs.find_map(|pair| {
        let [Part::Hole(hole), Part::Word(unit)] = pair else {
            return None;
        };
        let amount = verb.holes[*hole].local();
        let edits = steps.iter().flat_map(|step| match &step.kind {
            StmtKind::Change { edits, .. } => edits.as_slice(),
            _ => &[],
        });
        let mut losses = edits.filter(|edit| edit.operator == Some(Operator::Subtract));
        let loss = losses
            .find(|edit| matches!(edit.value.kind, ExprKind::Local(local) if local == amount))?;
        Some((unit.first()?.as_str(), loss.attribute))
    })
}
