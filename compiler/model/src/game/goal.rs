//! What a campaign watches for in a game.

use evc_campaign::GoalState;

use super::walk::Node;
use super::{Ability, EventPattern, Expr};
use crate::Site;

/// In all of it, `you` are the first player.
#[derive(Clone, Default)]
pub struct Watch {
    pub goals: Vec<Goal>,
    /// The campaign's own triggers, which keep count for its goals.
    pub triggers: Vec<Ability>,
}

/// A goal, a tip or an achievement. The first of its lines that comes true decides it.
#[derive(Clone)]
pub struct Goal {
    pub name: String,
    pub lines: Vec<GoalLine>,
    pub site: Site,
}

#[derive(Clone)]
pub struct GoalLine {
    pub outcome: GoalState,
    pub moment: Moment,
    pub condition: Option<Expr>,
}

#[derive(Clone)]
pub enum Moment {
    /// After each action and each phase, and at the end of the game.
    Lull,
    Win,
    Event(EventPattern),
}

impl Watch {
    pub fn roots(&self) -> impl Iterator<Item = Node<'_>> {
        let lines = self.goals.iter().flat_map(|goal| &goal.lines);
        let parts = lines.flat_map(|line| {
            let pattern = match &line.moment {
                Moment::Event(pattern) => Some(Node::Pattern(pattern)),
                Moment::Lull | Moment::Win => None,
            };
            (pattern.into_iter()).chain(line.condition.iter().map(Node::Expr))
        });
        parts.chain(self.triggers.iter().map(Node::Ability))
    }
}
