//! The words that say when a goal is met or missed.

use evc_campaign::GoalState;
use evc_model::*;
use evc_resolve::{Parser, ability, phrase, value};

/// "as soon as you have 5 units", "on winning, if round is 3", "when you play a relic"
pub(super) fn goal_line(parser: &mut Parser<'_>, outcome: GoalState) -> Option<GoalLine> {
    let line = |moment, condition| GoalLine {
        outcome,
        moment,
        condition,
    };
    if parser.eat("as soon as") {
        return Some(line(Moment::Lull, Some(value::of_type(parser, Ty::Flag)?)));
    }
    let moment = if parser.eat("on winning") {
        Moment::Win
    } else if parser.eat("at") {
        Moment::Event(ability::phase_pattern(parser, false)?)
    } else {
        parser.words("when")?;
        Moment::Event(phrase::event_pattern(parser)?)
    };
    let scope = match &moment {
        Moment::Event(pattern) => ability::event_scope(parser, pattern, true),
        Moment::Lull | Moment::Win => parser.scope.clone(),
    };
    let condition = parser.attempt(|parser| {
        parser.comma();
        parser.words("if")?;
        parser.within(scope, |parser| value::of_type(parser, Ty::Flag))
    });
    Some(line(moment, condition))
}
