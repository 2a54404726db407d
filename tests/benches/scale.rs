//! Measures the real `evc` binary on large sets and long runs: `cargo bench --bench scale`.
//!
//! A large set is `cards.evc` many times over, each copy with names and ids of its own. With
//! `-- long` it also plays ten million games, which takes some minutes. Memory is the peak of the
//! resident set, and is measured on Linux only.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use evc_testing::timing::{card_name, large_set};

const COPIES: [usize; 3] = [1, 10, 100];
const ROUNDS: usize = 3;
const GAMES: u32 = 40_000;
const LONG_RUN: u32 = 10_000_000;

#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    megabytes: f64,
}

fn main() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let folder = folder.path();
    println!("  cards     check    a card   memory    a game");
    for copies in COPIES {
        let set = large_set(copies);
        let cards = set.lines().filter(|line| card_name(line).is_some()).count();
        std::fs::write(folder.join("cards.evc"), set).expect("room for the set");
        let check = best(folder, "check");
        // The difference leaves out the time that the set takes to load.
        let [few, many] = [GAMES, 3 * GAMES].map(|games| {
            let sim = format!("sim --deck bees --deck clowns --threads 1 --games {games}");
            best(folder, &sim).seconds
        });
        println!(
            "{cards:7} {:6.0} ms {:6.0} µs {:5.0} MB {:6.1} µs",
            check.seconds * 1e3,
            check.seconds * 1e6 / cards as f64,
            check.megabytes,
            (many - few) * 1e6 / f64::from(2 * GAMES),
        );
    }
    if std::env::args().any(|argument| argument == "long") {
        let decks = "--deck plain-shapes --deck plain-pasta";
        for games in [GAMES, LONG_RUN] {
            let cost = run(
                folder,
                &format!("sim --game evil-cards {decks} --games {games}"),
            );
            println!("{games:8} games on all cores: {:.0} MB", cost.megabytes);
        }
    }
}

fn best(folder: &Path, arguments: &str) -> Cost {
    let costs = (0..ROUNDS).map(|_| run(folder, arguments));
    (costs.min_by(|one, other| one.seconds.total_cmp(&other.seconds))).expect("there is a round")
}

fn run(folder: &Path, arguments: &str) -> Cost {
    let start = Instant::now();
    let mut child = Command::new(env!("CARGO_BIN_EXE_evc"))
        .args(arguments.split(' '))
        .current_dir(folder)
        .stdout(Stdio::null())
        .spawn()
        .expect("evc should start");
    let mut megabytes = f64::NAN;
    let status = loop {
        megabytes = peak_megabytes(child.id()).unwrap_or(megabytes);
        match child.try_wait().expect("evc can be waited for") {
            Some(status) => break status,
            None => std::thread::sleep(Duration::from_millis(2)),
        }
    };
    assert!(status.success(), "`evc {arguments}` failed");
    Cost {
        seconds: start.elapsed().as_secs_f64(),
        megabytes,
    }
}

fn peak_megabytes(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let peak = status.lines().find_map(|row| row.strip_prefix("VmHWM:"))?;
    let kilobytes: f64 = peak.trim().strip_suffix(" kB")?.parse().ok()?;
    Some(kilobytes / 1024.0)
}
