//! Abilities that a step gives to cards.

use evc_dsl::Line;
use evc_model::*;

use super::{Parser, Resolver, Scope, phrase, step, value};

/// "it gains", "until end of turn, each of your minions gains", "give it"
pub(super) fn heading(parser: &mut Parser<'_>) -> Option<(Expr, Vec<EventPattern>)> {
    (parser.takes_yielding && parser.scope.has_body).then_some(())?;
    let start = parser.at;
    let until = parser.attempt(step::until).unwrap_or_default();
    parser.comma();
    let is_given = parser.eat("give");
    let holder = phrase::several(parser, Ty::Cards)?;
    if !is_given {
        parser.words("gains")?;
    }
    value::require_effect(parser, start).map(|()| (holder, until))
}

impl Resolver<'_> {
    pub(super) fn grant(
        &mut self,
        line: &Line,
        holder: Expr,
        until: Vec<EventPattern>,
        scope: &Scope,
    ) -> StmtKind {
        // They are the holder's own words, and go on from nothing that was said.
        let scope = Scope {
            names: scope.lingering().names,
            broken: scope.broken.clone(),
            ..Scope::of_card(holder.kinds)
        };
        let abilities = self.abilities_under(line, &scope);
        StmtKind::Grant(Box::new(Grant {
            holder,
            abilities,
            until,
        }))
    }

    /// Each line is an ability, or just what a static one would say.
    pub(super) fn abilities_under(&mut self, line: &Line, scope: &Scope) -> Vec<Ability> {
        let lines = self.required_body(line).iter();
        let abilities = lines.filter_map(|child| match child.body {
            Some(_) => self.ability(child, scope),
            None => Some(self.static_ability(
                std::slice::from_ref(child),
                None,
                self.site(child),
                scope,
            )),
        });
        abilities.collect()
    }
}
