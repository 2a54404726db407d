//! `evc odds`: measures how hard a campaign is.

use std::path::PathBuf;

use evc_agents::AgentKind;
use evc_lab::{Challenge, Challenger, Odds};
use evc_player::printable;
use evc_terms::names::counted;
use evc_vm::Deck;

use crate::failure::Failure;
use crate::game::GameOption;
use crate::output::{self, QUIET, STRONG, paint};
use crate::running::{self, Running, fault_line};
use crate::{Outcome, seating};

/// Measure how hard a campaign's opponents, goals and achievements are for one deck
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:\n  evc odds\n  \
                        evc odds --deck mine.deck --against \"Night Owl\" --games 500")]
pub struct MeasureOdds {
    #[command(flatten)]
    game: GameOption,

    /// The player's: a .deck file or the name of a bundled deck [default: the starting deck]
    #[arg(long, value_name = "DECK")]
    deck: Option<PathBuf>,

    /// Who stands in for the player: random, greedy, learned, lookahead, mcts or mcts:N
    #[arg(long, default_value = "mcts:100")]
    agent: AgentKind,

    /// An opponent; give it again for each further one [default: all]
    #[arg(long, value_name = "NAME")]
    against: Vec<String>,

    /// For each opponent
    #[arg(long, value_name = "N", default_value_t = 100)]
    games: u64,

    #[command(flatten)]
    running: Running,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl MeasureOdds {
    pub fn run(&self) -> Outcome {
        let rules = self.game.load_campaign()?;
        let story = rules.story().cloned().unwrap_or_default();
        let deck = match &self.deck {
            Some(deck) => seating::find_deck(&rules, deck)?,
            None => Deck::of(&rules, &story.starting_deck).map_err(Failure::wrong_call)?,
        };
        let challenger = Challenger {
            deck,
            agent: self.agent,
        };
        let opponents = match self.against.is_empty() {
            true => story.opponents.into_iter().map(|who| who.name).collect(),
            false => self.against.clone(),
        };
        let challenges = (opponents.iter())
            .map(|who| Challenge::new(&rules, &challenger, who))
            .collect::<Result<Vec<_>, _>>()
            .map_err(Failure::wrong_call)?;
        let agents = Vec::from_iter(challenges.iter().flat_map(Challenge::agents));
        self.running.prepare(&agents, &[&rules]);
        let seed = self.running.seed();
        let total = self.games.saturating_mul(challenges.len() as u64);
        let measured: Vec<Odds> = self.running.work(total, |workers| {
            let mut measured: Vec<Odds> = Vec::new();
            for challenge in &challenges {
                if measured.last().is_none_or(|odds| odds.gave_up.is_none()) {
                    measured.push(challenge.measure(self.games, seed, workers));
                }
            }
            measured
        });
        let gave_up = measured.last().and_then(|odds| odds.gave_up.as_deref());
        let format = evc_lab::result_format(gave_up.is_some());
        match self.json {
            true => output::json(&serde_json::json!({ "format": format, "opponents": measured })),
            false => output::line(table(&measured)),
        }
        let faulty = measured.iter().map(|odds| odds.faulty).sum();
        Ok(running::status(faulty, running::is_interrupted(), gave_up))
    }
}

fn table(measured: &[Odds]) -> String {
    let row = |count: u64, games: u64, words: &str| {
        let share = 100.0 * count as f64 / games.max(1) as f64;
        printable(&format!("{share:6.1}%  {words}"))
    };
    let mut rows = vec![paint(STRONG, "Wins, and wins in which a goal was met")];
    for odds in measured {
        rows.push(row(odds.wins, odds.games, &odds.opponent));
        for (words, count) in &odds.goals {
            rows.push(paint(
                QUIET,
                &row(*count, odds.games, &format!("  {words}")),
            ));
        }
    }
    let games: u64 = measured.iter().map(|odds| odds.games).sum();
    let heading = format!("\nAchievements, in all {}", counted(games as usize, "game"));
    let achievements = measured.first().map_or(&[][..], |odds| &odds.achievements);
    rows.extend((!achievements.is_empty()).then(|| paint(STRONG, &heading)));
    for (index, (name, _)) in achievements.iter().enumerate() {
        let count = measured.iter().map(|odds| odds.achievements[index].1).sum();
        rows.push(row(count, games, name));
    }
    for odds in measured.iter().filter(|odds| odds.faulty > 0) {
        let (faulty, games) = (odds.faulty, odds.games);
        let heading = format!(
            "Faulty games against {}: {faulty} of {games}",
            odds.opponent
        );
        rows.push(format!("\n{}", paint(STRONG, &heading)));
        rows.extend(odds.faults.iter().map(fault_line));
    }
    rows.join("\n")
}
