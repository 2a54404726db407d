//! Values of a choice that a player or chance picks.

use super::Parser;
use crate::model::*;

impl Parser<'_> {
    /// "a chosen colour", "a random colour", "that colour"
    pub(super) fn picked_member(&mut self) -> Option<Expr> {
        let start = self.at;
        if self.eat("that") {
            let ty = Ty::Choice(self.choice_name()?);
            let meaning = self.scope.that_member.filter(|member| member.ty == ty);
            return self.referent(start, meaning);
        }
        let is_chosen = self.one_of(&[("a chosen", true), ("a random", false)])?;
        let chooser = is_chosen.then(|| self.chooser(start));
        self.member_picked_by(start, chooser)
    }

    pub(super) fn member_picked_by(&mut self, start: usize, chooser: Option<Expr>) -> Option<Expr> {
        let set = self.choice_name()?;
        self.require_effect(start)?;
        let chooser = chooser.map(Box::new);
        let kind = ExprKind::PickedMember { set, chooser };
        Some(self.expr(start, Ty::Choice(set), kind))
    }

    fn choice_name(&mut self) -> Option<usize> {
        let sets = self.model.name_sets.iter().zip(0..);
        let choices = sets.filter(|(set, _)| !set.is_tags);
        self.longest_name("", choices.map(|(set, index)| (&set.name, index)))
    }
}
