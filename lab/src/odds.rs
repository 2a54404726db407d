//! How hard a campaign is for one deck: how often it beats each opponent, meets their goals, and
//! earns each achievement.

use evc_runtime::bytecode::story::{Opponent, Story};
use evc_runtime::referee::Referee;
use evc_runtime::{AgentKind, Deck, Ending, Rules, Seed, Setup};
use serde::Serialize;

use crate::{Simulation, Workers};

/// The player's side of the games.
#[derive(Clone, Debug)]
pub struct Challenger {
    pub deck: Deck,
    pub agent: AgentKind,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Odds {
    pub opponent: String,
    pub games: u64,
    pub wins: u64,
    /// The words of each goal, and the won games in which it was met.
    pub goals: Vec<(String, u64)>,
    /// The name of each achievement, and the games in which it was earned.
    pub achievements: Vec<(String, u64)>,
}

impl Odds {
    /// The opponent plays with their own deck and agent. A faulty game counts as not won.
    pub fn measure(
        rules: &Rules,
        challenger: &Challenger,
        opponent: &str,
        games: u64,
        seed: Seed,
        workers: &Workers<'_>,
    ) -> Result<Self, String> {
        let referee = Referee::of(rules)?;
        let story = &rules.story().cloned().unwrap_or_default();
        let opponent = story.opponent(opponent).ok_or_else(|| {
            let known = story.opponents.iter().map(|other| other.name.as_str());
            evc_runtime::names::unknown("opponent", opponent, known)
        })?;
        let decks = vec![challenger.deck.clone(), Deck::of(rules, &opponent.deck)?];
        let setup = Setup::new(rules, decks).map_err(|error| error.to_string())?;
        let agents = [challenger.agent, opponent.agent.parse()?];
        let simulation = Simulation::new(setup, &agents, seed, games);
        let new_tally = || Self::none(story, opponent);
        let tallies = workers.share_out(0..games, 1, new_tally, |tally, numbers| {
            for recording in numbers.map(|number| simulation.recording(number)) {
                let has_won = recording.game().ending() == Some(&Ending::Won(0));
                let verdicts = referee.judge(recording.record()).unwrap_or_default();
                tally.games += 1;
                tally.wins += u64::from(has_won);
                for ((_, count), goal) in tally.goals.iter_mut().zip(&opponent.goals) {
                    *count += u64::from(has_won && verdicts.is_met(goal.verdict));
                }
                for ((_, count), feat) in tally.achievements.iter_mut().zip(&story.achievements) {
                    *count += u64::from(verdicts.is_met(feat.verdict));
                }
            }
        });
        Ok(tallies.into_iter().fold(new_tally(), Self::plus))
    }

    fn none(story: &Story, opponent: &Opponent) -> Self {
        let (goals, achievements) = (opponent.goals.iter(), story.achievements.iter());
        Self {
            opponent: opponent.name.clone(),
            goals: goals.map(|goal| (goal.words.clone(), 0)).collect(),
            achievements: achievements.map(|feat| (feat.name.clone(), 0)).collect(),
            ..Self::default()
        }
    }

    fn plus(mut self, other: Self) -> Self {
        self.games += other.games;
        self.wins += other.wins;
        let goals = self.goals.iter_mut().zip(other.goals);
        let achievements = self.achievements.iter_mut().zip(other.achievements);
        for ((_, count), (_, more)) in goals.chain(achievements) {
            *count += more;
        }
        self
    }
}
