//! Verbs, attributes and triggers are used only on cards that can have them.

use evc_bytecode::AttributeId;
use evc_model::walk::{Node, Portion};
use evc_model::*;

pub(super) fn check<'a>(model: &'a Model, portion: Portion<'a>, diagnostics: &mut Vec<Diagnostic>) {
    let mut checker = Checker { model, diagnostics };
    model.walk_in(portion, &mut |_, node| checker.node(node));
    for card in portion.cards(model) {
        card.abilities
            .iter()
            .for_each(|ability| checker.card_ability(card, ability));
    }
}

struct Checker<'a> {
    model: &'a Model,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl Checker<'_> {
    fn node(&mut self, node: Node<'_>) {
        match node {
            Node::Expr(Expr {
                kind:
                    ExprKind::Attribute {
                        attribute,
                        of: Some(of),
                        ..
                    },
                site,
                ..
            }) => self.attribute(*attribute, of.kinds, *site),
            Node::Stmt(Stmt {
                kind: StmtKind::Change { holder, edits },
                ..
            }) => edits
                .iter()
                .for_each(|edit| self.change(holder.as_ref(), edit)),
            Node::Clause(clause) => {
                let kinds = clause.subject.kinds();
                self.attribute(clause.edit.attribute, kinds, clause.edit.site);
            }
            Node::Call(call) => {
                let phrase = self.model.phrase(call.phrase);
                for (argument, hole) in call.arguments.iter().zip(&phrase.holes) {
                    argument
                        .iter()
                        .for_each(|argument| self.argument(phrase, hole, argument));
                }
            }
            Node::Pattern(pattern) if pattern.about().is_none() => self.pattern(pattern, ANY_KIND),
            _ => {}
        }
    }

    fn attribute(&mut self, id: AttributeId, kinds: Kinds, site: Site) {
        let (model, attribute) = (self.model, self.model.attribute(id));
        if attribute.kinds & kinds == 0 && kinds != 0 {
            let (these, those) = (
                model.describe_kinds(kinds),
                model.describe_kinds(attribute.kinds),
            );
            let message = match attribute.is_state {
                true => format!("this cannot be said of {these}"),
                false => format!("{these} has no `{}`", attribute.name.text),
            };
            let misfit = Diagnostic::error(Code::WrongAttribute, site, message);
            self.diagnostics
                .push(misfit.label(format!("it is only for {those}")));
        }
    }

    fn change(&mut self, holder: Option<&Expr>, edit: &Edit) {
        self.attribute(
            edit.attribute,
            holder.map_or(ANY_KIND, |h| h.kinds),
            edit.site,
        );
        let attribute = self.model.attribute(edit.attribute);
        if attribute.is_computed {
            let message = format!(
                "`{}` is worked out, and cannot be changed for good",
                attribute.name.text
            );
            self.diagnostics.push(
                Diagnostic::error(Code::Unchangeable, edit.site, message)
                    .help("Use a static ability (`always: …`), or add `until end of turn`."),
            );
        }
    }

    fn argument(&mut self, phrase: &Phrase, hole: &Hole, argument: &Expr) {
        let model = self.model;
        let (wanted, found) = if hole.kinds & argument.kinds == 0 && argument.kinds != 0 {
            (
                model.describe_kinds(hole.kinds),
                model.describe_kinds(argument.kinds),
            )
        } else if let Some(places) = self.misplaced(hole, argument) {
            places
        } else {
            return;
        };
        let message = format!("`{}` needs {wanted} here", phrase.name);
        let misfit = Diagnostic::error(Code::WrongTarget, argument.site, message);
        self.diagnostics
            .push(misfit.label(format!("this is {found}")));
    }

    /// Where the cards should be and where they are, if they cannot be both.
    fn misplaced(&self, hole: &Hole, argument: &Expr) -> Option<(String, String)> {
        let model = self.model;
        let filter = (hole.filter.as_ref()).filter(|f| !matches!(f.source, Source::Usual))?;
        let wanted = model.zones_of(filter)?;
        let found = model.zones_of_cards(argument)?;
        let describe = |zones| format!("a card in {}", model.describe_zones(zones));
        (wanted.0 & found.0 == 0 && found.0 != 0).then(|| (describe(wanted), describe(found)))
    }

    fn pattern(&mut self, pattern: &EventPattern, this: Kinds) {
        let model = self.model;
        for (slot, hole) in pattern.slots.iter().zip(&model.phrase(pattern.event).holes) {
            let kinds = if slot.is_this() { this } else { slot.kinds() };
            if kinds & hole.kinds == 0 && kinds != 0 {
                let message = format!("this never happens to {}", model.describe_kinds(kinds));
                let label = format!("it happens only to {}", model.describe_kinds(hole.kinds));
                let misfit = Diagnostic::error(Code::WrongTrigger, pattern.site, message);
                self.diagnostics.push(misfit.label(label));
            }
        }
    }

    fn card_ability(&mut self, card: &Card, ability: &Ability) {
        if let AbilityKind::Trigger(trigger) = &ability.kind
            && trigger.pattern.about().is_some()
        {
            return self.pattern(&trigger.pattern, 1 << card.kind);
        }
        let model = self.model;
        let is_at_home =
            |clause: &Clause| clause.subject.is_this() && model.works_outside_play(clause);
        let works_anywhere =
            !ability.clauses().is_empty() && ability.clauses().iter().all(is_at_home);
        // A kind that is never in play at all is refused among the lines that never work.
        if model.kinds[card.kind].is_fleeting
            && model.may_hold(model.in_play(), 1 << card.kind)
            && !works_anywhere
            && model.named_zones(ability).is_none()
        {
            let kind = self.model.describe_kinds(1 << card.kind);
            let message = format!("{kind} does not stay in play, so this would never work");
            let help = "Make it a kind of card that stays, or write it as a step that lasts \
                        `until end of turn`.";
            self.diagnostics
                .push(Diagnostic::error(Code::WrongTrigger, ability.site, message).help(help));
        }
    }
}
