//! The words that say when a goal is met or missed.

use evc_model::*;
use evc_resolve::Parser;
use evc_runtime::referee::GoalState;

/// "as soon as you have 5 units", "on winning, if round is 3", "when you play a relic"
pub(super) fn goal_line(parser: &mut Parser<'_>, outcome: GoalState) -> Option<GoalLine> {
    let line = |moment, condition| GoalLine {
        outcome,
        moment,
        condition,
    };
    if parser.eat("as soon as") {
        return Some(line(Moment::Lull, Some(parser.value(Ty::Flag)?)));
    }
    let moment = if parser.eat("on winning") {
        Moment::Win
    } else if parser.eat("at") {
        Moment::Event(parser.phase_pattern(false)?)
    } else {
        parser.words("when")?;
        Moment::Event(parser.event_pattern()?)
    };
    let scope = match &moment {
        Moment::Event(pattern) => parser.event_scope(pattern, true),
        Moment::Lull | Moment::Win => parser.scope.clone(),
    };
    let condition = parser.attempt(|parser| {
        parser.comma();
        parser.words("if")?;
        parser.within(scope, |parser| parser.value(Ty::Flag))
    });
    Some(line(moment, condition))
}
