//! `evc build`: what a bundle holds, and that it plays as its source does.

use crate::project::{Project, repository};

#[test]
fn the_same_source_gives_the_same_bytes_wherever_it_lies() {
    let source = std::fs::read(repository().join("cards.evc")).unwrap();
    let project = Project::empty()
        .file("one/cards.evc", &source)
        .file("far/away/cards.evc", &source);
    project.evc("build one/cards.evc -o one.evb").succeeds();
    project.evc("build far/away -o two.evb").succeeds();
    assert!(project.read("one.evb") == project.read("two.evb"));
}

#[test]
fn a_bundle_plays_as_its_source_does() {
    let project = Project::empty().file(
        "game.evb",
        Project::bundle_of("evil-cards").replace('\n', "\r\n"),
    );
    let sim = |game| {
        project
            .evc(&format!(
                "sim --game {game} --deck undead --games 50 --json"
            ))
            .json()
    };
    assert_eq!(sim("game.evb"), sim("evil-cards"));
    project
        .evc("disasm game.evb --card Plumberman")
        .succeeds()
        .says("`destroy (target)`");
}

#[test]
fn texts_and_positions_are_checked_against_a_bundle_as_against_its_source() {
    let texts = "name,text\nPot of Linguine,Draw 3 card.\nOwl,Destroy the enemy fort\n";
    let project = Project::empty()
        .file("game.evb", Project::bundle_of("evil-cards"))
        .file("texts.csv", texts)
        .file("position.txt", "your hand: \"Busy Bee\"\n");
    let on = |game, command| project.evc(&format!("{command} --game {game}"));
    let check = "check texts.csv --format json";
    on("game.evb", check).says("text-mismatch").says("plural");
    for command in [check, "explain fortress-term", "hint position.txt --json"] {
        let from_bundle = on("game.evb", command).succeeds();
        assert_eq!(from_bundle.stdout, on("evil-cards", command).stdout);
    }
}

#[test]
fn a_bundle_holds_no_tests_and_on_request_no_source() {
    let more = "# A secret plan.\n\ntest \"a hidden test\" { expect the game goes on }\n";
    let project = Project::extending_evil_cards(more).file("texts.csv", "name,text\n");
    project.evc("build -o whole.evb").succeeds();
    let whole = project.read("whole.evb");
    assert!(!whole.contains("secret plan") && !whole.contains("hidden test"));
    project
        .evc("build whole.evb --no-source -o bare.evb")
        .succeeds();
    project.evc("sim --game bare.evb --games 1").succeeds();
    let run = project.evc("check texts.csv --game bare.evb");
    run.ends_with_status(2).says("made without it");
}

#[test]
fn a_bad_bundle_is_refused_with_its_place_and_cause() {
    let bundle = Project::bundle_of("arena");
    let cases = [
        (
            bundle[..bundle.len() / 2].to_owned(),
            "the bundle is damaged",
        ),
        (
            bundle.replacen("max_rounds: 1", "max_rounds: 2", 1),
            "checksum does not match",
        ),
        (bundle.replacen("format 2", "format 9", 1), "has format 9"),
        ("hello".to_owned(), "this is not a bundle"),
        (String::new(), "this is not a bundle"),
    ];
    for (content, cause) in cases {
        let run = Project::empty()
            .file("game.evb", content)
            .evc("sim --game game.evb");
        run.ends_with_status(2).says("game.evb: line ").says(cause);
    }
}
