//! Measures how strong the agents are, and how long they think.
//!
//! `cargo bench --bench ai` plays every match. Words after `--` keep only the matches that have
//! them all in their name, and a number there scales the games, as a percentage.

mod common;

use std::collections::HashMap;
use std::time::{Duration, Instant};

use evc_agents::{AgentKind, Training};
use evc_testing::{Shelf, repository};
use evc_vm::{Deck, Ending, Rules, Seed, Setup};

const THEMED: [&str; 6] = ["undead", "clowns", "bees", "robots", "office", "heroes"];

/// It is played with random decks.
const HEARTHSTONE: &str = "hearthstone";

/// The game, the agent that is measured, its opponent, and the games for each deck.
const MATCHES: [(&str, &str, &str, u64); 15] = [
    ("evil-cards", "learned", "greedy", 1000),
    ("evil-cards", "learned", "lookahead", 300),
    (HEARTHSTONE, "learned", "greedy", 1000),
    (HEARTHSTONE, "learned", "lookahead", 200),
    ("reapers", "learned", "greedy", 1000),
    ("bazaar", "learned", "greedy", 1000),
    ("evil-cards", "mcts", "greedy", 60),
    ("evil-cards", "mcts", "lookahead", 30),
    ("evil-cards", "mcts:100", "greedy", 60),
    ("evil-cards", "lookahead", "greedy", 100),
    ("reapers", "mcts", "random", 30),
    ("bazaar", "mcts", "random", 12),
    ("cardio", "mcts", "random", 100),
    ("cardio", "random", "random", 1000),
    ("relics", "mcts", "random", 4),
];

#[derive(Default)]
struct Tally {
    games: u32,
    wins: u32,
    /// For each decision with more than one option.
    thinking: Vec<Duration>,
}

fn main() {
    let arguments: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let (numbers, words): (Vec<_>, Vec<_>) = arguments
        .iter()
        .partition(|word| word.parse::<u64>().is_ok());
    let percent: u64 = numbers
        .first()
        .map_or(100, |number| number.parse().expect("it is a number"));
    let mut loaded = HashMap::new();
    for (game, agent, opponent, games) in MATCHES {
        if words
            .iter()
            .all(|word| [game, agent, opponent].contains(&word.as_str()))
        {
            let agents = [agent, opponent].map(|name| name.parse().expect("it is an agent"));
            let (rules, is_trained) = loaded.entry(game).or_insert_with(|| (load(game), false));
            if agents.contains(&AgentKind::Learned) && !std::mem::replace(is_trained, true) {
                train(rules);
            }
            measure(rules, agents, (games * percent / 100).max(2));
        }
    }
}

fn load(game: &str) -> Rules {
    match game {
        HEARTHSTONE => Shelf::at(repository().join("tests/peers").join(game)).build(),
        _ => common::built_in_game(game),
    }
}

fn train(rules: &Rules) {
    let (mut training, start) = (
        Training::new(&[rules], Training::USUAL_BUDGET),
        Instant::now(),
    );
    while training.step(&|jobs| evc_host::threads::each(jobs)) {}
    rules.policy(|| training.policy());
    println!(
        "{}: learned from {} games in {:.1?}",
        rules.name(),
        training.games(),
        start.elapsed()
    );
}

/// Mirror matches of the themed decks where the game has them, and else its default decks.
fn pairings(rules: &Rules) -> Vec<Vec<Deck>> {
    if rules.name() == HEARTHSTONE {
        return vec![vec![Deck::random(); 2]];
    }
    let mirrors: Result<_, _> = THEMED
        .iter()
        .map(|name| rules.deck(name).map(|deck| vec![deck; 2]))
        .collect();
    mirrors.unwrap_or_else(|_| vec![(0..2).filter_map(|seat| rules.default_deck(seat)).collect()])
}

fn measure(rules: &Rules, agents: [AgentKind; 2], games: u64) {
    let seats = if rules.is_solo() { 1 } else { 2 };
    let mut tally = Tally::default();
    let mut by_deck = Vec::new();
    for (decks, run) in pairings(rules).into_iter().zip(1..) {
        let (name, wins_before) = (decks[0].name().to_owned(), tally.wins);
        let setup = Setup::new(rules, decks).expect("the decks are the game's own");
        for number in 0..games {
            play(
                &setup,
                agents,
                (number % seats) as usize,
                Seed(run).of_game(number),
                &mut tally,
            );
        }
        by_deck.push(format!(
            "{name} {:.0}",
            f64::from(tally.wins - wins_before) * 100.0 / games as f64
        ));
    }
    let (low, high) = wilson(f64::from(tally.wins), f64::from(tally.games));
    tally.thinking.sort_unstable();
    let mean = tally.thinking.iter().sum::<Duration>() / tally.thinking.len() as u32;
    println!(
        "{}, {} against {}: wins {} of {}, {:.1}% ({low:.1} to {high:.1}); a decision takes {mean:.1?}, and 99% under {:.1?}",
        rules.name(),
        agents[0],
        agents[1],
        tally.wins,
        tally.games,
        f64::from(tally.wins) * 100.0 / f64::from(tally.games),
        tally.thinking[tally.thinking.len() * 99 / 100],
    );
    if by_deck.len() > 1 {
        println!("    {}", by_deck.join(", "));
    }
}

/// A draw is no win.
fn play(
    setup: &Setup,
    [measured, opponent]: [AgentKind; 2],
    own_seat: usize,
    seed: Seed,
    tally: &mut Tally,
) {
    let mut agents = [0, 1]
        .map(|seat| if seat == own_seat { measured } else { opponent }.build(seed.of_seat(seat)));
    let mut game = setup.start(seed);
    while let Some(decision) = game.decision() {
        let (seat, start) = (decision.seat(), Instant::now());
        let option = agents[seat].choose(decision.into());
        if seat == own_seat && decision.option_count() > 1 {
            tally.thinking.push(start.elapsed());
        }
        game.apply(seat, option).expect("it is one of the options");
    }
    tally.games += 1;
    tally.wins += u32::from(game.ending() == Some(&Ending::Won(own_seat)));
}

/// The 95% interval, in percent.
fn wilson(wins: f64, games: f64) -> (f64, f64) {
    let z = 1.96f64;
    let centre = wins + z * z / 2.0;
    let margin = z * (wins * (games - wins) / games + z * z / 4.0).sqrt();
    let percent = 100.0 / (games + z * z);
    ((centre - margin) * percent, (centre + margin) * percent)
}
