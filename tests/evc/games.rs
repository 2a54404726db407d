//! The built-in games and the examples are clean, tested and playable.

use serde_json::json;

use crate::project::{GAMES, Project, cards_of, repository};

#[test]
fn every_game_is_clean_and_passes_its_tests() {
    let examples = ["expansion", "tricks"].map(|name| repository().join("examples").join(name));
    let examples = examples.iter().filter_map(|path| path.to_str());
    for game in GAMES.into_iter().chain(examples) {
        let project = Project::empty();
        project
            .run(&["check", game, "--deny", "warnings"])
            .succeeds();
        project.run(&["test", game]).passes_some_tests();
    }
}

#[test]
fn random_games_of_every_game_end_without_a_fault() {
    for game in GAMES {
        let run = Project::empty().evc(&format!(
            "sim --game {game} --agent random --games 200 --json"
        ));
        assert_eq!(run.succeeds().json()["faulty"], 0, "{game}");
    }
}

#[test]
fn cards_are_listed_with_the_attributes_that_apply() {
    let cards = cards_of("evil-cards");
    let attributes =
        |name: &str| &cards.iter().find(|card| card["name"] == name).unwrap()["attributes"];
    let ninja = json!({
        "name": "Masked Turtle", "kind": "minion", "id": 38, "cost": 2, "level": 2, "morale": 1,
        "archetypes": ["TURTLE", "NINJA"], "rarity": "common", "limited": false,
    });
    let timed = json!({
        "name": "Defensive Formation", "kind": "ongoing", "id": 176, "cost": 6, "turns": 1,
        "rarity": "rare", "limited": true,
    });
    assert_eq!(cards.len(), 210);
    assert_eq!(
        (
            attributes("Masked Turtle"),
            attributes("Defensive Formation")
        ),
        (&ninja, &timed)
    );
}

#[test]
fn every_evil_card_with_behaviour_has_a_test_and_the_median_takes_five_lines_at_most() {
    let tests = Project::empty()
        .evc("test --verbose --game evil-cards")
        .stdout;
    let mut lengths = Vec::new();
    let cards = cards_of("evil-cards");
    for card in cards.iter().filter(|card| card["behaviour"] != "") {
        let name = card["name"].as_str().unwrap();
        assert!(tests.contains(&format!("ok {name}")), "{name} has no test");
        lengths.push(card["end_line"].as_u64().unwrap() - card["line"].as_u64().unwrap() + 1);
    }
    lengths.sort_unstable();
    assert_eq!(lengths.len(), 146);
    assert!(lengths[73] <= 5);
}
