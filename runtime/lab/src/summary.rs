//! The totals of a run, which can be stored and added up.

use evc_vm::Game;
use serde::{Deserialize, Serialize};

use crate::faults::{Failure, keep_first};
use crate::merge::{self, Part, Total, come_to, result_format};
use crate::outcome::Outcome;
use crate::{FaultyGame, MergeError, Outcomes, Shard, Spread};

/// What must be the same for shards to belong together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Run {
    pub game: String,
    pub behaviour: String,
    pub decks: Vec<String>,
    pub deck_hashes: Vec<String>,
    pub agents: Vec<String>,
    pub seed: String,
    pub games: u64,
}

/// It holds nothing that varies from run to run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    format: u32,
    command: String,
    /// With the faulty ones.
    pub games: u64,
    #[serde(flatten)]
    pub outcomes: Outcomes,
    /// In a game with teams, each that there was at the end of a game, in the order of the seats.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub teams: Vec<TeamTotals>,
    /// How often each seat ended out of the game, if it ever was with more than two seats.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub eliminated: Vec<u64>,
    /// For each seat, if the rules have a final score.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub scores: Vec<Spread>,
    /// Of the games that are not faulty.
    pub mean_rounds: f64,
    rounds: u64,
    pub faulty: u64,
    pub faults: Vec<FaultyGame>,
    /// The run was stopped before all its games were played.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub interrupted: bool,
    /// It was stopped because its games kept failing, the last of them with this problem.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gave_up: Option<String>,
    run: Run,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shard: Option<Shard>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TeamTotals {
    /// From 0.
    pub seats: Vec<usize>,
    /// Those at whose end these seats were a team.
    pub games: u64,
    pub wins: u64,
}

/// What counts of one game.
pub(crate) struct Played {
    outcome: Outcome,
    rounds: u32,
    teams: Vec<Vec<usize>>,
    eliminated: Vec<usize>,
    scores: Vec<i64>,
}

impl Played {
    #[inline]
    pub fn of(game: &mut Game) -> Result<Self, Failure> {
        Ok(Self {
            outcome: Outcome::of(game)?,
            rounds: game.round(),
            teams: if game.rules().has_teams() {
                game.teams()
            } else {
                Vec::new()
            },
            // Of two players, the one who is out has just lost.
            eliminated: if game.seats() > 2 {
                game.eliminated()
            } else {
                Vec::new()
            },
            scores: game.final_scores().unwrap_or_default(),
        })
    }
}

impl Summary {
    pub(crate) fn new(run: Run, shard: Shard) -> Self {
        Self {
            format: result_format(false),
            command: "sim".into(),
            interrupted: false,
            gave_up: None,
            games: 0,
            outcomes: Outcomes::new(run.agents.len()),
            teams: Vec::new(),
            eliminated: Vec::new(),
            scores: Vec::new(),
            mean_rounds: 0.0,
            rounds: 0,
            faulty: 0,
            faults: Vec::new(),
            run,
            shard: (shard != Shard::WHOLE).then_some(shard),
        }
    }

    pub fn game(&self) -> &str {
        &self.run.game
    }

    /// The name of each seat's deck, and that of its agent.
    pub fn seats(&self) -> impl Iterator<Item = (&str, &str)> {
        let deck = |seat: usize| self.run.decks.get(seat).map_or("", String::as_str);
        (self.run.agents.iter().enumerate()).map(move |(seat, agent)| (deck(seat), agent.as_str()))
    }

    pub fn seed(&self) -> &str {
        &self.run.seed
    }

    #[inline]
    pub(crate) fn add(&mut self, game: Played) {
        self.games += 1;
        self.rounds += u64::from(game.rounds);
        self.outcomes.record(game.outcome);
        for seats in game.teams {
            let wins = game.outcome.has_won(seats[0]).into();
            self.add_team(TeamTotals {
                seats,
                games: 1,
                wins,
            });
        }
        for seat in game.eliminated {
            self.eliminated.resize(self.run.agents.len(), 0);
            self.eliminated[seat] += 1;
        }
        for (seat, &score) in game.scores.iter().enumerate() {
            self.scores.resize_with(game.scores.len(), Spread::default);
            self.scores[seat].record(score);
        }
    }

