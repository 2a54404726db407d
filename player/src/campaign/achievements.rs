//! What a player has to show for it: achievements and endings.

use super::{AchievementState, Campaign, Ending, Result, Reward, Speech, refuse};

impl Campaign {
    pub fn achievement(&self, name: &str) -> AchievementState {
        let state = self.progress.achievements.get(name);
        state.copied().unwrap_or_default()
    }

    /// Hands over the reward of an achievement that has been earned.
    pub fn redeem(&mut self, name: &str) -> Result<Reward> {
        let found = (self.story.achievements.iter()).find(|other| other.name == name);
        let reward = match (found, self.achievement(name)) {
            (Some(achievement), AchievementState::Earned) => achievement.reward.clone(),
            (_, AchievementState::Redeemed) => {
                return refuse(format!("You have had the reward for {name}."));
            }
            _ => return refuse(format!("You have not earned {name}.")),
        };
        self.change(|progress| {
            progress.receive(&reward);
            (progress.achievements).insert(name.to_owned(), AchievementState::Redeemed);
        })?;
        Ok(reward)
    }

    /// Those that the player is to choose among now.
    pub fn endings(&self) -> Vec<&Ending> {
        let after = self.progress.ending_after.as_ref();
        let endings = self.story.endings.iter();
        (endings.filter(|ending| Some(&ending.after) == after)).collect()
    }

    /// Gives its scene. Play goes on afterwards.
    pub fn choose_ending(&mut self, name: &str) -> Result<Vec<Speech>> {
        let Some(ending) = self.endings().into_iter().find(|other| other.name == name) else {
            return refuse(format!("{name} is no ending that you can choose now."));
        };
        let scene = ending.scene.clone();
        self.change(|progress| {
            progress.ending_after = None;
            progress.endings_seen.insert(name.to_owned());
        })?;
        Ok(scene)
    }

    pub fn endings_seen(&self) -> Vec<&str> {
        let names = self.story.endings.iter().map(|ending| ending.name.as_str());
        (names.filter(|name| self.progress.endings_seen.contains(*name))).collect()
    }
}
