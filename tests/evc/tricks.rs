//! The lab, the terminal and the faces, on a game with one shared deck, dealt hands and suits.

use crate::project::{Project, repository};

fn tricks_with(more: &str) -> Project {
    let read = |name| std::fs::read_to_string(repository().join("examples/tricks").join(name));
    let files = ["rules.evc", "cards.evc", "face.evc"].into_iter();
    files
        .fold(Project::empty(), |project, name| {
            project.file(name, read(name).unwrap())
        })
        .file("more.evc", more)
}

fn card_that(does: &str) -> Project {
    tricks_with(&format!(
        "suited \"New\" {{\n  rank 0  CLUBS\n  when played: {does}\n}}\n"
    ))
}

#[test]
fn the_lab_measures_dealt_hands() {
    let report = card_that("you win")
        .evc("balance --agent greedy --games 1500 --json")
        .succeeds()
        .json();
    assert_eq!(report["method"], "dealt-hands");
    let cards = report["cards"].as_array().unwrap();
    assert_eq!(cards.len(), 29);
    assert_eq!(cards[0]["name"], "New");
    assert!(cards[0]["low"].as_f64().unwrap() > 0.5, "{}", cards[0]);
}

#[test]
fn the_lab_gives_no_verdict_where_it_measured_nothing() {
    let source = "game \"idle\" { players 2 }\nkind stone\nstone \"Pebble\" {}\n\
                  phase main: you win\n";
    let run = Project::with_source(source).evc("balance --agent greedy --games 10");
    let run = run.succeeds().says("No card could be measured.");
    assert!(!run.stdout.contains("stronger"), "{}", run.stdout);
}

#[test]
fn an_ability_that_only_changes_who_goes_next_has_fired() {
    let project = card_that("the next player takes the next turn");
    project
        .evc("describe New")
        .says("the next player takes the next turn");
    let report = project
        .evc("balance --agent greedy --games 300 --json")
        .succeeds()
        .json();
    assert_eq!(report["never_fired"], serde_json::json!([]));
}

#[test]
fn the_terminal_names_the_top_card_of_an_open_pile() {
    let more = "override setup {\n conjure \"Thief\" in the deck\n conjure \"Jester\" in the discard\n \
                conjure \"Treasure\" in the discard\n conjure \"1 of Clubs\" in your hand\n}\n";
    let run = tricks_with(more).evc_with_input("play --seed 1 --agent greedy", "quit\n");
    run.says("deck 1 · discard 2 (Treasure on top)");
}

#[test]
fn the_terminal_says_who_played_each_card_of_a_trick() {
    let run = tricks_with("").evc_with_input("play --seed 1 --agent greedy --seat 2", "quit\n");
    run.says("from Player 1");
}

#[test]
fn the_terminal_names_the_values_of_the_table() {
    let run = tricks_with("").evc_with_input("play --seed 3 --agent greedy", "1\nquit\n");
    run.says("Trump suit SPADES").says("Led suit: HEARTS");
}

#[test]
fn a_look_for_a_suit_needs_no_other_line() {
    let fingerprint = |face: &str| {
        let renderer = tricks_with(face).renderer();
        let card = renderer.rules().card("3 of Hearts").unwrap();
        renderer.face(card).fingerprint()
    };
    let by_default = fingerprint("");
    assert_eq!(
        by_default,
        fingerprint("face { colour by suit; icon row suit }")
    );
    assert_ne!(by_default, fingerprint("face { colour by kind }"));
    assert_ne!(by_default, fingerprint("face { icon row none }"));
}
