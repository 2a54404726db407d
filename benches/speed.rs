//! Times the real `evc` binary. Run it with `cargo bench`.
//!
//! If `EVC_SHARED` names a folder with `bench/baseline.rs`, which is Evil Cards written directly in
//! Rust for plain cards only, simulation is also given as a ratio to that. The two take turns, and
//! the best time of each counts, so that a busy machine does not tilt the ratio.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

const ROUNDS: usize = 5;
const BASELINE_GAMES: u32 = 1_000_000;
const PLAIN_GAMES: u32 = 100_000;
const THEMED_GAMES: u32 = 20_000;
const THEMED: [(&str, &str); 3] = [
    ("bees", "clowns"),
    ("heroes", "office"),
    ("robots", "undead"),
];

fn main() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let baseline = std::env::var_os("EVC_SHARED")
        .map(|shared| build_baseline(Path::new(&shared), folder.path()));
    let mut best = [f64::INFINITY; 3];
    for _ in 0..ROUNDS {
        let times = [
            baseline.as_ref().map_or(f64::NAN, |program| {
                seconds(Command::new(program).arg(BASELINE_GAMES.to_string()))
                    / f64::from(BASELINE_GAMES)
            }),
            per_game(("plain-shapes", "plain-pasta"), PLAIN_GAMES),
            THEMED
                .map(|decks| per_game(decks, THEMED_GAMES))
                .iter()
                .sum::<f64>()
                / THEMED.len() as f64,
        ];
        best.iter_mut()
            .zip(times)
            .for_each(|(best, time)| *best = best.min(time));
    }
    for (name, time) in ["baseline", "plain decks", "themed decks"]
        .into_iter()
        .zip(best)
    {
        match baseline {
            Some(_) => println!(
                "{name:24} {:7.1} µs a game, {:4.1} times the baseline",
                time * 1e6,
                time / best[0]
            ),
            None if time.is_finite() => println!("{name:24} {:7.1} µs a game", time * 1e6),
            None => {}
        }
    }
    let commands = [
        ("check cards.evc", "check cards.evc"),
        (
            "one level of the sweep",
            "sweep --game arena --only 5 --threads 1",
        ),
        (
            "hint with 6 in hand",
            "hint benches/six-in-hand.txt --game cardio",
        ),
    ];
    for (name, arguments) in commands {
        let best = (0..ROUNDS)
            .map(|_| evc(arguments))
            .fold(f64::INFINITY, f64::min);
        println!("{name:24} {:7.0} ms", best * 1e3);
    }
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

/// The time includes compiling the cards.
fn per_game((first, second): (&str, &str), games: u32) -> f64 {
    evc(&format!(
        "sim --deck {first} --deck {second} --games {games} --threads 1"
    )) / f64::from(games)
}

fn evc(arguments: &str) -> f64 {
    let mut command = Command::new(env!("CARGO_BIN_EXE_evc"));
    seconds(
        command
            .args(arguments.split(' '))
            .current_dir(env!("CARGO_MANIFEST_DIR")),
    )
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
