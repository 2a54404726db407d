//! Where a player may go, and whom they may challenge.

use evc_terms::names::{counted, listed};

use super::progress::Progress;
use super::{Campaign, Door, Opponent, Result, Story};

/// How things stand between the player and one opponent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// Why they cannot be challenged now.
    pub obstacle: Option<String>,
    pub wins: u32,
    pub losses: u32,
    /// For each of their goals, whether it has ever been met in a won game.
    pub goals_met: Vec<bool>,
    pub has_prize: bool,
}

/// A series that is under way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run {
    pub series: String,
    pub wins: usize,
    pub length: usize,
    pub next: String,
}

/// A stamp stays with the player if either its name or its holder's does.
pub(super) fn stamps<'a>(story: &'a Story, progress: &Progress) -> Vec<&'a str> {
    let held = story.opponents.iter().filter_map(|holder| {
        let stamp = holder.stamp.as_deref()?;
        (progress.stamps.contains(stamp) || progress.has_beaten(&holder.name)).then_some(stamp)
    });
    held.collect()
}

impl Campaign {
    pub fn stamps(&self) -> Vec<&str> {
        stamps(&self.story, &self.progress)
    }

    pub fn is_open(&self, room: &str) -> bool {
        self.story.open_rooms(&self.stamps()).contains(&room)
    }

    /// What a door still needs, if it is locked.
    pub fn lock(&self, door: &Door) -> Option<String> {
        let held = self.stamps();
        let mut missing = door.stamps.clone();
        missing.retain(|stamp| !held.contains(&stamp.as_str()));
        (!door.opens_with(&held)).then(|| match missing.len() {
            0 => format!("needs {}", counted(door.stamp_count as usize, "stamp")),
            1 => format!("needs the {} stamp", missing[0]),
            _ => format!("needs the {} stamps", listed(&missing, "and")),
        })
    }

    pub fn standing(&self, opponent: &str) -> Standing {
        let Some(opponent) = self.story.opponent(opponent) else {
            return Standing {
                obstacle: Some(format!("There is no opponent called {opponent}.")),
                ..Standing::default()
            };
        };
        let score = self.progress.opponents.get(&opponent.name);
        let score = score.cloned().unwrap_or_default();
        let goals = opponent.goals.iter();
        Standing {
            obstacle: self.obstacle(opponent),
            wins: score.wins,
            losses: score.losses,
            goals_met: goals
                .map(|goal| score.goals.contains(&goal.words))
                .collect(),
            has_prize: score.has_prize,
        }
    }

    /// Those who can be challenged, and are unbeaten or lead on in a series.
    pub fn next_steps(&self) -> Vec<&Opponent> {
        let is_ahead =
            |name: &str| !self.progress.has_beaten(name) || self.unfinished_series(name).is_some();
        (self.story.opponents.iter())
            .filter(|opponent| is_ahead(&opponent.name) && self.obstacle(opponent).is_none())
            .collect()
    }

    pub fn run(&self) -> Option<Run> {
        let next = self.progress.run.clone()?;
        let (series, wins) = self.unfinished_series(&next)?;
        Some(Run {
            series: series.name.clone(),
            wins,
            length: series.opponents.len(),
            next,
        })
    }

    /// The series starts again from its first opponent. A duel in it is conceded.
    pub fn give_up_run(&mut self) -> Result<()> {
        if self.run().is_some() && self.recording.is_some() {
            return self.concede().map(drop);
        }
        self.change(|progress| progress.run = None)
    }

    /// Once a series has been won, its opponents can be met one by one.
    pub(crate) fn unfinished_series(&self, opponent: &str) -> Option<(&super::Series, usize)> {
        let (series, place) = self.story.series_of(opponent)?;
        (!self.progress.has_beaten(series.opponents.last()?)).then_some((series, place))
    }

    fn obstacle(&self, opponent: &Opponent) -> Option<String> {
        if !self.is_open(&opponent.room) {
            return Some(format!("The way to {} is locked.", opponent.room));
        }
        let mut first = opponent.after.clone();
        first.retain(|other| !self.progress.has_beaten(other));
        if !first.is_empty() {
            return Some(format!("Beat {} first.", listed(&first, "and")));
        }
        match (self.run(), self.unfinished_series(&opponent.name)) {
            (Some(run), _) if run.next == opponent.name => None,
            (Some(Run { series, next, .. }), _) => Some(format!(
                "You are in the middle of {series}. Play {next}, or give it up."
            )),
            (None, Some((series, place))) if place > 0 => Some(match &series.opponents[..place] {
                [only] => format!("Beat {only} right before."),
                earlier => format!("Beat {} in a row first.", listed(earlier, "and")),
            }),
            (None, _) => None,
        }
    }
}
