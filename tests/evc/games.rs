//! The command plays and lists the built-in games.

use serde_json::json;

use crate::project::{GAMES, Project, cards_of};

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
