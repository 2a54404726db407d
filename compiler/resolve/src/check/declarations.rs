//! Refuses words that mean nothing until the rules have declared teams, a final score or melds.

use evc_model::walk::{Node, Owner, Portion};
use evc_model::{Body, Builtin, Code, Diagnostic, ExprKind, Model, StmtKind};

const TEAMS: (&str, &str) = (
    "teams",
    "In the `game` block write `teams 1 and 3, 2 and 4`, `everybody is on one team` or `teams form in play`.",
);
const FINAL_SCORE: (&str, &str) = (
    "final score",
    "In the `game` block write a line such as `final score = your points`.",
);
const MELDS: (&str, &str) = (
    "melds",
    "Declare them: `melds { sets of 3 or more by rank; runs of 3 or more by rank within suit }`.",
);

pub(super) fn check<'a>(model: &'a Model, portion: Portion<'a>, diagnostics: &mut Vec<Diagnostic>) {
    model.walk_in(portion, &mut |owner, node| {
        let (call, site) = match node {
            _ if matches!(owner, Owner::Phrase(id) if model.phrase(id).is_kernel) => return,
            Node::Expr(expr) => match &expr.kind {
                ExprKind::Ally => (None, expr.site),
                ExprKind::Call(call) => (Some(call), expr.site),
                _ => return,
            },
            Node::Stmt(step) if let StmtKind::Do(call, _) = &step.kind => (Some(call), step.site),
            _ => return,
        };
        let (missing, help) = match call.map(|call| &model.phrase(call.phrase).body) {
            None | Some(Body::Builtin(Builtin::Join)) if !model.has_teams() => TEAMS,
            Some(Body::Builtin(Builtin::FinishByScore))
                if model.game.final_score.score.is_none() =>
            {
                FINAL_SCORE
            }
            Some(Body::Builtin(Builtin::Meld(_))) if model.melds.is_none() => MELDS,
            _ => return,
        };
        let message = format!("this game has no {missing}");
        diagnostics.push(Diagnostic::error(Code::NothingToReferTo, site, message).help(help));
    });
}
