//! What a decision asks: the sentence of its step, said to whoever chooses.
//!
//! It stands alone, so it leaves out what only the steps before it could explain. The options show
//! the rest.

use evc_model::walk::Node;
use evc_model::*;

use super::step::doer_of;
use super::writer::Writer;
use crate::plan::*;
use crate::voice::Voice;

/// `steps` lie one inside another, and the last has the decision that `chooser` makes.
pub fn prompt<'a>(
    model: &'a Model,
    voice: &'a Voice,
    steps: &[&'a Stmt],
    chooser: &'a Expr,
) -> Prompt<'static> {
    let (prompt, _) = Writer::twice(model, voice, None, |writer| {
        writer.hearer = Some(chooser);
        steps.iter().for_each(|step| writer.note_players(step));
        let prompt = steps.last().and_then(|step| writer.prompt(step, chooser));
        prompt.unwrap_or(Prompt::Modes(None))
    });
    prompt
}

impl<'a> Writer<'a> {
    fn note_players(&mut self, step: &'a Stmt) {
        match &step.kind {
            StmtKind::Choose { chooser, .. } => self.note_chooser(chooser),
            StmtKind::Do(call, _) => self.locals.aliases.extend(call.doer.zip(call.who())),
            StmtKind::Change {
                holder: Some(holder),
                ..
            } if holder.ty.item() == Ty::Player => {
                self.locals
                    .aliases
                    .insert(LocalId::doer(holder.site), holder);
            }
            _ => {}
        }
    }

    fn prompt(&mut self, step: &'a Stmt, chooser: &'a Expr) -> Option<Prompt<'static>> {
        if let StmtKind::Choose {
            chooser: who,
            options,
            several,
        } = &step.kind
            && std::ptr::eq(who, chooser)
        {
            return Some(match as_offer(options) {
                Some((yes, _)) => Prompt::Offer(self.steps(&yes.body)),
                None => Prompt::Modes(several.as_deref().and_then(|take| self.count(take))),
            });
        }
        let decisions = decisions_of(step);
        let is_asked = |value: &&&Expr| value.chooser().is_some_and(|it| std::ptr::eq(it, chooser));
        let &value = decisions.iter().find(is_asked)?;
        self.note_chooser(chooser);
        if decisions.len() == 1
            && let Some(order) = self.whole_order(step, chooser)
        {
            return Some(Prompt::Order(Box::new(order)));
        }
        Some(match &value.kind {
            ExprKind::Sorted(..) => Prompt::Some("order"),
            ExprKind::ChosenNumber { .. } if uses_a_name(Node::Expr(value)) => {
                Prompt::Some("number")
            }
            _ => Prompt::Order(Box::new(self.choice(value)?)),
        })
    }

    /// The whole step, if it is one thing for the chooser to do.
    fn whole_order(&mut self, step: &'a Stmt, chooser: &Expr) -> Option<Statement> {
        let is_plain = match &step.kind {
            StmtKind::Do(call, _) => !self.model.phrase(call.phrase).takes_steps(),
            StmtKind::Change { .. } | StmtKind::LastingChange(_) => true,
            _ => false,
        };
        let is_own = doer_of(step).is_some_and(|doer| self.is_same(doer, chooser))
            || matches!(chooser.kind, ExprKind::You | ExprKind::Local(_));
        (is_plain && is_own && !uses_a_name(Node::Stmt(step))).then_some(())?;
        let [Step::Act(act)] = &mut self.steps(std::slice::from_ref(step))[..] else {
            return None;
        };
        act.statements
            .pop()
            .filter(|it| it.mood == Mood::Order && act.statements.is_empty())
    }

    /// What a prompt calls a player, where that is not what a card would.
    pub fn as_heard(&self, player: &Expr) -> Option<Thing> {
        let hearer = self.hearer.filter(|_| player.ty.item() == Ty::Player)?;
        if self.is_same(hearer, player) {
            return Some(Thing::YOU);
        }
        match (&self.meaning(hearer).kind, &self.meaning(player).kind) {
            (ExprKind::You, _) => None,
            (ExprKind::Enemy, ExprKind::You) if self.has_one_opponent() => {
                Some(Thing::Person(Person::Opponent))
            }
            (_, ExprKind::You | ExprKind::Enemy | ExprKind::Ally) => {
                Some(Thing::Person(Person::That))
            }
            _ => None,
        }
    }

    /// Whether it is a part of a choice in a prompt, and speaks of something from an earlier step.
    pub fn is_lost_on_hearer(&self, part: &Expr, selection: &Selection) -> bool {
        let is_earlier = |(local, _): (&Option<LocalId>, _)| {
            local.is_some_and(|local| local != selection.candidate)
        };
        self.hearer.is_some()
            && matches!(selection.picker, Picker::Chosen(_))
            && self
                .model
                .names_from_outside(&[Node::Expr(part)])
                .iter()
                .any(is_earlier)
    }
}

/// The values that are chosen in a step's own words.
fn decisions_of(step: &Stmt) -> Vec<&Expr> {
    let mut decisions = Vec::new();
    Node::Stmt(step).walk_while(&mut |node| match node {
        Node::Stmt(inner) => std::ptr::eq(inner, step),
        Node::Expr(value) if value.chooser().is_some() => {
            decisions.push(value);
            true
        }
        _ => true,
    });
    decisions
}

/// Whether it has a number or a zone that only its name explains, outside of the cards to choose.
fn uses_a_name(root: Node<'_>) -> bool {
    let mut is_found = false;
    root.walk_while(&mut |node| match node {
        Node::Selection(selection) => !matches!(selection.picker, Picker::Chosen(_)),
        Node::Expr(Expr {
            kind: ExprKind::Local(_),
            ty,
            ..
        }) => {
            is_found |= matches!(ty, Ty::Number | Ty::Zone | Ty::Flag | Ty::Tags(_));
            true
        }
        _ => true,
    });
    is_found
}
