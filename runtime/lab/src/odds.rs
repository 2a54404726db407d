//! How hard a campaign is for one deck: how often it beats each opponent, meets their goals, and
//! earns each achievement.

use evc_agents::AgentKind;
use evc_campaign::{Opponent, Story};
use evc_vm::referee::{Referee, Verdicts};
use evc_vm::{Deck, Rules, Seed, Setup};
use serde::Serialize;

use crate::faults::{Failure, keep_first};
use crate::outcome::Outcome;
use crate::patience::Patience;
use crate::{FaultyGame, Simulation, Workers};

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
    /// So many of the games did not end properly. Nothing was won, met or earned in them.
    pub faulty: u64,
    /// The first of them.
    pub faults: Vec<FaultyGame>,
    /// The run was stopped because its games kept failing, the last of them with this problem.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gave_up: Option<String>,
}

/// A challenger against one opponent, who plays with their own deck and agent.
#[derive(Clone, Debug)]
pub struct Challenge {
    story: Story,
    opponent: Opponent,
    setup: Setup,
    agents: [AgentKind; 2],
    referee: Referee,
}

impl Challenge {
    pub fn new(rules: &Rules, challenger: &Challenger, opponent: &str) -> Result<Self, String> {
        let referee = Referee::of(rules)?;
        let story = rules.story().cloned().unwrap_or_default();
        let opponent = story.opponent(opponent).cloned().ok_or_else(|| {
            let known = story.opponents.iter().map(|other| other.name.as_str());
            evc_terms::names::unknown("opponent", opponent, known)
        })?;
        let decks = vec![challenger.deck.clone(), Deck::of(rules, &opponent.deck)?];
        Ok(Self {
            setup: Setup::new(rules, decks).map_err(|error| error.to_string())?,
            agents: [challenger.agent, opponent.agent.parse()?],
            story,
            opponent,
            referee,
        })
    }

    /// The challenger's, and the opponent's.
    pub fn agents(&self) -> [AgentKind; 2] {
        self.agents
    }

    pub fn measure(&self, games: u64, seed: Seed, workers: &Workers<'_>) -> Odds {
        let simulation = Simulation::new(self.setup.clone(), &self.agents, seed, games);
        let new_tally = || Odds::none(&self.story, &self.opponent);
        let play = |_: &mut Odds, number| {
            let recording = simulation.recording(number);
            let has_won = Outcome::of(recording.game())?.has_won(0);
            let verdicts = self.referee.judge(recording.record());
            Ok((has_won, verdicts.map_err(Failure::new)?))
        };
        let count = |tally: &mut Odds, number, result| {
            tally.games += 1;
            match result {
                Ok((has_won, verdicts)) => self.count(tally, &verdicts, has_won),
                Err(problem) => {
                    tally.faulty += 1;
                    let fault = FaultyGame::new(number, seed.of_game(number), problem);
                    keep_first(&mut tally.faults, [fault]);
                }
            }
        };
        let mut patience = Patience::default();
        let tallies = workers.share_out(0..games, 1, &mut patience, new_tally, play, count);
        Odds {
            gave_up: patience.gave_up(),
            ..tallies.into_iter().fold(new_tally(), Odds::plus)
        }
    }

    fn count(&self, tally: &mut Odds, verdicts: &Verdicts, has_won: bool) {
        tally.wins += u64::from(has_won);
        for ((_, count), goal) in tally.goals.iter_mut().zip(&self.opponent.goals) {
            *count += u64::from(has_won && verdicts.is_met(goal.verdict));
        }
        for ((_, count), feat) in tally.achievements.iter_mut().zip(&self.story.achievements) {
            *count += u64::from(verdicts.is_met(feat.verdict));
        }
    }
}

impl Odds {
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
        self.faulty += other.faulty;
        keep_first(&mut self.faults, other.faults);
        let goals = self.goals.iter_mut().zip(other.goals);
        let achievements = self.achievements.iter_mut().zip(other.achievements);
        for ((_, count), (_, more)) in goals.chain(achievements) {
            *count += more;
        }
        self
    }
}
