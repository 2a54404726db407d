//! What stands outside all cards: an ability of the rules, or a standing check.

use evc_dsl::Line;
use evc_model::*;

use super::ability::AbilityHeading;
use super::other::Antecedent;
use super::{Binding, Parser, Resolver, Scope, Use, ability, condition, selection};

pub enum Rule {
    Ability(Ability),
    /// Its steps know the card or the player by its hole.
    Check {
        due: Selection,
        is_at_once: bool,
        hole: Box<Hole>,
        steps: Block,
    },
}

enum RuleHeading {
    Ability((AbilityHeading, Option<Written>)),
    Check(Box<Selection>, bool),
}

impl Resolver<'_> {
    pub fn rule(&mut self, line: &Line) -> Option<Rule> {
        let mut scope = Scope::default();
        let heading = self.read(&line.atoms, &Scope::pure(), |parser| {
            // The game's own events come first.
            let ability =
                parser.attempt(|p| ability::worded_heading(p).filter(|_| p.end().is_some()));
            (ability.map(RuleHeading::Ability)).or_else(|| check_heading(parser))
        });
        match heading {
            None => {
                self.pass_over_ability(line, &scope);
                None
            }
            Some(RuleHeading::Ability(heading)) => {
                Some(Rule::Ability(self.ability_under(line, heading, &scope)))
            }
            Some(RuleHeading::Check(due, is_at_once)) => {
                let hole = Hole::new(Name::new("it", self.site(line)), due.item, due.kinds);
                let subject = Binding::new(hole.local(), hole.ty, hole.kinds);
                scope.mention(subject);
                scope.antecedents.push(Antecedent::close(subject));
                let lines = self.required_body(line);
                Some(Rule::Check {
                    steps: self.block(lines, &scope),
                    hole: Box::new(hole),
                    due: *due,
                    is_at_once,
                })
            }
        }
    }
}

/// "whenever a unit has no health left, at once"
fn check_heading(parser: &mut Parser<'_>) -> Option<RuleHeading> {
    parser.words("whenever")?;
    let start = parser.at;
    let mut due = selection::read(parser, Use::Test)?;
    (due.is_a_test() && due.item != Ty::Design).then_some(())?;
    let member = Binding::candidate_of(&due);
    let holds = parser.within(parser.scope.about(member), |parser| {
        parser
            .attempt(|parser| condition::statement_about_member(parser, start, member.at(due.site)))
    });
    // A `where` says enough.
    let has_clause = parser.takes_yielding && matches!(due.filters.last(), Some(Filter::Where(_)));
    (holds.is_some() || has_clause).then_some(())?;
    due.filters.extend(holds.map(Filter::Where));
    due.take = Take::All;
    parser.comma();
    Some(RuleHeading::Check(Box::new(due), parser.eat("at once")))
}
