//! Times the real `evc` binary, and a clone of a game. Run it with `cargo bench --bench speed`.
//!
//! If `EVC_SHARED` names a folder with `bench/baseline.rs`, which is Evil Cards written directly in
//! Rust for plain cards only, simulation is also given as a ratio to that. All trials take turns,
//! and the best time of each counts, so that a busy machine does not tilt the ratio.

mod common;

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use evc_agents::{Agent, Greedy};
use evc_vm::{Game, Seed, Setup};

const ROUNDS: usize = 7;
const BASELINE_GAMES: u32 = 500_000;
const PLAIN_GAMES: u32 = 100_000;
const THEMED_GAMES: u32 = 40_000;
const THEMED: [[&str; 2]; 3] = [
    ["bees", "clowns"],
    ["heroes", "office"],
    ["robots", "undead"],
];
const CLONES: u32 = 200_000;
/// A game of Evil Cards has about twice as many.
const MOVES_BEFORE_CLONING: usize = 40;

/// Something that is timed again and again.
struct Trial {
    name: String,
    /// Gives the seconds that one of its repetitions takes.
    measure: Box<dyn Fn() -> f64>,
    best: f64,
}

impl Trial {
    fn new(name: &str, measure: impl Fn() -> f64 + 'static) -> Self {
        Self {
            name: name.to_owned(),
            measure: Box::new(measure),
            best: f64::INFINITY,
        }
    }

    fn of_command(name: &str, arguments: &'static str) -> Self {
        Self::new(name, move || seconds(&mut evc(arguments)))
    }

    /// The time includes compiling the cards.
    fn of_match([first, second]: [&str; 2], games: u32) -> Self {
        let arguments = format!("sim --deck {first} --deck {second} --games {games} --threads 1");
        Self::new(&format!("{first} against {second}"), move || {
            seconds(&mut evc(&arguments)) / f64::from(games)
        })
    }

    fn run(&mut self) {
        self.best = self.best.min((self.measure)());
    }
}

fn main() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let mut baseline = std::env::var_os("EVC_SHARED").map(|shared| {
        let program = build_baseline(Path::new(&shared), folder.path());
        Trial::new("the baseline", move || {
            seconds(Command::new(&program).arg(BASELINE_GAMES.to_string()))
                / f64::from(BASELINE_GAMES)
        })
    });
    let mut plain = Trial::of_match(["plain-shapes", "plain-pasta"], PLAIN_GAMES);
    let mut themed = THEMED.map(|decks| Trial::of_match(decks, THEMED_GAMES));
    let mut commands = [
        Trial::of_command(
            "one level of the Arena sweep",
            "sweep --game arena --only 5 --threads 1",
        ),
        Trial::of_command(
            "a hint with six cards in hand",
            "hint tests/benches/six-in-hand.txt --game cardio",
        ),
        Trial::of_command("checking cards.evc", "check cards.evc"),
    ];
    let game = game_under_way();
    let mut cloning = Trial::new("cloning into an old game", move || seconds_to_clone(&game));

    for _ in 0..ROUNDS {
        let games = baseline.iter_mut().chain([&mut plain]).chain(&mut themed);
        (games.chain(&mut commands).chain([&mut cloning])).for_each(Trial::run);
    }

    let print_game = |name: &str, time: f64| {
        let ratio = (baseline.as_ref())
            .map(|baseline| format!(", {:4.1} times the baseline", time / baseline.best));
        let ratio = ratio.unwrap_or_default();
        println!("{name:36} {:6.1} µs a game{ratio}", time * 1e6);
    };
    for trial in baseline.iter().chain([&plain]).chain(&themed) {
        print_game(&trial.name, trial.best);
    }
    let themed_total: f64 = themed.iter().map(|trial| trial.best).sum();
    print_game("the six themed decks", themed_total / THEMED.len() as f64);
    for trial in &commands {
        println!("{:36} {:6.0} ms", trial.name, trial.best * 1e3);
    }
    println!("{:36} {:6.0} ns", cloning.name, cloning.best * 1e9);
}

fn build_baseline(shared: &Path, folder: &Path) -> PathBuf {
    let program = folder.join("baseline");
    let source = shared.join("bench/baseline.rs");
    seconds(
        Command::new("rustc")
            .args(["-C", "opt-level=3", "-o"])
            .arg(&program)
            .arg(source),
    );
    program
}

fn game_under_way() -> Game {
    let rules = common::built_in_game("evil-cards");
    let decks = THEMED[0].map(|name| rules.deck(name).expect("the deck is bundled"));
    let setup = Setup::new(&rules, decks.into()).expect("there are two seats");
    let (mut game, mut agent) = (setup.start(Seed(1)), Greedy::new(Seed(1)));
    for _ in 0..MOVES_BEFORE_CLONING {
        let decision = game.decision().expect("the game goes on");
        let (seat, option) = (decision.seat(), agent.choose(decision.into()));
        game.apply(seat, option).expect("it is one of the options");
    }
    game
}

fn seconds_to_clone(game: &Game) -> f64 {
    let mut copy = game.clone();
    let start = Instant::now();
    for _ in 0..CLONES {
        black_box(&mut copy).clone_from(black_box(game));
    }
    start.elapsed().as_secs_f64() / f64::from(CLONES)
}

fn evc(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_evc"));
    command
        .args(arguments.split(' '))
        .current_dir(env!("CARGO_MANIFEST_DIR"));
    command
}

fn seconds(command: &mut Command) -> f64 {
    let start = Instant::now();
    let status = command
        .stdout(Stdio::null())
        .status()
        .expect("the command should start");
    assert!(status.success(), "{command:?} failed");
    start.elapsed().as_secs_f64()
}