    fn add_team(&mut self, team: TeamTotals) {
        match self
            .teams
            .binary_search_by(|other| other.seats.cmp(&team.seats))
        {
            Ok(known) => {
                self.teams[known].games.add(&team.games);
                self.teams[known].wins.add(&team.wins);
            }
            Err(place) => self.teams.insert(place, team),
        }
    }

    /// Whether every game had the same teams, and some seat a partner.
    pub fn has_fixed_teams(&self) -> bool {
        self.teams.iter().any(|team| team.seats.len() > 1)
            && self
                .teams
                .iter()
                .all(|team| team.games == self.games - self.faulty)
    }

    pub(crate) fn add_fault(&mut self, fault: FaultyGame) {
        self.games += 1;
        self.faulty += 1;
        keep_first(&mut self.faults, [fault]);
    }

    pub(crate) fn plus(mut self, other: Self) -> Self {
        self.games += other.games;

        self.faulty += other.faulty;
        self.rounds.add(&other.rounds);
        self.outcomes.add(&other.outcomes);
        other.teams.into_iter().for_each(|team| self.add_team(team));
        self.eliminated
            .resize(self.eliminated.len().max(other.eliminated.len()), 0);
        self.eliminated.add(&other.eliminated);
        self.scores
            .resize_with(self.scores.len().max(other.scores.len()), Spread::default);
        self.scores.add(&other.scores);
        let is_plain =
            self.teams.is_empty() && self.eliminated.is_empty() && self.scores.is_empty();
        self.format = result_format(self.outcomes.has_additions() || !is_plain);
        keep_first(&mut self.faults, other.faults);
        self.mean_rounds = self.rounds as f64 / (self.games - self.faulty).max(1) as f64;
        self
    }

    /// Notes why the run gave up, if it did.
    pub(crate) fn note_giving_up(&mut self, problem: Option<String>) {
        self.format = self.format.max(result_format(problem.is_some()));
        self.gave_up = problem;
    }

    /// Adds up all the shards of one run, to just what the whole run would have given.
    pub fn merge(parts: Vec<Self>) -> Result<Self, MergeError> {
        let whole = Self::new(merge::check(&parts)?.run.clone(), Shard::WHOLE);
        Ok(parts.into_iter().fold(whole, Self::plus))
    }
}

impl Part for Summary {
    fn format(&self) -> u32 {
        self.format
    }

    fn shard(&self) -> Shard {
        self.shard.unwrap_or(Shard::WHOLE)
    }

    fn is_interrupted(&self) -> bool {
        self.interrupted
    }

    fn gave_up(&self) -> Option<&str> {
        self.gave_up.as_deref()
    }

    fn is_sound(&self) -> bool {
        let seats = self.run.agents.len();
        let Some(ended) = self.outcomes.games() else {
            return false;
        };
        let is_team = |team: &TeamTotals| {
            team.seats.iter().all(|&seat| seat < seats)
                && !team.seats.is_empty()
                && team.wins <= team.games
                && team.games <= ended
        };
        come_to([&ended, &self.faulty], self.games)
            && self.shard().size(self.run.games) == self.games
            && self.outcomes.wins.len() == seats
            && self.teams.iter().all(is_team)
            && [self.eliminated.len(), self.scores.len()]
                .iter()
                .all(|count| [0, seats].contains(count))
            && self
                .scores
                .iter()
                .all(|scores| come_to(scores.games.values(), ended))
    }

    fn comparisons(&self, other: &Self) -> Vec<(bool, &'static str)> {
        let (one, two) = (&self.run, &other.run);
        vec![
            (one.game == two.game, "games"),
            (one.behaviour == two.behaviour, "cards or rules"),
            (one.deck_hashes == two.deck_hashes, "decks"),
            (one.agents == two.agents, "agents"),
            (one.seed == two.seed, "seeds"),
            (one.games == two.games, "numbers of games"),
        ]
    }
}
