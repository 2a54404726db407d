//! Runs that are split among machines, or cut short.

use crate::balance::{deck_with, peers_and};
use crate::project::Project;

const SIM: &str =
    "sim --deck bees --deck office --agent greedy --agent random --games 301 --seed 5 --json";
const SWEEP: &str = "sweep --json";
const BALANCE: &str = "balance --agent greedy --games 101 --json";

fn sweepable() -> Project {
    Project::with_source(crate::sweep::DUEL)
}

fn with_decks() -> Project {
    peers_and("")
        .file("decks/one.deck", deck_with("3 Peer 6\n2 Peer 7\n"))
        .file("decks/two.deck", deck_with("3 Peer 8\n2 Peer 9\n"))
}

fn write_shards(project: &Project, command: &str) {
    for index in 1..=3 {
        let shard = project
            .evc(&format!("{command} --shard {index}/3"))
            .succeeds();
        project.write(&format!("{index}.json"), shard.stdout);
    }
}

#[track_caller]
fn merge_is_refused(project: &Project, files: &str, complaint: &str) {
    project
        .evc(&format!("merge {files}"))
        .ends_with_status(1)
        .says(complaint);
}

#[test]
fn threads_and_shards_never_change_a_result() {
    let runs = [
        (Project::empty(), SIM),
        (sweepable(), SWEEP),
        (with_decks(), BALANCE),
        (
            with_decks(),
            "balance --agent greedy --deck one --against . --games 50 --json",
        ),
        (
            Project::empty(),
            "balance --agent greedy --game relics --games 20 --json",
        ),
    ];
    for (project, command) in runs {
        write_shards(&project, command);
        let whole = project
            .evc(&format!("{command} --threads 1"))
            .succeeds()
            .stdout;
        assert_eq!(project.evc(&format!("{command} --threads 3")).stdout, whole);
        assert_eq!(
            project
                .evc("merge 2.json 3.json 1.json --json")
                .succeeds()
                .stdout,
            whole
        );
    }
}

#[test]
fn shards_of_a_simulation_are_added_up_only_if_they_make_one_whole_run() {
    let project = Project::empty();
    write_shards(&project, SIM);
    let whole = project.evc("merge 3.json 1.json 2.json --json").succeeds();
    assert_eq!(whole.json()["games"], 301);
    let other = project.evc(&format!("{} --shard 3/3", SIM.replace("seed 5", "seed 6")));
    project.write("other.json", other.stdout);
    let cases = [
        ("1.json 3.json", "shard 2 of 3 is missing"),
        ("1.json 2.json 2.json", "2.json: shard 2 is there twice"),
        (
            "1.json 2.json other.json",
            "other.json: it is of another run: the seeds differ",
        ),
    ];
    for (files, complaint) in cases {
        merge_is_refused(&project, files, complaint);
    }
}

#[test]
fn shards_that_are_missing_doubled_damaged_or_foreign_are_refused() {
    for (project, command) in [(sweepable(), SWEEP), (with_decks(), BALANCE)] {
        write_shards(&project, command);
        let sim = project.evc("sim --game arena --games 3 --shard 3/3 --json");
        project.write("sim.json", sim.stdout);
        project.write(
            "damaged.json",
            project
                .read("3.json")
                .replace("\"faulty\":0", "\"faulty\":1")
                .replace("\"faulty\": 0", "\"faulty\": 1"),
        );
        project.write(
            "cards.evc",
            project
                .read("cards.evc")
                .replace("level 3", "level 4")
                .replace("might 3", "might 4"),
        );
        project.write(
            "edited.json",
            project.evc(&format!("{command} --shard 3/3")).stdout,
        );
        let cases = [
            ("", "shard 3 of 3 is missing"),
            (" 3.json 2.json", "2.json: shard 2 is there twice"),
            (" damaged.json", "damaged.json: its numbers do not add up"),
            (
                " edited.json",
                "edited.json: it is of another run: the cards or rules differ",
            ),
            (
                " sim.json",
                "sim.json: it is of another run: the commands differ",
            ),
        ];
        for (more, complaint) in cases {
            merge_is_refused(&project, &format!("1.json 2.json{more}"), complaint);
        }
        project
            .evc("merge cards.evc")
            .ends_with_status(2)
            .says("this is not what `--shard I/N --json` prints");
    }
}

/// Only Linux tells when a process has begun to catch a signal.
#[cfg(target_os = "linux")]
fn interrupted(project: &Project, arguments: &str) -> serde_json::Value {
    use std::time::Duration;

    use crate::project::Run;

    let child = project.command(arguments).spawn().unwrap();
    let catches_interrupts = || {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        assert!(!status.contains("zombie"), "`{arguments}` has ended");
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:"));
        u64::from_str_radix(caught.unwrap().trim(), 16).unwrap() & 2 != 0
    };
    while !catches_interrupts() {
        std::thread::sleep(Duration::from_millis(20));
    }
    std::thread::sleep(Duration::from_millis(300));
    let mut kill = std::process::Command::new("sh");
    assert!(
        kill.args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    let run = Run::from(child.wait_with_output().unwrap()).ends_with_status(1);
    assert!(run.stderr.contains("interrupted"));
    project.write("cut.json", &run.stdout);
    let result = run.json();
    assert_eq!(result["interrupted"], true);
    result
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_run_prints_what_it_has_and_is_no_shard() {
    let project = with_decks();
    let sim = "sim --deck one --deck two --json --games";
    let cut = interrupted(&project, &format!("{sim} 1000000000000"));
    project
        .evc("merge cut.json")
        .ends_with_status(1)
        .says("its run was interrupted");
    // What it has is just the first games of the run.
    let same = project
        .evc(&format!("{sim} {}", cut["games"]))
        .succeeds()
        .json();
    assert_eq!(cut["wins"], same["wins"]);

    let report = interrupted(
        &project,
        "balance --agent greedy --games 1000000000000 --json",
    );
    assert!(report["cards"].is_array());
    assert!(report["games"].as_u64().unwrap() < 1_000_000);
    let best = interrupted(
        &project,
        "optimize --agent greedy --games 1000000000000 --json",
    );
    assert_eq!(best["strength"]["games"], 1000);
    interrupted(&project, "sweep --game arena --threads 1 --json");
}
