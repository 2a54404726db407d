//! Carries a save's progress over to what the campaign calls things today.

use std::collections::BTreeSet;

use super::progress::{Progress, Score};
use super::{Opponent, Story};

impl Progress {
    /// A save may have both names, if it was played on before the campaign said `formerly`.
    pub fn follow_former_names(&mut self, story: &Story) {
        for opponent in &story.opponents {
            self.follow_opponent(opponent);
        }
        for achievement in &story.achievements {
            for former in &achievement.former_names {
                if let Some(old) = self.achievements.remove(former) {
                    let state = self.achievements.entry(achievement.name.clone());
                    let state = state.or_default();
                    *state = old.max(*state);
                }
            }
        }
        for ending in &story.endings {
            rename(&mut self.endings_seen, &ending.former_names, &ending.name);
        }
    }

    fn follow_opponent(&mut self, opponent: &Opponent) {
        for former in &opponent.former_names {
            if let Some(old) = self.opponents.remove(former) {
                let score = self.opponents.entry(opponent.name.clone());
                score.or_default().add(old);
            }
        }
        if let Some(score) = self.opponents.get_mut(&opponent.name) {
            for goal in &opponent.goals {
                rename(&mut score.goals, &goal.former_names, &goal.words);
            }
        }
        let rival = self.duel.as_mut().map(|duel| &mut duel.opponent);
        let names = [self.ending_after.as_mut(), self.run.as_mut(), rival];
        for name in names.into_iter().flatten() {
            if opponent.former_names.contains(name) {
                name.clone_from(&opponent.name);
            }
        }
    }
}

impl Score {
    fn add(&mut self, other: Self) {
        self.wins = self.wins.saturating_add(other.wins);
        self.losses = self.losses.saturating_add(other.losses);
        self.goals.extend(other.goals);
        self.has_prize |= other.has_prize;
    }
}

fn rename(names: &mut BTreeSet<String>, former_names: &[String], name: &str) {
    for former in former_names {
        if names.remove(former) {
            names.insert(name.to_owned());
        }
    }
}
